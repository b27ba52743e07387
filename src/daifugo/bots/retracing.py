"""Plays a view's history again, to find the table at which each rival made each choice.

The engine keeps the size of a hand apart from its cards, so stand-ins do for the hidden ones.
"""

import functools
from collections.abc import Iterator, Sequence

from daifugo._core.ai.evidence import MOST_CHOICES, Evidence
from daifugo._core.cards import ALL_SUITS, REAL_CARDS, count_cards, highest_cards, of_rank
from daifugo._core.state import EXCHANGE, Table
from daifugo.bots.sampling import TrailReader
from daifugo.engine.deal import Deal
from daifugo.engine.events import Event
from daifugo.engine.knowledge import TRANSFERS, lays_down
from daifugo.engine.view import View
from daifugo.notation.actions import DECISIONS, Action
from daifugo.notation.cards import card_bits
from daifugo.text.errors import IllegalAction

_MOVES = ("pass", *DECISIONS)
_SHOWING = ("play", "discard", "bomb")
_HANDING = ("tribute", "exchange", "give")


def note_conduct(view: View, evidence: Evidence) -> None:
    """Each rival's choices, latest first, back to the last time that its hand changed unseen."""
    history, reader = view.history, TrailReader(bool(view._referee.compiled.lasting_back))
    scenes, done = {}, 0
    for at, table in past_tables(view):
        scenes[at], done = (table, bytes(reader.read(history[done:at]))), at
    evidence.edition += 1
    for conduct in evidence.seats:
        conduct.count = 0
    since = {seat: 0 for seat in view.active if seat != view.seat}
    for at in reversed(range(len(history))):
        event = history[at]
        cards = _cards_of(event)
        if event.kind in TRANSFERS and not cards:
            since = {s: gone for s, gone in since.items() if s not in (event.seat, event.target)}
        if event.kind in TRANSFERS and event.target in since:
            since[event.target] -= cards
        if event.seat not in since:
            continue
        if event.kind in _SHOWING or event.kind in TRANSFERS:
            since[event.seat] += cards
        conduct, then = evidence.seats[event.seat], since[event.seat]
        if event.kind == "exchange" and not view._referee.compiled.tribute_first:
            then -= sum(
                _cards_of(e) for e in history[:at] if e.target == event.seat
            )  # Yet to come.
        for picked, option in _options(event) if at in scenes else ():
            if conduct.count < MOST_CHOICES:
                choice, (table, trails) = conduct.choices[conduct.count], scenes[at]
                choice.table, choice.trails = table, type(choice.trails).from_buffer_copy(trails)
                choice.picked, choice.option, choice.since = picked, option, then
                conduct.count += 1


def _options(event: Event) -> list[tuple[int, int]]:
    """The order of picks is not seen, so each card counts as the last."""
    if event.kind in ("play", "pass") and event.action:
        return [(0, event.action._code)]
    picks = [card_bits([card]) for card in event.cards]
    return [(sum(picks) - pick, pick) for pick in picks]


def past_tables(view: View) -> Iterator[tuple[int, Table]]:
    """Each move's index in the history, and the table just before it.

    The size of a hand that was laid down unseen is a guess; a wrong one may end the list early.
    """
    history, referee = view.history, view._referee
    lead = next((event.seat for event in history if event.kind == "lead"), 0)
    # A leader who must open with a card that they do not hold may play anything.
    spare = REAL_CARDS & ~referee.compiled.lead_card
    sizes = _first_sizes(history, view.hand_sizes)
    hands = [_stand_in(0, size, spare) for size in sizes]
    deal = Deal(referee, view.deal, history[0].places or None, hands, lead)
    moves = [(at, event) for at, event in enumerate(history) if event.kind in _MOVES]
    for at, event in moves:
        while deal.table.decision == EXCHANGE and event.kind != "exchange":  # After a cataclysm.
            _hand_out(deal, {}, spare)
            gift = highest_cards(deal.hands[deal.table.turn], deal.table.count)
            deal.apply(Action(EXCHANGE, gift))
        if deal.decision is None or deal.decision.seat != event.seat:
            return
        yield at, Table.from_buffer_copy(deal.table)
        cards = _cards_of(event) or _stand_in(0, event.count or 0, spare)
        shown, among = {event.seat: cards}, spare
        if event.kind == "name" and event.action:
            shown = _bombed(history[at + 1 :])
            named = (rank for rank in range(16) if event.action._code >> rank & 1)
            among &= ~sum(of_rank(rank, ALL_SUITS) for rank in named)
        _hand_out(deal, shown, among)
        try:
            deal.apply(event.action or Action(deal.table.decision, cards))
        except IllegalAction:
            return


def _hand_out(deal: Deal, shown: dict[int, int], among: int) -> None:
    for seat, size in enumerate(deal.table.sizes[: deal.table.players]):
        deal.hands[seat] = _stand_in(shown.get(seat, 0), size, among)


def _first_sizes(history: Sequence[Event], now: Sequence[int]) -> list[int]:
    """As dealt, or after a cataclysm as swapped."""
    sizes = list(now)
    for event in history:
        if event.kind in (*_SHOWING, *_HANDING):
            count = event.count or count_cards(_cards_of(event))
            sizes[event.seat or 0] += count
            if event.kind in _HANDING:
                sizes[event.target or 0] -= count
    gone = {event.seat or 0 for event in history if lays_down(event)}
    usual = min((size for seat, size in enumerate(sizes) if seat not in gone), default=0)
    return [max(size + 1, usual) if seat in gone else size for seat, size in enumerate(sizes)]


def _bombed(later: Sequence[Event]) -> dict[int, int]:
    lost = {}
    for event in later:
        if event.kind != "bomb":
            break
        lost[event.seat or 0] = _cards_of(event)
    return lost


def _cards_of(event: Event) -> int:
    return card_bits(event.action.cards if event.action else event.cards)


@functools.lru_cache(maxsize=4096)
def _stand_in(cards: int, size: int, among: int) -> int:
    """`cards`, made up to `size` from `among`."""
    rest = among & ~cards
    return cards + highest_cards(rest, min(size - count_cards(cards), count_cards(rest)))
