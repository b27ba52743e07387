"""A match written down: the `.dfg` format of docs/records.md."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from daifugo.engine.deal import DealRecord
from daifugo.engine.notebook import record_html
from daifugo.engine.reader import VERSION, Reader
from daifugo.notation.cards import SEAT_LETTERS
from daifugo.notation.lines import name_text, order_text
from daifugo.rules.ruleset import Rules
from daifugo.text.files import FilePath, checked_text, read_text, write_text

if TYPE_CHECKING:
    from daifugo.engine.match import Match

MAX_RECORD_BYTES = 16 << 20


@dataclass(frozen=True, repr=False)
class Record:
    """Every hand and decision of a match, finished or not. `str(record)` is its text."""

    rules: Rules
    names: tuple[str, ...]  # By seat; empty where there is none.
    deals: tuple[DealRecord, ...]
    seed: int | None = None
    extras: tuple[str, ...] = ()  # The `x-…` header lines.

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read and check a record. An error names its line."""
        if not isinstance(text, str):
            raise TypeError(f"a record is text, not {type(text).__name__}")
        return cls._read(checked_text(text, MAX_RECORD_BYTES))

    @classmethod
    def load(cls, path: FilePath) -> Self:
        return cls._read(read_text(path, MAX_RECORD_BYTES))

    @classmethod
    def _read(cls, text: str) -> Self:
        read = Reader(text)
        return cls(read.rules, tuple(read.names), tuple(read.deals), read.seed, tuple(read.extras))

    def save(self, path: FilePath) -> None:
        """Write the file whole or not at all."""
        write_text(path, str(self))

    def replay(self) -> "Match":
        """The match as it stands after the last statement, ready to go on."""
        from daifugo.engine.match import Match  # A match makes records too.

        return Match._from_record(self)

    def __str__(self) -> str:
        return "\n".join(self._lines()) + "\n"

    def _repr_html_(self) -> str:
        return record_html(self)

    def __repr__(self) -> str:
        return f"<Record: {self.rules}, {len(self.names)} players, to deal {self.deals[-1].number}>"

    def _lines(self) -> Iterator[str]:
        yield f"daifugo {VERSION}"
        yield f"rules {self.rules}"
        for letter, name in zip(SEAT_LETTERS, self.names, strict=False):
            yield f"player {letter} {name_text(name)}" if name else f"player {letter}"
        if self.seed is not None:
            yield f"seed {self.seed}"
        yield from self.extras
        for deal in self.deals:
            yield f"\ndeal {deal.number}"
            if deal.titles and deal is self.deals[0]:
                yield f"titles {order_text(deal.titles)}"
            for letter, hand in zip(SEAT_LETTERS, deal.hands, strict=False):
                yield " ".join(["hand", letter, *hand])
            if deal.lead is not None:
                yield f"lead {SEAT_LETTERS[deal.lead]}"
            for seat, action in deal.moves:
                yield f"{SEAT_LETTERS[seat]} {action}"
            if deal.places:
                yield f"result {order_text(deal.places)}"
