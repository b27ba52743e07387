"""Rooms' logs and archives in SQL. Many rooms' writes share one commit, off the event loop."""

import asyncio
import contextlib
import itertools
import logging
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple, TypeVar

from daifugo.rooms.archive import FinishedDeal, Summary
from daifugo.server.database import Database, Heads, Rows, StoreDown
from daifugo.server.metrics import Metrics

Result = TypeVar("Result")

_log = logging.getLogger(__name__)
_ROOMS_A_QUERY = 500
_ROWS_A_STATEMENT = 64  # Each size is another prepared statement.
_BETWEEN_COMPLAINTS = 10.0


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
    def __init__(self, database: Database, metrics: Metrics, patience: float) -> None:
        """After `patience` seconds a call fails, though its write may yet be stored."""
        self._database, self._metrics, self._patience = database, metrics, patience
        self._quiet_until = 0.0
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

    async def heads(self, rooms: Sequence[str]) -> Heads:
        """Rooms that have expired are left out."""
        latest = "SELECT max(seq) FROM entries WHERE room = code"
        heads: dict[str, int] = {}
        for first in range(0, len(rooms), _ROOMS_A_QUERY):
            some = rooms[first : first + _ROOMS_A_QUERY]
            among = ", ".join("?" * len(some))
            query = f"SELECT code, ({latest}) FROM rooms WHERE code IN ({among})"
            heads |= {code: seq for code, seq in await self.query(query, *some) if seq}
        return heads

    def listen(self, hear: Callable[[Heads], None]) -> None:
        loop = asyncio.get_running_loop()

        def hand_over(heads: Heads) -> None:
            with contextlib.suppress(RuntimeError):  # The loop has ended.
                loop.call_soon_threadsafe(hear, heads)

        self._database.listen(hand_over)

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
        return await self.in_transaction(lambda database: _expire(database, idle_since))

    async def query(self, statement: str, *parameters: object) -> Rows:
        return await self._call(self._database.run, statement, *parameters)

    async def in_transaction(self, work: Callable[[Database], Result]) -> Result:
        def whole() -> Result:
            with self._database.transaction():
                return work(self._database)

        return await self._call(whole)

    async def close(self) -> None:
        if self._committing:
            await self._committing
        with contextlib.suppress(StoreDown):
            await self._call(self._database.close)
        self._thread.shutdown(wait=False)

    async def _call(self, function: Callable[..., Result], *arguments: object) -> Result:
        call = asyncio.get_running_loop().run_in_executor(self._thread, function, *arguments)
        try:
            async with asyncio.timeout(self._patience):
                return await call
        except (StoreDown, TimeoutError) as error:
            self._metrics.store_errors.inc()
            cause = getattr(error, "cause", "it does not answer")
            if time.monotonic() > self._quiet_until:  # Every room is about to say the same.
                self._quiet_until = time.monotonic() + _BETWEEN_COMPLAINTS
                _log.error("The store is not available: %s", cause)
            raise StoreDown(cause) from None

    async def _commit_waiting(self) -> None:
        while self._waiting:
            # All servers take rooms in one order, so that no two wait for each other.
            batch = sorted(self._waiting, key=lambda waiting: waiting[0].room)
            self._waiting = []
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
        began = time.perf_counter()
        stored: list[bool] = []
        with self._database.transaction():
            for lone, alike in itertools.groupby(writes, _is_a_lone_entry):
                if lone:
                    stored += self._write_together(alike)
                else:
                    stored += map(self._write, alike)
        kept = [write for write, done in zip(writes, stored, strict=True) if done]
        self._metrics.commit_seconds.observe(time.perf_counter() - began)
        self._metrics.entries.inc(sum(len(write.rows) for write in kept))
        self._metrics.lost_races.inc(len(writes) - len(kept))
        self._database.announce({write.room: write.rows[-1].seq for write in kept})
        return stored

    def _write_together(self, writes: Iterator[Write]) -> Iterator[bool]:
        """A statement costs a round trip, or several turns of the GIL; its rows cost little."""
        while some := list(itertools.islice(writes, _ROWS_A_STATEMENT)):
            values = ", ".join(["(?, ?, ?, ?)"] * len(some))
            insert = f"INSERT INTO entries VALUES {values} ON CONFLICT DO NOTHING"
            cells = (cell for write in some for cell in (write.room, *write.rows[0]))
            new = set(self._database.run(f"{insert} RETURNING room, seq", *cells))
            for write in some:
                place = write.room, write.rows[0].seq
                yield place in new
                new.discard(place)  # Of two writes to one place, the first has it.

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


def _is_a_lone_entry(write: Write) -> bool:
    """As most moves are: one row, in a room that exists."""
    extras = write.touched is not None or write.summaries or write.deals
    return len(write.rows) == 1 and write.rows[0].seq > 1 and not extras


def _expire(database: Database, idle_since: float) -> list[str]:
    run, idle = database.run, "expired = 0 AND touched < ?"
    codes = []
    for (code,) in sorted(run(f"SELECT code FROM rooms WHERE {idle} LIMIT 20", idle_since)):
        # Another server may have woken it since.
        mark = f"UPDATE rooms SET expired = 1 WHERE code = ? AND {idle} RETURNING 1"
        if run(mark, code, idle_since):
            codes.append(code)
            run("DELETE FROM entries WHERE room = ?", code)
            if not run("SELECT 1 FROM deals WHERE room = ? LIMIT 1", code):
                run("DELETE FROM matches WHERE room = ?", code)
                run("DELETE FROM rooms WHERE code = ?", code)
    return codes


def _still_awaited(
    batch: Sequence[tuple[Write, asyncio.Future[bool]]],
) -> Iterator[tuple[int, asyncio.Future[bool]]]:
    return ((index, done) for index, (_, done) in enumerate(batch) if not done.cancelled())
