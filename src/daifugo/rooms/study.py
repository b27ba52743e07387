"""A finished or composed deal, sent as a room's updates are, so that one table draws both."""

from collections.abc import Iterator

from daifugo.bots.table import table_bot
from daifugo.engine.hosted import HostedMatch
from daifugo.engine.record import Record
from daifugo.notation.actions import Action
from daifugo.rooms.pacing import time_to_show
from daifugo.rooms.updates import Json, event_json, seat_json, table_json
from daifugo.text.errors import DaifugoError


def opened(record: Record, seat: int, moves: int | None = None) -> HostedMatch:
    """The record's last deal, after so many of its actions, or all."""
    if not 0 <= seat < len(record.names):
        raise DaifugoError("bad_seat", text=seat, last=len(record.names) - 1)
    deal = record.deals[-1]
    return HostedMatch.before(record, deal, len(deal.moves) if moves is None else moves)


def setting(record: Record) -> Json:
    return {"names": record.names, "rules": str(record.rules), "values": dict(record.rules)}


def frame(match: HostedMatch, seat: int, first: bool = False) -> Json:
    view = match.view(seat)
    events = view.history if first else match.seen_events(seat)
    return {
        "turn": len(match._deal.actions),
        "phase": "playing" if match.decision else "over",
        "seat": seat,
        "show": time_to_show(events),
        "table": table_json(view),
        "view": seat_json(view, view.pile) | {"unseen": view.unseen, "known": view.known},
        "history" if first else "events": list(map(event_json, events)),
    }


def replay(record: Record, seat: int) -> Iterator[Json]:
    """A frame before the first action and after each, with every hand."""
    match = opened(record, seat, 0)
    yield frame(match, seat, first=True) | {"hands": match.hands}
    for _, action in record.deals[-1].moves:
        match.apply(action)
        yield frame(match, seat) | {"hands": match.hands}


def play_on(match: HostedMatch, seat: int, action: Action | None, level: str) -> Iterator[Json]:
    """The seat's action, or else the position as it stands; then the bots, until its next turn."""
    if action is not None:
        match.apply(action)
    yield frame(match, seat, first=action is None)
    bot = table_bot(level)
    while (decision := match.decision) and decision.seat != seat:
        match.apply(bot.choose(match.view(decision.seat)))
        yield frame(match, seat)
