"""`master` learns how its rivals play, from its own views alone."""

import copy
import pickle
import random
import statistics

import pytest

from daifugo import Match, bots
from daifugo.ai.inference.evidence import Evidence, note_evidence
from daifugo.ai.inference.studying import Study
from daifugo.ai.networks import weights
from daifugo.ai.search.rollouts import TO_THE_END, Search
from daifugo.ai.workspace import thread_workspace

from support.games import random_actions, random_table
from support.positions import mover
from support.thinking import search_from, tracker_of


class Passer:
    """Plays only when it leads."""

    def choose(self, view):
        return "pass" if view.pile else bots.create("easy").choose(view)


def play(match, players, deals, study=None):
    while len(match.results) < deals:
        view = mover(match)
        if study and view.seat == 0:
            study.see(view, thread_workspace())
        match.apply(players[view.seat].choose(view))


def studied(rivals):
    study, match = Study(weights.shipped(), random.Random(1)), Match("deals=10", 3, 1)
    play(match, [bots.create("hard"), *rivals], 8, study)
    return study


def expected_places(habits):
    """Of each seat, as A's rollouts of fresh deals have them."""
    orders = []
    for seed in range(20):
        match = Match("deals=1", 3, seed)
        while (view := mover(match)).seat != 0:
            match.apply(bots.create("easy").choose(view))
        search = Search(view, 1, weights.shipped(), thread_workspace(), habits)
        action = bots.create("hard").choose(view)
        orders += search.outcomes([action], 16, TO_THE_END, temperature=2.5)[0].orders
    return [
        statistics.fmean(order.to_bytes(3, "little").index(seat) + 1 for order in orders)
        for seat in range(3)
    ]


def test_it_expects_more_against_rivals_who_always_pass():
    at_first = expected_places(None)[0]
    assert expected_places(studied([Passer()] * 2).habits)[0] < at_first - 0.4
    assert abs(expected_places(studied([bots.create("hard")] * 2).habits)[0] - at_first) < 0.2


def test_each_rival_has_habits_of_its_own():
    rivals = [Passer(), bots.create("hard")]
    b_passes, c_passes = (expected_places(studied(each).habits) for each in (rivals, rivals[::-1]))
    assert b_passes[1] > c_passes[1] + 0.3
    assert c_passes[2] > b_passes[2] + 0.3


def test_one_bots_habits_stay_out_of_the_next_search():
    view = mover(Match("deals=1", 3, 2))
    before = search_from(view).outcomes(view.legal_actions[:2], 8, 14)
    expected_places(studied([Passer()] * 2).habits)
    assert search_from(view).outcomes(view.legal_actions[:2], 8, 14) == before


@pytest.mark.parametrize(("rules", "players"), [("deals=10", 3), ("deals=10", 4), ("party", 3)])
def test_another_match_begins_with_nothing_learned(rules, players):
    study, match = studied([Passer()] * 2), Match(rules, players, 5)
    assert study.habits
    study.see(mover(match), thread_workspace())
    assert study.habits is None


@pytest.mark.parametrize("seed", range(16))
def test_a_finished_rival_is_studied_with_the_cards_that_it_had(seed):
    chance, rules, players = random_table(seed, deals="2")
    match, evidence, had = Match(rules, players, seed), Evidence(), {}
    study = Study(weights.shipped(), chance)
    for action in random_actions(match, chance, deals=2):
        view = mover(match)
        tracker = tracker_of(view)
        had[bytes(tracker.table)] = tracker.hand
        study.see(view, thread_workspace())
        note_evidence(tracker, evidence, with_finished=True)
        for seat in set(range(players)) - set(view.active):
            made = evidence.seats[seat]
            for choice in made.latest_first[: made.count]:
                assert choice.since == had[bytes(choice.table)]
        match.apply(action)
    assert all(abs(weight) < 10 for weight in study.habits.shared.weights)


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda bot: pickle.loads(pickle.dumps(bot))])
def test_a_copy_of_the_bot_keeps_what_it_has_learned(duplicate):
    match, bot = Match("deals=5", 3, 1), bots.create("master", 1, samples=32)
    play(match, [bot, Passer(), Passer()], 3)
    twin_match, twin = copy.deepcopy(match), duplicate(bot)
    assert bytes(twin._study.habits) == bytes(bot._study.habits)
    play(match, [bot, Passer(), Passer()], 5)
    play(twin_match, [twin, Passer(), Passer()], 5)
    assert twin_match.record() == match.record()
