"""Bots for a table of people: they play to win the match, and never keep anybody waiting.

The strong levels take about half a minute to compile, once. That runs in another process, so that
it does not hold this one's interpreter; meanwhile the level below stands in.
"""

import atexit
import subprocess
import sys
import threading
from typing import Any

from daifugo._jit import Kernel
from daifugo.bots.characters import level_of, runs_on
from daifugo.bots.names import read_name
from daifugo.bots.registry import Bot, create
from daifugo.engine.view import View
from daifugo.notation.actions import Action

THINKING_SECONDS = 0.6
_STAND_INS = {"master": "hard", "hard": "normal"}
_ready = {level: threading.Event() for level in _STAND_INS}
_preparing = threading.Lock()  # Taken once, and never given back.


def table_bot(level: str, seed: int | None = None, repeatable: bool = False) -> Bot:
    """A `repeatable` bot gives a seed's game every time, so it waits for its code instead."""
    maker, options = read_name(level)
    needed = runs_on(maker)
    if needed not in _ready:
        return create(level, seed)
    if maker in _ready and not options:
        return _StrongBot(maker, seed, repeatable)
    # Whoever names a character or gives options wants that very bot, and no stand-in.
    timed = {} if repeatable or "samples" in options else {"seconds": THINKING_SECONDS}
    bot = create(level, seed, **{"objective": "match", **timed} if needed == "master" else {})
    load(needed)
    return bot


def ready_level(level: str) -> str:
    """That level or character, or the level that stands in for it."""
    if is_ready(runs_on(level)):
        return level
    level = level_of(level)
    while not is_ready(level):
        level = _STAND_INS[level]
    return level


def is_ready(level: str, patience: float = 0.0) -> bool:
    """If it is not, it begins to get ready."""
    if level in _ready and _preparing.acquire(blocking=False):
        threading.Thread(target=_prepare, daemon=True).start()
    return level not in _ready or _ready[level].wait(patience)


def load(level: str) -> None:
    for kernel in _kernels(level):
        kernel.load()
    _ready[level].set()


def _kernels(level: str) -> tuple[Kernel[Any], ...]:
    from daifugo.bots import hard, master

    return hard.KERNELS if level == "hard" else master.KERNELS


def _prepare() -> None:
    for level in "hard", "master":
        if not all(kernel.is_cached() for kernel in _kernels(level)):
            code = f"from {__name__} import load; load({level!r})"
            quiet = subprocess.DEVNULL
            child = subprocess.Popen(
                [sys.executable, "-P", "-c", code], stdin=quiet, stdout=quiet, stderr=quiet
            )
            atexit.register(child.kill)
            child.wait()
        load(level)


class _StrongBot:
    def __init__(self, level: str, seed: int | None, repeatable: bool) -> None:
        from daifugo.bots.master import MasterBot

        seconds = None if repeatable else THINKING_SECONDS
        self._level, self._repeatable = level, repeatable
        self._bots: dict[str, Bot] = {"master": MasterBot(seed, seconds=seconds, objective="match")}
        self._bots |= {each: create(each) for each in ("hard", "normal")}
        is_ready(level)

    def choose(self, view: View) -> Action | str:
        if self._repeatable:
            _ready[self._level].wait()
        return self._bots[ready_level(self._level)].choose(view)
