"""The device's `Thinker`. There is one thread, so the analysis pauses often for the table."""

import asyncio
import logging
import time
from collections.abc import Callable
from typing import cast

from daifugo.ai.pausing import Pausable, Steps
from daifugo.ai.workspace import Workspace, working_in
from daifugo.bots.characters import level_of, runs_on
from daifugo.bots.table import QUICK_SECONDS, TableBot
from daifugo.device.bridge import Bridge
from daifugo.engine.view import View
from daifugo.rooms.live.platform import Result
from daifugo.text.errors import DaifugoError

_log = logging.getLogger(__name__)
_WITH_WEIGHTS = "hard", "master"
_SLICE = 0.01  # Seconds of analysis, after which the page's messages are read.
_RETRY_WEIGHTS = 3.0  # Seconds.
_FOR_A_MOVE = 0.1  # Seconds. Storing and telling it takes many turns of the loop.


class _Lane:
    """Jobs that run one at a time, in memory that no other search uses while they pause."""

    def __init__(self) -> None:
        self.turn, self.workspace = asyncio.Lock(), Workspace()


class DeviceThinker:
    def __init__(self, bridge: Bridge) -> None:
        self._bridge, self._hints, self._studies = bridge, _Lane(), _Lane()
        self._table_until = 0.0

    def give_way(self) -> None:
        """The table has work, so studies rest for a moment."""
        self._table_until = time.monotonic() + _FOR_A_MOVE

    async def choose(self, bot: TableBot, view: View, seconds: float = QUICK_SECONDS) -> str:
        level = bot.name
        while bot.repeatable and not await self._bridge.weights(False):
            await asyncio.sleep(_RETRY_WEIGHTS)
        if runs_on(level) in _WITH_WEIGHTS and not await self._bridge.weights(True):
            level = "easy" if level_of(level) == "easy" else "normal"
        try:
            return bot.choose_as(level, view, seconds)
        except Exception:  # A bot's fault must not stall a table.
            _log.exception("The %s bot failed", level)
            return bot.choose_as("easy", view)
        finally:
            self.give_way()

    async def compute(self, job: Callable[..., Result], *arguments: object) -> Result:
        return job(*arguments)

    async def analyse(self, job: Callable[..., Result], *arguments: object) -> Result:
        return await self._run(self._studies, _steps(job, arguments))

    async def advise(self, job: Callable[..., Result], *arguments: object) -> Result:
        return await self._run(self._hints, _steps(job, arguments))

    async def _run(self, lane: _Lane, steps: Steps[Result]) -> Result:
        await self._bridge.weights(False)
        async with lane.turn:
            try:
                while True:
                    await self._pause(lane)
                    end = time.monotonic() + _SLICE
                    with working_in(lane.workspace):
                        next(steps)
                        while time.monotonic() < end:
                            next(steps)
            except StopIteration as done:
                return cast(Result, done.value)
            except FileNotFoundError:
                raise DaifugoError("no_weights") from None
            except DaifugoError:
                raise
            except Exception:  # A fault of ours must still be answered.
                _log.exception("An analysis failed")
                raise DaifugoError("analysis_busy") from None

    async def _pause(self, lane: _Lane) -> None:
        await asyncio.sleep(0)
        while lane is self._studies and (
            self._hints.turn.locked() or time.monotonic() < self._table_until
        ):
            await asyncio.sleep(_SLICE)


def _steps(job: Callable[..., Result], arguments: tuple[object, ...]) -> Steps[Result]:
    """A job that cannot pause is one step."""
    if isinstance(job, Pausable):
        return cast(Result, (yield from job.steps(*arguments)))
    return job(*arguments)
