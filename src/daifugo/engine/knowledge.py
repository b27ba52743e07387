"""Where a seat can tell that the unseen cards may be, from the events that it saw."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from daifugo._core.opening import ABOVE_TEN
from daifugo._core.state import MAX_SEATS
from daifugo.engine.events import Event
from daifugo.notation.cards import JOKER, REAL_CARDS, Card, cards_in
from daifugo.rules.ruleset import Rules

OUT_OF_PLAY = MAX_SEATS  # A holder beside the seats: never dealt, or laid down unseen.
SHOWING = ("play", "discard", "bomb")
TRANSFERS = {"tribute", "exchange", "swap", "give"}

Holders = list[tuple[Card, set[int]]]


class Seen(Protocol):
    """What a seat was told of a deal: a `View`, or as much from a room's socket."""

    @property
    def rules(self) -> Rules: ...
    @property
    def seat(self) -> int | None: ...
    @property
    def history(self) -> tuple[Event, ...]: ...
    @property
    def hand(self) -> tuple[Card, ...]: ...
    @property
    def hand_sizes(self) -> tuple[int, ...]: ...
    @property
    def scores(self) -> tuple[int, ...]: ...


def possible_holders(
    history: Iterable[Event], me: int | None, players: int, unseen: Iterable[Card]
) -> Holders:
    """Each unseen card, with every holder that may have it."""
    strangers = {*range(players), OUT_OF_PLAY} - {me}  # Of a card that this seat never had.
    real = {card: set(strangers) for card in REAL_CARDS}
    stray_joker = set(strangers)
    jokers: list[set[int]] = []  # Those that left this seat's hand, and may not have come back.

    own: list[Card] = []
    swaps = 0

    def move(cards: Iterable[Card], seat: int | None, target: int | None) -> None:
        for card in cards:
            if seat == me and card in own:
                own.remove(card)
            elif target == me is not None and seat is not None:
                own.append(card)
            if card is not JOKER:
                real[card] = set() if target is None else {target}
                continue
            if {seat} in jokers:
                jokers.remove({seat or 0})
            elif seat != me and (mixed := [each for each in jokers if seat in each]):
                stray_joker.update(*mixed)  # Either joker may have left.
                jokers[:] = [each for each in jokers if seat not in each]
            if target not in (None, me):
                jokers.append({target or 0})

    for event in history:
        seat, everywhere = event.seat, (*real.values(), stray_joker, *jokers)
        if event.kind == "deal":
            own += event.cards
        elif lays_down(event) and seat == me:
            move(own[:], me, OUT_OF_PLAY)
        elif event.kind in SHOWING:
            move(event_cards(event), seat, None)
        elif event.kind == "lead":
            move(event.cards, None, seat)
        elif event.kind in TRANSFERS and event.cards:
            if event.kind == "tribute" and event.target == me:
                _deny_better(min(event.cards), seat, real, stray_joker)
            move(event.cards, seat, event.target)
        elif event.kind == "name" and event.action:
            real |= {card: {OUT_OF_PLAY} for card in real if card.rank in event.action.ranks}
        elif event.kind in TRANSFERS or event.kind in ("fall", "finish", "foul"):
            laid_down = lays_down(event)
            for holders in (each for each in everywhere if seat in each):
                if event.kind not in TRANSFERS:
                    holders.discard(seat or 0)
                if laid_down or event.kind in TRANSFERS:
                    holders.add(OUT_OF_PLAY if laid_down else event.target or 0)
            if event.kind == "swap" and (swaps := swaps + 1) == 2:
                for card in cards_in(ABOVE_TEN):  # The Daifugō now has the Beggar's hand.
                    real.get(card, stray_joker).discard(seat or 0)
    return [
        (
            card,
            (real[card] if card is not JOKER else jokers.pop() if jokers else stray_joker) - {me},
        )
        for card in unseen
    ]


def event_cards(event: Event) -> Sequence[Card]:
    return event.action.cards if event.action else event.cards


def lays_down(event: Event) -> bool:
    """Whether the seat's remaining cards leave play unseen."""
    return event.kind == "fall" or (event.kind == "finish" and event.rule is not None)


def _deny_better(
    least: Card, seat: int | None, real: dict[Card, set[int]], joker: set[int]
) -> None:
    """Tribute is its giver's best cards, so they keep none above it."""
    for card, holders in (*real.items(), (JOKER, joker)):
        if card > least:
            holders.discard(seat or 0)
