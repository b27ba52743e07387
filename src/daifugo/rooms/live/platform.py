"""What rooms need from the platform that runs them: a server, or a browser's worker."""

import asyncio
import time
from collections.abc import Callable
from typing import NamedTuple, Protocol, TypeVar

from daifugo.bots.table import QUICK_SECONDS, TableBot
from daifugo.engine.view import View
from daifugo.rooms.live.limits import Limits
from daifugo.rooms.live.writes import LogRow, Write
from daifugo.text.errors import DaifugoError

Result = TypeVar("Result")


class Clock:
    """The system's."""

    def now(self) -> float:
        """Seconds since 1970."""
        return time.time()

    async def sleep(self, seconds: float) -> None:
        """With no time to wait, it still lets other tasks run."""
        await asyncio.sleep(seconds)


class Sender(Protocol):
    """The way to one client."""

    closed: bool

    def send(self, text: str) -> None:
        """Never waits. Once it is closed, it sends nothing."""

    def close(self, final: bool) -> None:
        """After what was sent. `final` says that the client should not come back by itself."""


class WeakerAction(str):
    """Chosen by a lower level than was asked for."""


class Thinker(Protocol):
    """Does the work that would hold up the rooms, for the current visitor.

    A job is a module's function; it, its arguments and its result can be pickled. On a server it
    is stopped when its caller is cancelled, and raises `too_much_work` when its time is up.
    """

    async def choose(self, bot: TableBot, view: View, seconds: float = QUICK_SECONDS) -> str:
        """A legal action by that bot, or else a `WeakerAction`. A repeatable bot is waited for.

        A search may take up to so many `seconds`.
        """

    async def compute(self, job: Callable[..., Result], *arguments: object) -> Result:
        """For a job of milliseconds, such as reading a record."""

    async def analyse(self, job: Callable[..., Result], *arguments: object) -> Result:
        """For a search."""

    async def advise(self, job: Callable[..., Result], *arguments: object) -> Result:
        """For a search that a table is waiting for: it goes before the others."""


class Peers:
    """The other servers that share the store. This one has none; a server has its `Fleet`."""

    @property
    def active(self) -> bool:
        """Whether any of them has a client."""
        return False

    async def present_in(self, room: str) -> set[str]:
        """The keys of those who are in the room on any of them."""
        return set()


class StoreDown(DaifugoError):
    """The store failed. A write that fails so may yet have been stored."""

    def __init__(self, cause: object) -> None:
        super().__init__("store_down")
        self.cause = cause


class Log(Protocol):
    """Where rooms are kept. Any call may raise `StoreDown`."""

    async def append(self, write: Write) -> bool:
        """True once it is durable; False if its place or new code is taken, or its room expired."""

    async def log(self, room: str, after: int = 0) -> list[LogRow]:
        """In order. An expired room has none."""

    async def is_expired(self, room: str) -> bool | None:
        """None if there is no such room."""

    async def has_member(self, room: str, key: str) -> bool:
        """Whether this key or player has ever joined, or asked to."""


class Players(Protocol):
    """Who is who across rooms. Any call may raise `StoreDown`."""

    async def player_of(self, secret: str) -> str:
        """Whose the device with this secret is. Raises `device_cut_off`."""

    async def merged_into(self, player: str) -> list[str]:
        """The players who have become this one. Older rooms still name them."""

    async def player_at(self, room: str, key: str) -> str | None:
        """The player who last came into the room by this key."""

    async def has_cut_off(self, player: str) -> bool:
        """Whether a device that was this player's has been cut off."""

    async def is_linked(self, device: str) -> bool:
        """Whether the device with this hash is in a player's list."""

    async def keep_seat_key(self, room: str, key: str, device: str, player: str) -> None:
        """Notes the hash of a device's secret in a room."""

    async def seat_key_holder(self, room: str, key: str) -> str | None:
        """The player for whom it was noted, as long as the device is theirs."""

    async def claim_deals(self, room: str, player: str, key: str) -> int:
        """Gives them the deals that this key played as no player's. Returns how many were new."""


class Platform(NamedTuple):
    store: Log
    players: Players
    thinker: Thinker
    clock: Clock
    peers: Peers
    limits: Limits
