"""Deals played by the policy: the engine's step, with the tells that it gives."""

from daifugo._core.dealing import deal_cards
from daifugo._core.movegen import legal_moves
from daifugo._core.moves import Move
from daifugo._core.opening import open_deal
from daifugo._core.rng import Rng
from daifugo._core.state import EXCHANGE, PLAY, Deal, MoveList, RuleTable
from daifugo._core.step import step
from daifugo._jit import compiled
from daifugo.ai.features.tells import clear_tells, note_move, note_trade
from daifugo.ai.networks.network import Networks
from daifugo.ai.networks.policy import choose
from daifugo.ai.networks.scratch import Scratch


@compiled
def begin_deal(rules: RuleTable, deal: Deal, rng: Rng, scratch: Scratch) -> None:
    deal.table.waiting = 0  # The exchange comes before any trick would set it.
    leader = deal_cards(rules, deal, rng, scratch.options)
    clear_tells(scratch.inputs.tells)
    _keep_hands(deal, scratch)
    open_deal(rules, deal, leader, None)
    _note_trades(deal, scratch)


@compiled
def _keep_hands(deal: Deal, scratch: Scratch) -> None:
    for seat in range(deal.table.players):
        scratch.hands[seat] = deal.hands[seat]


@compiled
def _note_trades(deal: Deal, scratch: Scratch) -> None:
    for seat in range(deal.table.players):
        note_trade(scratch.inputs.tells.seats[seat], scratch.hands[seat], deal.hands[seat])


@compiled
def is_forced(rules: RuleTable, deal: Deal, found: MoveList) -> bool:
    """Whether the seat to move has only one move, which is then in `found`."""
    table = deal.table
    return table.decision == PLAY and legal_moves(rules, table, deal.hands[table.turn], found) == 1


@compiled
def advance(rules: RuleTable, deal: Deal, action: int, scratch: Scratch) -> None:
    """Take `action`, and then every forced move: the critic knows only real decisions."""
    table = deal.table
    while True:
        if table.decision == PLAY:
            note_move(scratch.inputs.tells, table, Move(action))
        trading = table.decision == EXCHANGE
        if trading:
            _keep_hands(deal, scratch)
        step(rules, deal, action, None)
        if trading:
            _note_trades(deal, scratch)
        if not is_forced(rules, deal, scratch.options):
            return
        action = scratch.options.moves[0]


@compiled
def play_turn(
    networks: Networks, rules: RuleTable, deal: Deal, temperature: float, rng: Rng, scratch: Scratch
) -> None:
    hand = deal.hands[deal.table.turn]
    advance(
        rules,
        deal,
        choose(networks, rules, deal.table, hand, 0, temperature, rng, scratch),
        scratch,
    )
