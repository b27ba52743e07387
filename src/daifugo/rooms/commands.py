"""What a client may send. docs/protocol.md describes each message."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from daifugo.text.errors import ParseError
from daifugo.text.typed import printable

Language = Literal["ko", "ja", "en"]
Pace = Literal["slow", "normal", "fast", "instant"]
Clock = Literal[0, 15, 30, 60]


class _Message(Struct, frozen=True, tag=str.lower):
    pass


class Hello(_Message, frozen=True):
    secret: Annotated[str, Meta(max_length=100)] | None = None
    lang: Language = "en"


class Ping(_Message, frozen=True):
    pass


class _Request(_Message, frozen=True):
    id: Annotated[str, Meta(pattern=r"^[\w.-]{1,40}\Z")]


class Check(_Request, frozen=True):
    """Asks whether an action is legal, and changes nothing."""

    action: str


class Hint(_Request, frozen=True):
    pass


class Join(_Request, frozen=True):
    name: str = ""
    watch: bool = False
    program: bool = False  # Somebody's own bot, and shown as one.


class Rename(_Request, frozen=True):
    name: str


class Sit(_Request, frozen=True):
    seat: int | None


class Remove(_Request, frozen=True):
    member: int


class Configure(_Request, frozen=True):
    """What is left out stays as it is."""

    rules: str | None = None
    bots: tuple[str | None, ...] | None = None
    clock: Clock | None = None
    pace: Pace | None = None
    locked: bool | None = None
    hints: bool | None = None


class Start(_Request, frozen=True):
    pass


class Act(_Request, frozen=True):
    turn: int  # The decision that it answers.
    action: str


class Ready(_Request, frozen=True):
    turn: int


class Say(_Request, frozen=True):
    text: str


class Stop(_Request, frozen=True):
    pass


class NewRoom(Struct, frozen=True):
    """The body of `POST /api/rooms`."""

    name: str = ""
    rules: str = "standard"
    bots: tuple[str | None, ...] = (None,) * 4
    pace: Pace = "normal"
    start: bool = False


Command = Join | Rename | Sit | Remove | Configure | Start | Act | Ready | Say | Stop
Message = Hello | Ping | Check | Hint | Command

_MESSAGES = msgspec.json.Decoder(Message)


def read_message(text: str | bytes) -> Message:
    try:
        message: Message = _MESSAGES.decode(text)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise unreadable(error) from None
    return message


def unreadable(error: Exception) -> ParseError:
    return ParseError("bad_message", cause=printable(str(error)[:200]))
