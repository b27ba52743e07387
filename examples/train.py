"""Learns a bot by self-play in the batched environment, with NumPy alone.

    python train.py --minutes 10
    daifugo arena train:Bot easy train:Bot easy

A network scores each legal action from the observation and that action's features. After a deal,
REINFORCE makes the moves of those who did better than expected likelier.
"""

import argparse
import time

import numpy as np

from daifugo.env import Batch, Encoding

FILE = "policy.npz"
HIDDEN, TABLES, RATE = 64, 256, 0.003


def forward(weights, observations, features, tables):
    """`tables` gives the observation that each row of `features` belongs to."""
    context = observations @ weights["context"]
    hidden = np.maximum(context[tables] + features @ weights["action"], 0)
    return hidden, hidden @ weights["score"]


def play_a_deal_at_each_table(batch, steps, weights, chance):
    """Returns the last steps, the moves made, and each table's rewards."""
    moves, playing = [], np.ones(TABLES, bool)
    rewards = np.zeros_like(steps.rewards)
    while playing.any():
        firsts, tables = steps.starts[:-1], np.repeat(np.arange(TABLES), np.diff(steps.starts))
        observations = steps.observations.astype(np.float32)
        features = batch.action_features().astype(np.float32)
        hidden, scores = forward(weights, observations, features, tables)
        odds = np.exp(scores - np.maximum.reduceat(scores, firsts)[tables])
        chances = odds / np.add.reduceat(odds, firsts)[tables]
        chosen = np.lexsort((-scores - chance.gumbel(size=len(scores)), tables))[firsts]
        slopes = -chances  # Of the chosen action's log-probability, by score.
        slopes[chosen] += 1
        moves.append((observations, features, hidden, tables, firsts, slopes, steps.seats, playing))
        steps = batch.step(steps.legal[chosen])
        rewards += steps.rewards * playing[:, None]
        playing = playing & ~steps.ended
    return steps, moves, rewards


def gradients(weights, moves, rewards):
    sums = {name: np.zeros_like(matrix) for name, matrix in weights.items()}
    for observations, features, hidden, tables, firsts, slopes, seats, playing in moves:
        expected = observations @ weights["baseline"]
        surprise = (rewards[np.arange(TABLES), seats] - expected) * playing
        pulls = slopes * surprise[tables]
        back = np.outer(pulls, weights["score"]) * (hidden > 0)
        sums["baseline"] += surprise @ observations
        sums["score"] += pulls @ hidden
        sums["action"] += features.T @ back
        sums["context"] += observations.T @ np.add.reduceat(back, firsts)
    return sums


def train(rules, seconds, rounds=None, seed=0):
    chance, batch = np.random.default_rng(seed), Batch(rules, players=4, tables=TABLES)
    shapes = {
        "context": (Encoding.observation_size, HIDDEN),
        "action": (Encoding.feature_size, HIDDEN),
        "score": HIDDEN,
        "baseline": Encoding.observation_size,
    }
    weights = {name: chance.normal(0, 0.05, n).astype(np.float32) for name, n in shapes.items()}
    squares = dict.fromkeys(weights, 0.0)
    steps, began, done = batch.reset(seed), time.monotonic(), 0
    while (left := 1 - (time.monotonic() - began) / seconds) > 0 and done != rounds:
        steps, moves, rewards = play_a_deal_at_each_table(batch, steps, weights, chance)
        done += 1
        for name, gradient in gradients(weights, moves, rewards).items():  # RMSProp
            squares[name] += (gradient**2 - squares[name]) / min(done, 50)
            weights[name] += RATE * left * gradient / (np.sqrt(squares[name]) + 1e-3)
    return weights, done * TABLES


class Bot:
    def __init__(self):
        self.weights, self.encoding = dict(np.load(FILE)), None

    def choose(self, view):
        self.encoding = self.encoding or Encoding(view.rules)
        return self.encoding.act(view, self.best_row)

    def best_row(self, observation, features):
        return forward(self.weights, observation[None], features, 0)[1].argmax()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rules", default="standard")
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--rounds", type=int, help="stop sooner, after so many updates")
    options = parser.parse_args()
    weights, deals = train(options.rules, 60 * options.minutes, options.rounds)
    np.savez(FILE, **weights)
    print(f"{FILE}: learnt from {deals:,} deals")
