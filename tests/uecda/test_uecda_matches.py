"""Our client at our server, and each fault of either side."""

import contextlib
import dataclasses
import random
import socket

import pytest

from daifugo import DaifugoError, Record, bots
from daifugo.uecda import messages
from daifugo.uecda.client import Client
from daifugo.uecda.link import LinkError, connect, listen
from daifugo.uecda.messages import NO_CARDS, NO_STATE
from daifugo.uecda.players import Player, admit
from daifugo.uecda.server import play_match

from support.games import random_action
from support.sockets import (
    HOST,
    PATIENCE,
    closed_port,
    our_client,
    packed,
    scripted_client,
    scripted_server,
    table_of,
    table_with,
)


class Watcher:
    """Plays at random, keeps its views, and stalls the fourth deal of each run of titles."""

    def __init__(self, seed):
        self.chance, self.views = random.Random(seed), []

    def choose(self, view):
        self.views.append(view)
        if view.legal_actions and view.deal == 4 and sum(view.hand_sizes) < 25:
            return "pass"
        return random_action(view, self.chance)


def local_match(games, **settings):
    watchers = [Watcher(number) for number in range(5)]
    return watchers, list(play_match([Player("ours", w) for w in watchers], games, **settings))


def test_a_client_has_the_very_views_of_a_bot_at_the_server():
    settings = {"games": 16, "seed": 5, "title_games": 100}
    local, expected = local_match(**settings)
    remote = [Watcher(number) for number in range(5)]
    with table_with(*map(our_client, remote)) as (players, futures):
        played = list(play_match(players, **settings))
    assert played == expected
    assert len({game.record.deals[0].titles for game in played}) > 8
    assert [str(move) for _, move in played[3].record.deals[0].moves[-20:]] == ["pass"] * 20
    for here, there, future in zip(local, remote, futures, strict=True):
        assert there.views == here.views
        client = future.result()
        assert client.orders == [game.order for game in played]
        assert client.refused == client.out_of_step == 0


def test_a_view_is_the_engines_but_for_the_tribute_received():
    watchers, played = local_match(3, seed=1, seat_games=0)
    views = {(v.deal, v.seat, len(v.history)): v for watcher in watchers for v in watcher.views}
    told = set()
    for game in played:
        deal = game.record.deals[0]
        start = dataclasses.replace(deal, moves=(), places=None)
        match = dataclasses.replace(game.record, deals=(start,)).replay()
        for seat, action in deal.moves:
            true = match.view(seat)
            view = views[true.deal, seat, len(true.history)]
            rich = bool(true.titles) and true.titles[seat] in ("daifugo", "rich")
            assert view.history == tuple(
                dataclasses.replace(event, cards=())
                if rich and event.kind in ("deal", "tribute")
                else event
                for event in true.history
            )
            assert (view.hand, view.known, view._public) == (true.hand, true.known, true._public)
            told.add(rich)
            match.apply(action)
    assert told == {True, False}


def test_titles_are_dropped_and_seats_shuffled_as_set():
    players = [Player(str(number), bots.create("easy")) for number in range(5)]
    played = list(play_match(players, 9, seed=3, title_games=4, seat_games=3))
    records = [Record.parse(str(game.record)) for game in played]
    assert [record.deals[0].number for record in records] == [1, 2, 3, 4, 1, 2, 3, 4, 1]
    assert len({record.deals[0].hands for record in records}) == 9
    seatings = [record.names for record in records]
    assert seatings == [seating for seating in dict.fromkeys(seatings) for _ in range(3)]
    assert sum(played[-1].points) == 9 * 15


def test_a_client_sees_titles_dropped():
    watcher = Watcher(0)
    with table_with(our_client(watcher)) as (players, futures):
        list(play_match(players, 5, seed=2, title_games=2))
    assert {(view.deal, bool(view.titles)) for view in watcher.views} == {(1, False), (2, True)}
    assert futures[0].result().out_of_step == 0


def test_refused_plays_are_passes_and_a_refused_gift_costs_the_strongest_cards():
    def cheat(port):
        with contextlib.closing(connect(HOST, port, PATIENCE)) as link:
            link.send(messages.write_hello("cheat"))
            link.integer()
            verdicts, status = set(), 1
            while status != 2:
                if messages.read_state(link.table()).owed:
                    link.send(table_of({(0, 1): 7}))
                status = 0
                while status == 0:
                    if messages.read_state(link.table()).your_turn:
                        link.send(table_of({(0, 1): 1, (2, 9): 1}))
                        verdicts.add(link.integer())
                    link.table()
                    status = int.from_bytes(link.integer(), "big")
            return verdicts

    with table_with(*[cheat] * 5) as (players, futures):
        played = list(play_match(players, 2, seed=1))
    assert [future.result() for future in futures] == [{packed([8])}] * 5
    deal = played[1].record.deals[0]
    assert [action.kind for _, action in deal.moves] == ["exchange"] * 2 + ["pass"] * 20
    both = sorted(deal.hands[deal.titles[0]] + deal.hands[deal.titles[4]])
    assert list(deal.moves[0][1].cards) == both[-2:]
    assert sum(player.refused for player in players) == 42


def dropper(port):
    with socket.create_connection((HOST, port), PATIENCE) as connection:
        connection.sendall(messages.write_hello("gone"))
        connection.recv(4)


@pytest.mark.parametrize(
    ("client", "timeout", "code"),
    [
        (scripted_client([]), 0.05, "uecda_silent"),
        (scripted_client([NO_CARDS + NO_STATE, b"half a message"]), 0.05, "uecda_silent"),
        (dropper, PATIENCE, "uecda_dropped"),
    ],
)
def test_our_bot_takes_over_from_a_lost_client(client, timeout, code):
    with table_with(client, our_client(bots.create("easy"))) as (players, futures):
        faults = []
        players[0].link.timeout, players[0].on_fault = timeout, faults.append
        assert len(list(play_match(players, 3, seed=1))) == 3
    assert [player.fault.code for player in faults] == [code]
    assert len(futures[1].result().orders) == 3


@pytest.mark.parametrize(
    ("hello", "code"), [(table_of({(0, 0): 20140}), "uecda_version"), (b"GET /", "uecda_silent")]
)
def test_a_bad_hello_is_turned_away(hello, code, monkeypatch):
    monkeypatch.setattr("daifugo.uecda.players.HELLO_SECONDS", 0.2)
    with listen(HOST, 0) as listener, socket.create_connection(listener.getsockname()) as client:
        client.sendall(hello)
        with pytest.raises(DaifugoError) as error:
            admit(listener, 0, bots.create("easy"), None)
        assert (error.value.code, client.recv(4)) == (code, b"")


@pytest.fixture(scope="module")
def two_games():
    """What our server sends to a client that always passes."""
    with table_with(scripted_client([NO_CARDS + NO_STATE] * 100)) as (players, futures):
        list(play_match(players, 2, seed=4, title_games=1))
        players[0].link._socket.shutdown(socket.SHUT_WR)  # Unread answers would reset it.
        return futures[0].result()


class Passer:
    def choose(self, view):
        return "pass"


def test_a_client_counts_a_refusal_and_goes_on(two_games):
    with scripted_server(two_games) as (port, _):
        client = our_client(bots.create("easy"))(port)
    assert client.refused > 0
    assert (len(client.orders), client.out_of_step) == (2, 0)


def test_a_client_passes_out_a_game_that_breaks_the_rules(two_games):
    damaged = bytearray(two_games)
    empty_flag = 4 + 480 + 4 * (5 * 15 + 4) + 3  # In the first hand message.
    damaged[empty_flag] = 0
    with scripted_server(bytes(damaged)) as (port, _):
        client = our_client(Passer())(port)
    assert (client.out_of_step, client.orders[0]) == (1, None)
    assert client.orders[1]


def test_a_client_meets_damage_with_no_error_but_ours(two_games):
    chance = random.Random(0)
    for _ in range(150):
        damaged = bytearray(two_games[:6000])
        for _ in range(chance.randint(1, 4)):
            damaged[4 * chance.randrange(400) + chance.choice([0, 3, 3])] = chance.randrange(7)
        serving = scripted_server(bytes(damaged), then_close=True)
        with serving as (port, _), contextlib.suppress(DaifugoError):
            our_client(Passer())(port)


def test_a_client_reports_a_silent_a_dropped_and_an_absent_server():
    for then_close, timeout, code in (False, 0.05, "silent"), (True, PATIENCE, "dropped"):
        with scripted_server(packed([0, 0]), then_close=then_close) as (port, _):
            link = connect(HOST, port, PATIENCE)
            link.timeout = timeout
            with contextlib.closing(link), pytest.raises(LinkError) as error:
                Client(Passer(), "ours").play(link)
        assert error.value.code == f"uecda_{code}"
    with closed_port() as port, pytest.raises(LinkError, match="Cannot connect"):
        connect(HOST, port)
