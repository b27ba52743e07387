"""A room that has sockets. One task drains its mailbox, so its jobs never interleave."""

import asyncio
import functools
import logging
import secrets
import time
from collections.abc import Awaitable, Callable

from daifugo.rooms import commands, entries
from daifugo.rooms.decide import decide, view_to_act
from daifugo.rooms.room import Room
from daifugo.rooms.updates import Update, encoded
from daifugo.server.caretaker import Caretaker, Decider
from daifugo.server.client import Client, key_of
from daifugo.server.config import Config
from daifugo.server.database import StoreDown
from daifugo.server.fleet import Fleet
from daifugo.server.journal import Journal
from daifugo.server.thinking import Thinkers
from daifugo.text.errors import DaifugoError

Job = Callable[[], Awaitable[None]]

_log = logging.getLogger(__name__)
_RETRY_AFTER = 1.0


class LiveRoom:
    def __init__(self, journal: Journal, config: Config, thinkers: Thinkers, fleet: Fleet) -> None:
        self.journal, self._config, self._fleet = journal, config, fleet
        self._behind = False
        self.sockets = 0  # Also those that have yet to say hello.
        self.idle_since = time.monotonic()
        self._clients: list[Client] = []
        self._mailbox: asyncio.Queue[Job] = asyncio.Queue()
        self._caretaker = Caretaker(thinkers, config.grace, self._submit)
        self._roll_call: asyncio.TimerHandle | None = None
        self._task = asyncio.create_task(self._run())
        journal.on_step = self._tell

    def receive(
        self, client: Client, message: commands.Hello | commands.Check | commands.Command
    ) -> None:
        if self._mailbox.qsize() >= self._config.mailbox:
            client.close(DaifugoError("busy"))
        elif isinstance(message, commands.Hello):
            self._mailbox.put_nowait(functools.partial(self._greet, client, message))
        else:
            self._mailbox.put_nowait(functools.partial(self._answer, client, message))

    @property
    def keys(self) -> set[str]:
        """Of those who are here, on this server."""
        return {client.key for client in self._clients}

    def hear_of(self, seq: int) -> None:
        """The store has this entry."""
        if seq > self.journal.room.seq and self._clients and not self._behind:
            self._behind = True
            self._mailbox.put_nowait(self._catch_up)

    def suffer(self, error: StoreDown) -> None:
        """Tell everyone. No clock runs against those who cannot move."""
        self._caretaker.woke = time.time()
        for client in self._clients:
            client.refuse(None, error)

    def call_roll_soon(self) -> None:
        if self._roll_call is None:
            loop = asyncio.get_running_loop()
            self._roll_call = loop.call_later(
                self._config.away_after, self._mailbox.put_nowait, self._call_roll
            )

    def knows(self, secret: str | None) -> bool:
        return secret is not None and self.journal.room.member_with(key_of(secret)) is not None

    def part(self, client: Client) -> None:
        self._mailbox.put_nowait(functools.partial(self._part, client))

    def stop(self, why: DaifugoError) -> None:
        self._task.cancel()
        self._caretaker.rest()
        if self._roll_call:
            self._roll_call.cancel()
        for client in self._clients:
            client.close(why)

    async def _run(self) -> None:
        while True:
            job = await self._mailbox.get()
            try:
                await job()
            except StoreDown as error:
                self.suffer(error)
                self._caretaker.rest(_RETRY_AFTER)
                self.call_roll_soon()
            except DaifugoError as error:  # The log has expired, or is damaged.
                self._caretaker.rest(_RETRY_AFTER)
                for client in self._clients:
                    client.close(error)
            except Exception:  # A fault of ours: clients resume, and other rooms go on.
                _log.exception("A room's job failed")
                self._caretaker.rest(_RETRY_AFTER)
                for client in self._clients:
                    client.close(DaifugoError("busy"))
            if self._clients:
                theirs = self._fleet.others and not self.journal.wrote_last
                wait = self._config.understudy_after if theirs else 0
                self._caretaker.attend(self.journal.room, wait)

    def _submit(self, decider: Decider) -> None:
        self._mailbox.put_nowait(functools.partial(self.journal.commit, decider))

    async def _greet(self, client: Client, hello: commands.Hello) -> None:
        client.language = hello.lang
        try:
            # They may have joined or moved on another server a moment ago.
            await self.journal.catch_up()
            asleep = not self._clients and not await self._fleet.elsewhere(self.journal.code)
        except StoreDown as error:
            client.close(error)
            return
        room = self.journal.room
        if client not in self._clients:
            if room.shut and not self.knows(hello.secret):
                client.close(DaifugoError("room_locked"))
                return
            # A secret is always one of our making, so that none is weak.
            secret = str(hello.secret) if self.knows(hello.secret) else secrets.token_urlsafe(32)
            client.key = key_of(secret)
            client.send(encoded({"type": "welcome", "secret": secret}))
            if not self._clients:
                self._caretaker.woke = time.time() if asleep else 0.0
                self.call_roll_soon()
            self._clients.append(client)
            own = [each for each in self._clients if each.key == client.key and not each.close_code]
            if len(own) > self._config.sockets_a_person:
                own[0].close(DaifugoError("replaced"))
        update = Update(room, None, time.time(), self._caretaker.woke)
        client.send(update.to(room.member_with(client.key)))
        await self.journal.commit(self._returns)

    async def _answer(self, client: Client, request: commands.Check | commands.Command) -> None:
        try:
            if isinstance(request, commands.Check):
                room = self.journal.room
                view_to_act(room, room.member_with(client.key)).parse(request.action)
            else:
                command = f"{client.key[:12]} {request.id}"
                await self.journal.commit(lambda room: decide(room, client.key, request), command)
        except DaifugoError as error:
            client.refuse(request.id, error)
            if isinstance(error, StoreDown):
                self._caretaker.woke = time.time()
        else:
            client.acknowledge(request.id)

    async def _part(self, client: Client) -> None:
        if client in self._clients:
            self._clients.remove(client)
            self.call_roll_soon()
        if not self._clients:
            self._caretaker.rest()

    async def _catch_up(self) -> None:
        self._behind = False
        await self.journal.catch_up()
        await self.journal.commit(self._returns)  # Another server may think that ours are away.

    async def _call_roll(self) -> None:
        """Bring the log in line with who has a socket, on any server."""
        self._roll_call = None
        await self.journal.catch_up()
        here = await self._fleet.elsewhere(self.journal.code) | self.keys

        def presence(room: Room) -> list[entries.Change]:
            gone = [m for m in room.members if m.away_since is None and m.key not in here]
            return [*self._returns(room), *(entries.Presence(m.id, away=True) for m in gone)]

        if here:  # With nobody there the game waits, and nobody needs telling.
            await self.journal.commit(presence)

    def _returns(self, room: Room) -> list[entries.Change]:
        away = (member for member in room.members if member.away_since is not None)
        return [entries.Presence(each.id, away=False) for each in away if each.key in self.keys]

    def _tell(self, before: Room, room: Room) -> None:
        update = Update(room, before, time.time(), self._caretaker.woke)
        for client in self._clients:
            member = room.member_with(client.key)
            if member is None and before.member_with(client.key):
                client.close(DaifugoError("removed"))
            elif member is None and room.shut:
                client.close(DaifugoError("room_locked"))
            else:
                client.send(update.to(member))
