"""Confirms generated puzzles by the tests' exhaustive search, which shares nothing with the prover.

Usage: python benchmarks/puzzle_check.py [PUZZLES]

For every legal first action, the two must agree on whether it wins.
"""

import collections
import random
import sys
from pathlib import Path

from daifugo import Rules
from daifugo.analysis import puzzles
from daifugo.rules.entries import presets
from daifugo.training.tables import random_rules

sys.path.append(str(Path(__file__).parent.parent / "tests"))

from support.exhaustive import winning_actions


def main(count="1000"):
    grades, wrong = collections.Counter(), 0
    for seed in range(int(count)):
        chance = random.Random(seed)
        rules = random_rules(chance) if seed % 2 else Rules(chance.choice(list(presets())))
        puzzle = puzzles.generate(rules, seed, chance.choice(list(puzzles.GRADES)))
        view = puzzle.match.view(puzzle.match.decision.seat)
        accepted = {each for each in view.legal_actions if puzzles.refutation(view, each) is None}
        if not accepted or accepted != set(winning_actions(puzzle.match)):
            wrong += 1
            print(puzzle.match.last_record([""] * view.players))
        grades[puzzle.grade] += 1
        print(f"{grades.total() - wrong} of {grades.total()} confirmed: {dict(grades)}", flush=True)
    return wrong


if __name__ == "__main__":
    sys.exit(bool(main(*sys.argv[1:])))
