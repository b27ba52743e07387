"""The coach and `master` read how each rival plays, from one seat's views alone."""

import copy
import pickle
import random
import statistics

import pytest

from daifugo import Match, bots
from daifugo.ai.inference.evidence import Evidence
from daifugo.ai.inference.rival_types import strangers_odds, type_names
from daifugo.ai.inference.studying import Study
from daifugo.ai.networks import weights
from daifugo.ai.search.playing import TO_THE_END
from daifugo.ai.search.rollouts import Search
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


def studied(rivals, deals=4):
    study, match = Study(weights.shipped(), random.Random(1)), Match("deals=10", 3, 1)
    play(match, [bots.create("hard"), *rivals], deals, study)
    return study


def expected_places(odds):
    """Of each seat, as A's rollouts of fresh deals have them."""
    orders = []
    for seed in range(20):
        match = Match("deals=1", 3, seed)
        while (view := mover(match)).seat != 0:
            match.apply(bots.create("easy").choose(view))
        search = Search(view, 1, weights.shipped(), thread_workspace(), odds)
        action = bots.create("hard").choose(view)
        orders += search.outcomes([action], 16, TO_THE_END)[0].orders
    return [
        statistics.fmean(order.to_bytes(3, "little").index(seat) + 1 for order in orders)
        for seat in range(3)
    ]


def chance_of(name, odds):
    """That it is the bot of this name, exactly or loosely."""
    pairs = zip(type_names(), odds, strict=True)
    return sum(chance for each, chance in pairs if each.removeprefix("loose_") == name)


@pytest.mark.parametrize("names", [("easy", "normal"), ("hard", "panda"), ("normal", "dog")])
def test_two_deals_tell_who_the_rivals_are(names):
    study = studied([bots.create(name, 1) for name in names], deals=3)
    for seat, name in enumerate(names, 1):
        assert chance_of(name, study.odds[seat]) > 0.4 > chance_of(name, strangers_odds())
        assert sum(study.odds[seat]) == pytest.approx(1, abs=1e-3)


def test_one_view_sharpens_the_odds_with_no_earlier_deal():
    def drawn_easy(level):
        found, easy = [], [name.endswith("easy") for name in type_names()]
        for seed in range(12):
            match, bot = Match("deals=1", 3, seed), bots.create(level)
            while sum((view := mover(match)).hand_sizes) > 24 and len(view.active) == 3:
                match.apply(bot.choose(view))
            search = search_from(view)
            for _ in range(8):
                search.outcomes([bot.choose(view)], 1, 0)
                types = thread_workspace().struct(Evidence).rivals.types
                found += [easy[types[seat]] for seat in view.active if seat != view.seat]
        return statistics.fmean(found)

    assert drawn_easy("easy") > 0.5
    assert drawn_easy("hard") < 0.05


def test_it_expects_more_against_rivals_who_always_pass():
    against_hard = expected_places(studied([bots.create("hard")] * 2).odds)[0]
    assert abs(against_hard - 2) < 0.2  # Among equals.
    against_passers = expected_places(studied([Passer()] * 2).odds)[0]
    assert against_passers + 0.2 < expected_places(None)[0] < against_hard - 0.2


def test_each_rival_has_odds_of_its_own():
    rivals = [Passer(), bots.create("hard")]
    b_passes, c_passes = (expected_places(studied(each).odds) for each in (rivals, rivals[::-1]))
    assert b_passes[1] > c_passes[1] + 0.3
    assert c_passes[2] > b_passes[2] + 0.3


def test_one_bots_odds_stay_out_of_the_next_search():
    view = mover(Match("deals=1", 3, 2))
    before = search_from(view).outcomes(view.legal_actions[:2], 8, 14)
    expected_places(studied([Passer()] * 2).odds)
    assert search_from(view).outcomes(view.legal_actions[:2], 8, 14) == before


@pytest.mark.parametrize(("rules", "players"), [("deals=10", 3), ("deals=10", 4), ("party", 3)])
def test_another_match_begins_with_nothing_learned(rules, players):
    study, match = studied([Passer()] * 2), Match(rules, players, 5)
    assert study.odds
    study.see(mover(match), thread_workspace())
    assert not study.odds


@pytest.mark.parametrize("seed", range(16))
def test_a_finished_rival_is_studied_with_the_cards_that_it_had(seed):
    chance, rules, players = random_table(seed, deals="2")
    match, had = Match(rules, players, seed), {}
    for action in random_actions(match, chance, deals=2):
        view = mover(match)
        tracker = tracker_of(view)
        had[bytes(tracker.table)] = tracker.hand
        if finished := set(range(players)) - set(view.active):
            odds = Study(weights.shipped(), random.Random(1))._odds_after(view, thread_workspace())
            assert all(sum(each) == pytest.approx(1, abs=1e-3) for each in odds.values())
            for seat in finished:
                made = thread_workspace().struct(Evidence).seats[seat]
                for choice in made.latest_first[: made.count]:
                    assert choice.since == had[bytes(choice.table)]
        match.apply(action)


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda bot: pickle.loads(pickle.dumps(bot))])
def test_a_copy_of_the_bot_keeps_what_it_has_learned(duplicate):
    match, bot = Match("deals=5", 3, 1), bots.create("master", 1, samples=32)
    play(match, [bot, Passer(), Passer()], 3)
    twin_match, twin = copy.deepcopy(match), duplicate(bot)
    assert twin._study.odds == bot._study.odds != {}
    play(match, [bot, Passer(), Passer()], 5)
    play(twin_match, [twin, Passer(), Passer()], 5)
    assert twin_match.record() == match.record()
