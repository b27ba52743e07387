"""What follows from a date, and a try at a live table."""

import datetime
import hashlib

import pytest

from daifugo import Record, bots
from daifugo.bots.characters import runs_on
from daifugo.rooms.model.days import ROTA, Day

from support.days import DAY, at, play_try
from support.in_memory import in_a_loop, new_player

OUT_OF_TURN = "square", "four_stop", "eight_counter", "sandstorm_stop"


def days(count):
    return [Day(datetime.date(2027, 1, 1) + datetime.timedelta(n)) for n in range(count)]


def test_a_released_day_never_changes():
    """Devices that were built at other times must deal the same, for the server checks them."""
    told = [(str(x.rules), x.rivals, [x.cards(n, n > 1) for n in (1, 2, 3)]) for x in days(40)]
    plain = [(*each, [list(map(" ".join, x.hands)) for x in cards]) for *each, cards in told]
    assert hashlib.sha256(repr(plain).encode()).hexdigest()[:12] == "0b3a6d10ab73"


def test_the_rota_shows_each_rule_with_rivals_that_neither_race_nor_search():
    assert len({day.house_rule for day in days(len(ROTA))}) == len(ROTA)
    for day in days(len(ROTA)):
        assert day.rules[day.house_rule] != "off"
        assert {day.rules[key] for key in OUT_OF_TURN} == {"off"}
        assert [runs_on(rival) for rival in day.rivals] == ["hard"] * 3


def test_the_players_seat_is_dealt_like_any_other():
    hands = [day.cards(number, True).hands for day in days(200) for number in (1, 2, 3)]
    assert len({each[0] for each in hands}) == len(hands)
    jokers = [sum("Jo" in each[seat] for each in hands) for seat in range(4)]
    assert all(110 < count < 190 for count in jokers), jokers


@pytest.mark.parametrize(
    ("hours", "refusal"), [(-14.01, "not_today"), (-14, None), (35.99, None), (36, "not_today")]
)
@in_a_loop
async def test_a_day_is_open_while_it_is_today_in_any_time_zone(rooms, hours, refusal):
    await rooms.clock.run(at(DAY, hours) - rooms.clock.now())
    made = await rooms.ask("POST", "/api/rooms", player=new_player(), day=DAY)
    assert made.get("code") == refusal


@pytest.mark.parametrize(
    "text", ["", "today", "2027-02-30", "20270310", "2027-W10-3", "٢٠٢٧-03-10"]
)
@in_a_loop
async def test_what_is_no_date_is_refused(rooms, text):
    for path in "rooms", "daily", "daily/par":
        asked = await rooms.ask("POST", f"/api/{path}", player=new_player(), day=text)
        assert asked["code"] == "bad_day"


@in_a_loop
async def test_a_first_try_cannot_be_changed_helped_or_begun_again(rooms):
    await rooms.clock.run(at(DAY) - rooms.clock.now())
    wish = {"day": DAY, "id": "first", "rules": "party", "bots": ["random"] * 8, "stage": "dog"}
    ann, day = await rooms.open(**wish), Day.read(DAY)
    assert (ann.room["rules"], ann.room["stage"]) == (str(day.rules), None)
    assert [seat["avatar"] for seat in ann.room["seats"][1:]] == list(day.rivals)
    assert await ann.ask("hint") == "hints_off"
    for kind, fields in [
        ("stop", {}),
        ("sit", {"seat": None}),
        ("remove", {"member": ann.id}),
        ("configure", {"hints": True}),
        ("configure", {"bots": [None, "easy", "easy", "easy"]}),
    ]:
        assert await ann.ask(kind, **fields) == "daily_fixed"
    left = await rooms.ask("POST", "/api/me/leave", player=ann.player, room=ann.code)
    assert left["code"] == "daily_fixed"
    assert (await rooms.open(player=ann.player, **wish)).code == ann.code


@in_a_loop
async def test_a_live_table_has_the_same_moves_through_restarts_and_past_midnight(rooms):
    await rooms.clock.run(at(DAY, 35.9) - rooms.clock.now())
    unbroken = await play_try(rooms, new_player())

    async def choose(bot, view, seconds):
        assert bot.repeatable
        return bot.choose(view)

    rooms.thinker.choose, easy = choose, bots.create("easy", 0)
    ann = await rooms.open(day=DAY)
    while ann.now["phase"] != "over":
        if ann.to_move:
            view = rooms.service.rooms.awake[ann.code].journal.room.match.view(0)
            assert not await ann.ask("act", turn=ann.now["turn"], action=str(easy.choose(view)))
        elif ann.now["phase"] == "between":
            await ann.ask("ready", turn=ann.now["turn"])
        await ann.disconnect()
        await rooms.clock.run(60)
        rooms.service.rooms.put_to_sleep(idle_for=0)
        ann = await rooms.enter(ann.code, player=ann.player)
    assert Day.read(DAY).has_ended(rooms.clock.now())
    assert await ann.ask("ready", turn=ann.now["turn"]) == "daily_fixed"
    for number in 1, 2, 3:
        paths = (f"/api/rooms/{code}/1/{number}/record" for code in (unbroken, ann.code))
        first, second = [Record.parse(await rooms.ask("GET", path)).deals for path in paths]
        assert first == second
    assert (await rooms.ask("POST", "/api/daily", player=ann.player, day=DAY))["first"]["finished"]
