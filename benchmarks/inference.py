"""Fits the constants with which `master` reads its rivals, on games among our own bots.

Usage: python benchmarks/inference.py [MATCHES] [LEVEL...]

The true hidden hands are put among worlds that the belief network drew. The constants printed are
those that pick them out best, and the gain is in nats a position. Each seat has one of the levels.
"""

import copy
import itertools
import math
import random
import sys
from concurrent.futures import ProcessPoolExecutor
from unittest import mock

import numpy as np

from daifugo import Match, bots
from daifugo._core.cards import ALL_SUITS, ANY_CARDS, REAL_CARDS, THREE, TWO, Cards, of_rank
from daifugo._core.state import RuleTable
from daifugo._jit import kernel
from daifugo._jit.bits import lowest_index
from daifugo.ai.features.odds import PAIR_OUTPUTS
from daifugo.ai.inference import exchanges, gifts, worlds
from daifugo.ai.inference.evidence import Evidence, _log_likelihood
from daifugo.ai.inference.worlds import run_chain
from daifugo.ai.networks import weights
from daifugo.ai.networks.network import Networks
from daifugo.ai.networks.scratch import Scratch
from daifugo.ai.search.rollouts import Search
from daifugo.ai.workspace import thread_workspace
from daifugo.engine.seat.holders import HOLDERS, OUT_OF_PLAY
from daifugo.engine.view import position_of
from daifugo.notation.actions import code_of
from daifugo.notation.ranking import USUAL
from daifugo.rules.entries import presets

WORLDS, DEALS, POSITION_SHARE = 48, 4, 0.06
GIFT_COSTS = ("_A_RANK", "_A_MATE", "_IN_A_RUN", "_CUTS", "_SPECIAL")


@kernel
def fit_of(
    networks: Networks, rules: RuleTable, seat: int, hand: Cards, found: Evidence, scratch: Scratch
) -> float:
    """The logarithm of the likelihood of a seat's choices."""
    return _log_likelihood(networks, rules, seat, hand, -math.inf, found, scratch)


def terms(rules, world):
    """The log weights of the belief network, of the unseen gifts and of the unseen tributes."""
    belief = sum(worlds.log_weight_of(world, each, ANY_CARDS) for each in range(HOLDERS))
    tributes = exchanges.tributes_log_weight(world.tributes, world.hands) / exchanges.TRIBUTE_TRUST
    return belief, exchanges.gifts_log_weight(rules, world.tributes, world.hands), tributes


def sets(unseen, odds, world):
    """The rivals' cards that have a mate, by the network's odds for such a pair and by number."""
    weighted = mates = 0
    for rival, rank in itertools.product(odds.rivals[: odds.count], range(THREE, TWO + 1)):
        cards = of_rank(rank, ALL_SUITS)
        if (more := (world.hands[rival.seat] & cards).bit_count() - 1) > 0:
            weighted += more * rival.outputs[PAIR_OUTPUTS + lowest_index(unseen & cards)]
            mates += more
    return weighted, mates


def position(view, hands, seed):
    """The terms, the fits and the sets of each world; the first is the true one."""
    rules, workspace = position_of(view).rules, thread_workspace()
    world = Search(view, seed, weights.shipped(), workspace).worlds
    odds = copy.copy(workspace.struct(Scratch).inputs.odds)
    rivals, memory = (
        set(view.active) - {view.seat},
        (workspace.struct(Evidence), workspace.struct(Scratch)),
    )
    truth = type(world).from_buffer_copy(world)
    truth.hands[:] = [USUAL.card_bits(hands[s]) if s in rivals else 0 for s in range(HOLDERS)]
    truth.hands[OUT_OF_PLAY] = sum(world.hands) - sum(truth.hands)
    rows = []
    for each in truth, *[world] * WORLDS:
        run_chain.run(world, 2)
        fit = sum(
            fit_of.run(weights.shipped(), rules, seat, each.hands[seat], *memory) for seat in rivals
        )
        rows.append((terms(rules, each), fit, sets(position_of(view).unseen, odds, each)))
    return tuple(map(np.array, zip(*rows, strict=True)))


def gift(rules, hand, given):
    """For each card given: its traits, and then those of the cards kept."""
    kept = (hand - given) & REAL_CARDS

    def traits(cards):
        columns = []
        for name in GIFT_COSTS:
            with mock.patch.multiple(gifts, **{each: each == name for each in GIFT_COSTS}):
                singles = (1 << bit for bit in range(64) if cards >> bit & 1)
                columns.append([math.log(gifts._giftability(rules, kept, c)) for c in singles])
        return list(zip(*columns, strict=True))

    return [np.array([row, *traits(kept)]) for row in traits(given & REAL_CARDS)]


def play(seed, levels):
    chance, positions, given = random.Random(seed), [], []
    rules, players = ("uecda", 5) if seed % 2 else (chance.choice([*presets()]), 4)
    match = Match(f"{rules} deals={DEALS}", players, seed)
    seated = [chance.choice(levels) for _ in range(players)]
    table = [
        bots.create(each, seed, **{"samples": 96} if each == "master" else {}) for each in seated
    ]
    while decision := match.decision:
        view = match.view(decision.seat)
        action = table[decision.seat].choose(view)
        if decision.kind == "exchange":
            given += gift(position_of(view).rules, USUAL.card_bits(view.hand), code_of(action))
        elif len(view.legal_actions) > 1 and chance.random() < POSITION_SHARE:
            positions.append(position(view, match.hands, seed))
        match.apply(action)
    return positions, given


def conditional_logit(cases):
    """The weights that best pick each case's first row, and their gain on picking at random."""
    traits = np.zeros((len(cases), max(map(len, cases)), cases[0].shape[1]))
    present = np.zeros(traits.shape[:2])
    for index, case in enumerate(cases):
        traits[index, : len(case)], present[index, : len(case)] = case - case[0], 1
    fitted = np.zeros(traits.shape[2])
    for _ in range(30):
        odds = present * np.exp(traits @ fitted)
        chances = odds / odds.sum(axis=1, keepdims=True)
        means = np.einsum("cr,crt->ct", chances, traits)
        curve = np.einsum("cr,crt,cru->tu", chances, traits, traits) - means.T @ means
        fitted -= 0.5 * np.linalg.solve(curve + np.eye(len(fitted)), means.sum(axis=0))
    return fitted, np.log(chances[:, 0] * present.sum(axis=1)).mean()


def main(matches=300, *levels):
    levels = levels or ("easy", "normal", "normal", "hard", "master", "dog", "panda", "cat")
    with ProcessPoolExecutor() as pool:
        games = list(pool.map(play, range(int(matches)), itertools.repeat(levels)))
    positions, given = (list(itertools.chain(*each)) for each in zip(*games, strict=True))
    costs, _ = conditional_logit(given)
    print(f"{len(given)} gifts:", dict(zip(GIFT_COSTS, costs.round(2).tolist(), strict=True)))
    print(f"{len(positions)} positions")
    (pair, mate), _ = conditional_logit([each for *_, each in positions])
    print(f"pair trust {worlds.PAIR_TRUST + pair:.2f}, a mate {worlds.A_MATE + mate:.2f}")
    cases = [np.column_stack([known, fit]) for known, fit, _ in positions]
    (belief, gift_trust, tribute, trust), gain = conditional_logit(cases)
    print(
        f"gain {gain:.3f} with trust {trust:.2f}, belief dropped {-belief:.2f},",
        f"gift trust {gift_trust:.2f}, tribute trust {exchanges.TRIBUTE_TRUST + tribute:.2f}",
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
