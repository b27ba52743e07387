"""Finds a bot by its name."""

import importlib
import inspect
from collections.abc import Callable
from typing import Protocol

from daifugo.bots.normal import NormalBot
from daifugo.bots.simple import EasyBot, RandomBot
from daifugo.engine.view import View
from daifugo.notation.actions import Action
from daifugo.text.errors import DaifugoError
from daifugo.text.typed import fold, nearest, printable


class Bot(Protocol):
    def choose(self, view: View) -> Action | str:
        """Answer `view.decision`, which is this bot's."""


_BUILT_IN: dict[str, Callable[..., Bot]] = {
    "random": RandomBot,
    "easy": EasyBot,
    "normal": NormalBot,
}
LEVELS = tuple(_BUILT_IN)


def create(name: str, seed: int | None = None) -> Bot:
    """A bot of one of the `LEVELS`, or your own as `package.module:Class`.

    A class whose constructor has a `seed` parameter is given `seed`.
    """
    if ":" not in name:
        if fold(name) not in _BUILT_IN:
            guess = nearest(fold(name), LEVELS)
            raise DaifugoError("unknown_bot", text=name, nearest=guess, known=", ".join(LEVELS))
        return _construct(_BUILT_IN[fold(name)], seed)
    module, _, attribute = name.partition(":")
    try:
        bot = _construct(getattr(importlib.import_module(module), attribute), seed)
        _ = bot.choose
    except Exception as error:  # Somebody's own code can raise anything.
        raise DaifugoError("bad_bot", text=name, cause=describe(error)) from error
    return bot


def describe(error: Exception) -> str:
    return printable(f"{type(error).__name__}: {error}")


def _construct(maker: Callable[..., Bot], seed: int | None) -> Bot:
    return maker(seed=seed) if "seed" in inspect.signature(maker).parameters else maker()
