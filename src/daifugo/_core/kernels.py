"""The ways into compiled code. Each loads on first use, so a game never waits for playouts."""

import threading
from collections.abc import Callable
from functools import cached_property
from typing import Any, cast

from daifugo._core import judge, movegen, playout
from daifugo._core.dealing import deal_cards
from daifugo._core.jit import Function, compiled
from daifugo._core.log import Log, note
from daifugo._core.opening import open_deal
from daifugo._core.rng import Rng, start_stream
from daifugo._core.state import NOBODY, OVER, PLAY, Deal, MoveList, RuleTable, Table
from daifugo._core.step import step


def _shuffle(rules: RuleTable, deal: Deal, seed: int, number: int, rng: Rng, deck: MoveList) -> int:
    start_stream(rng, seed, number)
    return deal_cards(rules, deal, rng, deck)


def _open(rules: RuleTable, deal: Deal, leader: int, log: Log) -> int:
    log.size = 0
    open_deal(rules, deal, leader, log)
    return _close_log(deal.table, log)


def _act(rules: RuleTable, deal: Deal, decision: int, action: int, log: Log) -> int:
    table = deal.table
    reason = judge.refusal(rules, table, deal.hands[table.turn], decision, action)
    if reason:
        return -reason
    log.size = 0
    step(rules, deal, action, log)
    return _close_log(table, log)


@compiled
def _close_log(table: Table, log: Log) -> int:
    """End with the next decision, so that Python reads one thing after a step."""
    if table.decision == PLAY or table.decision == OVER:
        note(log, table.decision, table.turn, NOBODY, 0, 0)
    else:
        note(log, table.decision, table.turn, table.target, table.asking, table.count)
    return log.size


class Kernels:
    def __init__(self) -> None:
        self.on_compile: Callable[[], None] | None = None
        self._others: dict[object, object] = {}

    @cached_property
    def shuffle(self) -> Callable[[RuleTable, Deal, int, int, Rng, MoveList], int]:
        return self._load(_shuffle)

    @cached_property
    def open(self) -> Callable[[RuleTable, Deal, int, Log], int]:
        return self._load(_open)

    @cached_property
    def act(self) -> Callable[[RuleTable, Deal, int, int, Log], int]:
        """Judge and step. Returns the log's size, or minus the reason for a refusal."""
        return self._load(_act)

    @cached_property
    def refusal(self) -> Callable[[RuleTable, Table, int, int, int], int]:
        return self._load(judge.refusal)

    @cached_property
    def legal_moves(self) -> Callable[[RuleTable, Table | bytes, int, MoveList], int]:
        return self._load(movegen.legal_moves)

    @cached_property
    def play_deals(self) -> Callable[[RuleTable, Deal, Rng, MoveList, int], int]:
        return self._load(playout.play_deals, nogil=True)

    def get(self, kernel: Function) -> Function:
        """Any other kernel, by its function. It releases the GIL."""
        if kernel not in self._others:
            self._others[kernel] = self._load(kernel, nogil=True)
        return cast(Function, self._others[kernel])

    def load_referee(self) -> None:
        """Load all that a game needs, so that no later move waits."""
        _ = self.shuffle, self.open, self.act, self.refusal, self.legal_moves

    def _load(self, kernel: Callable[..., int], *, nogil: bool = False) -> Callable[..., int]:
        from daifugo._core import compiler  # Numba takes most of a second to import.

        return compiler.load(kernel, nogil=nogil, on_compile=self.on_compile)


class Workspace:
    """What kernels write into, with views that Python reads quickly."""

    __slots__ = ("found", "log", "log_words", "moves", "rng")

    def __init__(self) -> None:
        self.log, self.found, self.rng = Log(), MoveList(), Rng()
        self.log_words = _words(self.log.words)
        self.moves = _words(self.found.moves)


def _words(array: Any) -> "memoryview[int]":
    return memoryview(array).cast("B").cast("q")


class _PerThread(threading.local):
    def __init__(self) -> None:
        self.workspace = Workspace()


kernels = Kernels()
per_thread = _PerThread()
