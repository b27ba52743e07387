"""Plays each bot level against the one below, two seats against two, on the same cards.

Usage: python benchmarks/strength.py [MATCHES] [RULES ...]

A match is five deals, played twice with the sides swapped. Deals of one match are not
independent, so the interval is over matches. Equal bots have a mean place of 2.5.
"""

import itertools
import statistics
import sys
import time

from daifugo import Match, bots


def paired_match(rules, strong, weak, seed):
    """The stronger side's mean place."""
    places = []
    for side in 0, 1:
        match = Match(f"{rules} deals=5", players=4, seed=seed)
        players = [bots.create(strong if seat % 2 == side else weak, seed) for seat in range(4)]
        while decision := match.decision:
            match.apply(players[decision.seat].choose(match.view(decision.seat)))
        places += [order.index(seat) + 1 for order in match.results for seat in (side, side + 2)]
    return statistics.mean(places)


def main(matches="300", *rule_sets):
    for rules in rule_sets or ["standard"]:
        for weak, strong in itertools.pairwise(bots.LEVELS):
            start = time.process_time()
            means = [paired_match(rules, strong, weak, 10**6 + n) for n in range(int(matches))]
            error = 1.96 * statistics.stdev(means) / len(means) ** 0.5
            cpu = (time.process_time() - start) / len(means) / 10
            print(
                f"{rules}: {strong} against {weak}: mean place "
                f"{statistics.mean(means):.2f} ± {error:.2f}, {cpu * 1000:.0f} ms a deal"
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
