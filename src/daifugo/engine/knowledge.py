"""What a seat can tell of the other hands from the events that it saw."""

from collections.abc import Iterable

from daifugo.engine.events import Event
from daifugo.notation.cards import Card

_TRANSFERS = {"tribute", "exchange", "swap", "give"}


def known_cards(history: Iterable[Event], me: int | None, players: int) -> list[list[Card]]:
    """For each other seat, the cards that it must hold."""
    # Cards whose place is known, each with the seats that may have it by now.
    tracked: list[tuple[Card, set[int | None]]] = []

    def forget(cards: Iterable[Card], seat: int | None) -> None:
        for card in cards:
            if tracked.count((card, {seat})) > 1:  # It had both jokers, and keeps one.
                tracked.remove((card, {seat}))
            else:  # Of two jokers, either may have left: forget both rather than guess.
                tracked[:] = [each for each in tracked if each[0] != card or seat not in each[1]]

    for event in history:
        if event.kind == "play" and event.action:
            forget(event.action.cards, event.seat)
        elif event.kind in ("discard", "bomb"):
            forget(event.cards, event.seat)
        elif event.kind == "lead" or (event.kind in _TRANSFERS and event.cards):
            holder = event.seat if event.kind == "lead" else event.target
            forget(event.cards, event.seat)
            tracked += [(card, {holder}) for card in event.cards if holder != me]
        elif event.kind in _TRANSFERS:
            for _, seats in tracked:
                if event.seat in seats:
                    seats.add(event.target)
        elif event.kind == "fall" or (event.kind == "finish" and event.rule):  # Laid down unseen.
            tracked[:] = [entry for entry in tracked if event.seat not in entry[1]]
        elif event.kind in ("finish", "foul"):
            for _, seats in tracked:
                seats.discard(event.seat)
    return [sorted(card for card, seats in tracked if seats == {seat}) for seat in range(players)]
