"""What one search learns about the searching seat's own later moves.

A good move is undervalued if the policy would botch what follows it. So where the policy has close
options, at a *fork*, each is tried in the same world, and the policy's losses are corrected. A
correction belongs to what the seat can see there, so no rollout gains by knowing its world.
"""

from typing import Annotated

from daifugo._core.cards import Cards
from daifugo._core.rng import mixed
from daifugo._core.state import MAX_SEATS, Table
from daifugo._jit import Floats, Ints, Struct, compiled, layout
from daifugo._jit.bits import shift_right
from daifugo.ai.networks.policy import SHARE_A_POINT
from daifugo.ai.networks.scratch import Scratch

_MOST_OPTIONS = 3
_EVEN_OPTIONS = 4  # As `Floats` must be.
_WIDEST_LOSS = 0.35  # In places, by the policy.
_POLICYS_WEIGHT = 8  # Its loss counts for so many tries.
_LARGE_HAND = 3  # Larger hands of rivals are alike, so that more worlds share what is learnt.
_MEMORY_BITS = 14
_TAKEN = -1e9  # A score.


@layout
class _Correction(Struct):
    key: int
    edition: int  # Apart from the key, or earlier searches would decide which keys share a slot.
    tries: int
    places: float


@layout
class Fork(Struct):
    count: int
    chosen: int  # The move that seems best so far.
    moves: Annotated[Ints, _MOST_OPTIONS]
    keys: Annotated[Ints, _MOST_OPTIONS]
    expected: Annotated[Floats, _EVEN_OPTIONS]  # The policy's loss, corrected.
    costs: Annotated[Floats, _EVEN_OPTIONS]  # What each came to in one world.


@layout
class Lookahead(Struct):
    edition: int  # Raise it for each search, to forget the last.
    place_costs: Annotated[Floats, MAX_SEATS]
    corrections: Annotated[list[_Correction], 1 << _MEMORY_BITS]


@compiled
def open_fork(table: Table, hand: Cards, ahead: Lookahead, fork: Fork, scratch: Scratch) -> None:
    """From the legal moves in `scratch`. It spoils their scores."""
    scores, seen = scratch.scores, _what_is_seen(table, hand)
    fork.count, top, least = 0, 0.0, 0.0
    for nth in range(min(scratch.options.count, _MOST_OPTIONS)):
        best = 0
        for index in range(1, scratch.options.count):
            if scores[index] > scores[best]:
                best = index
        if nth == 0:
            top = scores[best]
        loss = (top - scores[best]) * (table.players - 1) * SHARE_A_POINT
        if loss > _WIDEST_LOSS:
            return
        move, scores[best] = scratch.options.moves[best], _TAKEN
        key = mixed(seen, move)
        correction = _slot(ahead, key)
        expected = loss + (correction.places if _is_for(correction, key, ahead) else 0.0)
        fork.moves[nth], fork.keys[nth], fork.expected[nth] = move, key, expected
        fork.count += 1
        if nth == 0 or expected < least:
            fork.chosen, least = move, expected


@compiled
def learn_from(fork: Fork, ahead: Lookahead) -> None:
    """After `fork.costs` is filled. What all its moves share is the world's luck."""
    luck = 0.0
    for nth in range(fork.count):
        luck += (fork.costs[nth] - fork.expected[nth]) / fork.count
    for nth in range(fork.count):
        correction = _slot(ahead, fork.keys[nth])
        if not _is_for(correction, fork.keys[nth], ahead):
            correction.key, correction.edition = fork.keys[nth], ahead.edition
            correction.tries, correction.places = 0, 0.0
        error = fork.costs[nth] - fork.expected[nth] - luck
        correction.places += error / (correction.tries + _POLICYS_WEIGHT)
        correction.tries += 1


@compiled
def _slot(ahead: Lookahead, key: int) -> _Correction:
    return ahead.corrections[shift_right(key, 64 - _MEMORY_BITS)]


@compiled
def _is_for(correction: _Correction, key: int, ahead: Lookahead) -> bool:
    return correction.key == key and correction.edition == ahead.edition


@compiled
def _what_is_seen(table: Table, hand: Cards) -> int:
    """A hash. With the cards shown in it too, the same one would seldom come again."""
    seen = mixed(0, hand)
    for fact in table.pile, table.revolution, table.back, table.locks.barred, table.window:
        seen = mixed(seen, fact)
    for seat in range(table.players):
        seen = mixed(seen, min(table.sizes[seat], _LARGE_HAND) * ((table.active >> seat) & 1))
    return seen
