"""What the store needs of SQLite and of PostgreSQL alike."""

import contextlib
from collections.abc import Callable, Mapping
from typing import Any, Protocol

from daifugo.text.errors import DaifugoError

Rows = list[tuple[Any, ...]]
Heads = Mapping[str, int]  # By room, the number of its latest entry.


class Database(Protocol):
    """One connection. Statements mark their parameters with `?`, and fail with `StoreDown`."""

    def run(self, statement: str, *parameters: object) -> Rows: ...
    def transaction(self) -> contextlib.AbstractContextManager[None]: ...
    def close(self) -> None: ...

    def snapshot(self) -> contextlib.AbstractContextManager[None]:
        """Reads inside see one moment, and hold up no writer."""

    def announce(self, heads: Heads) -> None:
        """Wake the other servers. It may be lost, and never fails."""

    def listen(self, hear: Callable[[Heads], object]) -> None:
        """From now on, call `hear` on some thread with what is announced."""


class StoreDown(DaifugoError):
    def __init__(self, cause: object) -> None:
        super().__init__("store_down")
        self.cause = cause
