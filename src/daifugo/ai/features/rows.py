"""A row lists the features that are on, for one context or one item."""

from typing import Annotated

from daifugo._jit import Ints, Shorts, Struct, compiled, layout
from daifugo._jit.bits import highest_index
from daifugo.ai.features.blocks import Block

MAX_ROWS = 4096
_LONGEST_ROW = 200


@layout
class Rows(Struct):
    """Lists of features, end to end. The open row begins at `starts[count]`."""

    count: int
    size: int
    starts: Annotated[Ints, MAX_ROWS + 2]
    kept: int  # Training sets this, to read the rows again; others drop each once it is read.
    features: Annotated[Shorts, (MAX_ROWS + 2) * _LONGEST_ROW]  # Short, to spare a phone's memory.


@compiled
def mark(rows: Rows, block: Block, first: int, second: int, third: int) -> None:
    """Add a feature to the open row. A value past its block's size counts as the last."""
    index = min(first, block[1] - 1) * block[2] + min(second, block[2] - 1)
    rows.features[rows.size] = block[0] + index * block[3] + min(third, block[3] - 1)
    rows.size += 1


@compiled
def close_row(rows: Rows) -> int:
    rows.count += 1
    rows.starts[rows.count] = rows.size
    return rows.count - 1


@compiled
def keep_rows(rows: Rows, count: int) -> None:
    rows.count = count
    rows.size = rows.starts[count]


@compiled
def coarse(count: int) -> int:
    """0, 1, 2, 3, then two steps for each doubling: 4, 6, 8, 12, 16, 24…"""
    if count < 4:
        return count
    top = highest_index(count)
    return 2 * top + ((count >> (top - 1)) & 1)
