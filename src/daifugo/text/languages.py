"""Every message of the game, in Korean, Japanese and English."""

import functools
import string
import tomllib
import unicodedata
from collections.abc import Mapping
from importlib import resources
from typing import Any, NamedTuple

LANGUAGES = ("ko", "ja", "en")


class Words(NamedTuple):
    """One phrase in each language."""

    ko: str
    ja: str
    en: str

    def say(self, language: str, /, **details: object) -> str:
        """Fill the phrase's `{placeholders}`. A detail may itself be `Words`."""
        if language not in LANGUAGES:
            raise ValueError(f"language must be one of {', '.join(LANGUAGES)}, not {language!r}")
        filled = {
            name: getattr(value, language) if isinstance(value, Words) else value
            for name, value in details.items()
        }
        return _Grammar().vformat(getattr(self, language), (), filled)

    def filled(self, **details: object) -> "Words":
        """The phrase filled in every language, to stand in another."""
        return Words(*(self.say(language, **details) for language in LANGUAGES))


@functools.cache
def phrases(section: str) -> Mapping[str, Words]:
    """The phrases of one file in `phrases/`."""
    source = resources.files(__package__).joinpath("phrases", f"{section}.toml")
    entries = tomllib.loads(source.read_text(encoding="utf-8"))
    return {key: Words(**entry) for key, entry in entries.items()}


class _Grammar(string.Formatter):
    """`{count:card/cards}` adds the fitting noun, `{name:이/가}` the fitting particle."""

    def format_field(self, value: Any, format_spec: str) -> str:
        first, slash, second = format_spec.partition("/")
        if not slash:
            return format(value, format_spec)
        if first.isascii():
            return f"{value} {first if value == 1 else second}"
        closed = _ends_in_consonant(str(value))
        if closed is None:
            return f"{value}{first}({second})"
        return f"{value}{first if closed else second}"


def _ends_in_consonant(word: str) -> bool | None:
    """As a Korean reads it aloud; None where the spelling does not tell."""
    last = word[-1:]
    if "가" <= last <= "힣":
        return len(unicodedata.normalize("NFD", last)) == 3
    spelled_out = last.isdigit() or (last.isupper() and not word[-2:-1].isalpha())
    return last in "013678LMNR" if last.isascii() and spelled_out else None
