import statistics

import pytest

from daifugo import DaifugoError, Match, bots
from daifugo.ai.search.playing import TO_THE_END
from daifugo.ai.search.rollouts import Rollouts
from daifugo.ai.workspace import thread_workspace
from daifugo.bots import table

from support.positions import mover, position
from support.thinking import (
    recorded,
    recorded_choices,
    search_from,
)


def test_hard_beats_normal():
    places = []
    for seed in range(30):
        for side in 0, 1:
            match = Match("deals=3", 4, seed)
            players = [bots.create("hard" if seat % 2 == side else "normal") for seat in range(4)]
            while decision := match.decision:
                match.apply(players[decision.seat].choose(mover(match)))
            places += [
                order.index(seat) + 1 for order in match.results for seat in (side, side + 2)
            ]
    assert statistics.mean(places) < 2.4


def test_a_number_of_samples_is_repeatable():
    def game():
        match, bot = Match("deals=1", 4, 5), bots.create("master", 7, samples=64)
        while match.decision:
            match.apply(bot.choose(mover(match)))
        return match.record()

    assert game() == game()


def test_in_the_last_deal_it_risks_its_place_to_win_the_match():
    """C may put a 2 on a king. That wins once in six, and a pass never; but it costs a place."""
    match = recorded("last_deal")
    picks = [bots.create("master", 1, objective=o).choose(mover(match)) for o in ("place", "match")]
    assert list(map(str, picks)) == ["pass", "2s"]


def test_with_points_it_plays_for_the_place_that_wins_the_match():
    """Over the same worlds, what it picks for the match wins more often."""
    gains = []
    for name in "points_1", "points_2", "points_3":
        for match, _ in recorded_choices(name):
            view = mover(match)
            masters = (
                bots.create("master", 1, samples=64, objective=o) for o in ("place", "match")
            )
            picks = [master.choose(view) for master in masters] if len(view.active) == 4 else []
            if len(set(picks)) == 2:
                # Only second place pays enough to win.
                for_place, for_match = (
                    sum(order >> 8 & 255 == view.seat for order in each.orders)
                    for each in search_from(view, 2).outcomes(picks, 128, TO_THE_END)
                )
                gains.append(for_match - for_place)
    assert sum(gains) > 0


def test_when_its_time_is_up_it_moves_without_finishing_its_round():
    view = mover(recorded("title_at_stake"))
    assert bots.create("master", 1, seconds=1e-9).choose(view) in view.legal_actions
    assert 0 < thread_workspace().struct(Rollouts).worlds_played <= 16
    bots.create("master", 1, seconds=30).choose(view)
    assert thread_workspace().struct(Rollouts).worlds_played > 100


def test_a_bad_option_is_named():
    with pytest.raises(DaifugoError, match="objective"):
        bots.create("master", objective="fun")


def test_a_table_bot_moves_before_the_search_is_compiled(monkeypatch):
    monkeypatch.setattr(table, "is_ready", lambda level: level == "normal")
    view = mover(position("3c 4c 9h | 5c | 6c"))
    assert table.table_bot("master").choose(view) == str(bots.create("normal").choose(view))


def test_with_deals_to_come_it_gambles_for_a_better_title():
    """A pass is mostly third. The king is second or last: worse on average, but not by title."""
    match = recorded("title_at_stake")
    masters = (
        bots.create("master", 1, samples=4096, objective=each) for each in ("place", "mean_place")
    )
    assert [str(master.choose(mover(match))) for master in masters] == ["pass", "Kd"]
