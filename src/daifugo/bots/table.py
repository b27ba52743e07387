"""Bots for a table of people: they play to win the match, and never keep anybody waiting.

The strong levels take about half a minute to compile, once. That runs in another process, so that
it does not hold this one's interpreter; meanwhile the level below stands in.
"""

import atexit
import subprocess
import sys
import threading
from typing import Any, Protocol, cast

from daifugo._jit import Kernel
from daifugo.bots.characters import level_of, runs_on
from daifugo.bots.names import read_name
from daifugo.bots.registry import Bot, create
from daifugo.engine.view import View

# For a search: at most, while a pause hides it; and when somebody is waiting.
THINKING_SECONDS, QUICK_SECONDS = 0.6, 0.03
_STAND_INS = {"master": "hard", "hard": "normal"}
_ready = {level: threading.Event() for level in _STAND_INS}
_preparing = threading.Lock()  # Taken once, and never given back.


class TableBot:
    """One seat's bot for one match: a level or a character, and whoever stands in for it."""

    def __init__(self, name: str, seed: int | None = None, repeatable: bool = False) -> None:
        self.name, self._seed, self.repeatable = name, seed, repeatable
        self.seconds = THINKING_SECONDS  # For a search in `choose`.
        self._bots: dict[str, Bot] = {}
        self._thinking = threading.Lock()  # A search that nobody wants any more may be running.

    def choose(self, view: View) -> str:
        if self.repeatable:
            is_ready(runs_on(self.name), patience=None)
        return self.choose_as(ready_level(self.name), view, self.seconds)

    def choose_as(self, name: str, view: View, seconds: float = QUICK_SECONDS) -> str:
        """`name` is its own, or a stand-in's. A search may take so many `seconds`."""
        with self._thinking:
            if name not in self._bots:
                self._bots[name] = create(name, self._seed, **_options(name, timed=False))
            bot = self._bots[name]
            if runs_on(name) == "master" and not self.repeatable:
                cast(_Searcher, bot).limit_time(seconds)
            return str(view.parse(str(bot.choose(view))))


class _Searcher(Protocol):
    def limit_time(self, seconds: float) -> None: ...


def seconds_within(pause: float) -> float:
    """For a search that so long a pause is to hide."""
    return min(max(pause, QUICK_SECONDS), THINKING_SECONDS)


def table_bot(level: str, seed: int | None = None, repeatable: bool = False) -> Bot:
    """For any bot's name. A `repeatable` one gives a seed's game every time, so it may wait."""
    maker, options = read_name(level)
    if maker in _ready and not options:
        is_ready(maker)
        return TableBot(maker, seed, repeatable)
    # Whoever names a character or gives options wants that very bot, and no stand-in.
    bot = create(level, seed, **_options(maker, timed=not repeatable and "samples" not in options))
    if runs_on(maker) in _ready:
        load(runs_on(maker))
    return bot


def _options(name: str, timed: bool) -> dict[str, object]:
    if runs_on(name) != "master":
        return {}
    return {"objective": "match", "seconds": THINKING_SECONDS if timed else None}


def ready_level(level: str) -> str:
    """That level or character, or the level that stands in for it."""
    if is_ready(runs_on(level)):
        return level
    level = level_of(level)
    while not is_ready(level):
        level = _STAND_INS[level]
    return level


def is_ready(level: str, patience: float | None = 0.0) -> bool:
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
