"""Rule sets to test under: random ones, and a few that cover every pair of values."""

import functools
import itertools
import random

from daifugo import Rules
from daifugo.rules.entries import catalogue

VALUES = {key: entry.values for key, entry in catalogue().items()}

# From the rule text, so that the catalogue's own list is tested against it.
CONFLICTS = [
    {("answer_self", "on"), ("pass_lockout", "off")},
    {("first_lead", "random"), ("later_lead", "card")},
    {("first_lead", "random"), ("must_open", "on")},
]


def compatible(settings):
    return not any(conflict <= settings.items() for conflict in CONFLICTS)


def rules_of(settings):
    return Rules.parse(" ".join(f"{key}={value}" for key, value in settings.items()))


def random_settings(chance, **fixed):
    while True:
        settings = {key: chance.choice(values) for key, values in VALUES.items()} | fixed
        if compatible(settings):
            return settings


def random_rules(chance, **fixed):
    return rules_of(random_settings(chance, **fixed))


def pairs_in(settings):
    return set(itertools.combinations(settings.items(), 2))


def all_pairs():
    """Every two values of different rules, the conflicting ones too."""
    values = [(key, value) for key in VALUES for value in VALUES[key]]
    return [pair for pair in itertools.combinations(values, 2) if pair[0][0] != pair[1][0]]


@functools.cache
def covering_design(seed):
    """Rule sets in which every compatible pair of values meets, built greedily."""
    chance = random.Random(seed)
    left = {frozenset(pair) for pair in all_pairs() if compatible(dict(pair))}
    design = []
    while left:
        settings = dict(min(map(sorted, left)))
        for key in chance.sample(list(VALUES), len(VALUES)):
            if key not in settings:
                settings[key] = _best_value(settings, key, left, chance)
        left -= set(map(frozenset, pairs_in(settings)))
        design.append(rules_of(settings))
    return design


def _best_value(settings, key, left, chance):
    def gain(value):
        return sum(frozenset([(key, value), other]) in left for other in settings.items())

    values = [value for value in VALUES[key] if compatible(settings | {key: value})]
    return max(chance.sample(values, len(values)), key=gain)
