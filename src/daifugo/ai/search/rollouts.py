"""Tries candidate actions in sampled worlds: the deal is played on, and then the critic is asked.

All candidates are played in the same worlds, with the same random numbers, so the differences
between them are far more precise than their values.
"""

import math
import time
from collections.abc import Sequence
from typing import Annotated, NamedTuple

from daifugo._core.rng import next_word
from daifugo._core.state import MAX_SEATS, OVER, RuleTable
from daifugo._jit import Floats, Ints, Struct, compiled, copy_struct, kernel, layout
from daifugo.ai.features.tells import Tells
from daifugo.ai.inference.evidence import (
    FITTED,
    Evidence,
    Trust,
    draw_types,
    next_world,
    note_evidence,
)
from daifugo.ai.inference.rival_types import Odds, Rivals
from daifugo.ai.inference.worlds import Worlds, likely_worlds
from daifugo.ai.networks.critic import evaluate_deal
from daifugo.ai.networks.network import Networks
from daifugo.ai.networks.scratch import Scratch
from daifugo.ai.pausing import Steps, finish
from daifugo.ai.search.lookahead import Fork, learn_from
from daifugo.ai.search.places import Forecast, forecast_place
from daifugo.ai.search.playing import TO_A_FORK, Progress, Rollout, Trail, begin_rollout, play_on
from daifugo.ai.search.proofs import Proof
from daifugo.ai.workspace import Workspace
from daifugo.engine.view import View, position_to_move
from daifugo.notation.actions import Action, code_of

MAX_CANDIDATES = 64
MAX_WORLDS = 64  # In one call.
REDEALS = 4
_ROLLOUTS_A_STEP = 32  # About 10 ms in a browser.
_FORKS = 3  # That are studied after one candidate, in one world.
_FORK_HORIZON = 10
# After the first worlds, one in so many is studied: the next would teach much the same.
_FIRST_WORLDS, _STUDY_EVERY = 48, 2


@layout
class Rollouts(Struct):
    rollout: Rollout
    count: int
    candidates: Annotated[Ints, MAX_CANDIDATES]
    horizon: int  # The choices before the critic is asked, or `TO_THE_END`.
    redeals: int  # Steps of the chain between two worlds.
    looks_ahead: int
    worlds_played: int
    forecast: Forecast
    # The fork that is being studied.
    fork: Fork
    at_fork: Progress
    tells_at_fork: Tells
    trails: Annotated[list[Trail], MAX_CANDIDATES]  # By world, then by candidate; the latest.
    # By candidate, then by world.
    shares: Annotated[Floats, MAX_WORLDS * MAX_CANDIDATES]
    firsts: Annotated[Floats, MAX_WORLDS * MAX_CANDIDATES]
    orders: Annotated[Ints, MAX_WORLDS * MAX_CANDIDATES]  # Of a finished deal: a seat a byte.
    chances: Annotated[Floats, MAX_WORLDS * MAX_CANDIDATES * MAX_SEATS]  # And then by place.


class Outcomes(NamedTuple):
    """Of one candidate, in each world."""

    places: list[float]  # Expected, from 1.
    firsts: list[float]  # The chance of first place.
    orders: list[int]  # Of deals played to the end: a seat a byte, first place lowest.
    chances: list[list[float]]  # Of each place; rougher than `places`.
    trails: list[Trail]  # Empty unless they were asked for.


class Search:
    """One decision's chain of worlds. Finish with it before its workspace serves another."""

    def __init__(
        self,
        view: View,
        seed: int,
        networks: Networks,
        workspace: Workspace,
        odds: Odds | None = None,
        trust: Trust = FITTED,
    ) -> None:
        """`odds` is what earlier deals have shown of the rivals' types."""
        self._rules, self._players = position_to_move(view).rules, view.players
        self._networks, self._workspace = networks, workspace
        tracker = workspace.follower.tracker(view)
        rollouts = workspace.struct(Rollouts)
        rollouts.rollout.recall.edition += 1
        rollouts.rollout.ahead.edition += 1
        rollouts.looks_ahead = rollouts.worlds_played = 0
        rivals = set(view.active) - {view.seat}
        note_evidence(tracker, workspace.struct(Evidence), rivals, odds or {}, trust)
        self.worlds = likely_worlds(tracker, seed, networks, workspace.struct(Scratch))

    def look_ahead(self, place_costs: Sequence[float]) -> None:
        """From now on the worlds also teach the seat its later moves, towards the least cost.

        A candidate's outcomes then depend on the others, and improve from world to world.
        """
        rollouts = self._workspace.struct(Rollouts)
        rollouts.looks_ahead = True
        rollouts.rollout.ahead.place_costs[: self._players] = list(place_costs)

    def outcomes(
        self,
        candidates: Sequence[Action],
        samples: int,
        horizon: int,
        redeals: int = REDEALS,
    ) -> list[Outcomes]:
        """Of up to `MAX_CANDIDATES`, in the chain's next `samples` worlds.

        The fewer `redeals`, the more a world is like the last.
        """
        return finish(self.steps(candidates, samples, horizon, redeals))

    def steps(
        self,
        candidates: Sequence[Action],
        samples: int,
        horizon: int,
        redeals: int = REDEALS,
        traced: bool = False,
        deadline: float = math.inf,
    ) -> Steps[list[Outcomes]]:
        """`outcomes`, with pauses. If `traced`, they have their trails.

        Past the `deadline`, by `time.monotonic`, it makes do with the worlds that it has.
        """
        struct, players = self._workspace.struct, self._players
        rollouts = struct(Rollouts)
        rollouts.count, rollouts.horizon, rollouts.redeals = len(candidates), horizon, redeals
        rollouts.candidates[: len(candidates)] = list(map(code_of, candidates))
        memory = struct(Evidence), rollouts, struct(Proof), struct(Scratch)
        found = [Outcomes([], [], [], [], []) for _ in candidates]
        at_once = max(1, _ROLLOUTS_A_STEP // len(candidates))
        for done in range(0, samples, at_once):
            yield
            batch = min(at_once, samples - done)
            try_candidates.run(self._networks, self._rules, self.worlds, batch, *memory)
            for index, (places, firsts, orders, chances, trails) in enumerate(found):
                start, end = index * MAX_WORLDS, index * MAX_WORLDS + batch
                places += [players - share * (players - 1) for share in rollouts.shares[start:end]]
                firsts += rollouts.firsts[start:end]
                orders += rollouts.orders[start:end]
                flat = rollouts.chances[start * MAX_SEATS : end * MAX_SEATS]
                chances += [flat[at : at + players] for at in range(0, len(flat), MAX_SEATS)]
                for at in range(index, batch * len(found), len(found)) if traced else ():
                    trails.append(Trail.from_buffer_copy(rollouts.trails[at]))
            if time.monotonic() > deadline:
                break
        return found


@kernel
def try_candidates(
    networks: Networks,
    rules: RuleTable,
    worlds: Worlds,
    samples: int,
    evidence: Evidence,
    rollouts: Rollouts,
    proof: Proof,
    scratch: Scratch,
) -> None:
    """Fill the results of `rollouts` for so many more worlds of the chain."""
    rollout, rivals = rollouts.rollout, evidence.rivals
    for sample in range(samples):
        next_world(networks, rules, worlds, rollouts.redeals, evidence, scratch)
        draw_types(networks, rules, worlds, evidence, scratch)
        luck = next_word(worlds.rng)
        for index in range(rollouts.count):
            action = rollouts.candidates[index]
            begin_rollout(worlds, luck, rollout, scratch)
            play_on(networks, rules, action, rollouts.horizon, rivals, rollout, proof, scratch)
            _judge(networks, rules, rollouts, scratch)
            _note_outcome(sample, index, rollouts, scratch)
        # Only now, so that no candidate's result has learnt from this very world.
        rollouts.worlds_played += 1
        due = rollouts.worlds_played <= _FIRST_WORLDS or rollouts.worlds_played % _STUDY_EVERY == 0
        for index in range(rollouts.count if rollouts.looks_ahead and due else 0):
            begin_rollout(worlds, luck, rollout, scratch)
            _study(networks, rules, rollouts.candidates[index], rivals, rollouts, proof, scratch)


@compiled
def _judge(networks: Networks, rules: RuleTable, rollouts: Rollouts, scratch: Scratch) -> None:
    deal = rollouts.rollout.now.deal
    evaluate_deal(networks.critic, rules, deal, scratch)
    forecast_place(deal.table, rollouts.rollout.me, scratch, rollouts.forecast)


@compiled
def _note_outcome(sample: int, index: int, rollouts: Rollouts, scratch: Scratch) -> None:
    table, me = rollouts.rollout.now.deal.table, rollouts.rollout.me
    at, order = index * MAX_WORLDS + sample, 0
    for place in range(table.players if table.decision == OVER else 0):
        order |= table.places[place] << 8 * place
    rollouts.shares[at], rollouts.firsts[at] = scratch.shares[me], scratch.firsts[me]
    rollouts.orders[at] = order
    for place in range(table.players):
        rollouts.chances[at * MAX_SEATS + place] = rollouts.forecast.chances[place]
    trail = rollouts.trails[(sample * rollouts.count + index) % MAX_CANDIDATES]
    copy_struct(trail, rollouts.rollout.trail)


@compiled
def _study(
    networks: Networks,
    rules: RuleTable,
    action: int,
    rivals: Rivals,
    rollouts: Rollouts,
    proof: Proof,
    scratch: Scratch,
) -> None:
    """Play a rollout again from `action`, and try every move of its first forks."""
    rollout, fork = rollouts.rollout, rollouts.fork
    for _ in range(_FORKS):
        if not play_on(networks, rules, action, TO_A_FORK, rivals, rollout, proof, scratch):
            return
        copy_struct(fork, rollout.fork)
        copy_struct(rollouts.at_fork, rollout.now)
        copy_struct(rollouts.tells_at_fork, scratch.inputs.tells)
        for nth in range(fork.count):
            move = fork.moves[nth]
            play_on(networks, rules, move, _FORK_HORIZON, rivals, rollout, proof, scratch)
            _judge(networks, rules, rollouts, scratch)
            fork.costs[nth] = 0.0
            for place in range(rollout.now.deal.table.players):
                cost = rollout.ahead.place_costs[place]
                fork.costs[nth] += rollouts.forecast.chances[place] * cost
            copy_struct(rollout.now, rollouts.at_fork)
            copy_struct(scratch.inputs.tells, rollouts.tells_at_fork)
        learn_from(fork, rollout.ahead)
        action = fork.chosen
