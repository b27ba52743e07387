"""The ladder's characters: their styles show, their errors are bounded, and they rise."""

import asyncio
import functools

import pytest

from daifugo import Match, bots
from daifugo.ai.networks import weights
from daifugo.ai.networks.policy import policy_losses
from daifugo.ai.search.rollouts import Search
from daifugo.ai.workspace import thread_workspace
from daifugo.analysis.arena import run_screening
from daifugo.bots import styles, table
from daifugo.bots.characters import CHARACTERS
from daifugo.bots.styled import StyledBot
from daifugo.rooms.live.platform import WeakerAction
from daifugo.rooms.model.cast import STAGES
from daifugo.server.config import Config
from daifugo.server.metrics import Metrics
from daifugo.server.thinking import Thinkers
from daifugo.text.languages import phrases

from support.games import random_actions, random_table
from support.positions import mover

STYLED = [name for name, character in CHARACTERS.items() if character.style]


@functools.cache
def choices(deals=25):
    """Views with a real choice of play, from games among `hard`."""
    found, hard = [], bots.create("hard")
    for seed in range(deals):
        match = Match("deals=1", 4, seed)
        while match.decision:
            view = mover(match)
            found += [view] * (len(view.legal_actions) > 1)
            match.apply(hard.choose(view))
    return found


def splits(view, action):
    ranks = [card.rank for card in action.cards if card.rank]
    return any(sum(card.rank == rank for card in view.hand) > ranks.count(rank) for rank in ranks)


def is_high(view, action):
    return bool(set(action.ranks) & set("345" if view.reversed else "KA2"))


SIGNS = {
    styles.rushes: lambda view, action: action.kind != "pass",
    styles.pounces: lambda view, action: view.pile is not None and is_high(view, action),
    styles.hoards: lambda view, action: not is_high(view, action),
    styles.collects: lambda view, action: not splits(view, action),
    styles.revolts: lambda view, action: any("revolution" in e.kind for e in view.preview(action)),
}


@pytest.mark.parametrize("name", STYLED)
def test_a_character_does_its_thing_more_often_than_hard(name):
    sign = SIGNS[CHARACTERS[name].style]
    own, usual = (
        sum(sign(view, bot.choose(view)) for view in choices())
        for bot in map(bots.create, (name, "hard"))
    )
    assert own > usual


@pytest.mark.parametrize(
    ("style", "hand", "move"),
    [
        (styles.rushes, "3c 5c 5d 9h Kh 2s", "5c"),
        (styles.pounces, "3c 5c 5d 9h Kh 2s", "2s"),
        (styles.collects, "3c 5c 5d 9h Kh 2s", "9h"),
        (styles.hoards, "3c 3d Kh 2s", "pass"),
        (styles.revolts, "3c 5c 5d 5h 5s Kh", "Kh"),
    ],
)
def test_each_style_answers_a_four_in_its_own_way(style, hand, move):
    match = Match.from_hands(["4c 6d Td Qs", hand, "7c 7d Jh As"], lead=0)
    match.apply("4c")
    assert str(StyledBot(style, tolerance=9).choose(mover(match))) == move


def test_under_any_rules_a_characters_errors_are_bounded_and_never_absurd():
    players, errors = [(bots.create(name), CHARACTERS[name].tolerance) for name in STYLED], 0
    for seed in range(27):
        chance, rules, seats = random_table(seed, deals="2")
        match, (bot, tolerance) = Match(rules, seats, seed), players[seed % len(players)]
        for step in random_actions(match, chance, deals=2):
            view = mover(match)
            action = bot.choose(view)
            match.copy().apply(action)
            if len(view.legal_actions) > 1:
                errors += check_play(view, action, tolerance)
            match.apply(step)
    assert errors > 200


def check_play(view, action, tolerance):
    """Returns whether it is an error by the policy's reckoning."""

    def kinds(play):
        return {event.kind for event in view.preview(play) if event.seat == view.seat}

    whole = [play for play in view.legal_actions if len(play.cards) == len(view.hand)]
    if any("finish" in kinds(play) for play in whole):
        assert "finish" in kinds(action)
        return False
    loss = policy_losses(view, weights.shipped(), thread_workspace())[action]
    if loss and action not in whole:
        assert loss <= tolerance
        assert action.cards or view.pile
        assert "Jo" not in action.cards or kinds(action) & {"revolution", "counter_revolution"}
    assert not (loss and "foul" in kinds(action))
    return loss > 0


def test_the_ladder_rises():
    results = run_screening(["rabbit", "panda", "owl"], deals=600, rivals=["easy", "hard", "hard"])
    rabbit, panda, owl = (bot.mean_place for bot in results.bots)
    assert rabbit > panda + 0.1 > owl + 0.2


def test_the_crane_and_the_tiger_search_only_endings(monkeypatch):
    steps, rollouts = Search.steps, []

    def counted(search, candidates, samples, *rest, **named):
        rollouts[-1] += samples * len(candidates)
        return steps(search, candidates, samples, *rest, **named)

    def work(name, views):
        rollouts.append(0)
        bot = bots.create(name, 1)
        for view in views:
            bot.choose(view)
        return rollouts[-1]

    monkeypatch.setattr(Search, "steps", counted)
    for name in "crane", "tiger":
        ending = CHARACTERS[name].ending
        early = [view for view in choices(2)[::2] if sum(view.hand_sizes) > ending]
        late = [view for view in choices(2)[::2] if view not in early]
        assert work(name, early) == 0 < work(name, late) == work("dragon", late)
    assert CHARACTERS["crane"].ending < CHARACTERS["tiger"].ending
    assert work("dragon", early) > 0


@pytest.mark.parametrize(
    ("name", "ready", "plays_as", "weaker"),
    [
        ("rabbit", {"hard"}, "rabbit", False),
        ("rabbit", set(), "easy", False),
        ("owl", set(), "normal", True),
        ("tiger", {"hard"}, "hard", True),
    ],
)
def test_at_a_server_a_level_stands_in_until_the_code_is_compiled(
    monkeypatch, name, ready, plays_as, weaker
):
    monkeypatch.setattr(table, "is_ready", lambda level: level in {"easy", "normal", *ready})
    views = choices(1)[:12]
    expected = [str(bots.create(plays_as).choose(view)) for view in views]

    async def answers():
        thinkers = Thinkers(Config("unused", bot_patience=60), Metrics())
        try:
            return [await thinkers.choose(table.TableBot(name), view) for view in views]
        finally:
            thinkers.close()

    found = asyncio.run(answers())
    assert found == expected
    assert {isinstance(each, WeakerAction) for each in found} == {weaker}


def test_each_stage_tells_its_style():
    assert {f"style_{stage}" for stage in STAGES} <= phrases("ladder").keys()
