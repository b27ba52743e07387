"""Reviews, hints and puzzles, in other processes, so that they never hold up a live room."""

import asyncio
import contextlib
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TYPE_CHECKING, Any, TypeVar

from daifugo.engine.view import View
from daifugo.rooms.updates import Json
from daifugo.rules.ruleset import Rules
from daifugo.text.errors import DaifugoError

if TYPE_CHECKING:
    from daifugo.analysis.moments import Moment
    from daifugo.analysis.reasons import Reason
    from daifugo.notation.actions import Action

Result = TypeVar("Result")
_NICENESS = 10


class Analyst:
    def __init__(self, limit: int) -> None:
        self._free = limit
        self._pool: ProcessPoolExecutor | None = None  # Started when first needed.

    @contextlib.contextmanager
    def place_in_queue(self) -> Iterator[None]:
        """Each holder has one job waiting at a time, so a long review holds up nobody for long."""
        if not self._free:
            raise DaifugoError("analysis_busy")
        self._free -= 1
        try:
            yield
        finally:
            self._free += 1

    async def run(self, job: Callable[..., Result], *arguments: object) -> Result:
        if self._pool is None:
            workers = min(4, max(1, (os.cpu_count() or 1) - 1))
            self._pool = ProcessPoolExecutor(
                workers, multiprocessing.get_context("spawn"), _settle_in
            )
        try:
            return await asyncio.get_running_loop().run_in_executor(self._pool, job, *arguments)
        except BrokenProcessPool:  # Killed for want of memory, say: the next job gets a new one.
            self._pool = None
            raise DaifugoError("analysis_busy") from None

    async def ask(self, job: Callable[..., Result], *arguments: object) -> Result:
        with self.place_in_queue():
            return await self.run(job, *arguments)

    def close(self) -> None:
        if self._pool is not None:
            workers: Any = vars(self._pool)["_processes"]
            for worker in list(workers.values()):  # One may be a minute into compiling.
                worker.kill()
            self._pool.shutdown(cancel_futures=True)


def _settle_in() -> None:
    def follow_the_server() -> None:
        server = multiprocessing.parent_process()
        assert server is not None
        server.join()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    threading.Thread(target=follow_the_server, daemon=True).start()


# The jobs. They import the analysis themselves, so that the server starts without it.


def verdict(moment: "Moment") -> Json:
    from daifugo.analysis.review import judge

    found = judge(moment)
    texts = {"played": str(found.played), "best": str(found.best)}
    return found._asdict() | texts | {"reasons": list(map(_reason_json, found.reasons))}


def hint(view: View) -> Json:
    from daifugo.analysis.hints import best_action
    from daifugo.analysis.reasons import merit

    best = best_action(view, 0)
    reason = merit(view, best)
    return {"best": str(best), "reasons": [_reason_json(reason)] if reason else []}


def puzzle(rules: Rules, seed: int, grade: str) -> Json:
    from daifugo.analysis.puzzles import generate

    match, depth = generate(rules, seed, grade)
    assert match.decision is not None
    record = match.last_record([""] * match.players)
    return {"record": str(record), "seat": match.decision.seat, "depth": depth}


def refutation(view: View, action: "Action") -> list[Json] | None:
    from daifugo.analysis import puzzles

    line = puzzles.refutation(view, action)
    return None if line is None else [{"seat": seat, "action": str(move)} for seat, move in line]


def _reason_json(reason: "Reason") -> Json:
    return {"key": reason.key, "plays": list(map(str, reason.plays))}
