"""In an ending, a search learns its own later moves, by nothing but what its seat can see."""

import collections
import functools
import statistics

import pytest

from daifugo import Match, bots
from daifugo.ai.search.objectives import by_first_place, by_points
from daifugo.ai.search.playing import TO_THE_END
from daifugo.ai.search.rollouts import Rollouts
from daifugo.ai.workspace import thread_workspace

from support.positions import mover
from support.thinking import policy_losses, search_from

EFFECTS = {
    "plain": "standard",
    "gifts": "standard my:5=give my:7=give my:9=pass_round my:J=give_back +ten_discard",
    "bombs": "standard +queen_bomber my:6=bomb my:9=bomb",
    "windows": "standard +four_stop +eight_counter square=any_time",
}


@functools.cache
def endings(rules, count=40):
    """From `hard`'s deals: the first choice with 24 cards or fewer, and the policy's favourite."""
    hard, found = bots.create("hard"), []
    for seed in range(count):
        match = Match(f"{rules} deals=1", 4, seed)
        while match.decision:
            view = mover(match)
            if sum(view.hand_sizes) <= 24 and len(view.hand) > 4 and len(view.legal_actions) > 1:
                found.append((view, next(iter(policy_losses(view)))))
                break
            match.apply(hard.choose(view))
    return found


def mean_place(rules, place_costs):
    """In the same worlds whatever the costs, after those that it has to learn from."""
    places = []
    for view, action in endings(rules):
        search = search_from(view)
        if place_costs:
            search.look_ahead(place_costs)
        places += search.outcomes([action], 128, TO_THE_END)[0].places[64:]
    return statistics.fmean(places)


@pytest.mark.parametrize("rules", EFFECTS.values(), ids=EFFECTS)
def test_it_finds_later_moves_that_serve_its_aim_better_than_the_policys(rules):
    by_the_policy = mean_place(rules, None)
    assert mean_place(rules, [1, 2, 3, 4]) < by_the_policy - 0.01
    assert mean_place(rules, [4, 3, 2, 1]) > by_the_policy + 0.1


def test_no_outcome_has_learnt_from_its_own_world():
    """One world would be enough to change a move, with so much at stake."""
    changed = 0
    for view, action in endings("standard"):
        plain = search_from(view).outcomes([action] * 2, 8, TO_THE_END)
        search = search_from(view)
        search.look_ahead([400, 300, 200, 100])
        one, other = search.outcomes([action] * 2, 8, TO_THE_END)
        assert one == other
        assert one.orders[0] == plain[0].orders[0]
        changed += one != plain[0]
    assert changed


def test_the_next_search_has_forgotten_it():
    for view, action in endings("standard"):
        before = search_from(view).outcomes([action], 16, TO_THE_END)
        search = search_from(view)
        search.look_ahead([4, 3, 2, 1])
        search.outcomes([action], 32, TO_THE_END)
        assert search_from(view).outcomes([action], 16, TO_THE_END) == before


def test_what_it_learns_does_not_depend_on_how_many_searches_came_before():
    def learnt(view):
        search = search_from(view)
        search.look_ahead([40, 30, 20, 10])
        return search.outcomes(view.legal_actions[:4], 128, TO_THE_END)

    for view, _ in endings("standard")[:10]:
        assert learnt(view) == learnt(view)


@pytest.mark.parametrize("objective", ["place", "mean_place", "match"])
@pytest.mark.parametrize("rules", EFFECTS.values(), ids=EFFECTS)
def test_master_looks_ahead_in_endings_and_only_there(rules, objective):
    rollouts, looked = thread_workspace().struct(Rollouts), collections.defaultdict(set)
    for seed in 1, 2:
        match = Match(f"{rules} deals=1 scoring=points points=3,2,1,0", 4, seed)
        master = bots.create("master", seed, samples=32, objective=objective)
        while match.decision:
            view, rollouts.worlds_played = mover(match), 0
            match.apply(master.choose(view))
            if rollouts.worlds_played:
                looked[sum(view.hand_sizes) <= 27].add(rollouts.looks_ahead)
    assert looked == {True: {True}, False: {False}}


def test_where_the_last_deal_decides_only_first_place_is_worth_much():
    costs = by_first_place(mover(Match("deals=1", 4, 1))).place_costs
    assert costs == pytest.approx([-1.9, 0.2, 0.3, 0.4])


def test_where_points_decide_it_aims_for_the_place_that_pays():
    match = Match("standard deals=1 scoring=points points=0,9,0,0", 4, 1)
    assert by_points(mover(match)).place_costs == pytest.approx([0.1, -1.8, 0.3, 0.4])
