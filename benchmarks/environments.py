"""The environments' steps a second with observations, beside their peers', on one core.

Usage: python benchmarks/environments.py [SECONDS]      It needs the `env` and `bench` extras.

All play random legal actions. Trials take turns, and each figure is a median of seven.
"""

import random
import statistics
import sys
import time

import numpy as np
import pyspiel
import rlcard

from daifugo.env import Batch, env

ROUNDS = 7
chance = random.Random(1)


def petting_zoo():
    """Each of these is an endless generator of the steps that it has just taken."""
    table = env()
    while True:
        table.reset()
        steps = 0
        for _ in table.agent_iter():
            observed, _, over, _, _ = table.last()
            table.step(None if over else chance.choice(observed["action_mask"].nonzero()[0]))
            steps += not over
        yield steps


def rlcard_doudizhu():
    table = rlcard.make("doudizhu")
    while True:
        (state, _), steps = table.reset(), 0
        while not table.is_over():
            state, _ = table.step(chance.choice(list(state["legal_actions"])))
            steps += 1
        yield steps


def batched(extra=None):
    batch, numbers = Batch(tables=2048), np.random.default_rng(1)
    steps = batch.reset(1)
    while True:
        if extra:
            extra(batch)
        steps = batch.step(steps.legal[numbers.integers(steps.starts[:-1], steps.starts[1:])])
        yield batch.tables


def open_spiel():
    game = pyspiel.load_game("dou_dizhu")
    while True:
        state, steps = game.new_initial_state(), 0
        while state.is_chance_node():
            state.apply_action(chance.choice(state.legal_actions()))
        yield None  # Its dealing is off the clock; ours is on it.
        while not state.is_terminal():
            state.observation_tensor()
            state.apply_action(chance.choice(state.legal_actions()))
            steps += 1
        yield steps


def rate(trial, seconds):
    steps, spent = 0, 0.0
    while spent < seconds:
        start = time.process_time()
        if (taken := next(trial)) is not None:
            steps, spent = steps + taken, spent + time.process_time() - start
    return steps / spent


def main(seconds="20"):
    pairs = {
        "RLCard doudizhu": (rlcard_doudizhu(), "RLCard doudizhu"),
        "PettingZoo": (petting_zoo(), "RLCard doudizhu"),
        "OpenSpiel dou_dizhu": (open_spiel(), "OpenSpiel dou_dizhu"),
        "Batch": (batched(), "OpenSpiel dou_dizhu"),
        "Batch, with masks": (batched(Batch.action_masks), "OpenSpiel dou_dizhu"),
        "Batch, with features": (batched(Batch.action_features), "OpenSpiel dou_dizhu"),
    }
    share = float(seconds) / len(pairs) / (ROUNDS + 1)
    _, *rounds = [{name: rate(pairs[name][0], share) for name in pairs} for _ in range(ROUNDS + 1)]
    rates = {name: statistics.median(each[name] for each in rounds) for name in pairs}
    for name, (_, peer) in pairs.items():
        print(f"{name:24}{rates[name]:12,.0f}{rates[name] / rates[peer]:8.2f} × {peer}")


if __name__ == "__main__":
    main(*sys.argv[1:])
