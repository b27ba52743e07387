"""One visitor cannot spoil a server for the others."""

import asyncio
import itertools
import json
import logging
import os
import socket
import threading
from contextlib import ExitStack, closing
from typing import get_args

import pytest
from websockets.sync.client import ClientConnection

from daifugo import DaifugoError, Match
from daifugo.analysis.processes import core_count
from daifugo.bots.table import TableBot
from daifugo.features.coach import study
from daifugo.rooms.live.platform import WeakerAction
from daifugo.rooms.live.visitors import Gate, Visitor, current_visitor
from daifugo.server import thinking
from daifugo.server.addresses import Address, Addresses
from daifugo.server.config import Config
from daifugo.server.fair_queue import FairQueue
from daifugo.server.metrics import Metrics
from daifugo.server.workers import Workers

from support import jobs
from support.positions import record_text
from support.serving import PATIENCE, wait_until

DECK = [rank + suit for rank in "3456789TJQKA2" for suit in "cdhs"]
HUGE_HANDS = [" ".join([*DECK[2:], "Jo", "Jo"]), *DECK[:2]]
WILD = "standard jokers=2 +long_straights joker_beyond=top +seven_give +ten_discard +queen_bomber"
HANDS = ["4d 8c", "5c", "6c 9d"]


def huge_hand(moves=""):
    return {"record": record_text(HUGE_HANDS, moves, rules=WILD, lead="A"), "seat": 0}


def test_a_huge_hand_replays_without_its_plays_and_is_refused_for_practice(server):
    replay = server.http.post("/api/replay", json=huge_hand("A 3h | B pass | C pass"))
    frames = replay.json()["frames"]
    assert [len(frame["hands"][0]) for frame in frames] == [52, 51, 51, 51]
    assert len(replay.content) < 20_000
    refusal = server.http.post("/api/practice", json=huge_hand()).json()
    assert (refusal["code"], str(study.MOST_PLAYS) in refusal["message"]) == ("too_much_work", True)


def test_a_job_stops_with_its_time_or_its_caller_and_the_worker_goes_on(tmp_path):
    async def scene(pool, patient):
        first = await pool.run(os.getpid, ())
        with pytest.raises(DaifugoError, match="too long"):
            await pool.run(jobs.spin, (tmp_path / "timed",))
        patients = await patient.run(os.getpid, ())
        spinning = asyncio.create_task(patient.run(jobs.spin, (tmp_path / "left",)))
        await asyncio.to_thread(wait_until, (tmp_path / "left").exists)
        spinning.cancel()
        assert await asyncio.wait_for(patient.run(os.getpid, ()), PATIENCE) == patients
        assert await pool.run(os.getpid, ()) == first
        with pytest.raises(DaifugoError, match="too long"):
            await pool.run(jobs.never_return_to_python, ())
        assert await pool.run(os.getpid, ()) != first

    with closing(Workers(1, 0, 0.2)) as pool, closing(Workers(1, 0, 3600)) as patient:
        asyncio.run(scene(pool, patient))


def test_one_visitor_has_every_worker_until_another_comes_and_then_begins_again(tmp_path):
    async def scene(pool):
        files = [tmp_path / "first", tmp_path / "second"]
        current_visitor.set(Visitor())
        spinning = [asyncio.create_task(pool.run(jobs.spin, (each,))) for each in files]
        await asyncio.to_thread(wait_until, lambda: all(each.exists() for each in files))
        files[1].unlink()
        current_visitor.set(Visitor())
        assert await asyncio.wait_for(pool.run(abs, (-1,)), PATIENCE) == 1
        await asyncio.to_thread(wait_until, files[1].exists)
        assert not any(each.done() for each in spinning)

    with closing(Workers(2, 0, 3600)) as pool:
        asyncio.run(scene(pool))


class HeldAnalysts:
    """Analyses that last until they are cancelled. Hints are answered at once."""

    def __init__(self, monkeypatch):
        self.open = 0
        monkeypatch.setattr(thinking.Thinkers, "analyse", self.analyse)
        monkeypatch.setattr(thinking.Thinkers, "advise", self.advise)

    async def advise(self, job, *arguments):
        return "at once", []

    async def analyse(self, job, *arguments):
        self.open += 1
        try:
            await asyncio.Event().wait()
        finally:
            self.open -= 1


def post_from(address, server, path, body):
    """The open socket."""
    link = socket.create_connection(("127.0.0.1", server.port), PATIENCE, (address, 0))
    text = json.dumps(body)
    head = f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(text)}\r\n\r\n"
    link.sendall((head + text).encode())
    return link


def test_one_address_fills_only_its_own_places_and_its_work_ends_when_it_goes(serve, monkeypatch):
    server, held = serve(analyses=8), HeldAnalysts(monkeypatch)
    review = "/api/review", {"record": record_text(HANDS, "A 4d", lead="A"), "seat": 0}
    puzzle = "/api/puzzle", {"seed": 1}
    links = [post_from("127.0.0.1", server, *each) for each in [review, puzzle] * 4]
    wait_until(lambda: held.open == 8)
    assert "8" in server.http.post(puzzle[0], json=puzzle[1]).json()["message"]

    entry = {"rules": "standard", "hand": ["3d", "4d"], "sizes": [2], "lead": 0, "advise": True}
    others = review, puzzle, ("/api/position", entry)
    links += [post_from("127.0.0.2", server, *each) for each in others]
    wait_until(lambda: held.open == 11)
    _, (ann, *_) = server.seat(HANDS, hints=True)
    assert (ann.ask("hint"), json.loads(ann.frames[-1])["best"]) == (None, "at once")

    for link in links:
        link.close()
    wait_until(lambda: held.open == 0)
    links = [post_from("127.0.0.1", server, *puzzle) for _ in range(8)]
    wait_until(lambda: held.open == 8)
    for link in links:
        link.close()


def test_reviews_wait_in_line_and_are_told_their_place(serve, monkeypatch):
    server, held = serve(reviews_at_once=1), HeldAnalysts(monkeypatch)
    wish = {"record": record_text(HANDS, "A 4d", lead="A"), "seat": 0, "show_place": True}
    with ExitStack() as open_ones:
        reviews, lines = [], []
        for _ in range(3):
            reviews.append(
                open_ones.enter_context(server.http.stream("POST", "/api/review", json=wish))
            )
            lines.append(map(json.loads, reviews[-1].iter_lines()))
            assert next(lines[-1])["count"] == 1
        assert [next(each) for each in lines[1:]] == [{"place": 1}, {"place": 2}]
        assert wait_until(lambda: held.open) == 1
        reviews[0].close()
        assert next(lines[2]) == {"place": 1}
        monkeypatch.undo()
        reviews[1].close()
        assert next(lines[2])["played"] == "4d"


def served_in_order(had, jobs):
    """The names of `jobs`, each (name, visitor, urgent), as one worker takes them."""

    async def scene():
        queue, order = FairQueue(1), []
        for visitor, seconds in had.items():
            turn = await queue.take(visitor)
            turn.began -= seconds
            queue.give_back(turn)

        async def job(name, visitor, urgent):
            turn = await queue.take(visitor, urgent)
            order.append(name)
            turn.began -= 1
            queue.give_back(turn)

        blocker = await queue.take(Visitor())
        waiting = [asyncio.create_task(job(*each)) for each in jobs]
        await asyncio.sleep(0)
        queue.give_back(blocker)
        await asyncio.gather(*waiting)
        return "".join(order)

    return asyncio.run(scene())


def test_visitors_take_turns_and_hints_go_first_unless_they_are_a_flood():
    a, b, c = Visitor(), Visitor(), Visitor()
    reviews = [("a", a, False)] * 4 + [("b", b, False)] * 2
    assert served_in_order({b: 0.5}, reviews) == "ababaa"
    assert served_in_order({b: 0.5, c: 1}, [*reviews, ("H", c, True)]) == "Hababaa"
    assert served_in_order({c: 0.5}, [("H", c, True)] * 5 + [("a", a, False)]) == "HHHaHH"


def test_one_who_gives_up_just_as_their_turn_comes_holds_no_worker():
    async def scene():
        queue, a, b = FairQueue(2), Visitor(), Visitor()
        await queue.take(b)
        first, second = await queue.take(a), asyncio.create_task(queue.take(a))
        await asyncio.sleep(0)
        assert not second.done()
        queue.give_back(first)
        second.cancel()  # Just as its turn has come.
        await asyncio.wait([second])
        await asyncio.wait_for(queue.take(a), PATIENCE)

    asyncio.run(scene())


@pytest.fixture
def searches(monkeypatch):
    """(level, seconds) of each choice. `master` thinks until `go` is set."""

    class Searches(list):
        go = threading.Event()

    def think(bot, level, view, seconds=None):
        made.append((level, seconds))
        if level == "master":
            made.go.wait(PATIENCE)
        if level == "normal":
            raise RuntimeError
        return str(view.legal_actions[-1])

    made = Searches()
    monkeypatch.setattr(TableBot, "choose_as", think)
    monkeypatch.setattr(thinking, "ready_level", lambda level: level)
    monkeypatch.setattr(thinking, "core_count", lambda: 2)
    monkeypatch.setattr(logging.getLogger(thinking.__name__), "disabled", True)
    return made


def choose_as(visitor, thinkers, level="master"):
    current_visitor.set(visitor)
    match = Match(seed=1)
    view = match.view(match.decision.seat)
    return asyncio.create_task(thinkers.choose(TableBot(level), view, 0.6))


def test_a_crowd_of_searches_thinks_less_and_takes_little_from_another_visitor(searches):
    async def scene():
        thinkers = thinking.Thinkers(Config("", bot_patience=PATIENCE), Metrics())
        crowd = Visitor()
        choices = [choose_as(each, thinkers) for each in [*[crowd] * 10, Visitor()]]
        await asyncio.sleep(0)
        searches.go.set()
        return await asyncio.gather(*choices)

    assert {type(action) for action in asyncio.run(scene())} == {str}
    levels, seconds = zip(*searches, strict=True)
    assert set(levels) == {"master"}
    assert seconds[:4] == pytest.approx([0.6, 0.9 / 2, 0.9 / 9, 0.9 / 8])


def test_long_searches_use_only_the_time_that_a_quiet_server_has_saved(searches, monkeypatch):
    class Clock:
        """Each search takes a second of CPU, and no time passes."""

        now, readings = 1000.0, itertools.count()

        def monotonic(self):
            return self.now

        def thread_time(self):
            return next(self.readings)

    async def scene():
        thinkers = thinking.Thinkers(Config("", bot_patience=PATIENCE), Metrics())
        for rest in 0, 0, 0, 0, 0, 0, 0, 1, 60:
            clock.now += rest
            await choose_as(Visitor(), thinkers)

    monkeypatch.setattr(thinking, "time", clock := Clock())
    searches.go.set()
    asyncio.run(scene())
    assert [seconds for _, seconds in searches] == pytest.approx([0.6] * 5 + [0.03, 0.03, 0.3, 0.6])


def test_a_bot_that_waits_too_long_or_fails_is_replaced_and_says_so(searches):
    async def scene():
        thinkers = thinking.Thinkers(Config("", bot_patience=0.01), metrics)
        first, second = (choose_as(Visitor(), thinkers) for _ in range(2))
        replaced = await second
        searches.go.set()
        return await first, replaced, await choose_as(Visitor(), thinkers, "normal")

    metrics = Metrics()
    assert list(map(type, asyncio.run(scene()))) == [str, WeakerAction, WeakerAction]
    assert sorted(level for level, _ in searches) == ["easy", "hard", "master", "normal"]
    assert metrics.registry.get_sample_value("daifugo_bot_overloads_total") == 2


def test_the_table_is_told_of_a_weaker_bot_with_a_play_and_never_with_a_pass(server, monkeypatch):
    async def choose(self, bot, view, seconds):
        return next(answers)

    answers = iter([WeakerAction("pass"), "Kc", "pass", "2d"])
    monkeypatch.setattr(thinking.Thinkers, "choose", choose)
    _, (ann,) = server.seat(["3d 4h Ah 6s", "5c Kc 2d 9s"], people=["Ann"])
    for action in "3d", "4h", "Ah", "6s":
        ann.until(lambda: ann.to_move)
        ann.act(action)
    updates = [each for each in map(json.loads, ann.frames) if each.get("notice")]
    told = [(each["notice"]["kind"], each["events"][0]["action"]) for each in updates]
    assert told == [("weaker_bot", "Kc")]


def test_an_address_in_debt_waits_only_while_another_is_connected_and_its_tables_last():
    async def passes(address):
        waiting = {gate: asyncio.create_task(address.wait_at(gate)) for gate in get_args(Gate)}
        await asyncio.sleep(0)
        passed = {gate for gate, task in waiting.items() if not task.cancel()}
        await asyncio.wait(waiting.values())
        return passed

    async def scene():
        addresses = Addresses(Config("", loop_share=1e-9))
        greedy, other = addresses.of("192.0.2.1"), addresses.of("192.0.2.2")
        with addresses.socket_from(greedy):
            greedy.charge(100)
            assert await passes(greedy) >= {"handler", "frame", "duty"}
            with addresses.socket_from(other):
                greedy.charge(0.001)
                assert await passes(greedy) == {"frame", "duty"}
                greedy.charge(1)
                assert await passes(greedy) == set()
                assert await passes(other) == set(get_args(Gate))

    asyncio.run(scene())


def peer_from(address, server, code, secret):
    link = socket.create_connection(("127.0.0.1", server.port), PATIENCE, (address, 0))
    return server.peer(code, secret, sock=link)


def test_an_address_that_waits_gets_its_files_and_keeps_its_table_and_others_play_on(serve):
    server = serve(loop_share=1e-9, beat_after=0.5, away_after=3600)
    code, keys = server.rig(HANDS, ["Ann", "Bo"])
    ann = server.peer(code, keys[0], create_connection=ClientConnection)
    ann.catch_up()
    bo = peer_from("127.0.0.2", server, code, keys[1])
    server.node.addresses.of("127.0.0.1").charge(100)
    ann.send(type="say", id="held", text="at last")
    ann.until(lambda: ann.frames.count('{"type":"beat"}') >= 4 or ann.closed)
    assert (ann.closed, bo.ask("say", text="first")) == (None, None)
    assert server.http.get("/web/main.js").is_success
    assert server.http.get("/healthz").is_success
    bo.close()  # Now nobody else is kept waiting.
    ann.until(lambda: ann.now.get("chat") and ann.now["chat"][0]["text"] == "at last")


def test_a_rooms_work_is_charged_to_who_asked_for_it(serve, monkeypatch):
    server, payers = serve(away_after=3600), []
    code, keys = server.rig(HANDS, ["Ann", "Bo"])
    server.peer(code, keys[0]).catch_up()
    bo = peer_from("127.0.0.2", server, code, keys[1]).catch_up()
    monkeypatch.setattr(Address, "paying", lambda self: payers.append(self) or ExitStack())
    assert bo.ask("rename", name="Bob") is None
    assert set(payers) == {server.node.addresses.of("127.0.0.2")}


@pytest.mark.parametrize(
    ("groups", "files", "cores"),
    [
        ("0::/", {"cpu.max": "150000 100000"}, 2),
        ("0::/", {"cpu.max": "max 100000"}, 64),
        ("0::/a/b", {"a/cpu.max": "50000 100000", "a/b/cpu.max": "max 100000"}, 1),
        ("3:cpu,cpuacct:/docker/1", {"cpu/cpu.cfs_quota_us": 300, "cpu/cpu.cfs_period_us": 100}, 3),
        ("3:cpu:/", {"cpu/cpu.cfs_quota_us": -1, "cpu/cpu.cfs_period_us": 100}, 64),
        ("", {}, 64),
    ],
)
def test_a_containers_processors_are_counted(tmp_path, monkeypatch, groups, files, cores):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(64), raising=False)
    named = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    for name, text in (named | {"proc/self/cgroup": groups}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{text}\n" if text else "")
    assert core_count(tmp_path) == cores
