"""Nothing that was acknowledged is lost, and nothing is applied twice."""

import contextlib
import json
import os
import sqlite3
import subprocess
import sys
import time
from pathlib import Path

import pytest

from daifugo.cli.main import main
from daifugo.server import schema
from daifugo.server.client import key_of
from daifugo.server.sqlite import Sqlite
from daifugo.server.store import StoreDown

from support.serving import BRIEF, FOUR, IN_ORDER, PEOPLE, ROOMY, THREE, wait_until

DAY = 86_400


def sql(path, script):
    with contextlib.closing(sqlite3.connect(path)) as database:
        database.executescript(script)


def position(peer):
    return {key: peer.now[key] for key in ("turn", "you", "seat", "table", "view")}


@pytest.mark.parametrize("moment", ["before sending", "after sending", "after the answer"])
def test_a_socket_may_drop_at_every_step(server, moment):
    rules = "+seven_give +ten_discard +queen_bomber"
    hands = ["3d 7c Ts Qs 2s", "4c 7d Qh Ah 2d", "4d 5h Tc Jc Kh", "5c 6d 9c Kd As"]
    code, peers = server.seat(BRIEF, rules=rules, then=[*IN_ORDER, hands])
    kinds = set()
    while decision := peers[0].catch_up().now["table"]["decision"]:
        peer = peers[decision["seat"]].catch_up()
        turn = peer.now["turn"]
        request = {"id": f"turn{turn}", "turn": turn, "action": peer.some_action()}
        if moment == "after sending":
            peer.send(type="act", **request)
        elif moment == "after the answer":
            peer.ask("act", **request)
        peer.drop()
        peer = peers[decision["seat"]] = server.peer(code, peer.secret)
        assert peer.ask("act", **request) is None
        assert peer.catch_up().now["turn"] == turn + 1
        kinds.add(decision["kind"])
    assert kinds >= {"exchange", "play", "give", "name"}


def test_after_a_restart_everyone_is_at_the_same_move(serve):
    server = serve()
    code, peers = server.seat(BRIEF, then=[*IN_ORDER, FOUR])
    peers[0].ask("act", id="once", turn=5, action="exchange 3d 4h")
    peers[0].ask("say", text="back soon")
    before = [position(peer.catch_up()) for peer in peers]
    server.stop()
    server = serve()
    again = [server.peer(code, peer.secret) for peer in peers]
    assert again[0].now["chat"][0]["text"] == "back soon"
    assert again[0].ask("act", id="once", turn=5, action="exchange 3d 4h") is None
    assert list(map(position, again)) == before


def test_an_idle_room_sleeps_and_wakes_as_it_was(serve):
    server = serve(sleep_after=0.05)
    code, (ann,) = server.seat(THREE, PEOPLE[:1])
    ann.close()
    wait_until(lambda: not server.hall.rooms)
    assert position(server.peer(code, ann.secret)) == position(ann)


def test_killing_the_server_loses_no_acknowledged_move():
    script = Path(__file__).parents[2] / "benchmarks" / "kills.py"
    done = subprocess.run([sys.executable, script, "2"], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert json.loads(done.stdout)["faults"] == []


@contextlib.contextmanager
def failing_commits(server, stored=False):
    database = server.hall.store._database

    def run(statement, *parameters):
        if statement != "COMMIT" or stored:
            rows = Sqlite.run(database, statement, *parameters)
        if statement == "COMMIT":
            raise StoreDown("database or disk is full")
        return rows

    database.run = run
    try:
        yield
    finally:
        del database.run


@pytest.mark.parametrize("stored", [False, True], ids=["lost", "stored unbeknown"])
def test_nobody_hears_of_a_move_whose_commit_failed(serve, stored):
    server = serve()
    code, (ann, minsu, _) = server.seat(THREE)
    with failing_commits(server, stored):
        assert ann.ask("act", id="move", turn=1, action="3d") == "store_down"
        assert server.http.post("/api/rooms", json={}).status_code == 503
    assert (minsu.catch_up().now["turn"], server.room(code).turn) == (1, 1 + stored)
    assert ann.ask("act", id="move", turn=1, action="3d") is None
    assert minsu.catch_up().now["turn"] == server.room(code).turn == 2


def test_a_bot_waits_for_the_store_and_then_moves(serve):
    server = serve()
    code, (secret,) = server.rig(THREE, then=["3d"])
    with failing_commits(server):
        ann = server.peer(code, secret)
        assert ann.hear()["code"] == "store_down"
    ann.until(lambda: ann.to_move)


def foreign(path):
    sql(path, "CREATE TABLE recipes (name); INSERT INTO recipes VALUES ('soup')")


def ours(script):
    def make(path):
        Sqlite(path).close()
        sql(path, script)

    return make


def overwritten(start, end):
    def make(path):
        Sqlite(path).close()
        content = path.read_bytes()
        path.write_bytes(content[:start] + b"\xa5" * (end - start) + content[end:])

    return make


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (foreign, "not a daifugo database"),
        (lambda path: sql(path, "CREATE VIEW one AS SELECT 1"), "not a daifugo database"),
        (lambda path: path.write_text("my notes\n" * 99), "not a database"),
        (ours("UPDATE daifugo_schema SET version = 99"), "later release"),
        (ours("DELETE FROM daifugo_schema"), "damaged"),
        (ours("UPDATE daifugo_schema SET version = 'x'"), "damaged"),
        (overwritten(100, 4096), "malformed"),
        (overwritten(3 * 4096, 5 * 4096), "damaged|malformed"),
    ],
)
def test_a_database_that_is_not_ours_to_use_is_refused_untouched(tmp_path, capsys, make, said):
    path = tmp_path / "x.sqlite"
    make(path)
    content = path.read_bytes()
    assert main(["serve", "--port", "0", "--database", str(path)]) == 1
    complaint = " ".join(capsys.readouterr().err.split())
    assert any(words in complaint for words in said.split("|"))
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (content, [path])


def test_an_older_database_is_migrated_with_its_rooms(serve, monkeypatch):
    server = serve()
    code, (secret,) = server.rig(THREE)
    server.stop()
    monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, ("CREATE TABLE later (x)",)))
    server = serve()
    assert server.run(server.hall.store.query("SELECT * FROM later")) == []
    assert server.peer(code, secret).to_move


@pytest.mark.parametrize(
    "damage", ["UPDATE entries SET entry = '{'", "DELETE FROM entries"], ids=["garbled", "gap"]
)
def test_a_damaged_room_says_so_and_others_play_on(server, damage):
    code, (secret,) = server.rig(THREE)
    sql(server.database, f"{damage} WHERE room = '{code}' AND seq = 2")
    closed = server.peer(code, secret).closed
    assert (closed["code"], closed["final"]) == ("room_damaged", True)
    assert server.seat(THREE)[1][0].act("3d") is None


def test_only_a_secrets_hash_is_stored(server):
    code, secret = server.new_room()
    friend = server.peer(code, "weak")
    friend.ask("join")
    files = list(server.database.parent.iterdir())
    stored = b"".join(path.read_bytes() for path in files)
    for each in secret, friend.secret:
        assert len(each) >= 43
        assert each.encode() not in stored
        assert key_of(each).encode() in stored
    assert server.peer(code, key_of(secret)).now["you"] is None
    assert os.name != "posix" or {path.stat().st_mode & 0o077 for path in files} == {0}


def test_idle_rooms_expire_and_their_finished_deals_stay(serve):
    server = serve(**ROOMY, sleep_after=0.05)
    fresh, empty = (server.rig(THREE)[0] for _ in range(2))
    played, (ann, *_) = server.seat(BRIEF, then=IN_ORDER)
    sql(server.database, f"UPDATE rooms SET touched = touched - {29 * DAY}")
    sql(server.database, f"UPDATE rooms SET touched = touched - {2 * DAY} WHERE code != '{fresh}'")
    ann.until(lambda: ann.closed)
    closed = [
        each and each["code"] for each in (server.peer(x).closed for x in (fresh, empty, played))
    ]
    assert [ann.closed["code"], *closed] == ["room_expired", None, "no_room", "room_expired"]
    assert server.http.get(f"/api/rooms/{played}/1/1/record").status_code == 200
    assert server.http.get("/api/matches", params={"rooms": played}).json()[played]["expired"]


def test_a_move_that_races_expiry_is_refused_and_leaves_nothing(serve):
    server = serve(expire_days=0)
    code, (ann, *_) = server.seat(THREE)
    assert server.run(server.hall.store.expire(time.time() + DAY)) == [code]
    assert ann.act("3d") == "room_expired"
    assert server.run(server.hall.store.log(code)) == []
