"""The rooms' own code runs with no server, as it must inside a browser."""

import asyncio
import itertools
import subprocess
import sys

import pytest

from daifugo import Record

from support.in_memory import Rooms, in_a_loop, sql_store


async def play_a_deal(rooms, guest):
    while guest.now["phase"] == "playing":
        await (guest.move() if guest.to_move else rooms.clock.run(1))


def test_a_match_is_played_resumed_and_replayed(database):
    async def evening():
        store = sql_store(database)
        rooms = Rooms(store)
        made = await rooms.ask("POST", "/api/rooms", rules="party deals=2", start=True)
        ann = await rooms.enter(made["room"], secret=made["secret"])
        await play_a_deal(rooms, ann)
        assert rooms.clock.now() > 1020  # The bots took their time, on this clock alone.
        rooms.service.rooms.close()

        rooms = Rooms(store)
        ann = await rooms.enter(made["room"].lower(), secret=made["secret"])
        assert await ann.ask("ready", turn=ann.now["turn"]) is None
        await play_a_deal(rooms, ann)
        assert ann.now["phase"] == "over"
        text = await rooms.ask("GET", f"/api/rooms/{made['room']}/1/2/record")
        deal = Record.parse(text).deals[0]
        assert list(deal.places) == ann.room["match"]["results"][1]
        replay = await rooms.ask("POST", "/api/replay", record=text, seat=0)
        assert len(replay["frames"]) == len(deal.moves) + 1
        again = await rooms.ask("POST", "/api/practice", record=text, seat=0, moves=0)
        assert again["frames"][-1]["table"]["decision"]["seat"] == 0
        assert (await rooms.ask("GET", "/api/rooms/222222/1/1/record"))["code"] == "no_room"

    asyncio.run(evening())


def test_a_slow_bot_is_as_slow_over_a_forced_pass(database):
    async def gaps_before_passes():
        rooms = Rooms(sql_store(database), thinking_seconds=1.5)
        made = await rooms.ask("POST", "/api/rooms", pace="instant", start=True)
        ann, moves = await rooms.enter(made["room"], secret=made["secret"]), []
        while ann.now["phase"] == "playing":
            turn, mine = ann.now["turn"], ann.to_move
            await (ann.move() if mine else rooms.clock.run(0.5))
            if ann.now["turn"] > turn:
                moves.append((rooms.clock.now(), mine))
        gaps = [at - before for (before, _), (at, mine) in itertools.pairwise(moves) if not mine]
        return gaps, len(rooms.thinker.levels)

    gaps, real_choices = asyncio.run(gaps_before_passes())
    assert len(gaps) > real_choices
    assert set(gaps[3:]) == {1.5}


@pytest.mark.parametrize(
    ("pace", "to_answer", "to_lead"),
    [("slow", 0.448, 0.6), ("normal", 0.28, 0.6), ("fast", 0.14, 0.315), ("instant", 0.03, 0.03)],
)
def test_a_bot_may_think_for_the_shortest_pause_that_its_move_has(
    database, pace, to_answer, to_lead
):
    async def allowances():
        rooms = Rooms(sql_store(database))
        ann = await rooms.open(rules="deals=1", pace=pace)
        await rooms.rig(ann.code, ["3d 4h", "5c 6d 9h Kc", "3c 3h", "4c 4d"], "3d")
        while not ann.to_move:
            await rooms.clock.run(0.5)
        await ann.ask("act", turn=ann.now["turn"], action="pass")
        await rooms.clock.run(20)
        return dict(zip(rooms.thinker.leading, rooms.thinker.allowed, strict=True))

    assert asyncio.run(allowances()) == pytest.approx({False: to_answer, True: to_lead})


@in_a_loop
async def test_a_seat_keeps_its_bot_for_the_match_and_no_longer(rooms):
    ann = await rooms.open(rules="deals=2", bots=[None, "master", "master", "master"], start=True)
    matches = []
    for _ in range(2):
        for _ in range(2):
            await play_a_deal(rooms, ann)
            kept, rooms.thinker.bots = {*rooms.thinker.bots}, []
            matches.append(kept)
            assert await ann.ask("ready", turn=ann.now["turn"]) is None
    assert len(matches[0] | matches[1]) == len(matches[2] | matches[3]) == 3
    assert matches[0].isdisjoint(matches[3])


def test_they_import_nothing_that_a_browser_lacks():
    code = """if True:
        import importlib, pkgutil, sys, daifugo.rooms
        for module in pkgutil.walk_packages(daifugo.rooms.__path__, "daifugo.rooms."):
            if module.name != "daifugo.rooms.wire.remote":  # It is the terminal's.
                importlib.import_module(module.name)
        print(*sys.modules)"""
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, check=True, text=True
    )
    lacking = {"starlette", "sqlite3", "multiprocessing", "concurrent.futures.thread", "numpy"}
    assert "daifugo.rooms.live.connection" in loaded.stdout.split()
    assert lacking.isdisjoint(loaded.stdout.split())
