"""How the rivals depart from the policy: a liking for each feature of a move, and how far they
heed the policy at all. Part is the whole table's, so that a few deals teach something.
"""

import math
from typing import Annotated

from daifugo._core.cards import Cards
from daifugo._core.state import MAX_SEATS, PLAY, RuleTable, Table
from daifugo._jit import Floats, Struct, compiled, layout
from daifugo.ai.features.blocks import FEATURES
from daifugo.ai.features.rows import keep_rows
from daifugo.ai.networks.network import Networks, softmax
from daifugo.ai.networks.policy import score_options
from daifugo.ai.networks.scratch import Scratch

TEMPERATURE = 1 / 0.3  # At which the policy foretells a stranger. From benchmarks/inference.py.
MOST_MOVES = 256  # A choice of more is left to the policy, as each keeps its row of features.
_HEED = FEATURES  # The weight of the policy's own score, less one, follows those of the features.
_LEAST_HEED = 0.1
# AdaGrad's step, and what it begins with as the sum of squares. From benchmarks/habits.py.
_STEP, _PRIOR_SQUARES = 0.12, 4.0


@layout
class _Habit(Struct):
    weights: Annotated[Floats, FEATURES + 1]
    squares: Annotated[Floats, FEATURES + 1]  # Of the gradients so far.


@layout
class Habits(Struct):
    rivals: int  # The seats that they are applied to.
    shared: _Habit
    own: Annotated[list[_Habit], MAX_SEATS]
    # For `learn_move` to work in.
    gradient: Annotated[Floats, FEATURES + 1]
    policy_scores: Annotated[Floats, MOST_MOVES]


@compiled
def score_by_habit(
    networks: Networks,
    rules: RuleTable,
    table: Table,
    hand: Cards,
    picked: int,
    habits: Habits,
    scratch: Scratch,
) -> None:
    """As `score_options`, for the mover as it has been seen to play."""
    rows, first_row = scratch.inputs.rows, scratch.inputs.rows.count
    is_move = table.decision == PLAY and scratch.options.count <= MOST_MOVES
    rows.kept = int(is_move) & (habits.rivals >> table.turn)
    score_options(networks, rules, table, hand, picked, scratch)
    if rows.kept:
        _add_habit(habits, table.turn, scratch)
    keep_rows(rows, first_row)
    rows.kept = 0


@compiled
def _add_habit(habits: Habits, seat: int, scratch: Scratch) -> None:
    """The last rows are the options'."""
    rows, count = scratch.inputs.rows, scratch.options.count
    shared, own = habits.shared.weights, habits.own[seat].weights
    heed = max(1 + shared[_HEED] + own[_HEED], _LEAST_HEED)
    for index in range(count):
        row, liking = rows.count - count + index, 0.0
        for at in range(rows.starts[row], rows.starts[row + 1]):
            liking += shared[rows.features[at]] + own[rows.features[at]]
        scratch.scores[index] = heed * scratch.scores[index] + TEMPERATURE * liking


@compiled
def learn_move(
    networks: Networks,
    rules: RuleTable,
    table: Table,
    hand: Cards,
    move: int,
    habits: Habits,
    scratch: Scratch,
) -> None:
    """One step towards foretelling that `move` is taken of `scratch.options`."""
    rows, count, gradient = scratch.inputs.rows, scratch.options.count, habits.gradient
    first_row, rows.kept = rows.count, 1
    score_options(networks, rules, table, hand, 0, scratch)
    for index in range(count):
        habits.policy_scores[index] = scratch.scores[index]
    _add_habit(habits, table.turn, scratch)
    softmax(scratch.scores, count, TEMPERATURE)
    for index in range(count):
        surprise = int(scratch.options.moves[index] == move) - scratch.scores[index]
        gradient[_HEED] += surprise * habits.policy_scores[index] / TEMPERATURE
        row = rows.count - count + index
        for at in range(rows.starts[row], rows.starts[row + 1]):
            gradient[rows.features[at]] += surprise
    _step(habits, table.turn, _HEED)
    for at in range(rows.starts[rows.count - count], rows.size):
        _step(habits, table.turn, rows.features[at])
    keep_rows(rows, first_row)
    rows.kept = 0


@compiled
def _step(habits: Habits, seat: int, weight: int) -> None:
    gradient, habits.gradient[weight] = habits.gradient[weight], 0.0
    for habit in habits.shared, habits.own[seat]:
        habit.squares[weight] += gradient * gradient
        habit.weights[weight] += (
            _STEP * gradient / math.sqrt(_PRIOR_SQUARES + habit.squares[weight])
        )
