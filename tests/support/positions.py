"""Composed positions, written in a line."""

from daifugo import Record

SEATS = "ABCDEFGH"


def record_text(hands, moves=(), rules="standard", titles=None, lead=None):
    """`hands` and `moves` are lists, or texts split by `|`."""
    hands, moves = _parts(hands), _parts(moves)
    lines = ["daifugo 1", f"rules {rules}", *(f"player {seat}" for seat in SEATS[: len(hands)])]
    lines += ["deal 2", f"titles {titles}"] if titles else ["deal 1"]
    lines += [f"hand {seat} {hand}" for seat, hand in zip(SEATS, hands, strict=False)]
    lines += [f"lead {lead}"] if lead else []
    return "\n".join([*lines, *moves]) + "\n"


def position(hands, moves=(), rules="standard", titles=None, lead=None):
    """The match after `moves`. Without titles A leads; `lead=False` leaves it to the rules."""
    lead = "A" if lead is None and not titles else lead
    return Record.parse(record_text(hands, moves, rules, titles, lead)).replay()


def mover(match):
    """The view of the seat that is to move."""
    return match.view(match.decision.seat)


def letters(seats):
    return " ".join(SEATS[seat] for seat in seats)


def _parts(items):
    return [part.strip() for part in items.split("|")] if isinstance(items, str) else items
