"""What a client is sent. Cards reach it through its own seat's `View` and events alone."""

import functools
from typing import Any

import msgspec
from msgspec import Raw, structs

from daifugo._core.cards import JOKER
from daifugo.engine.events import Event
from daifugo.engine.foresight import foresee, playable_cards, strands_joker
from daifugo.engine.hosted import HostedMatch
from daifugo.engine.narration import phrase_key
from daifugo.engine.refusals import lock_need
from daifugo.engine.scoring import title_of
from daifugo.engine.view import View
from daifugo.notation.actions import Action
from daifugo.notation.cards import cards_in
from daifugo.rooms.duties import turn_deadline
from daifugo.rooms.pacing import pace_of
from daifugo.rooms.room import ChatLine, Member, Room
from daifugo.rules.ruleset import Rules

Json = dict[str, Any]

_PASS: Json = {"action": "pass", "cards": ()}
_encode = msgspec.json.Encoder(enc_hook=str).encode  # Cards and actions are their text.


def encoded(message: Json) -> str:
    return _encode(message).decode()


class Update:
    """One step of a room, for each of its clients. What they share is encoded once."""

    def __init__(self, room: Room, before: Room | None, now: float, woke: float) -> None:
        """With no `before`, it is the greeting: all that there is, and nothing to animate."""
        self._room = room
        self._turned = before is not None and before.turn != room.turn
        deadline, pace = turn_deadline(room, woke), pace_of(room)
        table = table_json(room.match.view(None)) if room.match else None
        self._pile = table["pile"] if table else None
        self._shared: Json = {
            "type": "update",
            "greeting": before is None,
            "seq": room.seq,
            "turn": room.turn,
            "phase": room.phase,
            "pace": pace,
            "show": room.spectacle * pace if self._turned else 0,
            "time_left": None if deadline is None else round(deadline - now, 2),
            "table": table and Raw(_encode(table)),
        }
        if before is None or not self._turned or before.phase != room.phase:
            self._shared["room"] = Raw(_encode(_room_json(room)))
        self._before, self._hints = before, room.hints
        self._events: tuple[Event, ...] = ()
        self._told: list[Raw] = []

    def to(self, member: Member | None) -> str:
        match, seat = self._room.match, member.seat if member else None
        message: Json = self._shared | {"you": member and member.id, "seat": seat}
        if member and (chat := self._chat_for(member)) is not None:
            message["chat"] = chat
        if match is not None:
            view = match.view(seat)
            message["view"] = None if seat is None else seat_json(view, self._pile)
            if seat is not None and self._hints:
                message["view"]["unseen"] = _card_words(view._unseen)
            if self._turned:
                message["events"] = self._events_json(match.seen_events(seat))
            else:  # The client may have changed seats, and with that what it has seen.
                message["history"] = list(map(event_json, view.history))
        return encoded(message)

    def _events_json(self, events: tuple[Event, ...]) -> list[Raw]:
        """Mostly every seat saw the same, and comparing is cheaper than hashing."""
        if events != self._events:
            self._events, self._told = events, list(map(event_json, events))
        return self._told

    def _chat_for(self, member: Member) -> tuple[ChatLine, ...] | None:
        """Only members hear it, so that nobody listens in unseen."""
        room, before = self._room, self._before
        if before is None or member.id == room.seq:  # Greeted, or just joined.
            return room.chat
        return None if before.chat is room.chat else room.chat[-1:]


def table_json(view: View) -> Json:
    decision = view.decision
    return {
        "deal": view.deal,
        "decision": decision,
        "pile": view.pile,
        "owner": view.pile_owner,
        "sizes": view.hand_sizes,
        "titles": view.titles,
        "scores": view.scores,
        "seating": view.seating,
        "active": view.active,
        "passed": view.passed,
        "reversed": view.reversed,
        "revolution": view.revolution,
        "eleven_back": view.eleven_back,
        "clockwise": view.clockwise,
        "locks": {rule: _lock_words(rule, suits) for rule, suits in view.locks.items()},
    }


def seat_json(view: View, pile: Action | None) -> Json:
    hand, decision = _card_words(view._hand), view.decision
    playing = decision is not None and not decision.count and pile
    return {
        "hand": hand,
        "playable": [*filter(playable_cards(view).__contains__, hand)] if playing else hand,
        "legal": [_play_json(view, action) for action in view.legal_actions],
        "choices": view.choices,
    }


@functools.lru_cache(maxsize=4096)
def _card_words(cards: int) -> tuple[str, ...]:
    """Plain strings, which encode without a call for each."""
    return tuple(map(str, cards_in(cards)))


def _play_json(view: View, action: Action) -> Json:
    if not action.cards:
        return _PASS
    ruled = [event for event in foresee(view, action) if event.rule]
    if not ruled and view._hand < JOKER:  # As most plays are.
        return _play_facts(action)
    kinds = {event.kind for event in ruled}
    return _play_facts(action) | {
        "rules": list(dict.fromkeys(event.rule for event in ruled)),
        "foul": "foul" in kinds,
        "strands": kinds.isdisjoint(("give", "discard")) and strands_joker(view, action),
    }


@functools.cache
def _play_facts(play: Action) -> Json:
    plain = {"rules": (), "foul": False, "strands": False}
    return {"action": str(play), "cards": tuple(map(str, play.cards)), "shape": play.shape, **plain}


@functools.lru_cache(maxsize=4096)
def event_json(event: Event) -> Raw:
    fields = {name: getattr(event, name) for name in Event.__slots__}
    filled = {name: value for name, value in fields.items() if value not in (None, ())}
    if event.kind == "lock":
        filled["need"] = _lock_words(event.rule or "", event.suits)
    return Raw(_encode(filled | {"phrase": phrase_key(event)}))


@functools.cache
def _lock_words(rule: str, suits: tuple[str, ...]) -> Json:
    return {"suits": suits, **lock_need(rule, suits)._asdict()}


def seats_json(room: Room) -> list[Json]:
    people = [room.member_at(seat) for seat in range(len(room.settings.bots))]
    return [
        {"member": who.id, "name": who.name, "program": who.program}
        if who
        else {"bot": room.bot_at(seat)}
        for seat, who in enumerate(people)
    ]


def outcome_json(match: HostedMatch) -> Json:
    return {
        "deals": int(match.rules["deals"]),
        "results": match.results,
        "standings": match.standings,
        "titles": [title_of(place, match.players) for place in range(match.players)],
    }


def _room_json(room: Room) -> Json:
    return {
        **structs.asdict(room.settings),
        "values": _values(room.settings.rules),
        "host": room.host,
        "members": [
            {
                "id": each.id,
                "name": each.name,
                "seat": each.seat,
                "program": each.program,
                "away": each.away_since is not None,
            }
            for each in room.members
        ],
        "seats": seats_json(room),
        "ready": sorted(room.ready),
        "match": room.match and {"number": room.matches, **outcome_json(room.match)},
    }


@functools.lru_cache(maxsize=256)
def _values(rules: str) -> Raw:
    return Raw(_encode(dict(Rules(rules))))
