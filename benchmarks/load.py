"""Loads one `daifugo serve` with four-person rooms over real sockets. Linux only.

Usage: python benchmarks/load.py [ROOMS] [STEADY_SECONDS] [PEAK_SECONDS]

First each room moves every 2 s; then again, beside a queue of reviews; then as fast as it can,
in turn with as many clients of a bare broadcast.
The server keeps its usual limits, so the clients use many 127.x addresses.
"""

import asyncio
import contextlib
import gc
import http.client
import itertools
import json
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

import msgspec
import uvloop
import wire

from daifugo import Match, bots

SEATS, PERIOD = 4, 2.0
ROOMS_AN_ADDRESS = 20
REVIEWERS = 12
PEAK_TRIALS = 5


class Tally:
    def __init__(self):
        self.delays, self.refusals = [], []
        self.updates = self.bytes = 0


class Room:
    """Four clients. A move is over when the last of them has heard of it."""

    def __init__(self, number, tally):
        group = number // ROOMS_AN_ADDRESS
        self.source = f"127.1.{group // 250}.{group % 250 + 1}"
        self.number, self.tally, self.links = number, tally, []
        self.frames, self.awaited, self.heard = [b""] * SEATS, 0, None

    async def connect(self, port, code):
        seat = len(self.links)
        link = await wire.Link.open(port, code, lambda frame: self.hear(seat, frame), self.source)
        self.links.append(link)
        return link

    def expect(self, count):
        self.awaited, self.heard = count, asyncio.get_running_loop().create_future()
        return self.heard

    def hear(self, seat, frame):
        if frame.startswith((b'{"type":"refused"', b'{"type":"closed"')):
            self.tally.refusals.append(frame)
        elif not frame.startswith((b'{"type":"ok"', b'{"type":"welcome"')):
            self.tally.updates += 1
            self.tally.bytes += len(frame)
            self.frames[seat] = frame
            self.awaited -= 1
            if not self.awaited:
                self.heard.set_result(None)

    async def play(self, period, until):
        """A delay counts from when its move was due, so a stall cannot hide the moves behind it."""
        due = time.monotonic() + random.random() * period
        while due < until:
            if period:
                await asyncio.sleep(due - time.monotonic())
            await self.move()
            self.tally.delays.append(time.monotonic() - due)
            await self.deal_on()
            due = due + period if period else time.monotonic()

    async def deal_on(self):
        pass


class Table(Room):
    async def open(self, port):
        code, secret = wire.new_room(port, self.source, rules="standard deals=100")
        for seat in range(SEATS):
            link = await self.connect(port, code)
            link.send(type="hello", secret=None if seat else secret)
            await self.expect(1)
            if seat:
                link.send(type="join", id="join", name=f"Player {seat}")
                await self.expect(seat + 1)

    async def start(self):
        self.links[0].send(type="start", id="start")
        await self.expect(SEATS)
        await self.deal_on()

    async def move(self):
        seat = self.now["table"]["decision"]["seat"]
        action = wire.some_action(msgspec.json.decode(self.frames[seat]), random)
        self.links[seat].send(
            type="act", id=str(self.now["seq"]), turn=self.now["turn"], action=action
        )
        await self.expect(SEATS)

    async def deal_on(self):
        self.now = msgspec.json.decode(self.frames[0])
        if self.now["phase"] != "playing":
            for link in self.links:
                link.send(type="ready", id=str(self.now["seq"]), turn=self.now["turn"])
            await self.expect(SEATS * (SEATS + 1))
            self.now = msgspec.json.decode(self.frames[0])


class Broadcast(Room):
    async def open(self, port):
        for _ in range(SEATS):
            await self.connect(port, self.number)

    async def start(self):
        pass

    async def move(self):
        random.choice(self.links).send(type="act", id="100", turn=100, action="7h 7s")
        await self.expect(SEATS)


@contextlib.asynccontextmanager
async def seated(kind, count, process, port):
    rooms = []
    try:
        wire.await_answer(process, port)
        tally = Tally()
        for number in range(count):
            rooms.append(kind(number, tally))
            await rooms[-1].open(port)
        await asyncio.gather(*(room.start() for room in rooms))
        yield rooms
    finally:
        process.kill()
        process.wait()


async def measure(rooms, process, period, seconds):
    tally = rooms[0].tally
    tally.__init__()
    began, cpu, own_cpu = time.monotonic(), wire.cpu_seconds(process.pid), time.process_time()
    playing = asyncio.gather(*(room.play(period, began + seconds) for room in rooms))
    await asyncio.wait([playing], timeout=seconds + 30)
    assert not tally.refusals, tally.refusals[0]
    playing.result()
    delays = sorted(tally.delays)
    return {
        "moves": len(delays),
        "moves_a_second": round(len(delays) / (time.monotonic() - began)),
        "p50_ms": round(1e3 * delays[len(delays) // 2], 1),
        "p99_ms": round(1e3 * delays[len(delays) * 99 // 100], 1),
        "max_ms": round(1e3 * delays[-1], 1),
        "server_cpu_us_a_move": round(1e6 * (wire.cpu_seconds(process.pid) - cpu) / len(delays)),
        "client_cpu_us_a_move": round(1e6 * (time.process_time() - own_cpu) / len(delays)),
        "bytes_an_update": tally.bytes // tally.updates,
        "peak_mb": wire.megabytes(process.pid, "VmHWM"),
    }


@contextlib.contextmanager
def reviews(port):
    """Keeps a queue of reviews going, and lists the verdicts."""
    match, bot, judged, stop = Match("deals=1", seed=1), bots.create("easy"), [], threading.Event()
    while match.decision:
        match.apply(bot.choose(match.view(match.decision.seat)))
    body = json.dumps({"record": str(match.record()), "seat": 0})

    def ask_again_and_again():
        while not stop.is_set():
            with contextlib.closing(http.client.HTTPConnection("127.0.0.1", port)) as connection:
                connection.request("POST", "/api/review", body)
                lines = itertools.takewhile(lambda _: not stop.is_set(), connection.getresponse())
                judged.extend(line for line in lines if b"grade" in line)

    for _ in range(REVIEWERS):
        threading.Thread(target=ask_again_and_again, daemon=True).start()
    yield judged
    stop.set()


async def main(count=1000, steady_seconds=20, peak_seconds=2):
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
    gc.disable()  # The clients' pauses would pass for the server's.
    with tempfile.TemporaryDirectory() as folder:
        port = wire.free_port()
        process = wire.serve(port, Path(folder, "table.sqlite"))
        async with seated(Table, count, process, port) as rooms:
            # Rooms in step would all be at a deal's start; real ones are anywhere in theirs.
            await asyncio.gather(*(advance(room, random.randrange(40)) for room in rooms))
            print("steady", json.dumps(await measure(rooms, process, PERIOD, steady_seconds)))
            with reviews(port) as judged:
                while not judged:  # The analysis is starting.
                    await asyncio.sleep(0.1)
                busy = await measure(rooms, process, PERIOD, steady_seconds)
            print("with reviews", json.dumps(busy | {"decisions_judged": len(judged)}))
            await compare_peaks(rooms, process, busy["bytes_an_update"], peak_seconds)


async def compare_peaks(rooms, process, size, seconds):
    """Trials take turns, since the machine's speed drifts. Each figure is a median."""
    port = wire.free_port()
    words = [Path(__file__).with_name("broadcast.py"), port, size]
    relay = subprocess.Popen([sys.executable, *map(str, words)])
    async with seated(Broadcast, len(rooms), relay, port) as groups:
        trials = [
            (await measure(rooms, process, 0, seconds), await measure(groups, relay, 0, seconds))
            for _ in range(PEAK_TRIALS)
        ]
    peak, bare = (
        {key: statistics.median(each[key] for each in side) for key in side[0]}
        for side in zip(*trials, strict=True)
    )
    print("peak", json.dumps(peak))
    print("bare", json.dumps(bare))
    by_wall = peak["moves_a_second"] / bare["moves_a_second"]
    by_cpu = bare["server_cpu_us_a_move"] / peak["server_cpu_us_a_move"]
    print(f"ratio to the bare broadcast: {by_wall:.2f} by the clock, {by_cpu:.2f} by server CPU")


async def advance(room, moves):
    for _ in range(moves):
        await room.move()
        await room.deal_on()


if __name__ == "__main__":
    uvloop.run(main(*map(int, sys.argv[1:])))
