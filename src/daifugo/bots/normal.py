"""The `normal` level: a sensible person's play, with a plan but no search."""

import functools
import itertools

from daifugo._core.cards import count_cards
from daifugo.bots.planning import LEAD_VALUE, Planner
from daifugo.engine.outlook import Outlook, Prospect
from daifugo.engine.view import View
from daifugo.notation.actions import Action
from daifugo.notation.cards import RANKS, Card, Rank, card_bits, cards_in

# In the units of a plan's cost. Tuned by self-play.
_OUT = 100.0
_WAY_OUT_VALUE = 3.0
_PATIENCE = 0.0  # What passing is worth, with every rival far from going out.
_URGENCY = 0.8  # What it costs when one is about to.
_KEEP_LEAD_SHARE = 0.3  # A card that would win the lead back is half wasted on a lead.
_GIFT_COST = 0.4
_BOMB_VALUE = 0.15
_MAX_COMBINED = 2  # More cards than this are chosen a few at a time.


class NormalBot:
    def choose(self, view: View) -> Action:
        decision = view._my_decision()
        if len(view.legal_actions) == 1:
            return view.legal_actions[0]
        thought = _Thought(view)
        if decision.kind == "play":
            return min(view.legal_actions, key=thought.cost_of_action)
        if decision.kind == "name":
            return view.select(thought.ranks_to_name(decision.count))
        return view.select(thought.junk(decision.count, to_rival=decision.target is not None))


class _Thought:
    """The reasoning for one decision. Lower costs are better."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.outlook = Outlook(view)
        self.hand = self.outlook.hand
        self.planner = functools.cache(functools.partial(Planner, self.outlook))
        self.revolution = view.revolution
        self.leading = view.pile is None
        sizes = view.hand_sizes
        self.smallest_rival = min(sizes[seat] for seat in view.active if seat != view.seat)

    def cost_of_action(self, action: Action) -> float:
        if action.cards:
            return self._cost_of_play(self.outlook.now(action))
        if self.leading:
            return 2 * _OUT
        plan = self.planner(self.revolution).plan(self.hand)
        return plan.cost - _PATIENCE + _URGENCY / self.smallest_rival

    def _cost_of_play(self, play: Prospect) -> float:
        rest = self.hand - play.cards
        if rest == 0 and play.fouls:
            return _OUT
        if play.goes_out or count_cards(rest) <= play.sheds:
            return -_OUT
        planner = self.planner(self.revolution ^ play.revolts)
        if play.sheds:
            rest -= card_bits(self._worst_cards(planner, rest, play.sheds, to_rival=False))
        plan, holds = planner.plan(rest), planner.holds(play)
        lead = LEAD_VALUE * (_KEEP_LEAD_SHARE if self.leading else 1)
        return plan.cost - holds * (lead + _WAY_OUT_VALUE * planner.chance_of_running_out(plan))

    def junk(self, count: int, to_rival: bool) -> list[Card]:
        return self._worst_cards(self.planner(self.revolution), self.hand, count, to_rival)

    def _worst_cards(self, planner: Planner, hand: int, count: int, to_rival: bool) -> list[Card]:
        def cost(cards: tuple[Card, ...]) -> float:
            gift = sum(self._strength(card.rank) for card in cards) if to_rival else 0
            return planner.plan(hand - card_bits(cards)).cost + _GIFT_COST * gift

        chosen: list[Card] = []
        while len(chosen) < count:
            size = min(_MAX_COMBINED, count - len(chosen))
            worst = min(itertools.combinations(cards_in(hand), size), key=cost)
            chosen += worst
            hand -= card_bits(worst)
        return chosen

    def ranks_to_name(self, count: int) -> tuple[Rank, ...]:
        """Bomb our own junk and the rivals' strength, and do not help them out."""
        planner, hand, unseen = self.planner(self.revolution), self.view.hand, self.view.unseen
        help_to_rivals = {
            rank: sum(card.rank == rank for card in unseen) * (1 - 1.5 * self._strength(rank))
            for rank in RANKS
        }

        def cost(ranks: tuple[Rank, ...]) -> float:
            kept = card_bits(card for card in hand if card.rank not in ranks)
            own = planner.plan(kept).cost if kept else -_OUT
            return own + _BOMB_VALUE * sum(help_to_rivals[rank] for rank in ranks)

        return min(itertools.combinations(RANKS, count), key=cost)

    def _strength(self, rank: Rank | None) -> float:
        """From 0 for the weakest rank to 1 for the strongest; the joker has 2."""
        if rank is None:
            return 2.0
        height = RANKS.index(rank) / (len(RANKS) - 1)
        return 1 - height if self.revolution else height
