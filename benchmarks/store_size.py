"""Whether opening a room costs more in a store with ten times the finished matches.

Usage: python benchmarks/store_size.py [MATCHES]

One played match is copied under new codes, with its summary, its records and the first 20 entries
of its log. Then a room is made and entered, and the played room woken, on both sizes in turn.
"""

import asyncio
import contextlib
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

from daifugo import bots
from daifugo.rooms import decide, entries
from daifugo.rooms.commands import NewRoom
from daifugo.server.config import Config, Rate
from daifugo.server.hall import Hall
from daifugo.server.journal import Journal

sys.path.append(str(Path(__file__).parent.parent / "tests"))

from support.services import Postgres

PLAYED = "PPPPPP"
COPIES = {
    "rooms": "touched, expired FROM rooms, copies WHERE code = ?",
    "entries": "seq, command, entry FROM entries, copies WHERE room = ? AND seq <= 20",
    "matches": "number, summary FROM matches, copies WHERE room = ?",
    "deals": "match, deal, record FROM deals, copies WHERE room = ?",
}


async def filled(database, matches):
    hall = Hall(Config(database, store_patience=3600, new_rooms=Rate(10**6, 1)))
    hall.ready, journal, bot = True, Journal(hall.store, PLAYED), bots.create("easy")
    await journal.append(decide.open_room("key", NewRoom(rules="deals=1", start=True)))
    while decision := journal.room.match.decision:
        await journal.append(
            [entries.Moved(str(bot.choose(journal.room.match.view(decision.seat))))]
        )
    numbers = (
        "WITH RECURSIVE copies (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < ?)"
    )
    for table, rest in COPIES.items():
        for first in range(0, matches, 10_000):  # Each within the statement's time limit.
            code = f"CAST(n + {first} AS TEXT)"
            insert = f"{numbers} INSERT INTO {table} SELECT {code}, {rest}"
            await hall.store.query(insert, min(10_000, matches), PLAYED)
    assert await hall.store.query("SELECT count(*) FROM matches") == [(matches + 1,)]
    return hall


async def opening(hall):
    began = time.perf_counter()
    code, _ = await hall.create(NewRoom(start=True), "")
    for each in code, PLAYED:
        await hall.wake((await hall.find(each, ""))[0])
    await hall.store.summaries(PLAYED, 50)
    seconds = time.perf_counter() - began
    hall._put_to_sleep(idle_for=0)
    return seconds


async def main(matches=100_000):
    with tempfile.TemporaryDirectory() as folder, contextlib.closing(Postgres()) as postgres:
        kinds = {
            "SQLite": lambda n: f"{folder}/{n}",
            "PostgreSQL": lambda n: postgres.new_database(),
        }
        for kind, address in kinds.items():
            halls = [await filled(address(count), count) for count in (matches // 10, matches)]
            seconds = {hall: [] for hall in halls}
            for _ in range(300):
                for hall in random.sample(halls, 2):
                    seconds[hall].append(await opening(hall))
            small, large = (1000 * statistics.median(each) for each in seconds.values())
            print(f"{kind}: {small:.2f} ms, and {large:.2f} ms at ten times the size")
            for hall in halls:
                await hall.close()


if __name__ == "__main__":
    asyncio.run(main(*map(int, sys.argv[1:])))
