"""Titles, points and the winner."""

import pytest

from daifugo import Record

from support.positions import SEATS, letters


def match_with(results, rules):
    """A match whose deals end in these orders, such as `BAC`: all hold one card, and go out."""
    seats = sorted(results[0])
    lines = ["daifugo 1", f"rules standard -downfall -exchange -eight_cut {rules}"]
    lines += [f"player {seat}" for seat in seats]
    for number, order in enumerate(results, 1):
        cards = {seat: f"{rank}c" for seat, rank in zip(order, "3456789T", strict=False)}
        lines += [f"deal {number}", *(f"hand {seat} {cards[seat]}" for seat in seats)]
        lines.append(f"lead {order[0]}")
        match = Record.parse("\n".join(lines)).replay()
        for seat in order[:-1]:
            while (turn := SEATS[match.decision.seat]) != seat:
                match.apply("pass")
                lines.append(f"{turn} pass")
            match.apply(cards[seat])
            lines.append(f"{seat} {cards[seat]}")
    return match


@pytest.mark.parametrize(
    ("rules", "results", "scores", "standings"),
    [
        ("", ["ABC", "ABC", "CBA"], (4, 3, 2), "C B A"),
        ("scoring=points", ["ABC", "ABC", "CBA"], (4, 3, 2), "A B C"),
        ("scoring=points", ["ABC", "CBA"], (2, 2, 2), "C B A"),
        ("scoring=points", ["ABCD", "BADC"], (5, 5, 1, 1), "B A D C"),
        ("scoring=points points=6,4,2,0", ["ABC", "BCA"], (8, 10, 6), "B A C"),
        ("scoring=points points=5,1", ["EDCBA"], (1, 1, 1, 1, 5), "E D C B A"),
        ("scoring=points points=0,-1,-9", ["ABC", "BCA"], (-9, -1, -10), "B A C"),
    ],
)
def test_the_match_is_scored(rules, results, scores, standings):
    match = match_with(results, f"deals={len(results)} {rules}")
    assert [letters(order).replace(" ", "") for order in match.results] == results
    assert match.scores == match.view(0).scores == scores
    assert letters(match.standings) == standings
    assert match.winner == match.standings[0]
    assert match.record().replay().scores == scores


def test_nobody_has_won_before_the_last_deal():
    match = match_with(["BAC"], "deals=2")
    assert (match.winner, match.standings, match.deal) == (None, (1, 0, 2), 2)


@pytest.mark.parametrize(
    ("order", "titles"),
    [
        ("BCA", "beggar daifugo commoner"),
        ("ABCD", "daifugo rich poor beggar"),
        ("EDCBA", "beggar poor commoner rich daifugo"),
        ("ABCDEFGH", "daifugo rich commoner commoner commoner commoner poor beggar"),
    ],
)
def test_titles_follow_the_last_order(order, titles):
    assert match_with([order], "deals=2").view(0).titles == tuple(titles.split())
