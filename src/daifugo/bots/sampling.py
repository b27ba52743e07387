"""Sets up the sampler from a view: all that the seat knows, and no more."""

from collections.abc import Sequence

from daifugo._core.ai.trails import Trails, observe
from daifugo._core.ai.worlds import HOLDERS, Worlds
from daifugo._core.jit import copy_record
from daifugo.engine.events import Event
from daifugo.engine.knowledge import OUT_OF_PLAY, Holders
from daifugo.engine.view import View
from daifugo.notation.cards import JOKER, Card, card_bits


def possible_world(view: View, hidden: Holders, seed: int) -> Worlds:
    """One arrangement of the unseen cards, from which the chain starts."""
    worlds, history = Worlds(), view.history
    copy_record(worlds.table, view._table)
    worlds.me, worlds.hand, worlds.rng.state = view.seat or 0, view._hand, seed
    room = [0] * HOLDERS
    for seat in view.active:
        room[seat] = 0 if seat == view.seat else worlds.table.sizes[seat]
    room[OUT_OF_PLAY] = len(hidden) - sum(room)
    allowed = [holders for _, holders in hidden]
    dealt = [
        holders - {OUT_OF_PLAY} if card in _always_dealt(view, room) else holders
        for card, holders in hidden
    ]
    for masks in dealt, allowed:  # A composed position may have left out any card.
        if (placed := _place(masks, room)) is not None:
            break
    assert placed is not None
    worlds.count = len(hidden)
    for index, (card, _) in enumerate(hidden):
        worlds.cards[index], worlds.holders[index] = card_bits([card]), placed[index]
        worlds.allowed[index] = sum(1 << holder for holder in masks[index])
        worlds.hands[placed[index]] += worlds.cards[index]
    worlds.trails = trails_of(view)
    if not view._referee.compiled.tribute_first:
        _note_tributes(worlds, history)
    return worlds


def _always_dealt(view: View, room: Sequence[int]) -> tuple[str, ...]:
    """The jokers and the lead card, unless more cards are out of play than dealing leaves."""
    return (
        (JOKER, view.rules["first_lead"])
        if room[OUT_OF_PLAY] < view.players and view._table.fallen < 0
        else ()
    )


def _place(allowed: Sequence[set[int]], room: Sequence[int]) -> list[int] | None:
    """A holder for each card, by augmenting paths."""
    held: list[list[int]] = [[] for _ in room]

    def seat_card(card: int, tried: set[int]) -> bool:
        for holder in sorted(allowed[card] - tried, key=lambda each: len(held[each]) - room[each]):
            tried.add(holder)
            if len(held[holder]) >= room[holder]:
                moved = next((other for other in held[holder] if seat_card(other, tried)), None)
                if moved is None:
                    continue
                held[holder].remove(moved)
            held[holder].append(card)
            return True
        return False

    if not all(seat_card(card, set()) for card in range(len(allowed))):
        return None
    holder_of = {card: holder for holder, cards in enumerate(held) for card in cards}
    return [holder_of[card] for card in range(len(allowed))]


def trails_of(view: View) -> Trails:
    trails, lasting_back = Trails(), bool(view._referee.compiled.lasting_back)
    pile = locked = 0
    revolution = back = False
    for event in view._events:
        if event.kind in ("play", "pass") and event.action:
            move = event.action._code
            observe(trails.seats[event.seat or 0], move, pile, revolution != back, locked)
            pile = move or pile
        elif event.kind == "clear":
            pile, locked, back = 0, 0, back and lasting_back
        elif event.rule == "suit_lock":
            locked = sum(1 << "cdhs".index(suit) for suit in event.suits)
        revolution ^= event.kind in ("revolution", "counter_revolution")
        back = event.kind == "back" or (back and event.kind != "restore")
    return trails


def _note_tributes(worlds: Worlds, history: Sequence[Event]) -> None:
    """Those between others, as long as all that has left the two hands was seen."""
    shown: dict[int | None, list[Card]] = {}
    blurred = {worlds.me}
    for event in history:
        if event.kind in ("play", "discard", "bomb"):
            shown.setdefault(event.seat, []).extend(
                event.action.cards if event.action else event.cards
            )
        elif event.kind in ("give", "fall") or (event.kind == "finish" and event.rule):
            blurred |= {event.seat or 0, event.target or 0}
    tributes = (event for event in history if event.kind == "tribute")
    for slot, event in zip(worlds.tributes, tributes, strict=False):
        if not blurred & {event.seat, event.target}:
            slot.count, slot.rich, slot.poor = event.count or 0, event.target or 0, event.seat or 0
            slot.rich_shown = card_bits(shown.get(event.target, ()))
            slot.poor_shown = card_bits(shown.get(event.seat, ()))
