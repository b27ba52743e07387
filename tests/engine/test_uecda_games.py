"""400 games refereed by the UECda tournament's official server."""

import gzip
import json
from collections import Counter

import pytest

from daifugo import IllegalAction, ParseError

from support.positions import letters, position
from support.shared import shared


def _card(text):
    return "Jo" if text == "JK" else text[1] + text[0].lower()


def _cards(texts):
    return " ".join(map(_card, texts))


def _action(turn):
    role = turn.get("joker", "X")  # Suit X is the fifth card of a set, which has no role.
    joker = "Jo" if role[0] == "X" else f"Jo={_card(role)}"
    return _cards(turn["cards"]).replace("Jo", joker) or "pass"


def _opened(game):
    """The match after the exchange, with the players in their seats."""
    seats, titles = game["seats"], game["titles"]
    hands = [_cards(game["dealt"][player]) for player in seats]
    if titles is None:
        match = position(hands, rules="uecda deals=1", lead=False)
    else:
        order = letters(sorted(range(5), key=lambda seat: titles[seats[seat]]))
        match = position(hands, rules="uecda deals=2", titles=order)
    gifts = {gift["from"]: gift["cards"] for gift in game["exchange"][2:]}
    while match.decision.kind == "exchange":
        match.apply(f"exchange {_cards(gifts.pop(seats[match.decision.seat]))}")
    assert not gifts
    for player, hand in zip(seats, match.hands, strict=True):
        assert set(hand) == set(map(_card, game["hands"][player]))
    assert seats[match.decision.seat] == game["leader"]
    return match


def _check_turn(match, turn, counts):
    if "rejected" in turn:
        no_such_cards = turn["rejected"]["cards"].count("JK") > 2
        with pytest.raises(ParseError if no_such_cards else IllegalAction):
            match.apply(_action(turn["rejected"]))
        counts["refused"] += 1
    before = match.view(None)
    events = match.apply(_action(turn))
    after = match.view(None)
    kinds = {event.kind for event in events}
    assert after.revolution == turn["rev"]
    if turn["clear"] is not None:
        assert (after.pile is None) == turn["clear"]

    # The server reports its flag before any clearing, and lowers it under a lone joker, which
    # only the ♠3 can answer in any case.
    locked = bool(before.locks) or "lock" in kinds
    top = _action(turn) if turn["cards"] else str(before.pile)
    under_joker = "Jo" in (top, str(before.pile))
    assert (locked and not under_joker) == turn["lock"]
    assert bool(after.locks) == (locked and "clear" not in kinds)
    counts.update(turns=1, stalemates="stalemate" in kinds)


def _check_game(game, counts):
    match, seats = _opened(game), game["seats"]
    for turn in game["turns"]:
        assert seats[match.decision.seat] == turn["p"]
        _check_turn(match, turn, counts)
    assert match.decision is None
    finish = [seats[seat] for seat in match.results[-1]]
    # After a stalemate the server draws lots among those who still hold cards.
    decided = match.hands.count(()) if game["stalemate"] else 5
    assert finish[:decided] == game["finish"][:decided]


def test_every_game_replays_and_every_refusal_is_ours_too():
    counts = Counter()
    with gzip.open(shared("uecda/games.jsonl.gz"), "rt", encoding="utf-8") as lines:
        for game in map(json.loads, lines):
            try:
                _check_game(game, counts)
            except (AssertionError, ValueError) as error:
                error.add_note(f"match {game['match']}, game {game['game']}")
                raise
            counts["games"] += 1
    assert counts == {"games": 400, "turns": 35_917, "refused": 848, "stalemates": 4}
