"""All that a play is sure to set off, for a label on it."""

from daifugo._core import state
from daifugo.engine.events import Event
from daifugo.engine.view import View
from daifugo.notation.actions import Action, choice
from daifugo.notation.cards import RANKS, cards_in

# After naming ranks, these depend on the choice and on hidden cards.
_UNSURE = {"bomb", "finish", "fall", "uprising", "skip"}


def foresee(view: View, play: Action) -> list[Event]:
    """The events of `View.preview`, and those beyond the choices that the play asks for."""
    position = view._position()
    seat = position.decision.seat
    alone = state.Deal(position.table)
    alone.hands[seat] = position.hand
    events: list[Event] = []
    action, named = play, False
    while True:
        step = position.referee.act(alone, action)
        if isinstance(step, int):
            raise position.refusal(step, action)
        events += (event for event in step.events if not (named and event.kind in _UNSURE))
        if step.decision is None or not step.decision.count:
            return events
        named = step.decision.kind == "name"
        hand = cards_in(alone.hands[seat])
        # Ranks that the hand lacks, so that the stand-in choice does not empty it.
        ranks = sorted(RANKS, key=lambda rank: any(card.rank == rank for card in hand))
        action = choice(step.decision.kind, (ranks if named else hand)[: step.decision.count])
