"""Holds sampled hands against the play so far: would a rival have done that with these cards?

The belief network proposes new hands for two holders, and the likelihood of all their choices
accepts or refuses them (Metropolis-Hastings). That likelihood is summed over the types of rival.
"""

import math
from collections.abc import Collection
from typing import Annotated

from daifugo._core.cards import ANY_CARDS, Cards, each_card
from daifugo._core.rng import below, mixed
from daifugo._core.state import NAME, PLAY, RuleTable, Table
from daifugo._jit import Floats, Ints, Struct, compiled, copy_struct, layout
from daifugo._jit.bits import shift_right
from daifugo._jit.lanes import add_product, load, multiply, spread, store, total
from daifugo.ai.features.options import list_options
from daifugo.ai.features.tells import Tells, load_tells
from daifugo.ai.inference.exchanges import gifts_log_weight
from daifugo.ai.inference.rival_types import (
    PICK_TEMPERATURE,
    TYPES,
    Odds,
    Rivals,
    meet_rivals,
    weigh_move,
)
from daifugo.ai.inference.worlds import MAX_HIDDEN, Worlds, log_weight_of, try_swap
from daifugo.ai.networks.network import Networks, draw, softmax, uniform
from daifugo.ai.networks.policy import score_options
from daifugo.ai.networks.scratch import Scratch
from daifugo.engine.seat.holders import HOLDERS
from daifugo.engine.seat.tracker import Tracker, Turn

MOST_CHOICES = 24  # Of one seat: the latest.
_GIFT_TRUST = 0.9  # The weight of the rivals' unseen gifts. From benchmarks/inference.py.
_RANDOM_CHOICE = 0.01  # The chance that a rival picks any option at all.
_SWAPS_A_CARD = 2  # In a proposal. Much newer hands are refused little more often than like ones.
_BURN_IN, _BURN_IN_WORLDS = 32, 5  # Before the first world: so many steps, or worlds if more.
_LEAST_ODDS = 1e-9  # Of a type. Much smaller numbers slow a processor down.
_MEMORY_BITS = 14
_NO_FLOOR = -1e9


@layout
class Trust(Struct):
    """How much each kind of evidence counts.

    The likelihood tells most of the belief network's weight again, and better, since the network
    has only ever seen the policy play.
    """

    choices: float
    proposed_belief: float
    kept_belief: float


FITTED = Trust(1.1, 1.0, 0.35)  # For chances that come true. From benchmarks/inference.py.
TEMPERED = Trust(0.7, 0.7, 0.15)  # For choosing a move: the chain sticks less to a few hands.


@layout
class Choice(Struct):
    """A play, or the last pick of several cards, as the table saw it."""

    table: Table
    tells: Tells
    picked: int
    option: int
    since: Cards  # Added to the seat's hand, this makes the hand that it had then.


@layout
class Choices(Struct):
    count: int
    latest_first: Annotated[list[Choice], MOST_CHOICES]


@layout
class _Likelihood(Struct):
    """Its logarithm for one hand, over as many choices as have been worked out."""

    hand: Cards
    owner: int  # The holder and `Evidence.edition`, so that a new edition forgets all.
    choices: int
    value: float
    odds: Annotated[Floats, TYPES]  # Of each type, if the holder has this hand.


@layout
class Evidence(Struct):
    edition: int  # Raise it with every change of `seats`.
    burnt_in: int  # The edition that the chain has got used to.
    trust: Trust
    seats: Annotated[list[Choices], HOLDERS]
    rivals: Rivals
    likelihoods: Annotated[list[_Likelihood], 1 << _MEMORY_BITS]
    members: Annotated[Ints, MAX_HIDDEN]  # The cards of the two holders,
    holders: Annotated[Ints, MAX_HIDDEN]  # and who had each.


def note_evidence(
    tracker: Tracker, evidence: Evidence, rivals: Collection[int], odds: Odds, trust: Trust
) -> None:
    """The choices of each of `rivals`, back to the last time that its hand changed unseen."""
    evidence.edition += 1
    evidence.trust = trust
    meet_rivals(evidence.rivals, odds)
    seats = list(evidence.seats)
    for made in seats:
        made.count = 0
    for number in reversed(range(tracker.turn_count)):
        turn = tracker.turn(number)
        seat = turn.table.turn
        if seat not in rivals or number < tracker.clear_from[seat]:
            continue
        made = seats[seat]
        for picked, option in _options_taken(turn)[: MOST_CHOICES - made.count]:
            choice = made.latest_first[made.count]
            choice.table, choice.picked, choice.option = turn.table, picked, option
            choice.since = tracker.lost[seat] - turn.lost
            load_tells(tracker, choice.tells, number)
            made.count += 1


def _options_taken(turn: Turn) -> list[tuple[int, int]]:
    """Each with the picks before it. Their order is not seen, so each card counts as the last."""
    if turn.table.decision == PLAY:
        return [(0, turn.action)]
    cards = Cards(0 if turn.table.decision == NAME else turn.action)
    return [(cards - pick, pick) for pick in each_card(cards)]


@compiled
def next_world(
    networks: Networks,
    rules: RuleTable,
    worlds: Worlds,
    steps: int,
    evidence: Evidence,
    scratch: Scratch,
) -> None:
    is_first = evidence.burnt_in != evidence.edition
    for _ in range(max(_BURN_IN, _BURN_IN_WORLDS * steps) if is_first else steps):
        _redeal_two(networks, rules, worlds, evidence, scratch)
    evidence.burnt_in = evidence.edition


@compiled
def draw_types(
    networks: Networks, rules: RuleTable, worlds: Worlds, evidence: Evidence, scratch: Scratch
) -> None:
    """Give each seat a type that fits both its moves and its hand in this world."""
    for seat in range(worlds.table.players):
        odds = odds_in_world(networks, rules, worlds, seat, evidence, scratch)
        evidence.rivals.types[seat] = draw(odds, TYPES, worlds.rng)


@compiled
def odds_in_world(
    networks: Networks,
    rules: RuleTable,
    worlds: Worlds,
    seat: int,
    evidence: Evidence,
    scratch: Scratch,
) -> Floats:
    hand = worlds.hands[seat]
    _log_likelihood(networks, rules, seat, hand, _NO_FLOOR, evidence, scratch)
    return evidence.likelihoods[_place_of(seat, hand)].odds


@compiled
def _place_of(holder: int, hand: Cards) -> int:
    return shift_right(mixed(mixed(hand, 0), holder), 64 - _MEMORY_BITS)


@compiled
def _redeal_two(
    networks: Networks, rules: RuleTable, worlds: Worlds, evidence: Evidence, scratch: Scratch
) -> None:
    rng, trust = worlds.rng, evidence.trust
    here = there = count = 0
    for _ in range(worlds.count):  # All the cards may have one holder.
        if here == there:
            here = worlds.holders[below(rng, worlds.count)]
            there = worlds.holders[below(rng, worlds.count)]
    if here == there:
        return
    for index in range(worlds.count):
        if worlds.holders[index] == here or worlds.holders[index] == there:
            evidence.members[count], evidence.holders[count] = index, worlds.holders[index]
            count += 1
    one, other = worlds.hands[here], worlds.hands[there]
    before = _correction(rules, worlds, here, there, trust)
    for _ in range(_SWAPS_A_CARD * count):
        card, mate = evidence.members[below(rng, count)], evidence.members[below(rng, count)]
        try_swap(worlds, card, mate, trust.proposed_belief)
    if worlds.hands[here] == one:
        return
    gain = _correction(rules, worlds, here, there, trust) - before
    floor = (math.log(1 - uniform(rng)) - gain) / trust.choices
    floor += _log_likelihood(networks, rules, here, one, _NO_FLOOR, evidence, scratch)
    floor += _log_likelihood(networks, rules, there, other, _NO_FLOOR, evidence, scratch)
    floor -= _log_likelihood(networks, rules, here, worlds.hands[here], floor, evidence, scratch)
    if (
        _log_likelihood(networks, rules, there, worlds.hands[there], floor, evidence, scratch)
        < floor
    ):
        worlds.hands[here], worlds.hands[there] = one, other
        for index in range(count):
            worlds.holders[evidence.members[index]] = evidence.holders[index]


@compiled
def _correction(rules: RuleTable, worlds: Worlds, here: int, there: int, trust: Trust) -> float:
    """The weight that a proposal has left out, less what the likelihood would count again."""
    log_weight = log_weight_of(worlds, here, ANY_CARDS) + log_weight_of(worlds, there, ANY_CARDS)
    gifts = gifts_log_weight(rules, worlds.tributes, worlds.hands)
    return _GIFT_TRUST * gifts + (trust.kept_belief - trust.proposed_belief) * log_weight


@compiled
def _log_likelihood(
    networks: Networks,
    rules: RuleTable,
    holder: int,
    hand: Cards,
    floor: float,
    evidence: Evidence,
    scratch: Scratch,
) -> float:
    """Each choice lowers it, so the work stops once it is under `floor`."""
    made, owner = evidence.seats[holder], evidence.edition * HOLDERS + holder
    known, rivals = evidence.likelihoods[_place_of(holder, hand)], evidence.rivals
    if known.hand != hand or known.owner != owner:
        known.hand, known.owner, known.choices, known.value = hand, owner, 0, 0.0
        store(known.odds, 0, load(rivals.priors, holder * TYPES))
    while known.choices < made.count and known.value >= floor:
        choice = made.latest_first[known.choices]
        known.choices += 1
        count = list_options(
            rules, choice.table, hand + choice.since, choice.picked, scratch.options
        )
        if count > 1:
            _weigh_choice(networks, rules, choice, hand + choice.since, rivals, scratch)
            chances = add_product(
                spread(_RANDOM_CHOICE / count), spread(1 - _RANDOM_CHOICE), load(rivals.chances, 0)
            )
            joint = multiply(load(known.odds, 0), chances)
            chance = total(joint)
            known.value += math.log(chance)
            store(known.odds, 0, add_product(spread(_LEAST_ODDS), joint, spread(1 / chance)))
    return known.value


@compiled
def _weigh_choice(
    networks: Networks,
    rules: RuleTable,
    choice: Choice,
    hand: Cards,
    rivals: Rivals,
    scratch: Scratch,
) -> None:
    """Fill `rivals.chances`. `scratch` has the options of `hand`."""
    count, taken = scratch.options.count, -1
    for index in range(count):
        if scratch.options.moves[index] == choice.option:
            taken = index
    if taken < 0:
        store(rivals.chances, 0, spread(0.0))
        return
    copy_struct(scratch.inputs.tells, choice.tells)
    score_options(networks, rules, choice.table, hand, choice.picked, scratch)
    if choice.table.decision == PLAY:
        weigh_move(rules, choice.table, hand, taken, rivals, scratch)
    else:
        softmax(scratch.scores, count, PICK_TEMPERATURE)
        store(rivals.chances, 0, spread(scratch.scores[taken]))
