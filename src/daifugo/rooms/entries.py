"""The entries of a room's log. They are stored as JSON, so a released one never changes.

An entry holds chance and time already resolved: replaying the log gives the same room.
"""

from msgspec import Struct


class Settings(Struct, frozen=True):
    rules: str = "standard"
    bots: tuple[str | None, ...] = (None,) * 4  # By seat; None leaves it open for a person.
    clock: int = 0  # Seconds a turn; zero is no clock.
    pace: str = "normal"
    locked: bool = False
    hints: bool = False


class _Change(Struct, frozen=True, tag=str.lower, omit_defaults=True):
    pass


class Joined(_Change, frozen=True):
    key: str  # The hash of the person's secret.
    name: str
    seat: int | None
    program: bool = False


class Renamed(_Change, frozen=True):
    member: int
    name: str


class Seated(_Change, frozen=True):
    member: int
    seat: int | None


class Removed(_Change, frozen=True):
    member: int


class Presence(_Change, frozen=True):
    member: int
    away: bool


class Hosted(_Change, frozen=True):
    member: int


class Configured(_Change, frozen=True):
    settings: Settings


class Dealt(_Change, frozen=True):
    """The next deal; it begins a match if none is running."""

    hands: tuple[str, ...]
    lead: int | None = None


class Moved(_Change, frozen=True):
    action: str


class Readied(_Change, frozen=True):
    member: int


class Said(_Change, frozen=True):
    member: int
    text: str


class Stopped(_Change, frozen=True):
    """Back to the lobby."""


Change = (
    Joined | Renamed | Seated | Removed | Presence | Hosted | Configured
    | Dealt | Moved | Readied | Said | Stopped
)  # fmt: skip


class Entry(Struct, frozen=True):
    at: float  # Seconds since 1970.
    change: Change
