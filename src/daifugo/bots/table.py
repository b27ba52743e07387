"""Bots for a table of people."""

from daifugo.bots.registry import Bot, create


def table_bot(level: str, seed: int | None = None) -> Bot:
    return create(level, seed)
