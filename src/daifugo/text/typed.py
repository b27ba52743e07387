"""Text as people type it, and as it is safe to show."""

import difflib
import unicodedata
from collections.abc import Iterable

_INVISIBLE = "\ufeff\u200b\u200c\u200d\u2060\ufe0e\ufe0f"
_DASHES = "\u2010\u2011\u2012\u2013\u2014\u2015\u2212"
_JOINER = "\u200d"  # Holds emoji together.
_QUOTE_LENGTH = 40


class _Folding(dict[int, str]):
    # One character at a time: normalising a whole string can take quadratic time.
    def __missing__(self, code: int) -> str:
        return unicodedata.normalize("NFKC", chr(code))


_FOLDING = _Folding(
    {ord(mark): "" for mark in _INVISIBLE}
    | {ord(dash): "-" for dash in _DASHES}
    | {ord(comma): "," for comma in "、､・"}
)


def fold(text: str) -> str:
    """Lower case, with full-width and other keyboard forms made plain."""
    return (text if text.isascii() else text.translate(_FOLDING)).lower()


def is_safe(character: str) -> bool:
    return (
        character.isprintable() or character == _JOINER or unicodedata.category(character) == "Zs"
    )


def printable(text: str) -> str:
    """Replace whatever could steer a terminal."""
    return "".join(character if is_safe(character) else "\ufffd" for character in text)


def quote(text: str) -> str:
    """A user's text, fit to stand in a message."""
    return printable(text[:_QUOTE_LENGTH]) + ("…" if len(text) > _QUOTE_LENGTH else "")


def nearest(word: str, known: Iterable[str]) -> str:
    """The known word most like `word`."""
    word = word[:_QUOTE_LENGTH]
    return max(known, key=lambda other: difflib.SequenceMatcher(None, word, other.lower()).ratio())


def whole_number(word: str, lowest: int, highest: int) -> int | None:
    """`word` as a number, if it is one within the bounds."""
    digits = word.removeprefix("-")
    if not (digits.isascii() and digits.isdigit() and len(digits) <= _QUOTE_LENGTH):
        return None
    return int(word) if lowest <= int(word) <= highest else None
