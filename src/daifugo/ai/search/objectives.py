"""What a seat may play for: each turns a candidate's outcomes into costs, in places."""

import functools
import operator
import statistics
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from daifugo.ai.search.places import place_costs
from daifugo.ai.search.rollouts import Outcomes
from daifugo.engine import scoring
from daifugo.engine.view import View, position_of

_WIN, _PLACE = 2.0, 0.1  # In the last deal a place only breaks ties between chances to win.


class Aim(NamedTuple):
    costs_of: Callable[[Outcomes], list[float]]  # In each world.
    place_costs: Sequence[float]  # From first to last, for the lookahead.
    needs_the_end: bool = False  # Of each deal, as the critic does not give the whole order.


def by_place_and_title(view: View, deals_to_come: int) -> Aim:
    """The place in this deal, and the later ones that its title leads to."""
    until_reset = -view.deal % scoring.deals_a_cycle(view.rules)
    costs = place_costs(view.rules, view.players, min(deals_to_come, until_reset))
    stakes = [cost - place for place, cost in enumerate(costs, 1)]

    def costs_of(outcomes: Outcomes) -> list[float]:
        return [
            place + sum(map(operator.mul, chances, stakes))
            for place, chances in zip(outcomes.places, outcomes.chances, strict=True)
        ]

    return Aim(costs_of, costs)


def by_first_place(view: View) -> Aim:
    """Winning a match that the last deal decides."""
    places = range(1, view.players + 1)
    if position_of(view).table.finished:  # Somebody has won; a better place is all that is left.
        return Aim(lambda outcomes: outcomes.places, places)
    costs = _by_wins(places, (place == 1 for place in places))
    return Aim(lambda outcomes: _by_wins(outcomes.places, outcomes.firsts), costs)


def by_points(view: View) -> Aim:
    """Winning a match that points decide."""
    table, seats = position_of(view).table, range(view.players)

    @functools.cache
    def wins(order: bytes) -> float:
        scores = scoring.add_points(view.rules, view.scores, list(order))
        return float(scoring.standings(view.rules, scores, list(order))[0] == view.seat)

    def costs_of(outcomes: Outcomes) -> list[float]:
        orders = (each.to_bytes(view.players, "little") for each in outcomes.orders)
        return _by_wins(outcomes.places, map(wins, orders))

    def chance_from(place: int) -> float:
        """The rivals who are not out yet take the other places by turns."""
        out = table.places[: table.finished]
        rest = [seat for seat in seats if seat != table.turn and seat not in out]
        turns = ([*out, *rest[turn:], *rest[:turn]] for turn in range(len(rest)))
        return statistics.fmean(wins(bytes([*x[:place], table.turn, *x[place:]])) for x in turns)

    costs = _by_wins(range(1, view.players + 1), map(chance_from, seats))
    return Aim(costs_of, costs, needs_the_end=True)


def _by_wins(places: Iterable[float], wins: Iterable[float]) -> list[float]:
    return [_PLACE * place - _WIN * win for place, win in zip(places, wins, strict=True)]
