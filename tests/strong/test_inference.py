import math
import statistics

import pytest

from daifugo import Match, Rules, bots
from daifugo._core.cards import REAL_CARDS, count_cards
from daifugo.ai.inference.evidence import FITTED, TEMPERED, Evidence, note_evidence
from daifugo.ai.inference.exchanges import tributes_log_weight, weigh_tributes
from daifugo.ai.inference.gifts import gift_log_weight
from daifugo.ai.inference.worlds import possible_world, run_chain
from daifugo.ai.networks import weights
from daifugo.ai.search.rollouts import Search
from daifugo.ai.workspace import thread_workspace
from daifugo.analysis.judgement import HORIZON, search_for
from daifugo.engine.referee import referee_for
from daifugo.engine.view import position_of
from daifugo.notation.ranking import USUAL, ranking_for

from support.games import random_actions, random_table
from support.positions import mover, position
from support.thinking import (
    recorded_choices,
    search_from,
    tracker_of,
)


def bits(text):
    return USUAL.card_bits(text.split())


@pytest.mark.parametrize("seed", range(12))
def test_the_evidence_has_the_table_and_the_hand_of_each_choice(seed):
    chance, rules, players = random_table(seed, deals="3")
    match, past, evidence, checked = Match(rules, players, seed), set(), Evidence(), 0
    for number, action in enumerate(random_actions(match, chance, deals=3)):
        view, hands = mover(match), list(map(ranking_for(rules).card_bits, match.hands))
        if number % 7 == 0:
            note_evidence(tracker_of(view), evidence, set(view.active) - {view.seat}, {}, FITTED)
            for seat, made in enumerate(evidence.seats):
                for choice in made.latest_first[: made.count]:
                    assert (bytes(choice.table), hands[seat] + choice.since) in past
                    checked += 1
        past.add((bytes(position_of(view).table), hands[view.seat]))
        match.apply(action)
    assert checked


def test_the_belief_network_tells_much_and_the_rivals_choices_tell_more():
    right = {"nothing": 0, "belief": 0, "choices": 0}
    choices = ((seed, *each) for seed in range(4) for each in recorded_choices("tournament"))
    for seed, match, action in choices:
        search = search_from(mover(match), seed)
        for source in right:
            worlds = search.worlds
            if source == "nothing":
                worlds = possible_world(tracker_of(mover(match)), seed)
            for _ in range(4):
                if source != "choices":
                    run_chain.run(worlds, 2)
                else:
                    search.outcomes([action], 1, 0, redeals=16)
                pairs = zip(worlds.hands, map(USUAL.card_bits, match.hands), strict=False)
                right[source] += sum(count_cards(guess & hand) for guess, hand in pairs)
    assert right["choices"] > 1.03 * right["belief"] > 1.15 * right["nothing"]


def test_a_gift_is_likelier_weak_and_alone():
    rules, rich = referee_for(Rules()).compiled, bits("5c 5d 9h Kc 2s")
    weak, strong, from_a_set = (
        gift_log_weight(rules, rich, bits(c), 1) for c in ("6h", "Ah", "5h")
    )
    assert 0 > weak > max(strong, from_a_set)


def test_a_tribute_is_likelier_where_more_cards_could_have_been_it():
    view = position("3c 4c Kc | 5c 7h Qd | 6h Ts Jd", "A exchange 3c 4c", titles="A B C").view(1)
    world = possible_world(tracker_of(view), 0)
    weigh_tributes(world.tributes)
    log_weights = []
    for rich in "5d Kc Kd", "Kc Kd Kh":  # One way to pick two above a nine, or three.
        world.hands[0], world.hands[2] = bits(rich), bits("4c 9h")
        log_weights.append(tributes_log_weight(world.tributes, world.hands))
    assert 0 < log_weights[1] - log_weights[0] < math.log(3)


def test_sampled_hands_have_as_many_sets_as_the_true_ones():
    """With too few, rivals seem weaker than they are."""

    def mates(hand):
        return sum(max((hand >> 4 * rank & 15).bit_count() - 1, 0) for rank in range(16))

    hard, gaps = bots.create("hard"), []
    for seed in range(120):
        match = Match("deals=1", 4, seed)
        while len((view := mover(match)).active) == 4:
            if len(view.legal_actions) > 1 and len(view.history) % 5 == 0:
                worlds, rivals = search_from(view, seed).worlds, set(range(4)) - {view.seat}
                gaps += [
                    mates(USUAL.card_bits(match.hands[seat]) & REAL_CARDS)
                    - mates(worlds.hands[seat] & REAL_CARDS)
                    for seat in rivals
                ]
            match.apply(hard.choose(view))
    assert abs(statistics.fmean(gaps)) < 0.1


def test_the_coach_does_not_take_on_the_optimism_of_masters_tempered_worlds():
    """Hands that fit their moves less make strong rivals look like weak ones."""
    hard, gaps = bots.create("hard"), []
    for seed in range(40):
        match = Match("deals=1", 4, seed)
        for _ in range(24):
            match.apply(hard.choose(mover(match)))
        view = mover(match)
        moves = [hard.choose(view)]
        (stated,) = search_for(view).outcomes(moves, 48, HORIZON)
        tempered = Search(view, seed, weights.shipped(), thread_workspace(), trust=TEMPERED)
        (hoped,) = tempered.outcomes(moves, 48, HORIZON)
        gaps.append(statistics.fmean(stated.places) - statistics.fmean(hoped.places))
    assert statistics.fmean(gaps) > 2 * statistics.stdev(gaps) / math.sqrt(len(gaps))
