"""Bots think in bounded pools of threads, away from the event loop."""

import asyncio
import logging
import os
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from daifugo.bots.table import table_bot
from daifugo.engine.view import View

_log = logging.getLogger(__name__)
_CHEAPER = {"master": "hard"}
_INLINE = "easy"  # So quick that it needs no pool.
_LONGEST_FEINT = 2.0


class _Pool:
    def __init__(self, name: str, threads: int, limit: int) -> None:
        self.executor, self.free = ThreadPoolExecutor(threads, name), limit


class Thinkers:
    def __init__(self, on_overload: Callable[[], None]) -> None:
        self._on_overload = on_overload
        self._took: dict[str, float] = {}  # By level: seconds for its last real choice.
        spare_cores = max(1, (os.cpu_count() or 1) - 1)
        # The search has its own pool, so that it never holds up a quick bot in another room.
        self._searching = _Pool("search", spare_cores, 2 * spare_cores)
        self._quick = _Pool("bots", 1, 200)

    async def choose(self, level: str, view: View) -> str:
        if len(view.legal_actions) == 1:
            # A slow bot that answered at once would show that it had no choice.
            await asyncio.sleep(self._took.get(level, 0.0))
            return str(view.legal_actions[0])
        if level in (_INLINE, "random"):
            return _think(level, view)
        pool = self._searching if level == "master" else self._quick
        if not pool.free:
            self._on_overload()
            return await self.choose(_CHEAPER.get(level, _INLINE), view)
        pool.free -= 1
        began = time.monotonic()
        try:
            action = await asyncio.get_running_loop().run_in_executor(
                pool.executor, _think, level, view
            )
        except Exception:  # A bot's fault must not stall a table.
            _log.exception("The %s bot failed", level)
            return _think(_INLINE, view)
        finally:
            pool.free += 1
        self._took[level] = min(time.monotonic() - began, _LONGEST_FEINT)
        return action

    def close(self) -> None:
        for pool in self._searching, self._quick:
            pool.executor.shutdown(wait=False, cancel_futures=True)


def _think(level: str, view: View) -> str:
    return str(view.parse(str(table_bot(level).choose(view))))
