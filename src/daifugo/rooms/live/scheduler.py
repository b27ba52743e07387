"""Carries out a room's duties when they fall due: bots' moves, clocks, the next deal, the host."""

import asyncio
import random
from collections.abc import Callable

from daifugo.bots.characters import without_search
from daifugo.bots.table import TableBot, seconds_within
from daifugo.engine.view import View
from daifugo.rooms.live.platform import Platform, WeakerAction
from daifugo.rooms.live.visitors import current_visitor
from daifugo.rooms.model import entries, pacing
from daifugo.rooms.model.decide import dealing
from daifugo.rooms.model.duties import Duty, answer_at, awaited_seat, next_duty
from daifugo.rooms.model.room import Room

Decider = Callable[[Room], list[entries.Change]]

_LONGEST_FORCED_MOVE = 2.0
_SHORTEST_PAUSE, _LONGEST_PAUSE = 0.7, 1.3  # Against the usual one.
_SQUARE_PAUSE = 0.5  # At the normal pace. Less than any bot's pause before a play.


class Scheduler:
    def __init__(self, platform: Platform, submit: Callable[[Decider], None]) -> None:
        """`submit` commits what a decider says, in its turn among the room's jobs."""
        self._clock, self._thinker = platform.clock, platform.thinker
        self._grace = platform.limits.grace
        self.woke = self._clock.now()  # No duty counts time from before this.
        self._submit = submit
        self._plan: tuple[int, Duty | None] | None = None
        self._tasks: list[asyncio.Task[None]] = []
        self._not_before = 0.0
        # By level, for its last real choice: the seconds within its allowance, and past it.
        self._thinking_seconds: dict[str, tuple[float, float]] = {}
        self._weaker_untold = False
        self._bots: dict[tuple[int | None, str], TableBot] = {}  # By seat and name.
        self._bots_match = 0

    def plan(self, room: Room, wait: float) -> None:
        """Call after every change. `wait` gives another server the first go at a new duty."""
        duty = next_duty(room, self.woke, self._grace)
        if (room.turn, duty) != self._plan:
            self._drop_plan()
            self._plan = room.turn, duty
            # A bot may complete a square while the table waits for a person, with no duty.
            answering = asyncio.create_task(self._answer_window(room)) if room.window else None
            self._tasks = [answering] if answering else []
            if duty is not None:
                self._tasks.append(
                    asyncio.create_task(self._carry_out(room, duty, wait, answering))
                )

    def pause(self, seconds: float = 0.0) -> None:
        """Do nothing until the next `plan`, and for at least so long."""
        self._drop_plan()
        self._not_before = self._clock.now() + seconds

    def _drop_plan(self) -> None:
        for task in self._tasks:
            task.cancel()
        self._plan, self._tasks = None, []

    async def _carry_out(
        self, room: Room, duty: Duty, wait: float, answering: asyncio.Task[None] | None
    ) -> None:
        await self._clock.sleep(max(max(duty.at, self._not_before) - self._clock.now(), 0) + wait)
        await current_visitor.get().wait_at("duty")
        change = None if duty.kind == "deal" else await self._change_for(room, duty)
        if answering:
            await answering  # A bot's answer out of turn goes first.

        def if_still_due(now: Room) -> list[entries.Change]:
            due = now.turn == room.turn and next_duty(now, self.woke, self._grace) == duty
            self._plan = None  # If it is dropped, it may fall due again.
            if not due:
                return []
            return dealing(now) if change is None else [change]

        self._submit(if_still_due)

    async def _answer_window(self, room: Room) -> None:
        """Plays the answer of the first bot that has one and wants to."""
        window, person = room.window, awaited_seat(room)
        assert window is not None
        for seat in window.seats if person is None else window.seats[: window.seats.index(person)]:
            level = room.bot_name_at(seat)
            if level is None or len((view := window.view(seat)).legal_actions) == 1:
                continue
            # A search would take long enough to show that this bot had a choice.
            action = await self._thinker.choose(self._bot(room, without_search(level), view), view)
            if action != "pass":
                await self._interrupt(room, entries.Interrupted(seat, str(action)))
                return

    async def _interrupt(self, room: Room, answer: entries.Interrupted) -> None:
        if room.timed_window:
            due = answer_at(room, self.woke, answer.seat)
        else:
            due = room.turn_at + _SQUARE_PAUSE * pacing.pace_of(room)
        await self._clock.sleep(max(due, self._not_before) - self._clock.now())

        def if_still_open(now: Room) -> list[entries.Change]:
            same = now.window and room.window and now.window.turn == room.window.turn
            return [answer] if same and now.member_at(answer.seat) is None else []

        self._submit(if_still_open)

    async def _change_for(self, room: Room, duty: Duty) -> entries.Change:
        if duty.kind == "host":
            return entries.Hosted(int(duty.subject or 0))
        if duty.kind == "forfeit":
            return entries.Removed(int(duty.subject or 0))
        if duty.kind == "window":
            return entries.Unanswered()
        if duty.kind == "end":
            return entries.Stopped("agreement")
        assert room.match is not None
        assert room.match.decision is not None
        view = room.match.view(room.match.decision.seat)
        if duty.kind == "timeout":
            may_pass = view.pile is not None and view.legal_actions
            action = "pass" if may_pass else await self._choose(room, "easy", view)
            return entries.Moved(str(action), by_clock=True)
        started = self._clock.now()
        action = await self._choose(room, str(duty.subject), view)
        usual = pacing.BOT_PASS if action == "pass" else pacing.BOT_PLAY
        # The pause varies, so that a forced pass looks like a considered one.
        pause = usual * random.uniform(_SHORTEST_PAUSE, _LONGEST_PAUSE) * pacing.pace_of(room)
        await self._clock.sleep(started + pause - self._clock.now())
        # Told only with a play: with a pass, it would show that the bot had a choice.
        self._weaker_untold |= isinstance(action, WeakerAction)
        weaker = self._weaker_untold and action != "pass"
        self._weaker_untold &= not weaker
        return entries.Moved(str(action), weaker=weaker)

    async def _choose(self, room: Room, level: str, view: View) -> str:
        seconds = _time_to_think(room, view)
        if len(view.legal_actions) == 1:
            # A slow bot that answered at once would show that it had no choice.
            used, late = self._thinking_seconds.get(level, (0.0, 0.0))
            await self._clock.sleep(min(min(used, seconds) + late, _LONGEST_FORCED_MOVE))
            return str(view.legal_actions[0])
        began = self._clock.now()
        action = await self._thinker.choose(self._bot(room, level, view), view, seconds)
        taken = self._clock.now() - began
        self._thinking_seconds[level] = min(taken, seconds), max(taken - seconds, 0.0)
        return action

    def _bot(self, room: Room, name: str, view: View) -> TableBot:
        """A seat keeps its bot for the match, so that it can learn from deal to deal."""
        if room.matches != self._bots_match:
            self._bots, self._bots_match = {}, room.matches
        if (view.seat, name) not in self._bots:
            self._bots[view.seat, name] = TableBot(name, repeatable=bool(room.settings.day))
        return self._bots[view.seat, name]


def _time_to_think(room: Room, view: View) -> float:
    """As long as the shortest pause that its move may have, so that nobody waits for it."""
    usual = pacing.BOT_PLAY if view.pile is None else pacing.BOT_PASS
    return seconds_within(usual * _SHORTEST_PAUSE * pacing.pace_of(room))
