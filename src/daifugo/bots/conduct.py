"""Lists the choices that the rivals have made, as evidence about their hidden hands."""

from daifugo._core.ai.evidence import MOST_CHOICES, Evidence
from daifugo.bots.sampling import TrailReader
from daifugo.engine.events import Event
from daifugo.engine.knowledge import SHOWING, TRANSFERS, event_cards
from daifugo.engine.retracing import past_tables
from daifugo.engine.view import View
from daifugo.notation.cards import card_bits


def note_conduct(view: View, evidence: Evidence) -> None:
    """Each rival's choices, latest first, back to the last time that its hand changed unseen."""
    history, reader = view.history, TrailReader(bool(view._referee.compiled.lasting_back))
    scenes, done = {}, 0
    for at, table in past_tables(view):
        scenes[at], done = (table, bytes(reader.read(history[done:at]))), at
    evidence.edition += 1
    for conduct in evidence.seats:
        conduct.count = 0
    since = {seat: 0 for seat in view.active if seat != view.seat}
    for at in reversed(range(len(history))):
        event = history[at]
        cards = card_bits(event_cards(event))
        if event.kind in TRANSFERS and not cards:
            since = {s: gone for s, gone in since.items() if s not in (event.seat, event.target)}
        if event.kind in TRANSFERS and event.target in since:
            since[event.target] -= cards
        if event.seat not in since:
            continue
        if event.kind in SHOWING or event.kind in TRANSFERS:
            since[event.seat] += cards
        conduct, then = evidence.seats[event.seat], since[event.seat]
        if event.kind == "exchange" and not view._referee.compiled.tribute_first:
            yet_to_come = (e for e in history[:at] if e.target == event.seat)
            then -= sum(card_bits(event_cards(e)) for e in yet_to_come)
        for picked, option in _options(event) if at in scenes else ():
            if conduct.count < MOST_CHOICES:
                choice, (table, trails) = conduct.choices[conduct.count], scenes[at]
                choice.table, choice.trails = table, type(choice.trails).from_buffer_copy(trails)
                choice.picked, choice.option, choice.since = picked, option, then
                conduct.count += 1


def _options(event: Event) -> list[tuple[int, int]]:
    """The order of picks is not seen, so each card counts as the last."""
    if event.kind in ("play", "pass") and event.action:
        return [(0, event.action._code)]
    picks = [card_bits([card]) for card in event.cards]
    return [(sum(picks) - pick, pick) for pick in picks]
