"""Remembering the policy's scores saves work, and changes no outcome."""

import pytest

from daifugo import Match
from daifugo.ai.search.rollouts import Rollouts
from daifugo.ai.workspace import thread_workspace

from support.games import crowded_match, random_actions, random_table
from support.positions import mover
from support.thinking import policy_losses, search_from

WORLDS = 12


def places(view, forget):
    search, found = search_from(view), []
    search.look_ahead(range(view.players))  # It goes back along its lines, too.
    for action in list(policy_losses(view))[:3] * WORLDS:
        thread_workspace().struct(Rollouts).rollout.recall.edition += forget
        found += search.outcomes([action], 1, 14)[0].places
    return found


@pytest.mark.parametrize("seed", range(12))
def test_outcomes_are_those_of_a_search_that_forgets_each_rollout(seed):
    chance, rules, players = random_table(seed, deals="2")
    match = crowded_match(rules, players, chance) if seed % 2 else Match(rules, players, seed)
    compared = 0
    for action in random_actions(match, chance, deals=2):
        view = mover(match)
        if len(view.legal_actions) != 1 and (not view.legal_actions or chance.random() < 0.3):
            assert places(view, forget=False) == places(view, forget=True)
            compared += 1
        match.apply(action)
    assert compared


def test_a_line_that_comes_again_is_not_scored_again():
    def scored():
        return {each.key for each in thread_workspace().struct(Rollouts).rollout.recall.memory}

    view = mover(Match.from_hands(["3c 5c 7d 9h Qs Kc", "4d 6s Tc Jh Ad Ah"], lead=0))
    search, before = search_from(view), scored()
    search.worlds.allowed[:] = [0] * len(search.worlds.allowed)  # The chain stays where it is.
    search.outcomes(view.legal_actions[:1], 200, 2)
    assert 0 < len(scored() - before) <= 7  # The rival's one hand, and ours after each answer.
