"""Windows at the table: everyone is asked at once, and nothing shows who could have answered."""

import json
import random
import re

import msgspec
import pytest

from daifugo import Record
from daifugo.rooms.model.pacing import WINDOW
from daifugo.rooms.wire.messages import Update
from daifugo.rooms.wire.remote import RemoteRoom

from support.in_memory import in_a_loop

NOBODY_CAN = ["8c 3c 9c", "4c 5c 6c", "4d 5d 6d", "4h 5h 6h"]
CY_CAN = ["8c 3c 9c", "5d 5c 6c", "4d 4c 6d", "4h 5h 6h"]
TWO_CAN = ["8c 3c 9c", "5d 5c 6c", "4d 4c 6d", "4h 4s 6h"]
SQUARE = ["7c 7d 3c", "9c 9d 5c", "4d 5d 6d", "7h 7s 6h"]


async def table(rooms, hands, rules="+four_stop", people=4, **wish):
    host = await rooms.open("Ann", rules=rules, pace="normal", **wish)
    guests = [
        host,
        *[await rooms.join(host.code, name) for name in ("Bo", "Cy", "Dee")[: people - 1]],
    ]
    await rooms.rig(host.code, hands)
    return guests


async def play(guest, action, kind="act"):
    """Without waiting for the answer."""
    await guest.send(
        type=kind, id=f"{guest.now['turn']}.{kind}", turn=guest.now["turn"], action=action
    )


def last_answer(guest):
    answers = [each for each in guest.heard if each["type"] in ("ok", "refused")]
    return answers[-1].get("code", "ok")


def told(guest):
    return [(each["kind"], each.get("seat"), each.get("rule")) for each in guest.now["events"]]


@in_a_loop
async def test_everyone_is_asked_at_once_and_the_earlier_seat_wins(rooms):
    ann, bo, cy, dee = await table(rooms, TWO_CAN)
    await play(ann, "8c")
    assert ann.now["window"] == {"rule": "four_stop", "seats": [1, 2, 3], "timed": True}
    assert [each.to_move for each in (ann, bo, cy, dee)] == [False, True, True, True]
    assert ("answers" in bo.now["view"], bo.now["time_left"]) == (False, WINDOW)
    assert [each["action"] for each in cy.now["view"]["answers"]] == ["4c 4d"]
    assert await ann.ask("interrupt", turn=2, action="pass") == "out_of_turn"
    assert await bo.ask("interrupt", turn=2, action="4c 4d") == "not_held"
    await play(dee, "4h 4s", "interrupt")
    await rooms.clock.run(2.5)
    await play(cy, "4c 4d", "interrupt")
    assert ann.now["turn"] == 2
    await rooms.clock.run(0.5)
    assert told(bo) == [
        ("pass", 1, "four_stop"),
        ("play", 2, "four_stop"),
        ("clear", 2, "four_stop"),
    ]
    assert (last_answer(cy), last_answer(dee), "window" in bo.now) == ("ok", "stale_turn", False)
    assert await dee.ask("act", turn=2, action="pass") is None
    assert (ann.now["turn"], cy.to_move) == (3, True)


@pytest.mark.parametrize("people", [4, 2], ids=["a person", "a bot"])
@in_a_loop
async def test_neither_a_message_nor_its_time_shows_who_could_have(rooms, people):
    async def declining(level, view):
        return "pass"

    rooms.thinker.choose = declining

    async def heard(hands, cy_passes):
        ann, _, *others = await table(rooms, hands, people=people)
        watcher, began, frames = await rooms.enter(ann.code), rooms.clock.now(), []
        first = len(ann.heard)
        await play(ann, "8c")
        if others and cy_passes:
            await play(others[0], "pass")
        for _ in range(60):
            await rooms.clock.run(0.05)
            frames.append((len(ann.heard) - first, len(watcher.heard)))
        assert (ann.now["turn"], round(rooms.clock.now() - began, 6)) == (3, 3)
        return frames, json.dumps(ann.heard[first:]), json.dumps(watcher.heard[1:])

    expected = await heard(NOBODY_CAN, False)
    for hands, cy_passes in (CY_CAN, False), (CY_CAN, True), (NOBODY_CAN, True):
        assert await heard(hands, cy_passes) == expected


def test_the_frames_on_a_real_socket_do_not_show_who_could_have(server):
    tables = []
    for hands, cy_passes in (NOBODY_CAN, False), (CY_CAN, False), (CY_CAN, True):
        code, (ann, bo, cy, _) = server.seat(hands, rules="+four_stop")
        others = [ann, bo, server.peer(code)]
        for peer in others:
            peer.catch_up().frames.clear()
        assert ann.ask("act", id="cut", turn=1, action="8c") is None
        cy.until(lambda cy=cy: cy.now["turn"] == 2)
        assert ("answers" in cy.now["view"]) == (hands is CY_CAN)
        assert not cy_passes or cy.ask("act", turn=2, action="pass") is None
        tables.append(others)

    def frames(peer):
        peer.until(lambda: peer.now["turn"] == 3)
        return [re.sub(r'"time_left":[\d.]+', "", frame) for frame in peer.frames]

    (ann, bo, watcher), *twins = ([frames(peer) for peer in others] for others in tables)
    assert '"window"' in watcher[0]
    for other_ann, other_bo, other_watcher in twins:
        assert (other_ann, other_watcher) == (ann, watcher)
        assert len(other_bo) == len(bo)  # Bo's own cards differ.


@pytest.mark.parametrize("people", [4, 2], ids=["a person", "a bot"])
@in_a_loop
async def test_a_square_that_is_let_go_shows_nothing(rooms, people):
    async def declining(level, view):
        return "pass"

    rooms.thinker.choose = declining

    async def heard(dees_hand):
        ann, bo, *_ = await table(rooms, [*SQUARE[:3], dees_hand], "square=any_time", people)
        first, frames = len(ann.heard), []
        await play(ann, "7c 7d")
        for _ in range(20):
            await rooms.clock.run(0.05)
            frames.append(json.dumps(ann.heard[first:]))
        await play(bo, "9c 9d")
        assert ann.now["table"]["pile"] == "9c 9d"
        return frames, ann.heard[first:]

    assert await heard("7h 7s 6h") == await heard("7h Js 6h")


@in_a_loop
async def test_an_outranked_answer_is_never_seen(rooms):
    async def heard(hands, dee_answers):
        ann, _, cy, dee = await table(rooms, hands)
        first = len(ann.heard)
        await play(ann, "8c")
        await play(cy, "4c 4d")
        await play(dee, dee_answers)
        await rooms.clock.run(3)
        assert last_answer(dee) == "ok"
        return ann.heard[first:]

    assert await heard(TWO_CAN, "4h 4s") == await heard(CY_CAN, "pass")


def first_answer(rooms):
    usual = rooms.thinker.choose

    async def choose(level, view, seconds=None):
        is_window = view.decision.kind == "play" and view.decision.rule
        return str(view.legal_actions[-1]) if is_window else await usual(level, view)

    rooms.thinker.choose = choose


@in_a_loop
async def test_a_bots_answer_waits_for_the_person_before_it(rooms):
    first_answer(rooms)
    ann, bo = await table(rooms, [TWO_CAN[0], TWO_CAN[2], TWO_CAN[1], TWO_CAN[3]], people=2)
    await play(ann, "8c")
    await rooms.clock.run(2.7)
    await play(bo, "4c 4d", "interrupt")
    await rooms.clock.run(0.3)
    assert told(ann)[0] == ("play", 1, "four_stop")


@pytest.mark.parametrize(("hand", "waits"), [("4c 4d 6d", True), ("4c 5d 6d", False)])
@in_a_loop
async def test_alone_there_is_no_clock_and_no_needless_wait(rooms, hand, waits):
    first_answer(rooms)
    (ann,) = await table(
        rooms, [f"3c {hand}", "5c 9c 9d", "8c 9h Tc", "6h 9s Td"], people=1, solo=True
    )
    await rooms.rig(ann.code, "3c", "5c", "8c")
    turn = ann.now["turn"]
    await rooms.clock.run(600 if waits else 1)
    assert (ann.now["turn"] == turn, ann.now["time_left"]) == (waits, None)
    if waits:
        await play(ann, "pass")
    assert told(ann)[-1] == ("clear", 2, "eight_cut")


@pytest.mark.parametrize("bo_does", [None, "pass", "9c 9d"])
@in_a_loop
async def test_a_square_adds_no_wait_and_is_open_until_the_next_play(rooms, bo_does):
    ann, bo, _, dee = await table(rooms, SQUARE, "square=any_time deals=1")
    await play(ann, "7c 7d")
    turn = dee.now["turn"]
    assert (bo.to_move, bo.now["table"]["decision"]["rule"], bo.now["show"]) == (True, None, 0)
    assert (dee.to_move, dee.now["view"]["answers"][0]["action"]) == (False, "7h 7s")
    await rooms.clock.run(60)
    if bo_does:
        await play(bo, bo_does)
    refusal = await dee.ask("interrupt", turn=turn, action="7h 7s")
    assert (refusal, dee.to_move) == (("stale_turn", False) if bo_does == "9c 9d" else (None, True))
    if refusal is None:
        history = (await rooms.enter(ann.code, player=ann.player)).now["history"]
        assert ann.now["corrected"] + ann.now["events"] == history


@in_a_loop
async def test_a_bot_completes_a_square_before_the_next_bot_plays(rooms):
    first_answer(rooms)
    (ann,) = await table(rooms, SQUARE, "square=any_time", people=1)
    await play(ann, "7c 7d")
    await rooms.clock.run(0.55)
    assert told(ann)[-2:] == [("play", 3, "square"), ("clear", 3, "square")]


@pytest.mark.parametrize("seed", range(3))
@in_a_loop
async def test_a_client_keeps_the_engines_view_through_any_windows(rooms, seed):
    """With every kind of decision, at two to four seats. The deal's record replays."""
    rules = "+four_stop +eight_counter +sandstorm_stop square=any_time my:5=pass_round deals=1"
    chance, seats, answered = random.Random(seed), 2 + seed, 0
    while not answered:
        ann = await rooms.open(rules=rules, bots=[None] * seats)
        guests = [ann, await rooms.join(ann.code, "Bo")]
        await ann.ask("start")
        journal, remote, read = rooms.service.rooms.awake[ann.code].journal, None, 1
        while ann.now["phase"] == "playing":
            for update in (each for each in ann.heard[read:] if each["type"] == "update"):
                update = msgspec.convert(update, Update)
                remote = remote or RemoteRoom(update, update.room)
                remote.take(update)
            read, room, guest = len(ann.heard), journal.room, chance.choice(guests)
            assert remote.view() == room.match.view(0)
            if room.window and 0 in room.window.seats:
                assert remote.window_view() == room.window.view(0)
            if "answers" in guest.now["view"]:
                answered += 1
                await play(guest, guest.now["view"]["answers"][0]["action"], "interrupt")
            elif guest.to_move:
                await guest.move()
            await rooms.clock.run(WINDOW if room.timed_window else 0.01)  # Times are rounded.
        record = Record.parse(await rooms.ask("GET", f"/api/rooms/{ann.code}/1/1/record"))
        assert [list(record.deals[0].places)] == ann.room["match"]["results"]
