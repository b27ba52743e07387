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
from daifugo.server.journal import Journal
from daifugo.server.store import StoreDown
from daifugo.server.thinking import Thinkers
from daifugo.text.errors import DaifugoError

Job = Callable[[], Awaitable[None]]

_log = logging.getLogger(__name__)
_RETRY_AFTER = 1.0


class LiveRoom:
    def __init__(self, journal: Journal, config: Config, thinkers: Thinkers) -> None:
        self.journal, self._config = journal, config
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
                _log.error("The store is not available: %s", error.cause)
                for client in self._clients:
                    client.refuse(None, error)
                self._caretaker.rest(_RETRY_AFTER)
                self._call_roll_soon()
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
                self._caretaker.attend(self.journal.room)

    def _submit(self, decider: Decider) -> None:
        self._mailbox.put_nowait(functools.partial(self.journal.commit, decider))

    async def _greet(self, client: Client, hello: commands.Hello) -> None:
        room, client.language = self.journal.room, hello.lang
        if client not in self._clients:
            if room.shut and not self.knows(hello.secret):
                client.close(DaifugoError("room_locked"))
                return
            # A secret is always one of our making, so that none is weak.
            secret = str(hello.secret) if self.knows(hello.secret) else secrets.token_urlsafe(32)
            client.key = key_of(secret)
            client.send(encoded({"type": "welcome", "secret": secret}))
            if not self._clients:
                self._caretaker.woke = time.time()
                self._call_roll_soon()
            self._clients.append(client)
            own = [each for each in self._clients if each.key == client.key and not each.close_code]
            if len(own) > self._config.sockets_a_person:
                own[0].close(DaifugoError("replaced"))
        update = Update(room, None, time.time(), self._caretaker.woke)
        client.send(update.to(room.member_with(client.key)))
        await self.journal.commit(functools.partial(self._presence, of=client.key))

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
                _log.error("The store is not available: %s", error.cause)
        else:
            client.acknowledge(request.id)

    async def _part(self, client: Client) -> None:
        if client in self._clients:
            self._clients.remove(client)
            self._call_roll_soon()
        if not self._clients:
            self._caretaker.rest()

    def _call_roll_soon(self) -> None:
        if self._roll_call is None:
            loop = asyncio.get_running_loop()
            self._roll_call = loop.call_later(self._config.away_after, self._call_roll)

    def _call_roll(self) -> None:
        self._roll_call = None
        if self._clients:
            self._submit(self._presence)

    def _presence(self, room: Room, of: str | None = None) -> list[entries.Change]:
        """Bring the log in line with who has a socket."""
        here = {client.key for client in self._clients}
        return [
            entries.Presence(member.id, away=member.key not in here)
            for member in room.members
            if of in (None, member.key) and (member.away_since is None) != (member.key in here)
        ]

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
