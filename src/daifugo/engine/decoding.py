"""Turns the core's log into events, each with the rule behind it."""

from collections import Counter

from daifugo._core import log
from daifugo._core.cards import count_cards
from daifugo._core.state import NAME, NOBODY
from daifugo.engine.events import Event, Secrets
from daifugo.notation.actions import Action, action_of
from daifugo.notation.cards import cards_in, suits_in
from daifugo.rules.mechanisms import rules_behind
from daifugo.rules.ruleset import Rules

# For each kind of entry: the event, and its rule unless the entry gives a cause.
_EVENTS: dict[int, tuple[str, str | None]] = {
    log.PLAYED: ("play", None),
    log.PASSED: ("pass", None),
    log.SKIPPED: ("skip", None),
    log.CLEARED: ("clear", None),
    log.LEADS: ("lead", None),
    log.REVOLTED: ("revolution", None),
    log.UNREVOLTED: ("counter_revolution", None),
    log.FROZEN: ("freeze", None),
    log.REVERSED: ("reverse", None),
    log.BACKED: ("back", None),
    log.RESTORED: ("restore", None),
    log.OPENED: ("free_answer", None),
    log.STEPPED_DOWN: ("down_number", "down_number"),
    log.SUIT_LOCKED: ("lock", "suit_lock"),
    log.COLOUR_LOCKED: ("lock", "colour_lock"),
    log.PARTLY_LOCKED: ("lock", "partial_lock"),
    log.NUMBER_LOCKED: ("lock", "number_lock"),
    log.PAID_TRIBUTE: ("tribute", "exchange"),
    log.EXCHANGED: ("exchange", "exchange"),
    log.SWAPPED: ("swap", "cataclysm"),
    log.GAVE: ("give", None),
    log.DISCARDED: ("discard", None),
    log.NAMED: ("name", None),
    log.BOMBED: ("bomb", None),
    log.FINISHED: ("finish", None),
    log.FOULED: ("foul", None),
    log.FELL: ("fall", "downfall"),
    log.ROSE: ("uprising", "uprising"),
    log.STALLED: ("stalemate", "leader_may_pass"),
    log.RESEATED: ("reseat", "reseating"),
}
_SECRET = {log.PAID_TRIBUTE, log.EXCHANGED, log.SWAPPED, log.GAVE}
_FACE_UP = {log.DISCARDED, log.BOMBED, log.LEADS}


def decode(rules: Rules, words: list[int]) -> tuple[tuple[Event, ...], Secrets]:
    """One step's public events, and the cards that passed in secret."""
    events: list[Event] = []
    secrets = []
    repeats: Counter[int] = Counter()
    for start in range(0, len(words), log.ENTRY_WORDS):
        kind, seat, target, cause, value = words[start : start + log.ENTRY_WORDS]
        name, rule = _EVENTS[kind]
        if cause:
            # Two rules may share the skips of one straight.
            behind = rules_behind(rules, cause)
            rule = behind[repeats[kind] if kind == log.SKIPPED else 0]
            repeats[kind] += 1
        if kind in _SECRET:
            secrets.append((len(events), value))
        events.append(
            Event(
                name,
                seat=None if seat == NOBODY else seat,
                target=None if target == NOBODY else target,
                rule="first_lead" if kind == log.LEADS and value else rule,
                action=_action(kind, value),
                cards=cards_in(value) if kind in _FACE_UP else (),
                count=count_cards(value) if kind in _SECRET else None,
                suits=suits_in(value) if name == "lock" else (),
            )
        )
    return tuple(events), tuple(secrets)


def _action(kind: int, value: int) -> Action | None:
    if kind == log.NAMED:
        return Action(NAME, value)
    return action_of(value) if kind in (log.PLAYED, log.PASSED) else None
