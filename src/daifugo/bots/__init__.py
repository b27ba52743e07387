"""Computer players. A bot is any object whose `choose` takes a view and returns an action."""

from daifugo.bots.registry import LEVELS, Bot, create

__all__ = ["LEVELS", "Bot", "create"]
