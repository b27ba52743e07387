"""One rollout: the searching seat plays by the policy, and each rival as its type in that world."""

from typing import Annotated

from daifugo._core.cards import JOKER, NO_CARDS, Cards
from daifugo._core.movegen import legal_moves
from daifugo._core.places import end_deal, finish_cleanly
from daifugo._core.rng import Rng, start_stream
from daifugo._core.seats import next_of
from daifugo._core.state import MAX_SEATS, OVER, PLAY, Deal, RuleTable, Seat
from daifugo._jit import Ints, Struct, compiled, copy_struct, layout
from daifugo._jit.bits import count_bits
from daifugo.ai.inference.rival_types import PICK_TEMPERATURE, Rivals, foretell_moves
from daifugo.ai.inference.worlds import Worlds
from daifugo.ai.networks.network import Networks, draw
from daifugo.ai.networks.policy import GREEDY, choose
from daifugo.ai.networks.scratch import Scratch
from daifugo.ai.networks.turns import advance
from daifugo.ai.search.lookahead import Fork, Lookahead, open_fork
from daifugo.ai.search.proofs import ANY_ACTION, PROVED, REFUTED, Proof, prove
from daifugo.ai.search.recall import Recall, empty_line, longer_line, recall_scores

# Horizons. The first ends when all are out, and the second at the seat's next fork.
TO_THE_END, TO_A_FORK = -1, -2
TRAIL_LENGTH = 32
_SMALL_ENDING = 7  # Cards, between the last two players.
_ENDING_BUDGET = 200


@layout
class Trail(Struct):
    """A rollout's world, and the first actions that were chosen there. None is forced."""

    start: Deal
    count: int
    actions: Annotated[Ints, TRAIL_LENGTH]


@layout
class Progress(Struct):
    """With the tells, all that it takes to go back to this point of a rollout."""

    deal: Deal
    line: int
    rngs: Annotated[list[Rng], MAX_SEATS]  # Each seat's own, to stay in step between candidates.


@layout
class Rollout(Struct):
    recall: Recall
    ahead: Lookahead
    me: Seat
    now: Progress
    trail: Trail
    fork: Fork  # The latest.


@compiled
def begin_rollout(worlds: Worlds, luck: int, rollout: Rollout, scratch: Scratch) -> None:
    deal = rollout.now.deal
    rollout.me, rollout.now.line = worlds.me, empty_line(rollout.recall)
    copy_struct(deal.table, worlds.table)
    copy_struct(scratch.inputs.tells, worlds.tells)
    for seat in range(MAX_SEATS):
        deal.hands[seat] = worlds.hand if seat == worlds.me else worlds.hands[seat]
        start_stream(rollout.now.rngs[seat], luck, seat)
    # Those who have chosen a card to pass round are taken to have chosen their lowest.
    for seat in range(deal.table.players if deal.table.to_ask else 0):
        deal.picks[seat] = Cards(min(deal.hands[seat] & -deal.hands[seat], JOKER))
    copy_struct(rollout.trail.start, deal)
    rollout.trail.count = 0


@compiled
def play_on(
    networks: Networks,
    rules: RuleTable,
    action: int,
    horizon: int,
    rivals: Rivals,
    rollout: Rollout,
    proof: Proof,
    scratch: Scratch,
) -> bool:
    """Take `action`, and up to `horizon` more choices. Returns whether it stopped at a fork."""
    deal, table, left = rollout.now.deal, rollout.now.deal.table, horizon
    while True:
        _take(rules, action, rollout, scratch)
        goes_on = horizon == TO_THE_END or (left != 0 and (table.active >> rollout.me) & 1 != 0)
        if table.decision == OVER or not goes_on or _solve_ending(rules, deal, proof):
            return False
        action = _choose(networks, rules, rivals, rollout, scratch)
        if horizon == TO_A_FORK and rollout.fork.count > 1:
            return True
        left -= 1


@compiled
def _choose(
    networks: Networks, rules: RuleTable, rivals: Rivals, rollout: Rollout, scratch: Scratch
) -> int:
    deal, table = rollout.now.deal, rollout.now.deal.table
    hand, rng = deal.hands[table.turn], rollout.now.rngs[table.turn]
    rollout.fork.count = 0
    if table.decision != PLAY:
        temperature = GREEDY if table.turn == rollout.me else PICK_TEMPERATURE
        return choose(networks, rules, table, hand, 0, temperature, rng, scratch)
    count = legal_moves(rules, table, hand, scratch.options)
    recall_scores(networks, rules, deal, rollout.now.line, rollout.recall, scratch)
    if table.turn == rollout.me:
        open_fork(table, hand, rollout.ahead, rollout.fork, scratch)
        return rollout.fork.chosen
    foretell_moves(rules, table, hand, rivals, scratch)
    return scratch.options.moves[draw(scratch.scores, count, rng)]


@compiled
def _take(rules: RuleTable, action: int, rollout: Rollout, scratch: Scratch) -> None:
    trail, now = rollout.trail, rollout.now
    if trail.count < TRAIL_LENGTH:
        trail.actions[trail.count] = action
        trail.count += 1
    advance(rules, now.deal, action, scratch)
    now.line = longer_line(now.line, action, now.deal, scratch)


@compiled
def _solve_ending(rules: RuleTable, deal: Deal, proof: Proof) -> bool:
    """Finish a deal of two players and a few cards as perfect play would."""
    table, root = deal.table, proof.nodes[0]
    if count_bits(table.active) != 2 or table.decision != PLAY or table.finished == 0:
        return False
    mover = table.turn
    rival = next_of(table, table.active, mover, 0)
    if table.sizes[mover] + table.sizes[rival] > _SMALL_ENDING:
        return False
    copy_struct(root.deal, deal)
    for seat in range(table.players):
        root.known[seat], root.slack[seat] = NO_CARDS, 0
    proof.me, proof.budget = mover, _ENDING_BUDGET
    verdict = prove(rules, proof, ANY_ACTION, _SMALL_ENDING)
    if verdict in (PROVED, REFUTED):
        finish_cleanly(table, mover if verdict == PROVED else rival)
        end_deal(table)
    return table.decision == OVER
