"""A match in the terminal: one person, and bots in the other seats."""

import time
from collections.abc import Callable

from daifugo.bots.registry import legal_choice
from daifugo.bots.table import TableBot, is_ready, seconds_within, table_bot
from daifugo.cli.terminal.display import TableDisplay, is_window_pass
from daifugo.cli.terminal.prompt import Question, passes_unasked
from daifugo.cli.terminal.screen import Screen
from daifugo.engine.events import Event
from daifugo.engine.match import Match
from daifugo.notation.actions import Action

# Seconds after an event, so that a person can follow. A pipe gets no pauses.
_PAUSES = {"play": 0.6, "pass": 0.25, "deal_end": 1.5}
_EFFECT_PAUSE = 0.5
_LOADING = 2.0  # Enough for a strong bot that is compiled already.
_HURRY = 0.2  # Once the person is out.


class _TakenBack(Exception):
    """The question is moot: the match has gone back to an earlier one."""


class Game:
    def __init__(
        self, screen: Screen, match: Match, level: str, seat: int = 0, repeatable: bool = False
    ) -> None:
        self.match = match
        self._screen, self._level, self._seat = screen, level, seat
        self._display = TableDisplay(screen, match.names, seat)
        self._told_of_warm_up = False
        self._pause_ends = 0.0  # A bot thinks meanwhile.
        seed = match.record().seed or 0
        self._bots = [table_bot(level, seed + other, repeatable) for other in range(match.players)]

    def play(self, before_asking: Callable[[], None]) -> None:
        for event in self.match.view(self._seat).history:
            self._tell(event, pace=0)
        while decision := self.match.decision:
            if decision.seat == self._seat:
                self._finish_pause()
                before_asking()
                try:
                    self._ask()
                except _TakenBack:
                    continue
            else:
                self._let_bot_move(decision.seat)
            pace = 1 if self._seat in self.match.view(None).active else _HURRY
            for event in self.match.seen_events(self._seat):
                self._tell(event, pace)
        self._finish_pause()

    def _ask(self) -> None:
        view = self.match.view(self._seat)
        if passes_unasked(self._screen, view):
            self._advance(view.legal_actions[0])
            return
        self._screen.write()
        self._display.table(view)
        self._advance(Question(self._screen, view, commands={"undo": self._undo}).ask())

    def _undo(self) -> None:
        """Back to the person's last real choice. Raises `nothing_to_undo` if they have had none."""
        before = self.match.copy()
        while True:
            action, view = before.undo(), before.view(self._seat)
            if view.choices or len(view.legal_actions) > 1:
                break
        self.match = before
        self._screen.write(self._screen.say("taken_back", cards=action.text(self._screen.language)))
        raise _TakenBack

    def _let_bot_move(self, seat: int) -> None:
        if not (self._told_of_warm_up or is_ready(self._level, patience=_LOADING)):
            self._screen.notice(self._screen.say("bot_warming"))
        self._told_of_warm_up = True
        if isinstance(bot := self._bots[seat], TableBot):
            bot.seconds = seconds_within(self._pause_ends - time.monotonic())
        self._advance(legal_choice(bot, self._level, self.match.view(seat)))

    def _advance(self, action: Action) -> None:
        # On a copy, so that Ctrl-C at any instant leaves a whole match to save.
        after = self.match.copy()
        after.apply(action)
        self.match = after

    def _tell(self, event: Event, pace: float) -> None:
        self._finish_pause()
        self._display.narrate(event, self.match)
        if self._screen.interactive and not is_window_pass(event, self.match.rules):
            self._pause_ends = time.monotonic() + pace * _PAUSES.get(event.kind, _EFFECT_PAUSE)

    def _finish_pause(self) -> None:
        time.sleep(max(self._pause_ends - time.monotonic(), 0.0))
