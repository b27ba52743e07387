"""One `daifugo serve` in real use, with its usual limits, at the normal pace. Linux only.

Usage: python benchmarks/community.py fair [--seconds N] [--scale N] [--tactics T ...]
       python benchmarks/community.py masters [--seconds N] [--rooms N ...]
       python benchmarks/community.py costs [--deals N]

`fair` has solo rooms of every level, friends, strangers and learners: alone, and then beside
`worst_visitor.py`, for each of its tactics. `masters` has solo rooms against three `master`s.
`costs` has no server.
"""

import argparse
import asyncio
import collections
import contextlib
import gc
import itertools
import json
import random
import secrets
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import uvloop
import wire
from prometheus_client.parser import text_string_to_metric_families
from worst_visitor import TACTICS, played_record

from daifugo import Match, bots
from daifugo.bots.table import QUICK_SECONDS, THINKING_SECONDS
from daifugo.features.coach import advice, study
from daifugo.rooms.wire.hints import hint

RULES = "standard deals=100"
SEATS = 4
THINKING = 1.0, 3.0  # A person's, in seconds.
HINTED = 0.1  # Of a solo player's choices.
SOLO_ROOMS_A_LEVEL, FRIENDS_ROOMS, STRANGERS = 6, 40, 14
SECONDS_BETWEEN = {"review": 20, "puzzle": 10, "practice": 1}

_addresses = (f"127.2.{number // 250}.{number % 250 + 1}" for number in itertools.count())
delays, counts = collections.defaultdict(list), collections.Counter()


class Person:
    """By default with an address of their own."""

    def __init__(self, port, hints=False, address=None):
        self.port, self.hints, self.address = port, hints, address or next(_addresses)
        self.ids, self.answers = map(str, itertools.count()), {}
        self.now, self.changed = None, asyncio.Event()

    async def post(self, path, **body):
        status, answer = await wire.fetch(self.port, path, body, self.address)
        assert status < 300, answer
        return json.loads(answer)

    async def enter(self, code, **hello):
        self.link = await wire.Link.open(self.port, code, self.hear, self.address)
        self.link.send(type="hello", **hello)
        await self.changed.wait()

    def hear(self, frame):
        message = json.loads(frame)
        if message["type"] == "update":
            self.now = message
            self.changed.set()
            counts["told of a weaker bot"] += b'"weaker_bot"' in frame
        elif answer := self.answers.pop(message.get("id"), None):
            if not answer.cancelled():
                answer.set_result(message.get("code"))
        elif message["type"] != "welcome":
            counts[f"{message['type']}: {message.get('code')}"] += 1

    async def ask(self, kind, since=None, **fields):
        number, since = next(self.ids), since or time.monotonic()
        self.answers[number] = asyncio.get_running_loop().create_future()
        self.link.send(type=kind, id=number, **fields)
        if refusal := await self.answers[number]:
            counts[f"refused {kind}: {refusal}"] += 1
        delays[kind].append(time.monotonic() - since)

    async def play(self):
        """A move's delay is from when it was due until its answer, which follows every update."""
        answered = None
        while (now := self.now)["phase"] != "over":
            self.changed.clear()
            decision = now["table"] and now["table"]["decision"]
            due = time.monotonic() + random.uniform(*THINKING)
            if now["turn"] == answered or (decision and decision["seat"] != now["seat"]):
                await self.changed.wait()
                continue
            if (
                decision
                and self.hints
                and len(now["view"]["legal"]) != 1
                and random.random() < HINTED
            ):
                await self.ask("hint")
            due, answered = max(due, time.monotonic()), now["turn"]
            await asyncio.sleep(due - time.monotonic())
            if decision:
                await self.ask("act", due, turn=answered, action=wire.some_action(now, random))
            else:
                await self.ask("ready", turn=answered)


async def solo(port, level, hints=True):
    person = Person(port, hints)
    await asyncio.sleep(random.uniform(0, 5))
    made = await person.post("/api/rooms", rules=RULES, bots=[level] * SEATS, solo=True, start=True)
    await person.enter(made["room"], secret=made["secret"])
    await person.ask("configure", hints=hints)
    await person.play()


async def friends(port, address=None):
    host, *guests = people = [Person(port, address=address) for _ in range(SEATS)]
    await asyncio.sleep(random.uniform(0, 5))
    made = await host.post("/api/rooms", rules=RULES)
    await host.enter(made["room"], secret=made["secret"])
    for guest in guests:
        await guest.enter(made["room"])
        await guest.ask("join")
    await host.ask("start")
    await asyncio.sleep(0.5)
    await asyncio.gather(*(person.play() for person in people))


async def stranger(port, after):
    await asyncio.sleep(after)
    player = secrets.token_urlsafe(32)
    for ticket in itertools.count():
        person = Person(port)
        while True:
            began = time.monotonic()
            code = (await person.post("/api/queue", player=player, id=str(ticket)))["room"]
            delays["queue"].append(time.monotonic() - began)
            if code:
                break
            await asyncio.sleep(1)
        counts["strangers seated"] += 1
        await person.enter(code, player=player)
        await person.play()
        person.link.close()


async def study_once(port, kind):
    body = {"record": RECORD, "seat": 0}
    if kind == "puzzle":
        body = {"seed": random.getrandbits(30)}
    elif kind == "practice":
        body["moves"] = random.randrange(30)
    began = time.monotonic()
    status, answer = await wire.fetch(port, f"/api/{kind}", body, next(_addresses))
    delays[kind].append(time.monotonic() - began)
    head, *verdicts = answer.splitlines()
    if status != 200 or (kind == "review" and json.loads(head)["count"] != len(verdicts)):
        counts[f"refused {kind}"] += 1


async def learners(port, kind, seconds_between):
    async with asyncio.TaskGroup() as group:
        while True:
            group.create_task(study_once(port, kind))
            await asyncio.sleep(seconds_between)


def metrics(port):
    families = text_string_to_metric_families(wire.request(port, "/metrics")[1].decode())
    return collections.Counter({x.name: x.value for each in families for x in each.samples})


def family(pid):
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    return [pid, *(int(child) for each in lists for child in each.read_text().split())]


def proportional_megabytes(pid):
    """A page that several processes share is split between them."""
    return int(Path(f"/proc/{pid}/smaps_rollup").read_text().split("Pss:")[1].split()[0]) // 1024


async def measure(name, server, port, playing, seconds):
    before = await asyncio.to_thread(metrics, port)
    cpu = sum(map(wire.cpu_seconds, family(server.pid)))
    delays.clear()
    counts.clear()
    if (await asyncio.wait([playing], timeout=seconds))[0]:
        playing.result()
    cpu = sum(map(wire.cpu_seconds, family(server.pid))) - cpu
    print(f"\n{name}")
    for kind in "act", "hint", "queue", *SECONDS_BETWEEN:
        if times := sorted(delays[kind]):
            p50, p99, most = (1e3 * times[int(x * len(times))] for x in (0.5, 0.99, 0.99999))
            print(f"  {kind}: {len(times)}, median {p50:.0f} ms, p99 {p99:.0f} ms, most {most:.0f}")
    print(f"  {dict(counts)}")
    used = await asyncio.to_thread(metrics, port) - before
    searches, replaced = used["daifugo_search_seconds_count"], used["daifugo_bot_overloads_total"]
    print(
        f"  master: {searches:.0f} choices with {used['daifugo_search_seconds_sum'] / searches:.2f}"
        f" s allowed on average, and {replaced:.0f} replaced\n"
        f"  server: {used['daifugo_entries_total'] / seconds:.0f} entries a second,"
        f" {cpu / seconds:.2f} cores, {sum(map(proportional_megabytes, family(server.pid)))} MB",
        flush=True,
    )


@contextlib.contextmanager
def serving():
    subprocess.run([sys.executable, "-m", "daifugo.server.precompile"], check=True)
    with tempfile.TemporaryDirectory() as folder:
        port = wire.free_port()
        server = wire.serve(port, Path(folder, "table.sqlite"))
        try:
            wire.await_answer(server, port)
            yield server, port
        finally:
            server.kill()
            server.wait()


async def fair(seconds, scale, tactics):
    with serving() as (server, port):
        # A site that has been up for a while has its workers started.
        await asyncio.gather(*(study_once(port, kind) for kind in [*SECONDS_BETWEEN] * 2))
        playing = asyncio.gather(
            *(solo(port, level) for level in bots.LEVELS * (scale * SOLO_ROOMS_A_LEVEL)),
            *(friends(port) for _ in range(scale * FRIENDS_ROOMS)),
            *(learners(port, kind, every / scale) for kind, every in SECONDS_BETWEEN.items()),
        )
        await asyncio.sleep(8)

        def with_strangers():
            arrivals = (random.uniform(0, seconds / 2) for _ in range(scale * STRANGERS))
            return asyncio.gather(playing, *(stranger(port, after) for after in arrivals))

        await measure("Real use", server, port, playing := with_strangers(), seconds)
        for number, tactic in enumerate(tactics, 1):
            script, address = Path(__file__).with_name("worst_visitor.py"), f"127.66.0.{number}"
            words = [sys.executable, script, str(port), address, tactic]
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
            with subprocess.Popen(words, **pipes) as worst:
                playing = with_strangers()
                await asyncio.to_thread(worst.stdout.readline)
                await measure(f"Beside the worst visitor: {tactic}", server, port, playing, seconds)
                said, _ = await asyncio.to_thread(worst.communicate)
            assert worst.returncode == 0
            print(f"  that visitor: {said}", end="")
        playing.cancel()
        await asyncio.gather(playing, return_exceptions=True)
        began = time.monotonic()
        server.terminate()
        print(f"SIGTERM: status {server.wait()} after {time.monotonic() - began:.1f} s")


async def masters(seconds, rooms):
    with serving() as (server, port):
        playing = []
        for count in sorted(rooms):
            more = range(count - len(playing))
            playing += (asyncio.create_task(solo(port, "master", hints=False)) for _ in more)
            await asyncio.sleep(8)
            any_ends = asyncio.create_task(first_to_end(playing))
            await measure(f"{count} rooms", server, port, any_ends, seconds)


async def first_to_end(tasks):
    (await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED))[0].pop().result()


def costs(deals):
    """CPU time, once everything is loaded."""

    def timed(job, *arguments):
        began = time.process_time()
        return job(*arguments), 1e3 * (time.process_time() - began)

    def deal(level, seconds, seed):
        match, spent = Match("deals=1", SEATS, seed), []
        options = {"seconds": seconds, "objective": "match"} if seconds else {}
        while match.decision:
            action, ms = timed(
                bots.create(level, **options).choose, match.view(match.decision.seat)
            )
            match.apply(action)
            spent.append(ms)
        return str(match.record()), spent

    searches = [("master", QUICK_SECONDS), ("master", THINKING_SECONDS)]
    for level, seconds in [*((level, None) for level in bots.LEVELS[:-1]), *searches]:
        _, *played = (deal(level, seconds, seed) for seed in range(deals + 1))
        name = f"{level} with {seconds} s" if seconds else level
        spent = [ms for _, each in played for ms in each]
        print(
            f"{name}: {statistics.fmean(spent):.2f} ms a move, {len(spent) // deals} moves a deal"
        )
    advice.verdict(study.choices(RECORD, 0)[1][0])
    moments = [each for record, _ in played for each in study.choices(record, 0)[1]]
    hints = [timed(hint, each.view)[1] for each in moments]
    verdicts = [timed(advice.verdict, each)[1] for each in moments]
    print(
        f"a hint: {statistics.fmean(hints):.0f} ms; a seat's review: {sum(verdicts) / deals:.0f} ms"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("what", choices=["fair", "masters", "costs"])
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--scale", type=int, default=1)
    parser.add_argument("--tactics", nargs="*", choices=TACTICS, default=TACTICS)
    parser.add_argument("--rooms", type=int, nargs="+", default=[5, 15, 50])
    parser.add_argument("--deals", type=int, default=8)
    options, RECORD = parser.parse_args(), played_record()
    gc.disable()  # The clients' pauses would pass for the server's.
    if options.what == "costs":
        costs(options.deals)
    elif options.what == "fair":
        uvloop.run(fair(options.seconds, options.scale, options.tactics))
    else:
        uvloop.run(masters(options.seconds, options.rooms))
