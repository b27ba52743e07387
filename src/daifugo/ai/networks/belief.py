"""The belief network: from what each rival has done, the chance that it holds each unseen card.

It gives each rival a weight for each card. Scaling those in turn by card and by rival (Sinkhorn)
makes every card lie somewhere, and every hand as large as it is.
"""

from daifugo._core.cards import SUITS, Cards, count_cards
from daifugo._core.seats import next_of, unseen_by
from daifugo._core.state import RuleTable, Seat, Table
from daifugo._jit import Floats, compiled
from daifugo._jit.bits import count_bits, lowest_index
from daifugo._jit.lanes import (
    LANES,
    Lanes,
    add,
    add_product,
    divide,
    exponential,
    load,
    multiply,
    positive_bits,
    spread,
    store,
    subtract,
    total,
    where_bits,
    where_positive,
)
from daifugo.ai.features.holders import ALL_SIGNS, describe_holder, list_signs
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
    Odds,
    RivalOdds,
    lanes_of,
)
from daifugo.ai.features.rows import Rows, keep_rows
from daifugo.ai.networks.network import Belief

_SCALINGS = 3
_TINY = 1e-12
_NEARLY_SURE = 0.999


@compiled
def infer_odds(
    belief: Belief, rules: RuleTable, table: Table, me: Seat, hand: Cards, inputs: Inputs
) -> None:
    """Fill `inputs.odds`. No row may be open."""
    odds, unseen = inputs.odds, unseen_by(rules, table, hand)
    lanes, spare = lanes_of(unseen), count_cards(unseen)
    odds.count, other = count_bits(table.active & ~(1 << me)), me
    for nth in range(odds.count):
        rival = odds.rivals[nth]
        other = next_of(table, table.active, other, table.anticlockwise)
        rival.seat, rival.size = other, table.sizes[other]
        spare -= rival.size
        describe_holder(rules, table, other, inputs)
        read_holder(belief, inputs.rows, rival)
        keep_rows(inputs.rows, inputs.rows.count)
        list_signs(table, me, rival, inputs)
        weigh_cards(lanes, rival)
    share_cards(lanes, max(spare, 0), odds)
    for at in range(0, CARD_LANES, LANES):
        store(odds.pairs, at, spread(0.0))
        store(odds.triples, at, spread(0.0))
        store(odds.runs, at, spread(0.0))
    for nth in range(odds.count):
        _find_plays(rules, odds.rivals[nth], odds)


@compiled
def read_holder(belief: Belief, rows: Rows, rival: RivalOdds) -> None:
    """Run the network on the open row."""
    low = high = spread(0.0)
    for index in range(rows.starts[rows.count], rows.size):
        start = rows.features[index] * BELIEF_HIDDEN
        low, high = (
            add(low, load(belief.first, start)),
            add(high, load(belief.first, start + LANES)),
        )
    store(rival.hidden, 0, where_positive(low, low))
    store(rival.hidden, LANES, where_positive(high, high))
    units = positive_bits(low) | positive_bits(high) << LANES
    first = second = third = fourth = fifth = spread(0.0)
    while units:
        unit = lowest_index(units)
        units &= units - 1
        start, level = unit * BELIEF_OUTPUTS, spread(rival.hidden[unit])
        first = add_product(first, level, load(belief.last, start))
        second = add_product(second, level, load(belief.last, start + LANES))
        third = add_product(third, level, load(belief.last, start + 2 * LANES))
        fourth = add_product(fourth, level, load(belief.last, start + 3 * LANES))
        fifth = add_product(fifth, level, load(belief.last, start + 4 * LANES))
    store(rival.outputs, 0, first)
    store(rival.outputs, LANES, second)
    store(rival.outputs, 2 * LANES, third)
    store(rival.outputs, 3 * LANES, fourth)
    store(rival.outputs, 4 * LANES, fifth)


@compiled
def weigh_cards(unseen: int, rival: RivalOdds) -> None:
    """Add the signs to each card's output, and leave the weights in `rival.cards`."""
    low, high = load(rival.outputs, 0), load(rival.outputs, LANES)
    for sign in range(ALL_SIGNS):
        weight = spread(rival.outputs[SIGN_OUTPUTS + sign])
        low = add(low, where_bits(rival.signs[sign], weight))
        high = add(high, where_bits(rival.signs[sign] >> LANES, weight))
    store(rival.outputs, 0, low)
    store(rival.outputs, LANES, high)
    low, high = where_bits(unseen, exponential(low)), where_bits(unseen >> LANES, exponential(high))
    store(rival.cards, 0, low)
    store(rival.cards, LANES, high)
    rival.scale = rival.size / (total(add(low, high)) + _TINY)


@compiled
def share_cards(unseen: int, spare: int, odds: Odds) -> None:
    """From weights to chances. The `spare` cards that are out of play may be any."""
    spare_scale = spare / max(count_bits(unseen), 1)
    for scaling in range(_SCALINGS + 1):
        low = high = spread(spare_scale + _TINY)
        for nth in range(odds.count):
            rival = odds.rivals[nth]
            low = add_product(low, spread(rival.scale), load(rival.cards, 0))
            high = add_product(high, spread(rival.scale), load(rival.cards, LANES))
        low = where_bits(unseen, divide(spread(1.0), low))
        high = where_bits(unseen >> LANES, divide(spread(1.0), high))
        spare_scale = spare / (total(add(low, high)) + _TINY)
        for nth in range(odds.count):
            rival = odds.rivals[nth]
            own_low = multiply(low, load(rival.cards, 0))
            own_high = multiply(high, load(rival.cards, LANES))
            if scaling < _SCALINGS:
                rival.scale = rival.size / (total(add(own_low, own_high)) + _TINY)
            else:
                store(rival.cards, 0, multiply(own_low, spread(rival.scale)))
                store(rival.cards, LANES, multiply(own_high, spread(rival.scale)))


@compiled
def _lacking(row: Floats, at: int, step: int, among: int) -> Lanes:
    """The chance that the card so many steps on is not held, or is of another rank."""
    return subtract(spread(1.0), where_bits(among >> at, load(row, at + step)))


@compiled
def _find_plays(rules: RuleTable, rival: RivalOdds, odds: Odds) -> None:
    """Pairs are as likely as two cards would be, times the network's odds for them."""
    cards, pairs, one, saved = rival.cards, rival.pairs, spread(1.0), spread(0.0)
    for at in range(0, CARD_LANES, LANES):
        alone = multiply(_lacking(cards, at, 1, HAS_NEXT), _lacking(cards, at, 2, HAS_SECOND))
        alone = multiply(alone, _lacking(cards, at, 3, HAS_THIRD))
        held = multiply(load(cards, at), spread(_NEARLY_SURE * (rival.size > 1)))
        plain = multiply(held, subtract(one, alone))
        raised = multiply(plain, exponential(load(rival.outputs, PAIR_OUTPUTS + at)))
        chance = where_positive(plain, divide(raised, add(raised, subtract(one, plain))))
        store(pairs, at, chance)
        store(odds.pairs, at, add(load(odds.pairs, at), chance))
        saved = add(saved, chance)
    size = rival.size
    # Cards of one hand crowd each other out, the more so the smaller it is.
    room = spread((size - 1) * (size - 2) / (size * size) if size > 2 else 0.0)
    for at in range(0, CARD_LANES, LANES):
        held = multiply(load(cards, at), room)
        alone = multiply(_lacking(pairs, at, 1, HAS_NEXT), _lacking(pairs, at, 2, HAS_SECOND))
        store(odds.triples, at, add_product(load(odds.triples, at), held, subtract(one, alone)))
        run = multiply(multiply(held, load(cards, at + SUITS)), load(cards, at + 2 * SUITS))
        store(odds.runs, at, add(load(odds.runs, at), run))
        saved = add_product(saved, run, spread(rules.straights))
    rival.plays = size - total(saved)
