"""Compiles a rule set into the core's table, and traces an effect back to its rule."""

import functools
from collections.abc import Callable, Iterator, Mapping

from daifugo._core import cards, effects, moves, state
from daifugo.rules.entries import Trigger, catalogue
from daifugo.rules.ruleset import Rules

_SHAPES = {"set": moves.SET, "straight": moves.STRAIGHT, "jokers": moves.JOKERS}


def _card(text: str) -> int:
    if text == "Jo":
        return cards.ANY_JOKERS
    return cards.of_rank(cards.RANK_LETTERS.index(text[0]), 1 << cards.SUIT_LETTERS.index(text[1]))


def _set_form(ranks: str) -> int:
    return moves.make_form(moves.SET, cards.RANK_LETTERS.index(ranks[0]), len(ranks))


def _single(text: str) -> int:
    return moves.make_move(_set_form(text[0]), 1 << cards.SUIT_LETTERS.index(text[1]), 0, 0)


# The settings that the catalogue writes as text.
_READERS: Mapping[str, Callable[[str], int]] = {
    "lead_card": _card,
    "foul_cards": _card,
    "foul_singles": _card,
    "joker_counter": _single,
    "any_pile_form": _set_form,
    "later_lead": {"first": state.FIRST_LEADS, "card": state.CARD_LEADS}.__getitem__,
}

# The causes that the core reports for a setting.
_SETTING_BEHIND = {
    effects.FOUL_CARD: "foul_cards",
    effects.FOUL_SINGLE: "foul_singles",
    effects.JOKER_COUNTER: "joker_counter",
    effects.ANY_PILE: "any_pile_form",
    effects.OWNER_OUT: "clear_on_finish",
}


@functools.lru_cache(maxsize=256)
def rule_table(rules: Rules) -> state.RuleTable:
    """Shared between matches: never change it."""
    table = state.RuleTable()
    fired = table.effects
    for key, value in rules.items():
        for name, setting in catalogue()[key].meaning(value).settings.items():
            setattr(table, name, _READERS[name](setting) if isinstance(setting, str) else setting)
        for form, word in _effects_by_form(rules, key):
            counts = (fired[form] + (word & _COUNTS)) & _COUNTS
            fired[form] = (fired[form] | word) & ~_COUNTS | counts
    return table


_COUNTS = effects.COUNTED * effects.MAX_COUNT


@functools.lru_cache(maxsize=4096)
def rules_behind(rules: Rules, logged_cause: int) -> list[str]:
    """The keys of the rules behind a cause in the log; for a counted effect, once a card."""
    cause, form = divmod(logged_cause, moves.FORMS)
    if cause in _SETTING_BEHIND:
        name = _SETTING_BEHIND[cause]
        return [key for key in rules if name in catalogue()[key].meaning(rules[key]).settings]
    answered = cause == effects.FREELY_ANSWERED  # Its rule fired on the play before.
    effect = effects.FREE_ANSWER if answered else cause
    width = effects.MAX_COUNT if effect & effects.COUNTED else 1
    return [
        key
        for key in rules
        for other, word in _effects_by_form(rules, key)
        if answered or other == form
        for _ in range(word // effect & width)
    ]


def _effects_by_form(rules: Rules, key: str) -> Iterator[tuple[int, int]]:
    for trigger in catalogue()[key].meaning(rules[key]).triggers:
        matches = _matches(trigger)
        if trigger.along_with is None:
            yield from matches.items()
        else:
            others = _effects_by_form(rules, trigger.along_with)
            yield from ((form, matches[form]) for form, _ in others if form in matches)


@functools.cache
def _matches(trigger: Trigger) -> dict[int, int]:
    """The word of effects for each form of play that sets the trigger off."""
    word = sum(getattr(effects, name.upper()) for name in trigger.effects)
    matches = {}
    for shape, low, ranks in _forms():
        held = ranks.count(trigger.holds) if trigger.holds else 1
        fits_shape = trigger.shape is None or _SHAPES[trigger.shape] == shape
        fits_size = len(ranks) >= trigger.at_least and trigger.size in (None, len(ranks))
        if held and fits_shape and fits_size:
            form = moves.make_form(shape, low, len(ranks))
            matches[form] = word & ~_COUNTS | (word & _COUNTS) * held
    return matches


def _forms() -> Iterator[tuple[int, int, str]]:
    """Every form of play: its shape, its low rank, and the rank of each card."""
    for size in range(1, cards.MAX_JOKERS + 1):
        yield moves.JOKERS, 0, "*" * size
    for low, letter in enumerate(cards.RANK_LETTERS):
        for size in range(1, cards.SUITS + cards.MAX_JOKERS + 1):
            yield moves.SET, low, letter * size
        for end in range(low + moves.SHORTEST_STRAIGHT, cards.RANKS + 1):
            yield moves.STRAIGHT, low, cards.RANK_LETTERS[low:end]
