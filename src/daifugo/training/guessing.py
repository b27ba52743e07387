"""Teaches the belief network from the true hands: the log-likelihood of who holds each card."""

import math
from typing import Annotated

from daifugo._core.cards import REAL_CARDS, Cards, count_cards
from daifugo._core.state import Deal, RuleTable
from daifugo._jit import Floats, Struct, compiled, layout
from daifugo._jit.bits import count_bits, lowest_index
from daifugo._jit.lanes import (
    LANES,
    add,
    add_product,
    load,
    multiply,
    spread,
    store,
    subtract,
    total,
    where_bits,
    where_positive,
)
from daifugo.ai.features.holders import ALL_SIGNS, describe_holder
from daifugo.ai.features.inputs import Inputs
from daifugo.ai.features.odds import (
    BELIEF_HIDDEN,
    BELIEF_OUTPUTS,
    CARD_LANES,
    HAS_NEXT,
    HAS_SECOND,
    HAS_THIRD,
    PAIR_OUTPUTS,
    SIGN_OUTPUTS,
    RivalOdds,
    expected,
    lanes_of,
)
from daifugo.ai.features.rows import Rows, keep_rows
from daifugo.ai.networks.network import Belief

RESTRAINT = 0.0002  # On the squares of the weights' logarithms, which are else free to drift.


@layout
class BeliefGradient(Struct):
    """Of what is to be raised, summed over a batch."""

    sums: Belief
    outputs: Annotated[Floats, BELIEF_OUTPUTS]
    hidden: Annotated[Floats, BELIEF_HIDDEN]
    # For the learning curve: positions, and the nats gained on knowing only the hands' sizes.
    positions: int
    nats: float


@compiled
def teach_belief(
    belief: Belief, rules: RuleTable, deal: Deal, inputs: Inputs, gradient: BeliefGradient
) -> None:
    """After the mover's options were scored, which leaves the odds in `inputs`."""
    unseen, jokers_placed = lanes_of(inputs.threats.cards), 0
    gradient.positions += 1
    for nth in range(inputs.odds.count):
        rival = inputs.odds.rivals[nth]
        hand = deal.hands[rival.seat]
        jokers = lanes_of(hand) - (hand & REAL_CARDS)
        held = (hand & REAL_CARDS) + (jokers << jokers_placed)
        jokers_placed += count_bits(jokers)
        describe_holder(rules, deal.table, rival.seat, inputs)
        add_holder(belief, inputs.rows, rival, held, gradient)
        keep_rows(inputs.rows, inputs.rows.count)
        plain = count_cards(hand) / count_bits(unseen)
        while held:
            gradient.nats += math.log((rival.cards[lowest_index(held)] + 1e-6) / plain)
            held &= held - 1


@compiled
def with_later_mate(cards: Cards) -> int:
    real = cards & REAL_CARDS
    return real & ((real >> 1) & HAS_NEXT | (real >> 2) & HAS_SECOND | (real >> 3) & HAS_THIRD)


@compiled
def add_holder(
    belief: Belief, rows: Rows, rival: RivalOdds, held: int, gradient: BeliefGradient
) -> None:
    """For the open row. The rivals' scales count as given; for pairs, so do the cards' chances."""
    slopes, sums, paired = gradient.outputs, gradient.sums, with_later_mate(Cards(held))
    # The scaling stops short of the hand's size, and that gap is no fault of the network's.
    fit = spread(count_bits(held) / (expected(rival.cards, -1) + 1e-6))
    for at in range(0, CARD_LANES, LANES):
        chances = load(rival.cards, at)
        slope = subtract(where_bits(held >> at, spread(1.0)), multiply(fit, chances))
        pull = where_positive(chances, load(rival.outputs, at))
        store(slopes, at, add_product(slope, spread(-RESTRAINT), pull))
        truth = where_bits(paired >> at, spread(1.0))
        store(slopes, PAIR_OUTPUTS + at, subtract(truth, load(rival.pairs, at)))
    for sign in range(ALL_SIGNS):
        slopes[SIGN_OUTPUTS + sign] = expected(slopes, rival.signs[sign])
    for unit in range(BELIEF_HIDDEN):
        back = spread(0.0)
        for at in range(0, BELIEF_OUTPUTS if rival.hidden[unit] > 0 else 0, LANES):
            start, slope = unit * BELIEF_OUTPUTS + at, load(slopes, at)
            level = spread(rival.hidden[unit])
            store(sums.last, start, add_product(load(sums.last, start), level, slope))
            back = add_product(back, load(belief.last, start), slope)
        gradient.hidden[unit] = total(back)
    for index in range(rows.starts[rows.count], rows.size):
        for at in range(0, BELIEF_HIDDEN, LANES):
            start = rows.features[index] * BELIEF_HIDDEN + at
            store(sums.first, start, add(load(sums.first, start), load(gradient.hidden, at)))
