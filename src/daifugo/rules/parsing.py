"""Reads a rule set's text: a preset and changes."""

import re

from daifugo.rules.entries import Entry, catalogue, presets
from daifugo.text.errors import ParseError
from daifugo.text.files import too_large
from daifugo.text.typed import fold, nearest, whole_number

MAX_TEXT = 64 << 10
MAX_DEALS = MAX_POINTS = 1_000_000_000
_MAX_PLACES = 8
_NUMBERS = {"five": "5", "seven": "7", "eight": "8", "nine": "9", "ten": "10", "eleven": "11"}


def parse_settings(text: str) -> dict[str, str]:
    """Every key's value. Of two changes to one key, the later holds."""
    if len(text) > MAX_TEXT:
        raise too_large(MAX_TEXT)
    words = _words(text)
    settings = {key: entry.default for key, entry in catalogue().items()}
    if words and words[0] in presets():
        words[:1] = presets()[words[0]].changes.split()
    for word in words:
        key, value = _change(word)
        settings[key] = value
    return settings


def switched_on(entry: Entry) -> str | None:
    """The value that `+key` stands for."""
    if "off" not in entry.values:
        return None
    return "on" if "on" in entry.values else entry.values[entry.values.index("off") + 1]


def _words(text: str) -> list[str]:
    plain = " ".join(re.sub(r"#[^\r\n]*", " ", fold(text)).split())
    plain = plain.replace("ー", "-")  # What a Japanese keyboard types for a minus.
    plain = re.sub(r" ?= ?", "=", plain.strip("\"'`“”"))
    plain = re.sub(r"(?<=\d) ?, ?(?=-?\d)", ",", plain)
    words = re.sub(r",(?!-?\d)", " ", plain).split()
    return words[1:] if words[:1] == ["rules"] else words  # As pasted from a record.


def _change(word: str) -> tuple[str, str]:
    if word[0] in "+-":
        name, equals, value = word[1:].partition("=")
        if equals and word[0] == "-":
            raise ParseError("bad_change", text=word, key=entry_named(name).key)
        value = value if equals else "on" if word[0] == "+" else "off"
    else:
        name, equals, value = word.partition("=")
        if not equals:
            raise _bare_word(word)
    entry = entry_named(name)
    return entry.key, _value(entry, value)


def _bare_word(word: str) -> ParseError:
    if word in presets():
        return ParseError("preset_not_first", text=word)
    guess = nearest(word, [*presets(), *catalogue()])
    if guess in presets():
        return ParseError("unknown_preset", text=word, nearest=guess, known=", ".join(presets()))
    return ParseError("bad_change", text=word, key=entry_named(word).key)


def entry_named(name: str) -> Entry:
    entry = catalogue().get(fold(name).replace("-", "_"))
    if entry is not None:
        return entry
    keys = {key: key for key in catalogue()}
    keys |= {key.replace(word, digits): key for word, digits in _NUMBERS.items() for key in keys}
    keys |= {fold(title): key for key, entry in catalogue().items() for title in entry.name}
    raise ParseError("unknown_rule", text=name, nearest=keys[nearest(name, keys)])


def _value(entry: Entry, value: str) -> str:
    if value == "on":
        value = switched_on(entry) or value
    if value in entry.values:
        return value
    if entry.key == "deals":
        if (deals := whole_number(value, 1, MAX_DEALS)) is None:
            raise ParseError("bad_deals", text=value, limit=MAX_DEALS)
        return str(deals)
    if entry.key == "points":
        points = [whole_number(part, -MAX_POINTS, MAX_POINTS) for part in value.split(",")]
        if None in points or len(points) > _MAX_PLACES:
            raise ParseError("bad_points", text=value)
        return ",".join(map(str, points))
    raise ParseError("bad_value", text=value, key=entry.key, values=", ".join(entry.values))
