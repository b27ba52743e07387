import numpy as np
import pytest

from daifugo import Match, Rules, bots
from daifugo.ai.search.places import place_costs, succession
from daifugo.ai.search.playing import TO_THE_END

from support.positions import mover
from support.thinking import (
    search_from,
)


@pytest.mark.parametrize("horizon", [0, 14, TO_THE_END])
def test_the_chances_of_the_places_agree_with_the_expected_place(horizon):
    view = mover(Match("uecda", 5, seed=2))
    for outcomes in search_from(view).outcomes(view.legal_actions[:3], 16, horizon):
        chances = np.array(outcomes.chances)
        assert chances.sum(axis=1) == pytest.approx(1, abs=1e-4)
        assert chances @ range(1, 6) == pytest.approx(outcomes.places, abs=0.1)


def test_titles_lead_where_they_do_in_play():
    rules, bot, later = Rules("uecda deals=400"), bots.create("hard"), [[] for _ in range(5)]
    match = Match(rules, 5, seed=1)
    while match.decision:
        match.apply(bot.choose(mover(match)))
    for before, after in zip(match.results, match.results[1:], strict=False):
        for place, seat in enumerate(before):
            later[place].append(after.index(seat))
    assert np.array(succession(rules, 5)) @ range(5) == pytest.approx(
        np.mean(later, axis=1), abs=0.2
    )


def test_a_place_costs_itself_in_the_last_deal_and_its_title_before():
    assert place_costs(Rules("uecda"), 5, 0) == [1, 2, 3, 4, 5]
    steps = np.diff(place_costs(Rules("uecda"), 5, 9))
    assert steps.sum() == pytest.approx(4)
    assert steps[1] > 1.5 * steps[3]  # The Beggar is little worse off than the Poor.


def test_where_a_title_is_a_burden_a_better_place_is_still_better():
    assert min(np.diff(place_costs(Rules("party"), 8, 12))) > 0
