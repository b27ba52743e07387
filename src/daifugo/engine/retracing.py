"""Plays a view's history again, to find the table at which each move was made.

The engine keeps the size of a hand apart from its cards, so stand-ins do for the hidden ones.
"""

import functools
from collections.abc import Iterator, Sequence

from daifugo._core.cards import ALL_SUITS, REAL_CARDS, count_cards, highest_cards, of_rank
from daifugo._core.state import EXCHANGE, Table
from daifugo.engine.deal import Deal
from daifugo.engine.events import Event
from daifugo.engine.knowledge import SHOWING, event_cards, lays_down
from daifugo.engine.view import View
from daifugo.notation.actions import DECISIONS, Action
from daifugo.notation.cards import card_bits
from daifugo.text.errors import IllegalAction

_MOVES = ("pass", *DECISIONS)
_HANDING = ("tribute", "exchange", "give")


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
        cards = card_bits(event_cards(event)) or _stand_in(0, event.count or 0, spare)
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
        if event.kind in (*SHOWING, *_HANDING):
            count = event.count or len(event_cards(event))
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
        lost[event.seat or 0] = card_bits(event_cards(event))
    return lost


@functools.lru_cache(maxsize=4096)
def _stand_in(cards: int, size: int, among: int) -> int:
    """`cards`, made up to `size` from `among`."""
    rest = among & ~cards
    return cards + highest_cards(rest, min(size - count_cards(cards), count_cards(rest)))
