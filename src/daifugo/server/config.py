"""A server's settings and limits. docs/table.md and docs/hosting.md explain them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Rate:
    """A token bucket: `burst` at once, refilled over `seconds`."""

    burst: int
    seconds: float


@dataclass(frozen=True)
class Config:
    database: str
    names: tuple[str, ...] = ()  # Host names that we answer to, beside localhost and addresses.
    share_url: str | None = None  # What friends open, where the host's own address will not do.
    proxies: tuple[str, ...] = ()  # Whose forwarded addresses we believe.
    expire_days: float = 30

    # Seconds
    away_after: float = 3.0  # A reload is not worth telling the table.
    grace: float = 15.0
    sleep_after: float = 60.0
    hello_within: float = 10.0
    store_patience: float = 10.0
    beat: float = 1.0  # Between two signs of life, and two polls for lost notifications.
    dead_after: float = 5.0
    understudy_after: float = 2.0  # Until we do a duty that is another server's.

    frame_bytes: int = 4096
    outbox: int = 256
    mailbox: int = 256
    messages: Rate = Rate(60, 3)  # For each socket.
    chat: Rate = Rate(10, 10)
    guesses: Rate = Rate(40, 120)  # For each address.
    new_rooms: Rate = Rate(60, 600)
    studies: Rate = Rate(120, 30)  # Requests of the learning pages.
    analyses: int = 16  # Reviews, hints and puzzles that may wait at once.
    sockets_a_person: int = 4
    sockets_a_room: int = 100
    sockets_an_address: int = 128
    sockets: int = 10_000
    live_rooms: int = 5_000
