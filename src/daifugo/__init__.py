"""Daifugō (大富豪, 대부호, President): the rules engine, records and bots.

The public API is `__all__` here, in `daifugo.bots`, in `daifugo.env` and in
`daifugo.analysis.arena`. Other modules may change.
"""

from daifugo import bots
from daifugo.analysis.sampler import sample_matches
from daifugo.engine.events import Decision, Event
from daifugo.engine.match import Match
from daifugo.engine.record import Record
from daifugo.engine.view import View
from daifugo.notation.actions import Action
from daifugo.notation.cards import Card, Rank
from daifugo.rules.ruleset import Rules
from daifugo.text.errors import (
    AmbiguousAction,
    DaifugoError,
    IllegalAction,
    ParseError,
    RuleConflict,
)

__all__ = [
    "Action",
    "AmbiguousAction",
    "Card",
    "DaifugoError",
    "Decision",
    "Event",
    "IllegalAction",
    "Match",
    "ParseError",
    "Rank",
    "Record",
    "RuleConflict",
    "Rules",
    "View",
    "bots",
    "sample_matches",
]
