"""Samples the hidden hands: a Markov chain that swaps two cards at a time.

Swaps keep every hand's size. A card never goes to a holder that cannot have it, and is drawn to
those that the belief network finds likely. Each arrangement is a *world*.
"""

import math
from typing import Annotated

from daifugo._core.cards import (
    ALL_SUITS,
    ANY_JOKERS,
    JOKER,
    MAX_JOKERS,
    NO_CARDS,
    RANKS,
    REAL_CARDS,
    SUITS,
    Cards,
    count_jokers,
    of_rank,
    rank_at,
)
from daifugo._core.playout import random_items
from daifugo._core.rng import Rng, below
from daifugo._core.seats import unseen_by
from daifugo._core.state import GIVE, MAX_SEATS, NOBODY, RuleTable, Seat, Table
from daifugo._jit import ANY_LENGTH, Floats, Ints, Struct, compiled, copy_struct, kernel, layout
from daifugo._jit.bits import lowest_index
from daifugo.ai.features.odds import PAIR_OUTPUTS
from daifugo.ai.features.ranks import rank_mates
from daifugo.ai.features.table import describe_rules
from daifugo.ai.features.tells import Tells, load_tells
from daifugo.ai.inference.exchanges import (
    Tributes,
    broken_tributes,
    note_tributes,
    tributes_log_weight,
    weigh_tributes,
)
from daifugo.ai.networks.belief import infer_odds
from daifugo.ai.networks.network import Networks, uniform
from daifugo.ai.networks.scratch import Scratch
from daifugo.engine.seat.holders import HOLDERS, OUT_OF_PLAY, place_cards
from daifugo.engine.seat.tracker import Tracker

MAX_HIDDEN = 52 + MAX_JOKERS
_ROUNDING = 1e-5  # Between like hands, this must not decide whether a random number is drawn.
_SWEEPS_A_WORLD = 2
BURN_IN = 20  # Sweeps before the first sample.
# The network's odds for a pair are against cards that fall independently, while in the chain they
# crowd each other out. Without this the rivals get too few sets, and forecasts are too hopeful.
PAIR_TRUST, A_MATE = 1.35, 0.27  # From benchmarks/inference.py.


@layout
class Worlds(Struct):
    table: Table
    me: Seat
    hand: Cards
    tells: Tells
    tributes: Tributes
    rng: Rng
    count: int
    cards: Annotated[list[Cards], MAX_HIDDEN]
    allowed: Annotated[Ints, MAX_HIDDEN]  # Masks of holders.
    holders: Annotated[Ints, MAX_HIDDEN]
    hands: Annotated[list[Cards], HOLDERS]
    # Each card's part of its rank's, by holder and by how many others of the rank they have.
    log_weight: Annotated[Floats, (RANKS * SUITS + 1) * HOLDERS * SUITS]


@layout
class Hidden(Struct):
    """What a world adds to the public table, laid out as in a `Deal`."""

    hands: Annotated[list[Cards], MAX_SEATS]
    picks: Annotated[list[Cards], MAX_SEATS]


def possible_world(tracker: Tracker, seed: int) -> Worlds:
    """A chain at one arrangement of the unseen cards. Until it is weighed, all are alike to it."""
    worlds, table = Worlds(), tracker.table
    worlds.table, worlds.hand, worlds.rng.state = table, tracker.hand, seed
    worlds.me = NOBODY if tracker.seat is None else Seat(tracker.seat)
    hidden = tracker.holders.of_each(tracker.unseen)
    room = tracker.hidden_sizes()
    allowed = [holders for _, holders in hidden]
    dealt = _always_dealt(tracker, room[OUT_OF_PLAY])
    in_play = [holders & ~(bool(card & dealt) << OUT_OF_PLAY) for card, holders in hidden]
    for masks in in_play, allowed:  # A composed position may have left out any card.
        if (placed := place_cards(masks, room)) is not None:
            break
    assert placed is not None
    worlds.count = len(hidden)
    worlds.cards[: len(hidden)] = [card for card, _ in hidden]
    worlds.holders[: len(hidden)], worlds.allowed[: len(hidden)] = placed, masks
    for (card, _), holder in zip(hidden, placed, strict=True):
        worlds.hands[holder] += card
    note_tributes(tracker, worlds.tributes)
    return worlds


def likely_worlds(tracker: Tracker, seed: int, networks: Networks, scratch: Scratch) -> Worlds:
    """A chain that favours what the belief network finds likely, past its burn-in."""
    worlds = possible_world(tracker, seed)
    load_tells(tracker, worlds.tells)
    weigh_tributes(worlds.tributes)
    weigh_worlds.run(networks, tracker.referee.compiled, worlds, scratch)
    return worlds


def _always_dealt(tracker: Tracker, out_of_play: int) -> Cards:
    """None if more cards are out of play than dealing leaves."""
    laid_down = any(each.receiver == OUT_OF_PLAY for each in tracker.transfers)
    if laid_down or out_of_play >= tracker.table.players:
        return NO_CARDS
    return ANY_JOKERS | tracker.referee.compiled.lead_card


@compiled
def _log_weight_at(card: Cards, holder: int, mates: int) -> int:
    return (lowest_index(card) * HOLDERS + holder) * SUITS + mates


@kernel
def weigh_worlds(networks: Networks, rules: RuleTable, worlds: Worlds, scratch: Scratch) -> None:
    """Ask the belief network about every card and holder, and burn the chain in."""
    copy_struct(scratch.inputs.tells, worlds.tells)
    describe_rules(rules, scratch.inputs)
    infer_odds(networks.belief, rules, worlds.table, worlds.me, worlds.hand, scratch.inputs)
    odds, unseen = scratch.inputs.odds, unseen_by(rules, worlds.table, worlds.hand)
    for nth in range(odds.count):
        rival = odds.rivals[nth]
        for index in range(worlds.count):
            card = worlds.cards[index]
            # The lowest card of a rank is the one that has every mate above it.
            pair = rival.outputs[PAIR_OUTPUTS + lowest_index(unseen & _whole_rank(card))]
            company = PAIR_TRUST * pair + A_MATE
            for mates in range(rank_mates(unseen, card) + 1):
                log_weight = rival.outputs[lowest_index(card)] + company * mates / (mates + 1)
                worlds.log_weight[_log_weight_at(card, rival.seat, mates)] = log_weight
    for _ in range(BURN_IN):
        _sweep(worlds)


@compiled
def log_weight_of(worlds: Worlds, holder: int, among: Cards) -> float:
    """Of the holder's cards in `among`, which has whole ranks."""
    hand = worlds.hands[holder] & among
    log_weight = count_jokers(hand) * worlds.log_weight[_log_weight_at(JOKER, holder, 0)]
    left = hand & REAL_CARDS
    while left:
        log_weight += worlds.log_weight[
            _log_weight_at(left, holder, rank_mates(hand, left & -left))
        ]
        left &= left - 1
    return log_weight


@kernel
def run_chain(worlds: Worlds, sweeps: int) -> None:
    for _ in range(sweeps):
        _sweep(worlds)


@kernel
def draw_hands(
    worlds: Worlds,
    evenly: int,
    own_pick: int,
    count: int,
    drawn: Annotated[list[Hidden], ANY_LENGTH],
) -> None:
    """The chain's next worlds, into zeroed memory. `evenly` is for a chain that is not weighed."""
    table = worlds.table
    for nth in range(count):
        for _ in range(_SWEEPS_A_WORLD):
            if evenly:
                _shuffle(worlds)
            else:
                _sweep(worlds)
        hands, picks = drawn[nth].hands, drawn[nth].picks
        for seat in range(table.players):
            hands[seat] = worlds.hand if seat == worlds.me else worlds.hands[seat]
            has_chosen = table.to_ask and not (table.to_ask >> seat) & 1
            if table.decision == GIVE and has_chosen and hands[seat]:  # In a round of passing.
                any_card = random_items(False, hands[seat], 1, worlds.rng)
                picks[seat] = Cards(own_pick if seat == worlds.me else any_card)


@compiled
def _shuffle(worlds: Worlds) -> None:
    """Fisher and Yates's, less the swaps that the seat can rule out. It reads no weights."""
    broken = broken_tributes(worlds.tributes, worlds.hands)
    for one in range(1, worlds.count):
        other = below(worlds.rng, one + 1)
        if _may_swap(worlds, one, other):
            _swap(worlds, one, other)
            now_broken = broken_tributes(worlds.tributes, worlds.hands)
            if now_broken > broken:
                _swap(worlds, one, other)
            broken = min(broken, now_broken)


@compiled
def _may_swap(worlds: Worlds, one: int, other: int) -> bool:
    here, there = worlds.holders[one], worlds.holders[other]
    allowed = (worlds.allowed[one] >> there) & (worlds.allowed[other] >> here) & 1
    return here != there and allowed != 0


@compiled
def _sweep(worlds: Worlds) -> None:
    """One sweep: enough swaps for a mostly fresh world."""
    for _ in range(3 * worlds.count):
        try_swap(worlds, below(worlds.rng, worlds.count), below(worlds.rng, worlds.count), 1.0)


@compiled
def try_swap(worlds: Worlds, one: int, other: int, belief: float) -> None:
    """`belief` is how much the belief network counts."""
    if not _may_swap(worlds, one, other):
        return
    here, there = worlds.holders[one], worlds.holders[other]
    among = _whole_rank(worlds.cards[one]) | _whole_rank(worlds.cards[other])
    broken = broken_tributes(worlds.tributes, worlds.hands)
    before = _log_weight_between(worlds, here, there, among, belief)
    _swap(worlds, one, other)
    gain = _log_weight_between(worlds, here, there, among, belief) - before
    likelier = gain > -_ROUNDING or math.exp(gain) > uniform(worlds.rng)
    now_broken = broken_tributes(worlds.tributes, worlds.hands) if likelier or broken else 0
    if not (now_broken < broken or (likelier and now_broken == broken)):
        _swap(worlds, one, other)


@compiled
def _whole_rank(card: Cards) -> Cards:
    return ANY_JOKERS if card == JOKER else of_rank(rank_at(lowest_index(card)), ALL_SUITS)


@compiled
def _log_weight_between(
    worlds: Worlds, here: int, there: int, among: Cards, belief: float
) -> float:
    cards = log_weight_of(worlds, here, among) + log_weight_of(worlds, there, among)
    return belief * cards + tributes_log_weight(worlds.tributes, worlds.hands)


@compiled
def _swap(worlds: Worlds, one: int, other: int) -> None:
    here, there = worlds.holders[one], worlds.holders[other]
    gain = worlds.cards[other] - worlds.cards[one]
    worlds.hands[here] += gain
    worlds.hands[there] -= gain
    worlds.holders[one], worlds.holders[other] = there, here
