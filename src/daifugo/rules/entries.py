"""The catalogue: one entry for each rule, read from `catalogue/*.toml`.

An entry feeds the engine, the command line, the rule book and the tests. docs/architecture.md
describes its fields.
"""

import functools
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib import resources
from typing import Any

from daifugo.text.languages import Words

GROUPS = ("match", "titles", "plays", "cuts", "order", "turns", "locks", "hands", "fouls")


@dataclass(frozen=True)
class Trigger:
    """Effects, and the plays that set them off. A condition left out matches every play."""

    effects: tuple[str, ...]
    holds: str | None = None
    shape: str | None = None
    size: int | None = None
    at_least: int = 1
    along_with: str | None = None  # A rule that must fire on the same play.


@dataclass(frozen=True)
class Meaning:
    """What one value of a rule does."""

    settings: Mapping[str, int | str] = field(default_factory=dict)
    triggers: tuple[Trigger, ...] = ()
    conflicts: tuple[str, ...] = ()  # As `key=value`.
    words: Words | None = None


@dataclass(frozen=True)
class Entry:
    key: str
    group: str
    name: Words
    summary: Words
    values: tuple[str, ...]  # For `deals` and `points`, only the default and some examples.
    default: str
    meanings: Mapping[str, Meaning]
    notes: str  # How it meets the other rules.
    example: str  # A record.

    def meaning(self, value: str) -> Meaning:
        return self.meanings.get(value, _NOTHING)

    def explanation(self, value: str) -> Words:
        """The summary, and what this value adds to it."""
        more = self.meaning(value).words
        if more is None:
            return self.summary
        ko, ja, en = self.summary
        return Words(f"{ko} {more.ko}", ja + more.ja, f"{en} {more.en}")


@dataclass(frozen=True)
class Preset:
    key: str
    name: Words
    basis: Words
    changes: str


_NOTHING = Meaning()


@functools.cache
def catalogue() -> Mapping[str, Entry]:
    """Every rule by its key, in the order of the rule book."""
    return {
        key: _entry(key, group, fields) for group in GROUPS for key, fields in _read(group).items()
    }


@functools.cache
def presets() -> Mapping[str, Preset]:
    return {
        key: Preset(key, Words(**fields["name"]), Words(**fields["basis"]), fields["changes"])
        for key, fields in _read("presets").items()
    }


def _read(name: str) -> dict[str, Any]:
    source = resources.files(__package__).joinpath("catalogue", f"{name}.toml")
    return tomllib.loads(source.read_text(encoding="utf-8"))


def _entry(key: str, group: str, fields: dict[str, Any]) -> Entry:
    values = tuple(fields.get("values", ("off", "on")))
    return Entry(
        key=key,
        group=group,
        name=Words(**fields["name"]),
        summary=Words(**fields["summary"]),
        values=values,
        default=fields.get("default", values[0]),
        meanings={value: _meaning(**parts) for value, parts in fields.get("when", {}).items()},
        notes=fields.get("notes", ""),
        example=_example_record(**{"rules": f"+{key}", **fields["example"]}),
    )


def _meaning(**parts: Any) -> Meaning:
    return Meaning(
        settings=parts.get("set", {}),
        triggers=tuple(
            Trigger(**{**trigger, "effects": tuple(trigger["effects"].split())})
            for trigger in parts.get("triggers", ())
        ),
        conflicts=tuple(parts.get("conflicts", ())),
        words=Words(**parts["means"]) if "means" in parts else None,
    )


def _example_record(rules: str, hands: str, moves: str = "", titles: str = "") -> str:
    seats = dict(zip("ABCDEFGH", hands.split(" | "), strict=False))
    lines = ["daifugo 1", f"rules standard {rules}", *(f"player {seat}" for seat in seats)]
    lines += ["deal 2", f"titles {titles}"] if titles else ["deal 1"]
    lines += [f"hand {seat} {cards}" for seat, cards in seats.items()]
    return "\n".join([*lines, *moves.split(" | ")]) + "\n"
