"""A server's `Thinker`: bots in threads, and requests' work in processes, all fairly shared."""

import asyncio
import logging
import math
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from daifugo.analysis.processes import core_count
from daifugo.bots.characters import level_of, runs_on
from daifugo.bots.table import QUICK_SECONDS, TableBot, is_ready, ready_level
from daifugo.engine.view import View
from daifugo.rooms.live.platform import Result, WeakerAction
from daifugo.rooms.live.visitors import current_visitor
from daifugo.server.config import Config
from daifugo.server.fair_queue import FairQueue
from daifugo.server.metrics import Metrics
from daifugo.server.workers import Workers

_log = logging.getLogger(__name__)
_CHEAPER = {"master": "hard"}
_INLINE = "easy"  # So quick that it needs no thread.
_LARGEST_DEALT_HAND = 22  # With gifts. A composed hand may be larger, and take a bot seconds.
_ROUND_SECONDS = 0.9  # For all the searches that are waiting: a bot's usual pause hides it.
# Longer searches are a luxury, so reviews keep most of the spare cores. Each is for one core.
_SEARCHING_SHARE, _MOST_SAVED_SECONDS = 0.3, 5.0
_COMPILING_POLL = 0.2
_MOST_ANALYSTS = 4
_READERS_NICENESS, _ANALYSTS_NICENESS = 5, 10  # So that they never hold up a live room.


class _Threads:
    def __init__(self, name: str, count: int) -> None:
        self.executor, self.queue = ThreadPoolExecutor(count, name), FairQueue(count)


class _SpareTime:
    """Seconds for searching, which are saved up while the server is quiet."""

    def __init__(self, cores: int) -> None:
        self._rate, self._most = _SEARCHING_SHARE * cores, _MOST_SAVED_SECONDS * cores
        self._empty_at = -math.inf

    def left(self) -> float:
        return min((time.monotonic() - self._empty_at) * self._rate, self._most)

    def spend(self, seconds: float) -> None:
        self._empty_at = time.monotonic() - max(self.left() - seconds, 0.0) / self._rate


class Thinkers:
    def __init__(self, config: Config, metrics: Metrics) -> None:
        self._patience, self._metrics = config.bot_patience, metrics
        spare_cores = max(1, core_count() - 1)
        # Slow work has its own threads and workers, so that it never holds up the quick.
        self._searching, self._quick = _Threads("search", spare_cores), _Threads("bots", 1)
        self._spare_time = _SpareTime(spare_cores)
        self._readers = Workers(2, _READERS_NICENESS, config.reading_seconds)
        analysts = min(_MOST_ANALYSTS, spare_cores + 1)
        self._analysts = Workers(analysts, _ANALYSTS_NICENESS, config.analysis_seconds)

    async def choose(self, bot: TableBot, view: View, seconds: float = QUICK_SECONDS) -> str:
        while bot.repeatable and not is_ready(runs_on(bot.name)):
            await asyncio.sleep(_COMPILING_POLL)
        playing = ready_level(bot.name)
        if max(view.hand_sizes) > _LARGEST_DEALT_HAND:
            action = await self.analyse(_choose_afresh, playing, view)
        else:
            while (found := await self._in_its_turn(bot, playing, view, seconds)) is None:
                self._metrics.bot_overloads.inc()
                playing = _CHEAPER.get(runs_on(playing), _INLINE)
            action = found
        as_asked = playing in (bot.name, level_of(bot.name))
        return action if as_asked else WeakerAction(action)

    async def compute(self, job: Callable[..., Result], *arguments: object) -> Result:
        return await self._readers.run(job, arguments)

    async def analyse(self, job: Callable[..., Result], *arguments: object) -> Result:
        return await self._analysts.run(job, arguments)

    async def advise(self, job: Callable[..., Result], *arguments: object) -> Result:
        return await self._analysts.run(job, arguments, urgent=True)

    def close(self) -> None:
        for threads in self._searching, self._quick:
            threads.executor.shutdown(wait=False, cancel_futures=True)
        self._readers.close()
        self._analysts.close()

    async def _in_its_turn(
        self, bot: TableBot, level: str, view: View, seconds: float
    ) -> str | None:
        """None if the turn does not come soon enough, or the bot fails."""
        if level in (_INLINE, "random"):
            with current_visitor.get().paying():
                return bot.choose_as(level, view)
        threads = self._searching if runs_on(level) == "master" else self._quick
        queue, visitor = threads.queue, current_visitor.get()
        try:
            async with asyncio.timeout(None if bot.repeatable else self._patience):
                turn = await queue.take(visitor)
        except TimeoutError:
            return None
        share = _ROUND_SECONDS * queue.workers / queue.rivals_of(visitor)
        seconds = min(seconds, share, max(self._spare_time.left(), QUICK_SECONDS))
        if level == "master":
            self._metrics.search_seconds.observe(seconds)
        spent = 0.0

        def think() -> str:
            nonlocal spent
            began = time.thread_time()
            action = bot.choose_as(level, view, seconds)
            spent = time.thread_time() - began
            return action

        thinking = asyncio.get_running_loop().run_in_executor(threads.executor, think)

        def when_done(_: object) -> None:
            queue.give_back(turn)
            if threads is self._quick:  # They are mostly Python, which the loop must wait for.
                visitor.charge(spent)
            else:
                self._spare_time.spend(spent)

        thinking.add_done_callback(when_done)
        try:
            return await asyncio.shield(thinking)
        except Exception:  # A bot's fault must not stall a table.
            _log.exception("The %s bot failed", level)
            return None


def _choose_afresh(name: str, view: View) -> str:
    """In a worker, which has nothing of what the seat's bot has learnt."""
    return TableBot(name).choose_as(name, view)
