"""The judge lets through exactly the generator's moves, and says why it refuses the others."""

import pytest

from daifugo import AmbiguousAction, IllegalAction, Match
from daifugo.rules.entries import catalogue

from support.games import REAL_CARDS, random_actions, random_table, stacked_match
from support.positions import mover, position

ANYTHING_GOES = "jokers=2 +long_straights joker_beyond=both +leader_may_pass"


def _well_formed(cards):
    """The pass, and all that any rule set lets these cards be."""
    other = next(card for card in REAL_CARDS if card not in cards)
    matches = [
        position([" ".join(cards), other, ""], rules=f"{ANYTHING_GOES} {change}")
        for change in ("+joker_locks", "-joker_locks")
    ]
    return {action for match in matches for action in mover(match).legal_actions}


def _check_agreement(match, chance):
    view, before = mover(match), match.record()
    legal = view.legal_actions
    assert len(set(legal)) == len(legal)
    not_held = chance.choice([card for card in (*REAL_CARDS, "Jo") if card not in view.hand])
    candidates = _well_formed([*view.hand, not_held])
    assert set(legal) <= candidates
    for action in candidates:
        if action in legal:
            match.copy().apply(action)
            assert view.parse(str(action)) == action
            continue
        with pytest.raises(IllegalAction) as refusal:
            match.apply(action)
        assert refusal.value.rule in (None, *catalogue())
        assert "{" not in refusal.value.message(chance.choice(["ko", "ja", "en"]))
    assert (mover(match), match.record()) == (view, before)


@pytest.mark.parametrize("seed", range(30))
def test_the_judge_agrees_with_the_generator(seed):
    chance, rules, players = random_table(seed)
    stacked = [stacked_match(rules, players, chance) for _ in range(2)]
    for match in Match(rules, players, seed), *stacked:
        for action in random_actions(match, chance):
            _check_agreement(match, chance)
            match.apply(action)


# Rules, hands, the moves so far, the refused action, its code and its rule.
REFUSALS = [
    ("", "3d|4d|5d", [], "pass", "must_lead", "leader_may_pass"),
    ("", "3d|4d|5d", [], "4d", "not_held", None),
    ("", "3d|4d|5d", [], "3d Jo", "not_held", None),
    ("", "3d|4d|5d", [], "3d 9c", "not_held", None),
    ("", "3d|4d|5d", [], "give 3d", "wrong_decision", None),
    ("", "3d 9c|4d|5d", [], "3d 9c", "not_a_play", None),
    ("", "Ac 2c 3c|4d|5d", [], "Ac 2c 3c", "not_a_play", None),
    ("", "7c 7d Jo|4d|5d", [], "7c 7d Jo=7d", "not_a_play", None),
    ("", "7c 7d Jo|4d|5d", [], "Jo=8c", "not_a_play", None),
    ("+must_open", "3d 9c|4d|5d", [], "9c", "must_open", "must_open"),
    ("+must_open +leader_may_pass", "3d|4d|5d", [], "pass", "must_open", "must_open"),
    ("-straights", "3c 4c 5c|4d|5d", [], "3c 4c 5c", "no_straights", "straights"),
    ("", "3c 4c 5c 6c|4d|5d", [], "3c 4c 5c 6c", "straight_too_long", "long_straights"),
    ("", "Ac 2c Jo|4d|5d", [], "Ac 2c Jo=+c", "joker_beyond", "joker_beyond"),
    ("", "7c 3c|9d 9h|5d", ["A 7c"], "9d 9h", "wrong_shape", None),
    ("", "7c 3c|7d|5d", ["A 7c"], "7d", "too_weak", None),
    ("jokers=2", "Jo 3c|Jo|5d", ["A Jo"], "Jo", "too_weak", None),
    ("", "3c 4c 5c Kc|5d 6d 7d|5h", ["A 3c 4c 5c"], "5d 6d 7d", "too_weak", "straight_overlap"),
    ("suit_lock=2", "3c Kd|5c Ad|9h", ["A 3c", "B 5c"], "9h", "locked", "suit_lock"),
    ("+colour_lock", "3c Kd|5s Ad|9h", ["A 3c", "B 5s"], "9h", "locked", "colour_lock"),
    ("+number_lock", "3c Kd|4s Ad|9h", ["A 3c", "B 4s"], "9h", "locked", "number_lock"),
    (
        "+partial_lock",
        "3c 3d Kd|5c 5s Ad|9h 9s",
        ["A 3c 3d", "B 5c 5s"],
        "9h 9s",
        "locked",
        "partial_lock",
    ),
    ("+seven_give", "7c 3d 4d|5c|9h", ["A 7c"], "pass", "wrong_decision", "seven_give"),
    ("+seven_give", "7c 3d 4d|5c|9h", ["A 7c"], "discard 3d", "wrong_decision", "seven_give"),
    ("+seven_give", "7c 3d 4d|5c|9h", ["A 7c"], "give 3d 4d", "wrong_count", "seven_give"),
    ("+seven_give", "7c 3d 4d|5c|9h", ["A 7c"], "give", "wrong_count", "seven_give"),
    ("+ten_discard", "Tc 3d 4d|5c|9h", ["A Tc"], "discard Tc", "not_held", None),
    ("+queen_bomber", "Qc 3d|5c|9h", ["A Qc"], "name 4 5", "wrong_count", "queen_bomber"),
]


@pytest.mark.parametrize(("rules", "hands", "moves", "text", "code", "rule"), REFUSALS)
def test_a_refusal_has_its_code_and_rule(rules, hands, moves, text, code, rule):
    match = position(hands, moves, f"standard {rules}")
    with pytest.raises(IllegalAction) as refusal:
        match.apply(text)
    assert (refusal.value.code, refusal.value.rule) == (code, rule)
    assert len({refusal.value.message(language) for language in ("ko", "ja", "en")}) == 3


def test_an_ambiguous_joker_lists_its_roles():
    with pytest.raises(AmbiguousAction) as refusal:
        position("5h 6h Jo 3c|4d|5d").apply("5h 6h Jo")
    assert list(map(str, refusal.value.candidates)) == ["Jo=4h 5h 6h", "5h 6h Jo=7h"]


@pytest.mark.parametrize(
    ("rules", "hands", "moves", "text", "meant"),
    [
        ("", "5h 7h Jo|4d|5d", [], "Jo 7h 5h", "5h Jo=6h 7h"),
        ("", "3c 4c 5c Kc|6h 7h Jo|5d", ["A 3c 4c 5c"], "6h 7h Jo", "6h 7h Jo=8h"),
        ("jokers=2", "5d Jo Jo|4d|6d", [], "5d Jo Jo", "5d Jo Jo"),
        ("jokers=2", "5d Jo Jo|4d|6d", [], "5d Jo=7d Jo", "5d Jo=6d Jo=7d"),
        ("+joker_locks", "7c 7d 7h Jo|4d|6d", [], "7c 7d 7h Jo", "7c 7d 7h Jo=7s"),
    ],
)
def test_a_joker_needs_no_role_where_one_reading_is_legal(rules, hands, moves, text, meant):
    assert str(mover(position(hands, moves, f"standard {rules}")).parse(text)) == meant
