"""Whether a room takes a command: the changes to log, or a `DaifugoError`."""

import unicodedata

from msgspec import structs

from daifugo import bots
from daifugo._core.state import MAX_SEATS, MIN_SEATS
from daifugo.engine.hosted import shuffle
from daifugo.engine.view import View
from daifugo.rooms import commands, entries
from daifugo.rooms.entries import Change, Settings
from daifugo.rooms.room import Member, Room
from daifugo.rules.ruleset import Rules
from daifugo.text.errors import DaifugoError, IllegalAction
from daifugo.text.typed import is_safe, nearest

MAX_NAME = 20
MAX_CHAT = 200
MAX_MEMBERS = 40
MAX_DEALS = 100
# A waking room replays its log. Past this, it only finishes the match that it has.
MAX_ENTRIES = 50_000


def open_room(key: str, request: commands.NewRoom) -> list[Change]:
    wish = commands.Configure("open", request.rules, request.bots, pace=request.pace)
    settings = _settings(Room(), wish)
    changes: list[Change] = [
        entries.Configured(settings),
        entries.Joined(key, _name(request.name), 0),
    ]
    return [*changes, next_deal(Room(settings=settings))] if request.start else changes


def decide(room: Room, key: str, command: commands.Command) -> list[Change]:
    """`key` says who asks. No change at all means that there was nothing left to do."""
    member = room.member_with(key)
    finishing = isinstance(command, commands.Act | commands.Ready) and room.phase != "over"
    if room.seq >= MAX_ENTRIES and not finishing:
        raise DaifugoError("room_worn")
    if isinstance(command, commands.Join):
        return [] if member else [_join(room, key, command)]
    if member is None:
        raise DaifugoError("not_joined")
    match command:
        case commands.Act():
            if command.turn != room.turn:
                raise IllegalAction("stale_turn")
            return [entries.Moved(str(view_to_act(room, member).parse(command.action)))]
        case commands.Ready():
            if member.seat is None:
                raise IllegalAction("not_seated")
            waited_for = room.phase in ("between", "over") and member.id not in room.ready
            return [entries.Readied(member.id)] if waited_for and command.turn == room.turn else []
        case commands.Say():
            text = _clean(command.text, MAX_CHAT)
            return [entries.Said(member.id, text)] if text else []
        case commands.Rename():
            return [entries.Renamed(member.id, _name(command.name))]
        case commands.Sit():
            return [_sit(room, member, command.seat)]
        case commands.Remove() if command.member == member.id:
            return [entries.Removed(member.id)]
    if member.id != room.host:
        raise DaifugoError("host_only")
    return _decide_for_host(room, command)


def _decide_for_host(room: Room, command: commands.Command) -> list[Change]:
    match command:
        case commands.Configure():
            settings = _settings(room, command)
            return [*_make_room(room, len(settings.bots)), entries.Configured(settings)]
        case commands.Remove() if any(member.id == command.member for member in room.members):
            return [entries.Removed(command.member)]
        case commands.Start() if room.phase == "lobby":
            return [next_deal(room)]
        case commands.Stop() if room.phase != "lobby":
            return [entries.Stopped()]
    return []


def view_to_act(room: Room, member: Member | None) -> View:
    if member is None or member.seat is None:
        raise IllegalAction("not_seated")
    if room.match is None or room.phase != "playing":
        raise IllegalAction("stale_turn")
    return room.match.view(member.seat)


def next_deal(room: Room) -> entries.Dealt:
    titles = room.match.results[-1] if room.match and room.phase == "between" else None
    hands, lead = shuffle(Rules(room.settings.rules), len(room.settings.bots), titles)
    return entries.Dealt(tuple(" ".join(hand) for hand in hands), lead)


def _join(room: Room, key: str, command: commands.Join) -> Change:
    if room.shut:
        raise DaifugoError("room_locked")
    if len(room.members) >= MAX_MEMBERS:
        raise DaifugoError("room_full", limit=MAX_MEMBERS)
    # In a running match a friend picks which bot to take over.
    free = [] if command.watch or room.match else _free_seats(room, len(room.settings.bots))
    return entries.Joined(key, _name(command.name), free[0] if free else None, command.program)


def _free_seats(room: Room, count: int) -> list[int]:
    """Open seats first, then the bots'."""
    free = [seat for seat in range(count) if room.member_at(seat) is None]
    return sorted(free, key=lambda seat: room.settings.bots[seat] is not None)


def _sit(room: Room, member: Member, seat: int | None) -> Change:
    if seat is not None:
        if seat not in _free_seats(room, len(room.settings.bots)):
            raise DaifugoError("seat_taken")
        if room.phase in ("playing", "between") and member.seen_seat not in (None, seat):
            raise DaifugoError("seen_a_hand")
    return entries.Seated(member.id, seat)


def _settings(room: Room, command: commands.Configure) -> Settings:
    wishes = {name: wish for name, wish in structs.asdict(command).items() if wish is not None}
    del wishes["id"]
    old = room.settings
    if command.rules is not None:
        rules = Rules(command.rules)
        if int(rules["deals"]) > MAX_DEALS:
            raise DaifugoError("bad_deals", text=rules["deals"], limit=MAX_DEALS)
        wishes["rules"] = str(rules)
    new = structs.replace(old, **wishes)
    if not MIN_SEATS <= len(new.bots) <= MAX_SEATS:
        raise DaifugoError("bad_players", count=len(new.bots))
    for level in new.bots:
        # Only the built-in levels: a client must never name code to import.
        if level is not None and level not in bots.LEVELS:
            raise DaifugoError("unknown_level", text=level, nearest=nearest(level, bots.LEVELS))
    if room.match and (new.rules != old.rules or len(new.bots) != len(old.bots)):
        raise DaifugoError("lobby_only")
    return new


def _make_room(room: Room, seats: int) -> list[Change]:
    """Move people off the seats that are being taken away."""
    moving = [member for member in room.players if (member.seat or 0) >= seats]
    free = _free_seats(room, min(seats, len(room.settings.bots)))
    if len(moving) > len(free):
        raise DaifugoError("too_few_seats", count=len(room.players))
    return [entries.Seated(member.id, seat) for member, seat in zip(moving, free, strict=False)]


def _name(text: str) -> str:
    return _clean(text, MAX_NAME)


def _clean(text: str, limit: int) -> str:
    """One line, without the characters that steer or hide text."""
    line = " ".join(unicodedata.normalize("NFC", text).split())
    if len(line) > limit:
        raise DaifugoError("line_too_long", limit=limit)
    return "".join(filter(is_safe, line)).strip()
