"""The `master` level: the policy's candidates, compared in sampled worlds, and proofs."""

import functools
import random
import time
from typing import Literal, get_args

import numpy as np
from numpy.typing import NDArray

from daifugo._core.ai.mind import Networks
from daifugo.bots.proving import Prover
from daifugo.bots.search import REDEALS, TO_THE_END, Search
from daifugo.bots.titles import place_costs
from daifugo.engine import scoring
from daifugo.engine.view import View
from daifugo.notation.actions import Action
from daifugo.text.errors import DaifugoError

Objective = Literal["place", "mean_place", "match"]

SAMPLES = 384
_HORIZON = 14
_RIVALS_SHARPNESS = 0.4  # Loose, so that no plan counts on rivals who play just like the policy.
_PROOF_BUDGET = 30_000
_ROUND = 32  # Worlds between one look at the candidates and the next.
_MOST_CANDIDATES = 8
# In places. The policy's losses are right to about `_POLICY_ERROR`.
_HOPELESS, _POLICY_ERROR = 0.2, 0.15
_LIKENESS = 10  # Divided by the redeals, the variance that like worlds add to a mean.
_WORTH_SETTLING = 0.0015  # A candidate is dropped once it is expected to gain less than this.


class MasterBot:
    """Give it `samples` for a repeatable game, or `seconds` to think.

    The objective `place` is the best expected place in this deal. `mean_place` also counts the
    deals to come, in which its title will matter. `match` is the same until the last deal, and
    then the best chance to win the match.
    """

    def __init__(
        self,
        seed: int | None = None,
        *,
        samples: int = SAMPLES,
        seconds: float | None = None,
        objective: Objective = "mean_place",
        networks: Networks | None = None,
    ) -> None:
        if objective not in get_args(Objective):
            known = ", ".join(get_args(Objective))
            raise DaifugoError("bad_value", key="objective", text=objective, values=known)
        self._random = random.Random(seed)
        self._samples, self._seconds = samples, seconds
        self._objective, self._networks = objective, networks
        # A larger budget also buys worlds that differ more, a longer look and closer calls.
        depth = max(1.0, samples / SAMPLES) ** 0.5
        self._redeals, self._horizon = round(REDEALS * depth), round(_HORIZON * depth**0.5)
        self._worth_settling = _WORTH_SETTLING / depth

    def choose(self, view: View) -> Action:
        if len(view.legal_actions) == 1:
            return view.legal_actions[0]
        deadline = None if self._seconds is None else time.monotonic() + self._seconds
        search = Search(view, self._random.getrandbits(63), self._networks)
        losses = search.policy_losses()
        favourite = next(iter(losses))
        prover = Prover(view, _PROOF_BUDGET, search.hidden)
        win = favourite if prover.wins(favourite) else prover.winning_action()
        if win is not None:
            return win
        hopeful = [action for action, loss in losses.items() if loss < _HOPELESS]
        candidates = hopeful[:_MOST_CANDIDATES]
        priors = np.array([losses[action] for action in candidates])
        costs = np.empty((0, len(candidates)))
        while len(candidates) > 1:
            costs = np.concatenate([costs, self._costs(search, candidates)])
            best, promise = _weigh(costs, priors, 1 + _LIKENESS / self._redeals)
            spent = len(costs) >= self._samples if deadline is None else time.monotonic() > deadline
            open_calls = () if spent else np.flatnonzero(promise > self._worth_settling)
            keep = sorted({best, *open_calls})
            candidates, priors, costs = [candidates[i] for i in keep], priors[keep], costs[:, keep]
        return candidates[0]

    def _costs(self, search: Search, candidates: list[Action]) -> NDArray[np.float64]:
        view, worlds = search.view, max(1, min(_ROUND, self._samples))
        to_come = 0 if self._objective == "place" else int(view.rules["deals"]) - view.deal
        if self._objective != "match" or to_come:
            stakes = place_costs(view.rules, view.players, to_come) - range(1, view.players + 1)
            outcomes = search.outcomes(
                candidates, worlds, self._horizon, self._redeals, _RIVALS_SHARPNESS
            )
            return outcomes.places + outcomes.chances @ stakes
        by_first_place = view.rules["scoring"] == "last_deal"
        horizon = self._horizon if by_first_place else TO_THE_END
        outcomes = search.outcomes(candidates, worlds, horizon, self._redeals, _RIVALS_SHARPNESS)
        wins = outcomes.firsts
        if not by_first_place:
            wins = np.vectorize(functools.cache(functools.partial(_wins, view)))(outcomes.orders)
        elif view._table.finished:
            return outcomes.places  # Somebody has won; a better place is all that is left.
        return 0.1 * outcomes.places - 2.0 * wins


def _wins(view: View, packed_order: int) -> float:
    order = list(int(packed_order).to_bytes(view.players, "little"))
    scores = scoring.add_points(view.rules, view.scores, order)
    return float(scoring.standings(view.rules, scores, order)[0] == view.seat)


def _weigh(
    costs: NDArray[np.float64], priors: NDArray[np.float64], worlds_a_sample: float
) -> tuple[int, NDArray[np.float64]]:
    """The best by samples and prior together, and what more samples might gain of each."""
    gaps = costs - costs.mean(axis=1, keepdims=True)
    samples = len(costs) / worlds_a_sample
    noise = (2 * gaps.var(axis=0).mean() + 0.01) / samples
    trust = _POLICY_ERROR**2 / (_POLICY_ERROR**2 + noise)
    estimates = trust * gaps.mean(axis=0) + (1 - trust) * priors
    best = int(estimates.argmin())
    own_noise = ((costs - costs[:, [best]]).var(axis=0) + 0.01) / samples
    doubt = np.sqrt(own_noise * _POLICY_ERROR**2 / (_POLICY_ERROR**2 + own_noise))
    behind = (estimates - estimates[best]) / doubt
    # The mean of a normal tail, to within a few per cent.
    return best, 0.4 * doubt * np.exp(-1.22 * behind - 0.35 * behind**2)
