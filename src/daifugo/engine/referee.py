"""The engine's way to the core for one rule set: decisions, events, and legal actions."""

import functools
from collections.abc import Callable
from typing import Any

from daifugo._core import state
from daifugo._core.kernels import kernels, per_thread
from daifugo.engine.decoding import decode
from daifugo.engine.events import Decision, Event, Secrets
from daifugo.notation.actions import DECISION_NAMES, Action, action_of
from daifugo.rules.mechanisms import rule_table, rules_behind
from daifugo.rules.ruleset import Rules

_MAX_DECODED = 1 << 15
_PLAY_DECISIONS = tuple(Decision(seat, "play") for seat in range(state.MAX_SEATS))


class Referee:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.compiled = rule_table(rules)
        self._decoded: dict[bytes, tuple[tuple[Event, ...], Secrets]] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return referee_for, (self.rules,)

    def decision(self, table: state.Table) -> Decision | None:
        kind = table.decision
        if kind == state.PLAY:
            return _PLAY_DECISIONS[table.turn]
        if kind == state.OVER:
            return None
        rule = "exchange" if kind == state.EXCHANGE else rules_behind(self.rules, table.asking)[0]
        target = None if table.target == state.NOBODY else table.target
        return Decision(table.turn, DECISION_NAMES[kind], table.count, target, rule)

    def legal_plays(self, table: state.Table | bytes, hand: int) -> tuple[Action, ...]:
        space = per_thread.workspace
        count = kernels.legal_moves(self.compiled, table, hand, space.found)
        if count == 1:  # Half of all turns.
            return (action_of(space.moves[0]),)
        return tuple(map(action_of, space.moves[:count]))

    def run(
        self, kernel: Callable[..., int], deal: state.Deal, argument: int
    ) -> tuple[tuple[Event, ...], Secrets]:
        """Run `kernels.open` or `kernels.step`. Returns its public events and its secrets."""
        space = per_thread.workspace
        log = space.log_words[: kernel(self.compiled, deal, argument, space.log)]
        key = log.tobytes()
        decoded = self._decoded.get(key)  # Steps repeat, and events are frozen.
        if decoded is None:
            if len(self._decoded) >= _MAX_DECODED:
                self._decoded.clear()
            decoded = self._decoded[key] = decode(self.rules, log.tolist())
        return decoded


@functools.lru_cache(maxsize=32)
def referee_for(rules: Rules) -> Referee:
    return Referee(rules)
