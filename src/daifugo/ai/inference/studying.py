"""Carries the odds of each rival's type from deal to deal, by the last view of the deal before.

Their hands are never shown, so the cards that they had not played by then come from likely worlds.
"""

import random
import statistics
from typing import Annotated

from daifugo._core.state import MAX_SEATS, RuleTable
from daifugo._jit import Floats, Struct, kernel, layout
from daifugo._jit.lanes import add_product, load, spread, store
from daifugo.ai.inference.evidence import (
    TEMPERED,
    Evidence,
    next_world,
    note_evidence,
    odds_in_world,
)
from daifugo.ai.inference.rival_types import TYPES, Odds, strangers_odds
from daifugo.ai.inference.worlds import Worlds, likely_worlds
from daifugo.ai.networks.network import Networks
from daifugo.ai.networks.scratch import Scratch
from daifugo.ai.workspace import Workspace
from daifugo.engine.seat.holders import OUT_OF_PLAY
from daifugo.engine.view import View

_WORLDS, _REDEALS = 12, 6
# The chances that a seat plays the next deal like another of this table, since UECda shuffles the
# seats; and like a stranger, since people change.
_SHUFFLED, _CHANGED = 0.1, 0.03


@layout
class _Findings(Struct):
    odds: Annotated[Floats, MAX_SEATS * TYPES]


class Study:
    """Of one match. A view of an earlier deal, or of other rules, is taken to begin another."""

    def __init__(self, networks: Networks, chance: random.Random) -> None:
        self.odds: Odds = {}
        self._networks, self._chance = networks, chance
        self._last: View | None = None

    def see(self, view: View, workspace: Workspace) -> None:
        last, self._last = self._last, view
        if last is None:
            return
        if view.deal < last.deal or (view.rules, view.players) != (last.rules, last.players):
            self.odds = {}
        elif view.deal > last.deal:
            self.odds = _carried_on(self._odds_after(last, workspace))

    def _odds_after(self, view: View, workspace: Workspace) -> Odds:
        tracker, networks, found = workspace.follower.tracker(view), self._networks, _Findings()
        evidence, scratch = workspace.struct(Evidence), workspace.struct(Scratch)
        rivals = [seat for seat in range(view.players) if seat != view.seat]
        # A hand that was laid down unseen is no longer any holder's in a world.
        laid_down = {each.giver for each in tracker.transfers if each.receiver == OUT_OF_PLAY}
        note_evidence(tracker, evidence, set(rivals) - laid_down, self.odds, TEMPERED)
        worlds = likely_worlds(tracker, self._chance.getrandbits(63), networks, scratch)
        study_rivals.run(networks, tracker.referee.compiled, worlds, evidence, found, scratch)
        return {seat: found.odds[seat * TYPES : (seat + 1) * TYPES] for seat in rivals}


def _carried_on(odds: Odds) -> Odds:
    table = list(map(statistics.fmean, zip(*odds.values(), strict=True)))
    return {
        seat: [
            (1 - _SHUFFLED - _CHANGED) * own + _SHUFFLED * others + _CHANGED * strangers
            for own, others, strangers in zip(its, table, strangers_odds(), strict=True)
        ]
        for seat, its in odds.items()
    }


@kernel
def study_rivals(
    networks: Networks,
    rules: RuleTable,
    worlds: Worlds,
    evidence: Evidence,
    found: _Findings,
    scratch: Scratch,
) -> None:
    for _ in range(_WORLDS):
        next_world(networks, rules, worlds, _REDEALS, evidence, scratch)
        for seat in range(worlds.table.players):
            odds = load(odds_in_world(networks, rules, worlds, seat, evidence, scratch), 0)
            mean = add_product(load(found.odds, seat * TYPES), odds, spread(1 / _WORLDS))
            store(found.odds, seat * TYPES, mean)
