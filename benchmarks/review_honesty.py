"""Measures whether the review can be believed.

Usage: python benchmarks/review_honesty.py [MASTER_DEALS] [FOULS] [A_LEVEL] [FORECASTS]

Each is a number of standard four-player deals, on seeds that no tuning has used.
"""

import random
import statistics
import sys
import time

from daifugo import Match, bots
from daifugo.ai.networks import weights
from daifugo.ai.networks.policy import policy_losses
from daifugo.ai.search.proofs import Prover
from daifugo.ai.search.rollouts import Search
from daifugo.ai.workspace import thread_workspace
from daifugo.analysis.intervals import chain_interval
from daifugo.analysis.judgement import HORIZON, PROOF_BUDGET
from daifugo.analysis.moments import Moment, moments
from daifugo.analysis.reasons.choosing import flaw
from daifugo.analysis.review import judge
from daifugo.engine.view import position_of

FIRST_SEED = 7_000_000
FORECAST_SHARE = 0.4
TABLES = {  # Whom the three rivals are drawn from.
    "normal": ["normal"],
    "mixed": ["easy", "normal", "hard", "dog", "panda", "fox"],
    "hard": ["hard"],
}


def played(level, seed, rivals=None):
    """Two deals, so that one has titles. Seat A is `level`."""
    match = Match("deals=2", 4, FIRST_SEED + seed)
    players = [bots.create(name, seed) for name in (level, *(rivals or [level] * 3))]
    while decision := match.decision:
        match.apply(players[decision.seat].choose(match.view(decision.seat)))
    return match.record()


def thrown_wins(view, chance):
    """At most one action, drawn from those that give up a forced win."""
    prover = Prover(view, PROOF_BUDGET, thread_workspace())
    if not (view.legal_actions and prover.wins()):
        return []
    losing = [action for action in view.legal_actions if prover.wins(action) is False]
    return chance.sample(losing, min(1, len(losing)))


def needless_foul(seed):
    """Going out on the joker, or keeping only it, where the joker could be played cleanly.

    `master` sheds it too early for that to arise, so here it may not play the joker until then.
    """
    match, master = Match("deals=1", 4, FIRST_SEED + seed), bots.create("master", seed, samples=32)
    while decision := match.decision:
        view = match.view(decision.seat)
        flawed = [each for each in view.legal_actions if flaw(view, each)]
        with_joker = [each for each in view.legal_actions if "Jo" in each.cards]
        if flawed and set(with_joker) - set(flawed):
            return Moment(0, view, random.Random(seed).choice(flawed))
        action = master.choose(view)
        if action in with_joker:
            ranked = policy_losses(view, weights.shipped(), thread_workspace())
            action = next((each for each in ranked if each not in with_joker), action)
        match.apply(action)
    return None


def fouls(deals):
    planted = filter(None, map(needless_foul, range(deals)))
    flags = [judge(moment).grade == "mistake" for moment in planted]
    print(f"Flagged, needless foul: {sum(flags)} of {len(flags)}")


def masters_games(deals):
    flagged = {"own moves": [], "thrown win": []}
    seconds, first_seconds, chance = [], [], random.Random(1)
    judge(next(iter(moments(first := played("easy", 0), first.deals[0], 0))))  # It may compile.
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
                    for action in thrown_wins(moment.view, chance):
                        planted = judge(Moment(moment.move, moment.view, action))
                        flagged["thrown win"].append(planted.grade == "mistake")
    for kind, flags in flagged.items():
        print(f"Flagged, {kind}: {sum(flags)} of {len(flags)}")
    print(f"CPU seconds a review: mean {statistics.fmean(seconds):.2f}, most {max(seconds):.2f}")
    print(f"CPU seconds to the first result: most {max(first_seconds[1:]):.2f}")


def forecasts(deals, names):
    """Made as the review's are, but from fewer worlds, while first place is open.

    Each decision is drawn by itself. One for each seat would favour the seats that had few choices
    left, which is hindsight.
    """
    chance = random.Random(1)
    for seed in range(deals // 2):
        record = played("hard", seed, chance.choices(names, k=3))
        for deal in record.deals:
            for _, view, action in moments(record, deal, 0):
                if not position_of(view).table.finished and chance.random() < FORECAST_SHARE:
                    search = Search(view, seed, weights.shipped(), thread_workspace())
                    firsts = search.outcomes([action], 96, HORIZON)[0].firsts
                    yield statistics.fmean(firsts), deal.places[0] == 0


def calibration(deals):
    for table, names in TABLES.items():
        pairs = list(forecasts(deals, names))
        fifths = ([each for each in pairs if min(int(5 * each[0]), 4) == nth] for nth in range(5))
        for some in *filter(None, fifths), pairs:
            said, came = (statistics.fmean(column) for column in zip(*some, strict=True))
            print(f"First place, {table}: said {said:4.0%}, happened {came:4.0%} of {len(some)}")


def levels(deals):
    for level in bots.LEVELS[:-1]:
        records = [played(level, seed, ["hard"] * 3) for seed in range(deals // 2)]
        all_moments = (
            m for record in records for deal in record.deals for m in moments(record, deal, 0)
        )
        losses = [judge(moment).loss for moment in all_moments]
        mean, error = chain_interval(losses)
        print(f"Average loss, {level}: {mean:.3f} ± {error:.3f} over {len(losses)} moves")


if __name__ == "__main__":
    counts = [*map(int, sys.argv[1:]), *(80, 200, 40, 2000)[len(sys.argv) - 1 :]]
    for measure, count in zip((masters_games, fouls, levels, calibration), counts, strict=True):
        if count:
            measure(count)
