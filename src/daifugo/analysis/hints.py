"""What each action is worth, from one seat's view."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from daifugo._core.ai.rollouts import MAX_CANDIDATES
from daifugo.bots.master import MasterBot
from daifugo.bots.search import Search
from daifugo.engine.view import View
from daifugo.notation.actions import Action

HORIZON = 24  # Longer than `master` looks, since here the level counts too, not just the gaps.
_ROLLOUTS = 2500
_Z_95 = 1.96
_BATCHES, _T_95 = 8, 2.36


class Valued(NamedTuple):
    action: Action
    expected_place: float
    error: float  # Half of a 95% interval.


def mean_and_error(samples: NDArray[np.float64]) -> tuple[float, float]:
    """A world is like the one before it, so the error is also judged from the means of runs."""
    runs = np.array([run.mean() for run in np.array_split(samples, _BATCHES)])
    apart = _Z_95 * samples.std(ddof=1) / len(samples) ** 0.5
    return float(samples.mean()), float(max(apart, _T_95 * runs.std(ddof=1) / _BATCHES**0.5))


def best_action(view: View, seed: int) -> Action:
    return MasterBot(seed, objective="place").choose(view)


def value_actions(view: View, seed: int, among: Action) -> list[Valued]:
    """Best first, all in the same worlds. Of very many, the most promising and `among`."""
    search = Search(view, seed)
    actions = list(dict.fromkeys([among, *search.policy_losses()]))[:MAX_CANDIDATES]
    places = search.outcomes(actions, max(64, _ROLLOUTS // len(actions)), HORIZON).places
    valued = (Valued(each, *mean_and_error(places[:, index])) for index, each in enumerate(actions))
    return sorted(valued, key=lambda each: each.expected_place)
