"""Plays a match under the eye of the invariants and of the slow referee."""

from collections import Counter

from .games import deck_of
from .positions import mover
from oracle import Referee


def play_watched(match, actions, also=None):
    """Apply each action, and check everything after it; `also` is a further check of the match."""
    oracle = oracle_for(match)
    try:
        check_step(match, oracle)
        for action in actions:
            finished = len(match.results)
            oracle.apply(str(action))
            match.apply(action)
            if len(match.results) > finished:
                assert list(match.results[-1]) == oracle.places
                assert sorted(match.results[-1]) == list(range(match.players))
                oracle = oracle_for(match)
            if match.decision:
                check_step(match, oracle)
            if also:
                also(match)
    except (AssertionError, ValueError) as error:
        error.add_note(str(match.record()))
        raise


def oracle_for(match):
    deal = match._deal.record()
    hands = [[str(card) for card in hand] for hand in deal.hands]
    return Referee(match.rules, hands, deal.titles, deal.lead)


def check_step(match, oracle):
    view, hands = mover(match), match.hands
    _check_invariants(match, view, hands)
    decision = match.decision
    assert (decision.seat, decision.kind) == (oracle.turn, oracle.decision)
    assert decision.count == oracle.count
    assert sorted(map(str, view.legal_actions)) == sorted(oracle.legal())
    assert [sorted(map(str, hand)) for hand in hands] == [sorted(hand) for hand in oracle.hands]
    assert (view.pile and str(view.pile)) == oracle.pile
    assert (view.reversed, view.revolution) == (oracle.reversed, oracle.revolution)


def _check_invariants(match, view, hands):
    assert view.seat in view.active
    assert len(view.active) >= 2
    assert view.legal_actions or 0 < view.decision.count <= len(view.choices)
    assert view.hand_sizes == tuple(map(len, hands))
    if view.decision.kind == "play":
        assert view.active == tuple(seat for seat, hand in enumerate(hands) if hand)

    placed = Counter(card for hand in hands for card in hand)
    laid_down = False
    for event in match._deal.events:
        if event.kind == "play":
            placed.update(event.action.cards)
        elif event.kind in ("discard", "bomb"):
            placed.update(event.cards)
        laid_down |= event.kind == "fall" or event.rule == "great_revolution"
    dealt = Counter(card for hand in match._deal.record().hands for card in hand)
    assert dealt <= Counter(deck_of(match.rules))
    assert placed <= dealt if laid_down else placed == dealt
