"""Sets up the sampler from a view: all that the seat knows, and no more."""

import math
from collections.abc import Sequence

from daifugo._core.ai.trails import Trails, observe
from daifugo._core.ai.worlds import HOLDERS, MOST_ABOVE, Worlds
from daifugo._core.cards import SUIT_LETTERS
from daifugo.engine.events import Event
from daifugo.engine.knowledge import OUT_OF_PLAY, SHOWING, Holders, Seen, event_cards, lays_down
from daifugo.engine.referee import referee_for
from daifugo.engine.view import View
from daifugo.notation.cards import JOKER, card_bits

_TRIBUTE_TRUST = 0.8  # The belief network knows part of it already.
_HIGH_GIFT = 0.001  # With too few cards above, the rich must have given a high card away.


def possible_world(seen: Seen, hidden: Holders, seed: int) -> Worlds:
    """One arrangement of the unseen cards, from which the chain starts."""
    worlds, history, sizes = Worlds(), seen.history, seen.hand_sizes
    worlds.rng.state = seed
    room = [0] * HOLDERS
    room[: len(sizes)] = [0 if seat == seen.seat else size for seat, size in enumerate(sizes)]
    room[OUT_OF_PLAY] = len(hidden) - sum(room)
    # These are always dealt, unless more cards are out of play than dealing leaves.
    whole_deck = room[OUT_OF_PLAY] < len(sizes) and not any(map(lays_down, history))
    in_play = (JOKER, seen.rules["first_lead"]) if whole_deck else ()
    allowed = [holders for _, holders in hidden]
    dealt = [holders - {OUT_OF_PLAY} if card in in_play else holders for card, holders in hidden]
    for masks in dealt, allowed:  # A composed position may have left out any card.
        if (placed := _place(masks, room)) is not None:
            break
    assert placed is not None
    worlds.count = len(hidden)
    for index, (card, _) in enumerate(hidden):
        worlds.cards[index], worlds.holders[index] = card_bits([card]), placed[index]
        worlds.allowed[index] = sum(1 << holder for holder in masks[index])
        worlds.hands[placed[index]] += worlds.cards[index]
    _note_tributes(worlds, seen)
    return worlds


def weigh_tributes(worlds: Worlds) -> None:
    """Favour the worlds that more dealings lead to."""
    for tribute in worlds.tributes:
        ways = (math.comb(above, tribute.count) for above in range(MOST_ABOVE))
        tribute.appeal[:] = [_TRIBUTE_TRUST * math.log(each + _HIGH_GIFT) for each in ways]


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


class TrailReader:
    """Follows one deal's events, a few at a time."""

    def __init__(self, lasting_back: bool) -> None:
        self.trails, self._lasting_back = Trails(), lasting_back
        self._seats = list(self.trails.seats)
        self._pile = self._locked = 0
        self._revolution = self._back = False

    def read(self, events: Sequence[Event]) -> Trails:
        for event in events:
            kind = event.kind
            if kind in ("play", "pass") and event.action:
                move, upside_down = event.action._code, self._revolution != self._back
                observe(self._seats[event.seat or 0], move, self._pile, upside_down, self._locked)
                self._pile = move or self._pile
            elif kind == "clear":
                self._pile, self._locked, self._back = 0, 0, self._back and self._lasting_back
            elif event.rule == "suit_lock":
                self._locked = sum(1 << SUIT_LETTERS.index(suit) for suit in event.suits)
            elif kind in ("revolution", "counter_revolution"):
                self._revolution = kind == "revolution"
            elif kind in ("back", "restore"):
                self._back = kind == "back"
        return self.trails


def trails_of(view: View) -> Trails:
    return TrailReader(bool(view._referee.compiled.lasting_back)).read(view._events)


def _note_tributes(worlds: Worlds, seen: Seen) -> None:
    """Those that the seat did not see, as long as it saw all that has left the two hands since."""
    history, paid_first = seen.history, referee_for(seen.rules).compiled.tribute_first
    shown = [card_bits(seen.hand) if seat == seen.seat else 0 for seat in range(HOLDERS)]
    blurred: set[int | None] = set()
    for event in history:
        if event.kind in SHOWING:
            shown[event.seat or 0] += card_bits(event_cards(event))
        elif event.kind == "exchange" and paid_first:
            shown[event.seat or 0] += card_bits(event.cards)
            shown[event.target or 0] -= card_bits(event.cards)
        elif event.kind == "give" or lays_down(event):
            blurred |= {event.seat, event.target}
    secret_givers = {e.seat for e in history if e.kind == "exchange" and not e.cards}
    tributes = (event for event in history if event.kind == "tribute")
    for slot, event in zip(worlds.tributes, tributes, strict=False):
        if not event.cards and not blurred & {event.seat, event.target}:
            slot.count, slot.rich, slot.poor = event.count or 0, event.target or 0, event.seat or 0
            slot.rich_shown, slot.poor_shown = shown[slot.rich], shown[slot.poor]
            slot.strict, slot.secret_gift = not paid_first, slot.rich in secret_givers
