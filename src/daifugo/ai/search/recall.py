"""Remembers the policy's scores within one search.

A seat's choice depends on its own hand and on the line of play alone, so rollouts in other worlds
often come to a choice that has been scored before: in an ending, about half of them.
"""

from typing import Annotated

from daifugo._core.rng import mixed
from daifugo._core.state import Deal, RuleTable
from daifugo._jit import Floats, Struct, compiled, layout
from daifugo._jit.bits import shift_right
from daifugo.ai.networks.network import Networks
from daifugo.ai.networks.policy import score_options
from daifugo.ai.networks.scratch import Scratch

_MEMORY_BITS = 14
_MOST_MOVES = 14  # With the key, a cache line.


@layout
class _Scored(Struct):
    key: int
    scores: Annotated[Floats, _MOST_MOVES]


@layout
class Recall(Struct):
    memory: Annotated[list[_Scored], 1 << _MEMORY_BITS]
    edition: int  # Raise it for each search, to forget the last.


@compiled
def empty_line(recall: Recall) -> int:
    """A line is a hash of the play since the search's position."""
    return mixed(recall.edition, 0)


@compiled
def longer_line(line: int, action: int, deal: Deal, scratch: Scratch) -> int:
    """After `action`. What followed it unasked, such as a forced pass, depends on hidden cards."""
    table, line = deal.table, mixed(line, action)
    for fact in table.turn, table.decision, table.pile, table.shown, table.passes, table.waiting:
        line = mixed(line, fact)
    for seat in range(table.players):
        line = mixed(mixed(line, table.sizes[seat]), scratch.inputs.tells.seats[seat].traded)
    return line


@compiled
def recall_scores(
    networks: Networks, rules: RuleTable, deal: Deal, line: int, recall: Recall, scratch: Scratch
) -> None:
    """Fill `scratch.scores` for the legal moves in `scratch.options`, at the end of `line`."""
    hand, count = deal.hands[deal.table.turn], scratch.options.count
    key = mixed(line, hand)
    scored = recall.memory[shift_right(key, 64 - _MEMORY_BITS)]
    if scored.key == key:
        for index in range(count):
            scratch.scores[index] = scored.scores[index]
        return
    score_options(networks, rules, deal.table, hand, 0, scratch)
    if count <= _MOST_MOVES:
        scored.key = key
        for index in range(count):
            scored.scores[index] = scratch.scores[index]
