"""Rooms' logs and archives in SQL. Many rooms' writes share one commit, off the event loop."""

import asyncio
import contextlib
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple, Protocol, TypeVar

from daifugo.rooms.archive import FinishedDeal, Summary
from daifugo.text.errors import DaifugoError

Result = TypeVar("Result")
Rows = list[tuple[Any, ...]]


class Database(Protocol):
    """One connection. Statements mark their parameters with `?`, and fail with `StoreDown`."""

    def run(self, statement: str, *parameters: object) -> Rows: ...
    def transaction(self) -> contextlib.AbstractContextManager[None]: ...
    def close(self) -> None: ...


class StoreDown(DaifugoError):
    def __init__(self, cause: object) -> None:
        super().__init__("store_down")
        self.cause = cause


class LogRow(NamedTuple):
    seq: int
    command: str | None  # The id of the command behind it, unique in its room.
    entry: str


class Write(NamedTuple):
    """Stored whole or not at all."""

    room: str
    rows: Sequence[LogRow]
    touched: float | None = None
    summaries: Sequence[Summary] = ()
    deals: Sequence[FinishedDeal] = ()


class Store:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._thread = ThreadPoolExecutor(1, "store")
        self._waiting: list[tuple[Write, asyncio.Future[bool]]] = []
        self._committing: asyncio.Task[None] | None = None

    async def append(self, write: Write) -> bool:
        """True once it is durable; False if its place or new code is taken, or its room expired."""
        done = asyncio.get_running_loop().create_future()
        self._waiting.append((write, done))
        self._committing = self._committing or asyncio.create_task(self._commit_waiting())
        stored: bool = await done
        return stored

    async def log(self, room: str, after: int = 0) -> list[LogRow]:
        query = "SELECT seq, command, entry FROM entries WHERE room = ? AND seq > ? ORDER BY seq"
        return [LogRow(*row) for row in await self.query(query, room, after)]

    async def is_expired(self, room: str) -> bool | None:
        """None if there is no such room."""
        rows = await self.query("SELECT expired FROM rooms WHERE code = ?", room)
        return bool(rows[0][0]) if rows else None

    async def has_member(self, room: str, key: str) -> bool:
        """Whether this key ever joined, without waking the room."""
        query = "SELECT 1 FROM entries WHERE room = ? AND entry LIKE ? LIMIT 1"
        return bool(await self.query(query, room, f'%"key":"{key}"%'))

    async def summaries(self, room: str, limit: int) -> list[str]:
        query = "SELECT summary FROM matches WHERE room = ? ORDER BY number DESC LIMIT ?"
        return [summary for (summary,) in await self.query(query, room, limit)]

    async def record(self, room: str, match: int, deal: int) -> str | None:
        query = "SELECT record FROM deals WHERE room = ? AND match = ? AND deal = ?"
        rows = await self.query(query, room, match, deal)
        return rows[0][0] if rows else None

    async def review(self, room: str, match: int, deal: int, seat: int) -> str | None:
        query = "SELECT review FROM reviews WHERE room = ? AND match = ? AND deal = ? AND seat = ?"
        rows = await self.query(query, room, match, deal, seat)
        return rows[0][0] if rows else None

    async def keep_review(
        self, room: str, match: int, deal: int, seat: int, loss: float, text: str
    ) -> None:
        insert = "INSERT INTO reviews VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING"
        await self.query(insert, room, match, deal, seat, loss, text)

    async def losses(self, room: str) -> dict[str, float]:
        """Each reviewed seat's average, by `match/deal/seat`."""
        rows = await self.query("SELECT match, deal, seat, loss FROM reviews WHERE room = ?", room)
        return {f"{match}/{deal}/{seat}": loss for match, deal, seat, loss in rows}

    async def expire(self, idle_since: float) -> list[str]:
        """Drop the logs of some idle rooms, and return their codes. Finished deals stay."""
        return await self._call(self._expire, idle_since)

    async def query(self, statement: str, *parameters: object) -> Rows:
        return await self._call(self._database.run, statement, *parameters)

    async def close(self) -> None:
        if self._committing:
            await self._committing
        await self._call(self._database.close)
        self._thread.shutdown()

    async def _call(self, function: Callable[..., Result], *arguments: object) -> Result:
        return await asyncio.get_running_loop().run_in_executor(self._thread, function, *arguments)

    async def _commit_waiting(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            try:
                outcomes = await self._call(self._commit, [write for write, _ in batch])
            except Exception as error:  # Whatever it is, no room may be left waiting.
                for _, done in _still_awaited(batch):
                    done.set_exception(error)
            else:
                for index, done in _still_awaited(batch):
                    done.set_result(outcomes[index])
        self._committing = None

    def _commit(self, writes: Sequence[Write]) -> list[bool]:
        with self._database.transaction():
            return [self._write(write) for write in writes]

    def _write(self, write: Write) -> bool:
        run, room = self._database.run, write.room
        first, *rest = write.rows
        new_room = "INSERT INTO rooms VALUES (?, ?, 0) ON CONFLICT DO NOTHING RETURNING 1"
        if first.seq == 1 and not run(new_room, room, write.touched):
            return False
        touch = "UPDATE rooms SET touched = ? WHERE code = ? AND expired = 0 RETURNING 1"
        if write.touched is not None and not run(touch, write.touched, room):
            return False
        # A log has no gaps, so whoever stores the first of these rows has the rest.
        insert = "INSERT INTO entries VALUES (?, ?, ?, ?)"
        if not run(insert + " ON CONFLICT DO NOTHING RETURNING 1", room, *first):
            return False
        for row in rest:
            run(insert, room, *row)
        for summary in write.summaries:
            replace = "ON CONFLICT (room, number) DO UPDATE SET summary = excluded.summary"
            run(f"INSERT INTO matches VALUES (?, ?, ?) {replace}", room, *summary)
        for deal in write.deals:
            run("INSERT INTO deals VALUES (?, ?, ?, ?)", room, *deal)
        return True

    def _expire(self, idle_since: float) -> list[str]:
        run = self._database.run
        with self._database.transaction():
            idle = "SELECT code FROM rooms WHERE expired = 0 AND touched < ? LIMIT 20"
            codes = [code for (code,) in run(idle, idle_since)]
            for code in codes:
                run("DELETE FROM entries WHERE room = ?", code)
                if run("SELECT 1 FROM deals WHERE room = ? LIMIT 1", code):
                    run("UPDATE rooms SET expired = 1 WHERE code = ?", code)
                else:
                    run("DELETE FROM matches WHERE room = ?", code)
                    run("DELETE FROM rooms WHERE code = ?", code)
        return codes


def _still_awaited(
    batch: Sequence[tuple[Write, asyncio.Future[bool]]],
) -> Iterator[tuple[int, asyncio.Future[bool]]]:
    return ((index, done) for index, (_, done) in enumerate(batch) if not done.cancelled())
