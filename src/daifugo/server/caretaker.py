"""Carries out a room's duties when they fall due: bots' moves, clocks, the next deal, the host."""

import asyncio
import random
import time
from collections.abc import Callable

from daifugo.rooms import entries, pacing
from daifugo.rooms.decide import next_deal
from daifugo.rooms.duties import Duty, next_duty
from daifugo.rooms.room import Room
from daifugo.server.thinking import Thinkers

Decider = Callable[[Room], list[entries.Change]]


class Caretaker:
    def __init__(self, thinkers: Thinkers, grace: float, submit: Callable[[Decider], None]) -> None:
        self.woke = time.time()
        self._thinkers, self._grace, self._submit = thinkers, grace, submit
        self._plan: tuple[int, Duty | None] | None = None
        self._task: asyncio.Task[None] | None = None
        self._not_before = 0.0

    def attend(self, room: Room, wait: float) -> None:
        """Call after every change. `wait` gives another server the first go at a new duty."""
        duty = next_duty(room, self.woke, self._grace)
        if (room.turn, duty) != self._plan:
            self._drop_plan()
            self._plan = room.turn, duty
            if duty is not None:
                self._task = asyncio.create_task(self._carry_out(room, duty, wait))

    def rest(self, seconds: float = 0.0) -> None:
        """Do nothing until attended again, and for at least so long."""
        self._drop_plan()
        self._not_before = time.time() + seconds

    def _drop_plan(self) -> None:
        if self._task:
            self._task.cancel()
        self._plan = self._task = None

    async def _carry_out(self, room: Room, duty: Duty, wait: float) -> None:
        await asyncio.sleep(max(duty.at - time.time(), self._not_before - time.time(), 0) + wait)
        change = await self._change_for(room, duty)

        def if_still_due(now: Room) -> list[entries.Change]:
            due = now.turn == room.turn and next_duty(now, self.woke, self._grace) == duty
            self._plan = None  # If it is dropped, it may fall due again.
            return [change] if due else []

        self._submit(if_still_due)

    async def _change_for(self, room: Room, duty: Duty) -> entries.Change:
        if duty.kind == "host":
            return entries.Hosted(int(duty.subject or 0))
        if duty.kind == "deal":
            return next_deal(room)
        assert room.match is not None
        assert room.match.decision is not None
        view = room.match.view(room.match.decision.seat)
        if duty.kind == "timeout":
            may_pass = view.pile is not None and view.legal_actions
            return entries.Moved("pass" if may_pass else await self._thinkers.choose("easy", view))
        started = time.time()
        action = await self._thinkers.choose(str(duty.subject), view)
        # The pause varies, so that a forced pass looks like a considered one.
        pause = (pacing.BOT_PASS if action == "pass" else pacing.BOT_PLAY) * random.uniform(
            0.7, 1.3
        )
        await asyncio.sleep(started + pause * pacing.pace_of(room) - time.time())
        return entries.Moved(action)
