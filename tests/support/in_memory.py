"""Rooms with no server: parts that live in memory, a clock that the test moves, and a client."""

import asyncio
import functools
import heapq
import itertools
import json
import secrets
from collections.abc import AsyncIterator

from daifugo import bots
from daifugo.api.dispatcher import Dispatcher, Request
from daifugo.api.service import Service, writes_hooks
from daifugo.features import online
from daifugo.features.offline import FEATURES
from daifugo.features.players.directory import Directory
from daifugo.features.schema import SCHEMA
from daifugo.rooms.live.connection import Connection
from daifugo.rooms.live.journal import Journal
from daifugo.rooms.live.limits import Limits, Rate
from daifugo.rooms.live.platform import Peers, Platform
from daifugo.rooms.model import entries
from daifugo.store.addresses import open_database
from daifugo.store.store import Store

_TURNS_TO_SETTLE = 40  # Of the event loop. Nothing here waits for anything outside it.


class FakeClock:
    def __init__(self):
        self._now, self._sleepers, self._order = 1000.0, [], itertools.count()

    def now(self):
        return self._now

    async def sleep(self, seconds):
        if seconds <= 0:
            return await asyncio.sleep(0)
        woken = asyncio.get_running_loop().create_future()
        heapq.heappush(self._sleepers, (self._now + seconds, next(self._order), woken))
        return await woken

    async def run(self, seconds=0.0):
        """Everything that falls due in that time happens, in its order."""
        end = self._now + seconds
        while True:
            for _ in range(_TURNS_TO_SETTLE):
                await asyncio.sleep(0)
            if not self._sleepers or self._sleepers[0][0] > end:
                break
            self._now, _, woken = heapq.heappop(self._sleepers)
            if not woken.done():
                woken.set_result(None)
        self._now = end


class InlineThinker:
    """Every level plays as `easy`, and takes `seconds` of the clock over it."""

    def __init__(self, clock, seconds=0.0):
        self.levels, self.bots, self.allowed, self.leading = [], [], [], []
        self._clock, self._seconds = clock, seconds

    async def choose(self, bot, view, seconds=None):
        self.allowed.append(seconds)
        self.leading.append(view.pile is None)
        self.levels.append(bot.name)
        self.bots.append(bot)
        await self._clock.sleep(self._seconds)
        return str(bots.create("easy").choose(view))

    async def compute(self, job, *arguments):
        return job(*arguments)

    analyse = advise = compute


async def _inline(function, *arguments):
    return function(*arguments)


def sql_store(address, call=_inline):
    """The real store, with no thread."""
    database = open_database(str(address), SCHEMA)
    if "://" not in str(address):
        database.run("PRAGMA synchronous = OFF")
    return Store(database, SCHEMA, writes_hooks(online.FEATURES), call)


def new_player():
    return secrets.token_urlsafe(32)


class Rooms:
    def __init__(self, store, thinking_seconds=0.0, features=FEATURES, clock=None):
        self.clock = clock or FakeClock()
        self.thinker = InlineThinker(self.clock, thinking_seconds)
        roomy = Limits(messages=Rate(10**6, 1), chat=Rate(10**6, 1))
        platform = Platform(store, Directory(store), self.thinker, self.clock, Peers(), roomy)
        self.service = Service(features, store, platform)
        self._dispatcher = Dispatcher(self.service)

    async def ask(self, method, path, query=None, **body):
        """The answer as JSON, or as text. A `file` is sent as it is."""

        async def read(limit):
            return body["file"] if "file" in body else json.dumps(body).encode()

        reply = (await self._dispatcher.respond(Request(method, path, query or {}, read))).file
        text = reply.content
        if isinstance(text, AsyncIterator):
            text = "".join([part async for part in text])
        return json.loads(text) if reply.media_type.endswith("/json") else text

    async def enter(self, code, **hello):
        guest = Guest(self, code, hello.get("player"))
        await guest.send(type="hello", **hello)
        return guest

    async def open(self, name="Ann", player=None, **wish):
        """A room as the page makes one, and its maker in it."""
        player = player or new_player()
        wish = {"pace": "instant", "name": name, "player": player, **wish}
        made = await self.ask("POST", "/api/rooms", **wish)
        return await self.enter(made["room"], player=player)

    async def join(self, code, name, player=None, **fields):
        guest = await self.enter(code, player=player or new_player())
        assert guest.closed or await guest.ask("join", name=name, **fields) is None
        return guest

    async def rig(self, code, *steps):
        """Each step is an action, or a deal's hands. Seat 0 leads a match's first deal."""
        journal = Journal(self.service.platform, code)
        await journal.catch_up()
        for step in steps:
            lead = None if journal.room.phase == "between" else 0
            change = entries.Moved(step) if isinstance(step, str) else entries.Dealt(step, lead)
            assert await journal.append([change])
        self.service.rooms.awake[code].hear_of(journal.room.seq)
        await self.clock.run()

    async def history(self, player):
        """Every page of it."""
        matches, page = [], {"next": None}
        while not matches or page["next"]:
            page = await self.ask("POST", "/api/me/history", player=player, before=page["next"])
            if not page["matches"]:
                break
            matches += page["matches"]
        return matches

    async def profile(self, player):
        return await self.ask("POST", "/api/me", player=player)


class Guest:
    """A client. It keeps every message that it hears."""

    _ids = itertools.count()

    def __init__(self, rooms, code, player):
        self.code, self.player = code, player
        self.heard, self.now, self.room, self.secret = [], None, None, None
        self.closed, self.why = False, None
        self.answers_beats = True
        self._clock, self._frames = rooms.clock, asyncio.Queue()
        sender = _Wire(self)
        connection = Connection(
            rooms.service.rooms, rooms.service.platform, sender, self._frames.get
        )
        self._task = asyncio.create_task(connection.serve(code))

    async def send(self, **message):
        self._frames.put_nowait(json.dumps(message))
        await self._clock.run()

    async def ask(self, kind, **fields):
        """The refusal's code, or None."""
        request = str(next(self._ids))
        await self.send(type=kind, id=request, **fields)
        answers = [each for each in self.heard if each.get("id") == request]
        assert answers or self.closed
        return answers[0].get("code") if answers else None

    async def disconnect(self):
        self._frames.put_nowait(None)
        await self._clock.run()

    @property
    def id(self):
        return self.now["you"]

    @property
    def notices(self):
        return [
            (each["notice"]["kind"], each["notice"]["name"])
            for each in self.heard
            if "notice" in each
        ]

    @property
    def to_move(self):
        decision = self.now["table"] and self.now["table"]["decision"]
        return bool(decision) and decision["seat"] == self.now["seat"] and not self.closed

    async def move(self):
        decision, view = self.now["table"]["decision"], self.now["view"]
        action = " ".join([decision["kind"], *view["choices"][: decision["count"]]])
        if not decision["count"]:
            plays = (play for play in view["legal"] if play["cards"])
            action = next(plays, view["legal"][0])["action"]
        assert await self.ask("act", turn=self.now["turn"], action=action) is None

    def hear(self, message):
        self.heard.append(message)
        if message["type"] == "welcome":
            self.secret = message["secret"]
        elif message["type"] == "update":
            self.now, self.room = message, message.get("room", self.room)
        elif message["type"] == "closed":
            self.why = message["code"]
        elif message["type"] == "beat" and self.answers_beats:
            self._frames.put_nowait('{"type":"beat"}')

    def hang_up(self):
        self.closed = True
        self._task.cancel()


class _Wire:
    def __init__(self, guest):
        self.closed, self._guest = False, guest

    def send(self, text):
        if not self.closed:
            self._guest.hear(json.loads(text))

    def close(self, final):
        self.closed = True
        self._guest.hang_up()


def in_a_loop(test):
    """Lets a test be a coroutine."""

    @functools.wraps(test)
    def run(*arguments, **named):
        asyncio.run(test(*arguments, **named))

    return run
