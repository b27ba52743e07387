"""Whether a play answers the pile.

A trick is the list of plays since the pile last cleared. No lock is stored: each is read afresh
from that list. `up` is the step from a rank to the next stronger one: 1, or -1 when reversed.
"""

from itertools import combinations, pairwise

from .plays import JOKER, SUITS


def answers(rules, trick, play, up):
    if not trick:
        return True
    top = trick[-1]
    if is_sandstorm(rules, play) or is_spade_three_counter(rules, top, play):
        return True
    if (play.kind, play.size) != (top.kind, top.size) or top.jokers_alone:
        return False
    if play.jokers_alone:
        return True
    return (
        (is_stronger(rules, top, play, up) or is_down_number(rules, top, play, up))
        and obeys_number_lock(rules, trick, play, up)
        and any(obeys_suit_locks(rules, trick, suits) for suits in possible_suits(play))
    )


def is_sandstorm(rules, play):
    return rules["sandstorm"] == "on" and play.ranks == "333"


def is_spade_three_counter(rules, top, play):
    return rules["spade_three"] == "on" and top.text == JOKER and play.text == "3s"


def is_stronger(rules, top, play, up):
    if play.kind == "straight" and rules["straight_overlap"] == "off":
        return play.low > top.high if up == 1 else play.high < top.low
    return (play.low - top.low) * up > 0


def is_down_number(rules, top, play, up):
    return (
        rules["down_number"] == "on"
        and play.kind == "single"
        and play.suits == top.suits
        and play.low == top.low - up
    )


def obeys_number_lock(rules, trick, play, up):
    if rules["number_lock"] == "off" or play.kind == "straight":
        return True
    locked = any(abs(first.low - second.low) == 1 for first, second in pairwise(trick))
    return not locked or play.low == trick[-1].low + up


def possible_suits(play):
    """The suits that the play can show, trying each free suit for each undeclared joker."""
    free = [suit for suit in SUITS if suit not in play.suits]
    undeclared = min(play.words.count(JOKER), len(free))
    return [play.suits.union(extra) for extra in combinations(free, undeclared)]


def obeys_suit_locks(rules, trick, suits):
    if rules["suit_lock"] != "off":
        for first, *rest in counted_runs(rules, trick, int(rules["suit_lock"])):
            if all(play.suits == first.suits for play in rest) and suits != first.suits:
                return False
    for first, second in counted_runs(rules, trick, 2):
        shared = first.suits & second.suits
        if rules["partial_lock"] == "on" and first.kind == "set" and not shared <= suits:
            return False
        same_colours = colours(first.suits) == colours(second.suits)
        if rules["colour_lock"] == "on" and same_colours and colours(suits) != colours(first.suits):
            return False
    return True


def counted_runs(rules, trick, length):
    """Each run of so many consecutive plays that all count towards a lock on suits."""
    for start in range(len(trick) - length + 1):
        run = trick[start : start + length]
        if rules["joker_locks"] == "on" or not any(play.has_joker for play in run):
            yield run


def colours(suits):
    return sorted("red" if suit in "dh" else "black" for suit in suits)
