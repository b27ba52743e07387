"""Samples the hidden hands: a Markov chain that swaps two cards at a time.

Swaps keep every hand's size. A card never goes to a holder that cannot have it, and is drawn to
those that the belief network finds likely.
"""

import math
from typing import Annotated

from daifugo._core.ai.beliefs import describe_card, describe_holder, rank_mates
from daifugo._core.ai.features import close_row, keep_rows
from daifugo._core.ai.mind import Mind, Networks, learn_rules, unseen_by
from daifugo._core.ai.network import output, read_context, read_item, uniform
from daifugo._core.ai.trails import Trails
from daifugo._core.cards import MAX_JOKERS, SUITS, highest_cards
from daifugo._core.jit import Floats, Ints, Struct, compiled, copy_record, layout
from daifugo._core.rng import Rng, below
from daifugo._core.state import EXCHANGE_PAIRS, MAX_SEATS, RuleTable, Table

HOLDERS = MAX_SEATS + 1  # The last holds the cards out of play.
_MAX_HIDDEN = 52 + MAX_JOKERS
_SETTLING = 20  # Sweeps before the first sample.


@layout
class Tribute(Struct):
    """One that passed unseen. The rich have held `count` cards above all that the poor kept."""

    count: int
    rich: int
    poor: int
    rich_shown: int
    poor_shown: int


@layout
class Worlds(Struct):
    table: Table
    me: int
    hand: int
    trails: Trails
    tributes: Annotated[list[Tribute], EXCHANGE_PAIRS]
    rng: Rng
    count: int
    cards: Annotated[Ints, _MAX_HIDDEN]
    allowed: Annotated[Ints, _MAX_HIDDEN]  # Masks of holders.
    holders: Annotated[Ints, _MAX_HIDDEN]
    hands: Annotated[Ints, HOLDERS]
    affinity: Annotated[Floats, _MAX_HIDDEN * HOLDERS * SUITS]


@compiled
def _affinity_at(index: int, holder: int, mates: int) -> int:
    return (index * HOLDERS + holder) * SUITS + mates


def weigh_worlds(networks: Networks, rules: RuleTable, worlds: Worlds, mind: Mind) -> None:
    """Kernel. Call once the cards have any possible holders."""
    rows, table = mind.rows, worlds.table
    unseen = unseen_by(rules, table, worlds.hand)
    learn_rules(rules, mind)
    copy_record(mind.trails, worlds.trails)
    for index in range(worlds.count):
        card = worlds.cards[index]
        describe_card(rules, table, worlds.me, unseen, card, mind)
        read_context(networks.belief, rows, close_row(rows), mind.activity)
        for holder in range(HOLDERS):
            if (worlds.allowed[index] >> holder) & 1 and worlds.hands[holder]:
                for mates in range(rank_mates(unseen, card) + 1):
                    describe_holder(table, holder, card, mates, mind)
                    read_item(networks.belief, rows, close_row(rows), mind.activity)
                    score = output(networks.belief, mind.activity, 0)
                    worlds.affinity[_affinity_at(index, holder, mates)] = math.exp(score)
        keep_rows(rows, 0)
    for _ in range(_SETTLING):
        stir(worlds)


@compiled
def broken_tributes(worlds: Worlds) -> int:
    broken = 0
    for pair in range(EXCHANGE_PAIRS):
        tribute = worlds.tributes[pair]
        if tribute.count:
            paid = highest_cards(worlds.hands[tribute.rich] + tribute.rich_shown, tribute.count)
            kept = worlds.hands[tribute.poor] + tribute.poor_shown
            kept -= highest_cards(kept, tribute.count)  # At best, these were the gift.
            broken += kept > (paid & -paid)
    return broken


@compiled
def stir(worlds: Worlds) -> None:
    """One sweep: enough swaps for a mostly fresh world."""
    broken = broken_tributes(worlds)
    for _ in range(3 * worlds.count):
        one, other = below(worlds.rng, worlds.count), below(worlds.rng, worlds.count)
        here, there = worlds.holders[one], worlds.holders[other]
        if (
            here == there
            or not (worlds.allowed[one] >> there) & (worlds.allowed[other] >> here) & 1
        ):
            continue
        before = _pull(worlds, one) * _pull(worlds, other)
        _swap(worlds, one, other)
        likelier = _pull(worlds, one) * _pull(worlds, other) > before * uniform(worlds.rng)
        now_broken = broken_tributes(worlds) if likelier or broken else 0
        if now_broken < broken or (likelier and now_broken == broken):
            broken = now_broken
        else:
            _swap(worlds, one, other)


@compiled
def _pull(worlds: Worlds, index: int) -> float:
    holder = worlds.holders[index]
    mates = rank_mates(worlds.hands[holder], worlds.cards[index])
    return worlds.affinity[_affinity_at(index, holder, mates)]


@compiled
def _swap(worlds: Worlds, one: int, other: int) -> None:
    here, there = worlds.holders[one], worlds.holders[other]
    gain = worlds.cards[other] - worlds.cards[one]
    worlds.hands[here] += gain
    worlds.hands[there] -= gain
    worlds.holders[one], worlds.holders[other] = there, here
