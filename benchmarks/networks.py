"""Measures the shipped networks, or those of a file.

    networks.py duel OTHERS MATCHES [WEIGHTS]     The policy's lead at a table of another's.
    networks.py fit DEALS [WEIGHTS]               The constants of the search, and the critic.

A lead is the others' mean place less its own, in ten-deal matches played from every seat.
"""

import statistics
import sys

import numpy as np

from daifugo import Match, Rules
from daifugo.ai.networks import policy
from daifugo.ai.networks.weights import networks_from
from daifugo.ai.search.playing import TO_THE_END
from daifugo.ai.search.rollouts import Search
from daifugo.ai.workspace import thread_workspace
from daifugo.training.duel import duel

FIRST_SEED = 1_000_000  # Training's own duels use the lowest.
TABLES = (
    ("uecda", 5, 1),
    ("standard", 4, 1),
    ("standard", 2, 4),
    ("party", 4, 4),
    ("scum", 4, 4),
    ("standard +four_stop +eight_counter square=any_time my:5=skip my:Q=give", 4, 4),
)  # With the number that MATCHES is divided by.
WORLDS, STAGES = 48, ((0, 15), (16, 25), (26, 38), (39, 54))


def duels(others, matches, weights=None):
    for rules, players, fewer in TABLES:
        seeds = range(FIRST_SEED, FIRST_SEED + int(matches) // fewer)
        pair = networks_from(weights), networks_from(others)
        place, error = duel(*pair, Rules(rules), players, seeds)
        scale = players / (players - 1)
        lead = f"{((players + 1) / 2 - place) * scale:.3f} ± {error * scale:.3f}"
        print(f"{lead} over {len(seeds)} matches, for {players}: {rules}", flush=True)


def second_choices(networks, deals):
    """Cards left; the policy's loss; that in two sets of worlds; the critic's and true losses."""
    workspace = thread_workspace()
    for seed in range(deals // 2):
        match = Match(*(("uecda deals=2", 5) if seed % 2 else ("standard deals=2", 4)), seed)
        while decision := match.decision:
            view = match.view(decision.seat)
            (best, _), *others = policy.policy_losses(view, networks, workspace).items()
            if decision.kind == "play" and others and 0 < others[0][1] < 0.2:
                pair, gaps = [best, others[0][0]], []
                for luck, horizon in (1, TO_THE_END), (2, TO_THE_END), (1, 0):
                    search = Search(view, 3 * seed + luck, networks, workspace)
                    first, second = search.outcomes(pair, WORLDS, horizon)
                    gaps.append(np.subtract(second.places, first.places))
                yield sum(view.hand_sizes), others[0][1], np.array(gaps)
            match.apply(best)


def fit(deals, weights=None):
    cards, losses, gaps = map(
        np.array, zip(*second_choices(networks_from(weights), int(deals)), strict=True)
    )
    means = gaps.mean(axis=2)
    slope = losses @ means[:, :2].mean(axis=1) / (losses @ losses)
    print(f"{len(losses)} choices; playouts lose {slope:.2f} of what the policy says")
    for fewest, most in STAGES:
        among = (fewest <= cards) & (cards <= most)
        shared = np.prod(means[among, :2] - slope * losses[among, None], axis=1)
        spread = 1.96 * shared.std() / len(shared) ** 0.5
        print(f"{fewest} to {most} cards: its squared error is {shared.mean():.4f} ± {spread:.4f}")
    within = statistics.correlation(gaps[:, 2].ravel(), gaps[:, 0].ravel())
    print(f"In one world, the critic's difference correlates {within:.2f} with a playout's")


if __name__ == "__main__":
    {"duel": duels, "fit": fit}[sys.argv[1]](*sys.argv[2:])
