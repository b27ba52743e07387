"""Random games under every pair of rules, with the invariants and the oracle at each step."""

import random
from collections import Counter

import pytest

from daifugo import Match, Record
from daifugo.rules.entries import presets

from support.firing import makes_a_difference
from support.games import deck_of, play_on, random_actions, random_table, stacked_match
from support.rule_sets import VALUES, all_pairs, compatible, covering_design, pairs_in
from support.watchers import play_watched

TABLE_SIZES = range(3, 9)
STACKED_DEALS = 6


def _games(players):
    """Each match to play at this table size, with its chance and its number of deals."""
    for number, rules in enumerate(covering_design(players)):
        chance = random.Random(1000 * players + number)
        yield Match(rules, players, seed=number), chance, 2
        for _ in range(STACKED_DEALS):
            yield stacked_match(rules, players, chance), chance, 1


@pytest.mark.parametrize("players", TABLE_SIZES)
def test_every_pair_of_rules_plays_as_the_oracle_says(players):
    covered = set()
    for match, chance, deals in _games(players):
        play_watched(match, random_actions(match, chance, deals))
        assert len(match.results) == min(deals, int(match.rules["deals"]))
        record = match.record()
        assert Record.parse(str(record)) == record
        covered |= pairs_in(match.rules)
    assert {pair for pair in all_pairs() if compatible(dict(pair))} <= covered


def test_every_value_of_every_rule_fires_in_those_games():
    fired = Counter()
    for match, chance, deals in (game for players in TABLE_SIZES for game in _games(players)):
        rules, dealt = match.rules, sum(map(len, match.hands))
        events = list(match.seen_events(None))
        for action in random_actions(match, chance, deals):
            events += match.apply(action)
        fired.update((event.rule, rules[event.rule]) for event in events if event.rule)
        spare = len(deck_of(rules)) - dealt
        if 0 <= spare < match.players:
            fired["jokers", rules["jokers"]] += 1
            fired["deal", "equal" if spare else "all"] += bool(spare or dealt % match.players)
        fired["first_lead", "random"] += match.record().deals[0].lead is not None
        for key in rules.keys() - {"jokers", "deal", "deals"}:  # Switches have no event.
            if rules[key] != "off" and not fired[key, rules[key]]:
                fired[key, rules[key]] += makes_a_difference(match.record(), key)
    values = [(key, value) for key in VALUES for value in VALUES[key] if key != "deals"]
    assert [(key, value) for key, value in values if value != "off" and not fired[key, value]] == []


def _check_round_trip(match):
    record = match.record()
    again = Record.parse(str(record))
    assert again == record
    replayed = again.replay()
    assert (replayed.hands, replayed.results) == (match.hands, match.results)
    assert replayed.view(0) == match.view(0)


@pytest.mark.parametrize("seed", range(12))
def test_under_random_rules_the_record_round_trips_after_every_step(seed):
    chance, rules, players = random_table(seed, deals="2")
    match = Match(rules, players, seed)
    play_watched(match, random_actions(match, chance, 2), also=_check_round_trip)
    assert match.winner is not None


@pytest.mark.parametrize("players", TABLE_SIZES)
@pytest.mark.parametrize("preset", presets())
def test_every_preset_plays_at_every_table_size(preset, players):
    match = Match(f"{preset} deals=2", players, seed=players)
    play_watched(match, random_actions(match, random.Random(players), 2))
    assert match.winner is not None


@pytest.mark.parametrize("deals", VALUES["deals"])
def test_a_match_has_as_many_deals_as_its_rules_say(deals):
    match = play_on(Match(f"deals={deals}", seed=1), random.Random(1), deals=20)
    assert (len(match.results), match.decision) == (int(deals), None)
