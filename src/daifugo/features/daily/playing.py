"""Jobs that play a day's deals: `master`'s try, and the replay of a player's."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from daifugo.ai.networks import weights
from daifugo.ai.networks.policy import policy_losses
from daifugo.ai.pausing import Pausable, Steps
from daifugo.ai.workspace import thread_workspace
from daifugo.bots.characters import CHARACTERS
from daifugo.bots.master import MasterBot
from daifugo.bots.styled import StyledBot
from daifugo.bots.styles import Style
from daifugo.engine.deal import DealRecord
from daifugo.engine.manual import ManualMatch
from daifugo.engine.match import Record
from daifugo.engine.view import View
from daifugo.notation.actions import Action
from daifugo.notation.cards import Card
from daifugo.rooms.model.days import DEALS, SEAT, Day

Order = tuple[int, ...]  # The seats from first to last.

_PAR_SAMPLES = 128  # Fewer than usual, since a phone may have to find the par.
_ROUNDING = 1e-4  # Places. Processors differ by less than this in the policy's losses.


@Pausable
def masters_deal(day: Day, number: int, titles: Order | None) -> Steps[Order]:
    """With a number of samples and no clock, so every machine has it make the same moves."""
    seed = day.seed(f"par {number}")
    match, master = _opened(day, number, titles), MasterBot(seed, samples=_PAR_SAMPLES)
    while decision := match.decision:
        view = match.view(decision.seat)
        if decision.seat == SEAT:
            match.apply((yield from master.steps(view)))
        else:
            match.apply(_rival(day, decision.seat).choose(view))
        yield
    return match.results[-1]


def replayed_places(day: Day, records: Sequence[str]) -> list[int] | None:
    """The player's, if these are the day's deals and every rival's move is its own."""
    orders: list[Order] = []
    for number, record in enumerate(map(Record.parse, records), 1):
        match = _opened(day, number, orders[-1] if orders else None)
        if record.rules != day.rules or _start_of(record) != _start_of(match.record()):
            return None
        for seat, action in record.deals[0].moves:
            if seat != SEAT and not _would_play(day, seat, match.view(seat), action):
                return None
            match.apply(action)
        orders += match.results
    return [order.index(SEAT) for order in orders] if len(orders) == DEALS else None


def _opened(day: Day, number: int, titles: Order | None) -> ManualMatch:
    hands, lead = day.cards(number, titles is not None)
    deal = DealRecord(number, titles, tuple(tuple(map(Card, x)) for x in hands), lead, (), None)
    return ManualMatch.after(Record(day.rules, ("",) * len(hands), (deal,)))


def _start_of(record: Record) -> object:
    """All that a deal's record says but for its moves."""
    (deal,) = record.deals
    hands = tuple(tuple(sorted(hand)) for hand in deal.hands)
    return replace(deal, hands=hands, moves=(), places=None)


def _rival(day: Day, seat: int, leeway: float = 0.0) -> StyledBot:
    character = CHARACTERS[day.rivals[seat - 1]]
    return StyledBot(cast(Style, character.style), character.tolerance + leeway)


def _would_play(day: Day, seat: int, view: View, action: Action) -> bool:
    """On this machine, or on one that rounds otherwise."""
    own = _rival(day, seat).choose(view)
    if action == own:
        return True
    losses = policy_losses(view, weights.shipped(), thread_workspace())
    if action in losses and abs(losses[action] - losses[own]) < _ROUNDING:
        return True
    return any(action == _rival(day, seat, each).choose(view) for each in (-_ROUNDING, _ROUNDING))
