"""What a play sets off by its own cards. A joker counts as the card that it stands for."""

from .answers import is_sandstorm

REVOLUTION_TRIPLES = {"coup": "999", "triple_seven": "777", "omen": "666"}
CUTTING_PAIRS = {"cut_99": "99", "cut_66": "66"}
SKIPS = {"five_skip": "5", "king_skip": "K"}
HAND_EFFECTS = {"seven_give": "7", "nine_give_back": "9", "ten_discard": "T", "queen_bomber": "Q"}


def count(rules, key, play, rank):
    """How many cards of the play fire the rule."""
    return 0 if rules[key] == "off" else play.ranks.count(rank)


def is_exactly(rules, shapes, play):
    return any(rules[key] == "on" and play.ranks == ranks for key, ranks in shapes.items())


def is_great_revolution(rules, play):
    return count(rules, "great_revolution", play, "2") >= 4


def is_revolution(rules, play):
    if play.kind == "straight":
        length = rules["straight_revolution"]
        return length != "off" and play.size >= int(length)
    return (
        (rules["revolution"] == "on" and play.size >= 4)
        or is_exactly(rules, REVOLUTION_TRIPLES, play)
        or is_great_revolution(rules, play)
    )


def is_final_revolution(rules, play):
    """Whether this revolution is the last of the deal."""
    return (rules["omen"] == "on" and play.ranks == "666") or (
        rules["super_revolution"] == "on" and play.size >= 5
    )


def has_cutting_eight(rules, play):
    if rules["eight_cut"] == "sets" and play.kind == "straight":
        return False
    return count(rules, "eight_cut", play, "8") > 0


def cuts(rules, play):
    is_top = play.text == "Jo Jo" or (play.kind == "set" and play.size == 6) or "+" in play.ranks
    return (
        has_cutting_eight(rules, play)
        or is_exactly(rules, CUTTING_PAIRS, play)
        or is_sandstorm(rules, play)
        or (rules["top_clears"] == "on" and is_top)
    )


def is_foul(rules, play, revolution):
    """Whether going out on this play is a foul; `revolution` is as it stood before the play."""
    return not is_great_revolution(rules, play) and (
        (rules["foul_joker"] == "on" and play.has_joker)
        or count(rules, "foul_top", play, "3" if revolution else "2") > 0
        or (rules["foul_eight"] == "on" and has_cutting_eight(rules, play))
        or (rules["foul_spade_three"] == "on" and play.text == "3s")
    )


def skips(rules, play):
    return sum(count(rules, key, play, rank) for key, rank in SKIPS.items())


def hand_effects(rules, play):
    """The (rule, number of cards that fire it) to resolve, by ascending rank."""
    counts = [(key, count(rules, key, play, rank)) for key, rank in HAND_EFFECTS.items()]
    return [(key, number) for key, number in counts if number]
