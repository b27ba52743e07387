import statistics

import pytest

from daifugo import DaifugoError, Match, bots
from daifugo.bots import table
from daifugo.bots.master import _wins
from daifugo.bots.search import TO_THE_END, Search

from support.positions import mover, position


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
    """B has 3c 4c 5c Ac on a jack. The ace wins more often, but costs half a place."""
    match, normal = Match("deals=1", 4, 346), bots.create("normal")
    for _ in range(29):
        match.apply(normal.choose(mover(match)))
    picks = [bots.create("master", 1, objective=o).choose(mover(match)) for o in ("place", "match")]
    assert list(map(str, picks)) == ["pass", "Ac"]


def test_with_points_it_plays_for_the_place_that_wins_the_match():
    """Over the same worlds, what it picks for the match wins more often."""
    gains = []
    for seed in range(3):
        match, plain = Match("deals=1 scoring=points points=0,5,1", 4, seed), bots.create("hard")
        for _ in range(30):
            view = mover(match)
            if len(view.legal_actions) > 1 and len(view.active) == 4:
                masters = (
                    bots.create("master", 1, samples=64, objective=o) for o in ("place", "match")
                )
                picks = [master.choose(view) for master in masters]
                if picks[0] != picks[1]:
                    orders = Search(view, 2).outcomes(picks, 128, TO_THE_END).orders
                    gains.append(sum(_wins(view, b) - _wins(view, a) for a, b in orders))
            match.apply(plain.choose(view))
    assert sum(gains) > 0


def test_a_bad_option_is_named():
    with pytest.raises(DaifugoError, match="objective"):
        bots.create("master", objective="fun")


def test_a_table_bot_moves_before_the_search_is_compiled(monkeypatch):
    monkeypatch.setattr(table, "is_ready", lambda level: level == "normal")
    view = mover(position("3c 4c 9h | 5c | 6c"))
    assert table.table_bot("master").choose(view) == bots.create("normal").choose(view)


def test_with_deals_to_come_it_gambles_for_a_better_title():
    """A pass is fourth for sure. The queens are third or last; the Beggar is little worse off."""
    match, plain = Match("uecda deals=10", 5, 9), bots.create("hard")
    for _ in range(69):
        match.apply(plain.choose(mover(match)))
    masters = (bots.create("master", 1, objective=each) for each in ("place", "mean_place"))
    assert [str(master.choose(mover(match))) for master in masters] == ["pass", "Qc Qh"]
