"""Who is likely to hold what: the belief network's verdict, from one seat.

Each row has a number for every card, at the index of its bit, so that a sum over a set of cards is
a few vector instructions. A second joker comes after the first.
"""

import math
from typing import Annotated

from daifugo._core.cards import ALL_CLUBS, JOKER, REAL_CARDS, Cards, count_jokers
from daifugo._core.state import MAX_SEATS, Seat
from daifugo._jit import Floats, Ints, Struct, compiled, layout
from daifugo._jit.lanes import LANES, add, load, total, where_bits

CARD_LANES = 2 * LANES
BELIEF_HIDDEN = 2 * LANES
# The network's outputs: by card, its weight and that of a mate for it; then a weight for each sign.
PAIR_OUTPUTS, SIGN_OUTPUTS, BELIEF_OUTPUTS = CARD_LANES, 2 * CARD_LANES, 2 * CARD_LANES + LANES
# The cards whose rank goes on for one, two and three more suits.
HAS_NEXT, HAS_SECOND, HAS_THIRD = (REAL_CARDS & ALL_CLUBS * suits for suits in (7, 3, 1))
_PADDED = CARD_LANES + 16  # Zeros follow, for reading a few cards ahead.


@layout
class RivalOdds(Struct):
    cards: Annotated[Floats, _PADDED]  # The chance that they hold it,
    pairs: Annotated[Floats, _PADDED]  # and that they also hold a later card of its rank.
    hidden: Annotated[Floats, BELIEF_HIDDEN]
    outputs: Annotated[Floats, BELIEF_OUTPUTS]
    signs: Annotated[list[Cards], LANES]
    seat: Seat
    size: int
    scale: float  # Of their weights, so that they hold as many cards as they do.
    plays: float  # That they are expected to need.
    padding: Annotated[Ints, 4]  # To a cache line.


@layout
class Odds(Struct):
    rivals: Annotated[list[RivalOdds], MAX_SEATS - 1]  # In turn.
    # How many of them are expected to hold a play that begins on this card.
    pairs: Annotated[Floats, CARD_LANES]
    triples: Annotated[Floats, CARD_LANES]
    runs: Annotated[Floats, CARD_LANES]
    count: int


@compiled
def lanes_of(cards: Cards) -> int:
    """A bit for each card, jokers included."""
    return (cards & REAL_CARDS) + ((1 << count_jokers(cards)) - 1) * JOKER


@compiled
def expected(row: Floats, cards: int) -> float:
    """The sum of a row over some real cards, or over a mask of lanes."""
    low, high = where_bits(cards, load(row, 0)), where_bits(cards >> LANES, load(row, LANES))
    return total(add(low, high))


@compiled
def odds_level(number: float) -> int:
    """It passes 1 at 0.04, then 0.14, 0.32, 0.57, 0.89, 1.3 and 1.7: never at a round number."""
    return int(5.3 * math.sqrt(max(number, 0.0)))


@compiled
def chance_of_none(number: float) -> float:
    """Roughly, when so many are expected of a few that tend to exclude each other."""
    return max(1 - number / 2, 0.0) ** 2
