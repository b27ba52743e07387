"""The tables that self-play sits down at."""

import functools
import random

from daifugo._core.state import MAX_SEATS, MIN_SEATS
from daifugo.rules.entries import catalogue, presets
from daifugo.rules.ruleset import Rules
from daifugo.text.errors import RuleConflict

_RANDOM_RULE_SETS = 200
_USUAL_PLAYERS = (4, 4, 4, 4, 4, 5, 5, 3, *range(MIN_SEATS, MAX_SEATS + 1))
_NOT_PLAY = ("deals", "scoring", "points")


def random_rules(chance: random.Random) -> Rules:
    """From a few changes to a great many."""
    while True:
        share = chance.uniform(0.05, 0.6)
        entries = [entry for entry in catalogue().values() if entry.key not in _NOT_PLAY]
        changed = [entry for entry in entries if chance.random() < share]
        try:
            return Rules(" ".join(f"{e.key}={chance.choice(e.values)}" for e in changed))
        except RuleConflict:
            continue


@functools.cache
def training_rule_sets() -> tuple[Rules, ...]:
    """Every random rule set that training sees, so that a test can pick others."""
    chance = random.Random("training")
    return tuple(random_rules(chance) for _ in range(_RANDOM_RULE_SETS))


def draw_table(chance: random.Random, tournament: float) -> tuple[Rules, int]:
    """Rules, and a number of players. `tournament` is the chance of `uecda` for five."""
    kind = (chance.random() - tournament) / (1 - tournament)
    if kind < 0:
        return _preset("uecda"), 5
    players = chance.choice(_USUAL_PLAYERS)
    if kind < 0.64:
        return _preset("standard" if kind < 0.36 else chance.choice(list(presets()))), players
    return chance.choice(training_rule_sets()), players


_preset = functools.cache(Rules)
