"""The client's side of an update: its shape, and the `View` that it amounts to."""

from dataclasses import dataclass
from typing import Any

import msgspec
from msgspec import Struct

from daifugo.analysis.sampler import sample_matches
from daifugo.engine.events import Decision, Event
from daifugo.engine.view import View
from daifugo.notation.cards import Card
from daifugo.notation.readings import read_action
from daifugo.rules.ruleset import Rules


class HeardEvent(Struct):
    kind: str
    seat: int | None = None
    target: int | None = None
    rule: str | None = None
    action: str | None = None
    cards: tuple[str, ...] = ()
    count: int | None = None
    suits: tuple[str, ...] = ()
    places: tuple[int, ...] = ()
    deal: int | None = None

    def event(self) -> Event:
        action = read_action(self.action).exact if self.action else None
        cards = tuple(map(Card, self.cards))
        fields: dict[str, Any] = msgspec.structs.asdict(self) | {"action": action, "cards": cards}
        return Event(**fields)


class _Table(Struct):
    decision: Decision | None
    sizes: tuple[int, ...]
    scores: tuple[int, ...]


class _Hand(Struct):
    hand: tuple[str, ...]
    unseen: tuple[str, ...] | None = None


class _Seat(Struct):
    member: int | None = None
    name: str = ""
    bot: str | None = None
    program: bool = False


class _Outcome(Struct):
    results: tuple[tuple[int, ...], ...]
    standings: tuple[int, ...] | None


class _Room(Struct):
    rules: str
    seats: tuple[_Seat, ...]
    match: _Outcome | None


class _Line(Struct):
    seq: int
    name: str
    text: str


class HeardUpdate(Struct):
    greeting: bool
    seq: int
    turn: int
    phase: str
    you: int | None
    seat: int | None
    pace: float
    show: float
    table: _Table | None
    view: _Hand | None = None
    room: _Room | None = None
    events: tuple[HeardEvent, ...] = ()
    history: tuple[HeardEvent, ...] | None = None
    chat: tuple[_Line, ...] = ()


@dataclass
class Hearsay:
    """All that a client has been told."""

    now: HeardUpdate
    room: _Room
    history: tuple[Event, ...] = ()

    def take(self, update: HeardUpdate) -> tuple[Event, ...]:
        """Returns the events that are news."""
        self.now, self.room = update, update.room or self.room
        news = tuple(each.event() for each in update.history or update.events)
        begins = bool(news) and news[0].kind == "deal"
        known = self.history
        self.history = news if begins else known + news
        return news[len(known) :] if begins and known == news[: len(known)] else news

    def view(self) -> View:
        """The socket sends no engine state, so the deal is played again with stand-in cards."""
        return next(sample_matches(self, seed=0)).view(self.seat)

    @property
    def to_move(self) -> bool:
        decision = self.now.table.decision if self.now.table else None
        return decision is not None and decision.seat == self.seat

    @property
    def hints(self) -> bool:
        return self.now.view is not None and self.now.view.unseen is not None

    @property
    def rules(self) -> Rules:
        return Rules(self.room.rules)

    @property
    def players(self) -> int:
        return len(self.room.seats)

    @property
    def seat(self) -> int | None:
        return self.now.seat

    @property
    def hand(self) -> tuple[Card, ...]:
        return tuple(map(Card, self.now.view.hand)) if self.now.view else ()

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        return self.now.table.sizes if self.now.table else ()

    @property
    def scores(self) -> tuple[int, ...]:
        return self.now.table.scores if self.now.table else ()

    @property
    def results(self) -> tuple[tuple[int, ...], ...]:
        return self.room.match.results if self.room.match else ()

    @property
    def standings(self) -> tuple[int, ...] | None:
        return self.room.match.standings if self.room.match else None
