"""The `master` level: the policy's candidates, compared in sampled worlds, and proofs."""

import math
import random
import sys
import time
from typing import Any, Literal, get_args

from daifugo._jit import Kernel
from daifugo.ai.features.tells import read_tells
from daifugo.ai.inference.evidence import TEMPERED
from daifugo.ai.inference.studying import Study, study_rivals
from daifugo.ai.inference.worlds import weigh_worlds
from daifugo.ai.networks.network import Networks
from daifugo.ai.networks.policy import policy_losses, rate_options
from daifugo.ai.networks.weights import networks_from
from daifugo.ai.pausing import Steps, finish
from daifugo.ai.search.objectives import Aim, by_first_place, by_place_and_title, by_points
from daifugo.ai.search.places import forecast_titles
from daifugo.ai.search.playing import TO_THE_END
from daifugo.ai.search.proofs import Prover, prove_within
from daifugo.ai.search.racing import Race, expected_gain
from daifugo.ai.search.rollouts import MAX_WORLDS, REDEALS, Search, try_candidates
from daifugo.ai.workspace import thread_workspace
from daifugo.engine import scoring
from daifugo.engine.view import View
from daifugo.notation.actions import Action
from daifugo.text.errors import DaifugoError
from daifugo.text.files import FilePath

Objective = Literal["place", "mean_place", "match"]

KERNELS: tuple[Kernel[Any], ...] = (
    read_tells, rate_options, prove_within, weigh_worlds, forecast_titles, try_candidates,
    study_rivals,
)  # fmt: skip
SAMPLES = 512
# *Effort* is the budget against the default's: `SAMPLES`, or so many seconds for a choice.
_USUAL_SECONDS, _USUAL_PLAYERS, _LEAST_EFFORT = 0.06, 5, 0.4
_HORIZON = 20
_ENDING = 27  # Cards in all hands. Earlier, looking ahead costs more than it gains.
_LEAST_SAMPLES_AHEAD = 32
# Steps of the chain between two worlds, with the usual effort or more. In an ending the hands are
# harder to move, and most steps find their likelihood remembered.
_REDEALS, _ENDING_REDEALS = 8, 18
_PROOF_BUDGET = 30_000
_LEAST_ROUND, _ROUND_CARDS = 16, 560  # A round has more worlds in an ending, where they are cheap.
_MOST_CANDIDATES = 8
# The error of the policy's losses, in places, and how it falls with each card in the hands.
_POLICY_ERROR, _ERROR_A_CARD, _LEAST_ERROR = 0.36, 0.0063, 0.06
_WORLDS_A_SAMPLE = 3
# A candidate is dropped once it is expected to gain less than this for each card in the hands: the
# more there are, the dearer a world.
_WORTH_A_CARD = 0.00012
_CHEAP_WORLDS = 32  # Past these it must gain more, as a close call takes ever more to settle.


class MasterBot:
    """Give it `samples` for a repeatable game, or `seconds` to think.

    The objective `place` is the best expected place in this deal. `mean_place` also counts the
    deals to come, in which its title will matter. `match` is the same until the last deal, and
    then the best chance to win the match. With a `target`, any deal that may end it is the last.

    From deal to deal it learns how its rivals play, so give each seat of each match its own.
    """

    def __init__(
        self,
        seed: int | None = None,
        *,
        samples: int = SAMPLES,
        seconds: float | None = None,
        objective: Objective = "mean_place",
        networks: Networks | None = None,
        weights: FilePath | None = None,
    ) -> None:
        if objective not in get_args(Objective):
            known = ", ".join(get_args(Objective))
            raise DaifugoError("bad_value", key="objective", text=objective, values=known)
        self._random = random.Random(seed)
        self._samples, self._seconds = samples, seconds
        self._objective, self._networks = objective, networks or networks_from(weights)
        self._study = Study(self._networks, self._random)

    def choose(self, view: View) -> Action:
        return finish(self.steps(view))

    def steps(self, view: View) -> Steps[Action]:
        """`choose`, with pauses."""
        workspace = thread_workspace()
        self._study.see(view, workspace)
        if len(view.legal_actions) == 1:
            return view.legal_actions[0]
        deadline = math.inf if self._seconds is None else time.monotonic() + self._seconds
        seed = self._random.getrandbits(63)
        losses = policy_losses(view, self._networks, workspace)
        first, prover = next(iter(losses)), Prover(view, _PROOF_BUDGET, workspace)
        if (win := first if prover.wins(first) else prover.winning_action()) is not None:
            return win
        cards = sum(view.hand_sizes)
        error = max(_POLICY_ERROR - _ERROR_A_CARD * cards, _LEAST_ERROR)
        if self._objective == "match" and not _deals_to_come(view):
            error = max(error, _POLICY_ERROR / 2)  # It plays for a place, not to win a match.
        worth = _WORTH_A_CARD * cards / max(self._effort(view), _LEAST_EFFORT)
        hopeful = [
            (action, loss)
            for action, loss in losses.items()
            if action == first or expected_gain(loss, error) > worth
        ]
        if len(hopeful) == 1:
            return first
        race = Race(dict(hopeful[:_MOST_CANDIDATES]), error, _WORLDS_A_SAMPLE)
        search = Search(view, seed, self._networks, workspace, self._study.odds, TEMPERED)
        yield from self._run(race, search, view, worth, deadline)
        return race.candidates[0]

    def limit_time(self, seconds: float) -> None:
        """For each choice from now on, in place of a number of samples."""
        self._seconds = seconds

    def _effort(self, view: View) -> float:
        if self._seconds is not None:
            return self._seconds / _USUAL_SECONDS
        # With fewer players a deal has more choices, and dearer ones, so each gets less.
        return self._samples / SAMPLES * min(view.players / _USUAL_PLAYERS, 1) ** 3

    def _run(
        self, race: Race, search: Search, view: View, worth: float, deadline: float
    ) -> Steps[None]:
        """Until one candidate is left."""
        aim, cards = self._aim(view), sum(view.hand_sizes)
        horizon = TO_THE_END if aim.needs_the_end else _HORIZON
        most_worlds = self._samples if self._seconds is None else sys.maxsize
        usual_redeals = _ENDING_REDEALS if cards <= _ENDING else _REDEALS
        redeals = max(REDEALS, round(usual_redeals * min(self._effort(view), 1) ** 0.5))
        if cards <= _ENDING and most_worlds >= _LEAST_SAMPLES_AHEAD:
            search.look_ahead(aim.place_costs)
        while len(race.candidates) > 1:
            worlds = max(_LEAST_ROUND, _ROUND_CARDS // max(cards, 1), race.worlds // 2)
            worlds = max(1, min(worlds, MAX_WORLDS, most_worlds - race.worlds))
            rollouts = search.steps(race.candidates, worlds, horizon, redeals, deadline=deadline)
            race.add(list(map(aim.costs_of, (yield from rollouts))))
            spent = race.worlds >= most_worlds or time.monotonic() > deadline
            race.narrow(math.inf if spent else worth * max(1.0, race.worlds / _CHEAP_WORLDS))

    def _aim(self, view: View) -> Aim:
        to_come = 0 if self._objective == "place" else _deals_to_come(view)
        if self._objective != "match" or to_come:
            return by_place_and_title(view, to_come)
        return by_points(view) if scoring.is_won_on_points(view.rules) else by_first_place(view)


def _deals_to_come(view: View) -> int:
    return scoring.deals_to_come(view.rules, view.deal, view.scores)
