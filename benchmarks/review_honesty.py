"""Measures whether the review can be believed.

Usage: python benchmarks/review_honesty.py [MASTER_DEALS] [DEALS_A_LEVEL] [FORECAST_DEALS]

Every figure is from standard four-player deals, on seeds that no tuning has used.
"""

import itertools
import random
import statistics
import sys
import time

from daifugo import Match, bots
from daifugo.analysis.hints import HORIZON
from daifugo.analysis.moments import Moment, moments
from daifugo.analysis.reasons import PROOF_BUDGET, flaw
from daifugo.analysis.review import judge
from daifugo.bots.proving import Prover
from daifugo.bots.search import Search

FIRST_SEED = 7_000_000


def played(level, seed, rivals=None):
    """Two deals, so that one has titles. Seat A is `level`."""
    match = Match("deals=2", 4, FIRST_SEED + seed)
    players = [bots.create(rivals if seat and rivals else level, seed) for seat in range(4)]
    while decision := match.decision:
        match.apply(players[decision.seat].choose(match.view(decision.seat)))
    return match.record()


def blunders(moment, chance):
    """A forced win thrown at random, and a foul where another play would do."""
    view = moment.view
    prover = Prover(view, PROOF_BUDGET)
    if view.legal_actions and prover.wins():
        losing = [action for action in view.legal_actions if prover.wins(action) is False]
        yield from (("thrown win", action) for action in chance.sample(losing, min(1, len(losing))))
    fouls = [each for each in view.legal_actions if (why := flaw(view, each)) and why.key == "foul"]
    if moment.played not in fouls:
        yield from (("needless foul", action) for action in fouls[:1])


def masters_games(deals):
    flagged = {"own moves": [], "thrown win": [], "needless foul": []}
    seconds, first_seconds, chance = [], [], random.Random(1)
    for seed in range(deals // 2):
        record = played("master", seed)
        for deal in record.deals:
            for seat in range(4):
                verdicts, start = [], time.process_time()
                for moment in moments(record, deal, seat):
                    verdicts.append((moment, judge(moment, seed + 1)))
                    first_seconds += [time.process_time() - start] * (len(verdicts) == 1)
                seconds.append(time.process_time() - start)
                for moment, verdict in verdicts:
                    flagged["own moves"].append(verdict.grade == "mistake")
                    for kind, action in blunders(moment, chance):
                        planted = judge(Moment(moment.move, moment.view, action))
                        flagged[kind].append(planted.grade == "mistake")
    for kind, flags in flagged.items():
        print(f"Flagged, {kind}: {sum(flags)} of {len(flags)}")
    print(f"CPU seconds a review: mean {statistics.fmean(seconds):.2f}, most {max(seconds):.2f}")
    print(f"CPU seconds to the first result: most {max(first_seconds[1:]):.2f}")


def calibration(deals):
    """One forecast for each seat of each deal, made as the review's are but from fewer worlds."""
    forecasts, chance = [], random.Random(1)
    for seed in range(deals // 2):
        record = played("hard", seed)
        for deal, seat in itertools.product(record.deals, range(4)):
            still_open = [
                each for each in moments(record, deal, seat) if not each.view._table.finished
            ]
            for _, view, action in chance.sample(still_open, min(1, len(still_open))):
                firsts = Search(view, seed).outcomes([action], 96, HORIZON).firsts
                forecasts.append((firsts.mean(), deal.places[0] == seat))
    for decile in range(10):
        if some := [pair for pair in forecasts if min(int(10 * pair[0]), 9) == decile]:
            said, happened = (statistics.fmean(column) for column in zip(*some, strict=True))
            print(f"First place: said {said:4.0%}, happened {happened:4.0%} of {len(some)}")


def levels(deals):
    for level in bots.LEVELS[:-1]:
        records = [played(level, seed, "hard") for seed in range(deals // 2)]
        all_moments = (
            m for record in records for deal in record.deals for m in moments(record, deal, 0)
        )
        losses = [judge(moment).loss for moment in all_moments]
        print(f"Average loss, {level}: {statistics.fmean(losses):.3f} over {len(losses)} moves")


if __name__ == "__main__":
    counts = [*map(int, sys.argv[1:]), *(200, 20, 2000)[len(sys.argv) - 1 :]]
    for measure, count in zip((masters_games, levels, calibration), counts, strict=True):
        if count:
            measure(count)
