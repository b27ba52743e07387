"""Checks a record against its `expect` lines, which name keys of `daifugo show --json`."""

import pytest

from daifugo import DaifugoError, Record
from daifugo.cli.show import summary


def check_expectations(text, expectations):
    assert expectations
    if expectations == ["refused"]:
        _check_last_statement_is_refused(text)
        return
    shown = summary(Record.parse(text))
    for expectation in expectations:
        key, _, wanted = expectation.partition(" ")
        if key == "hand":
            seat, *cards = wanted.split()
            assert sorted(map(str, shown["hands"][seat])) == sorted(cards), expectation
        elif key == "legal":
            assert _unordered(shown["legal"]) == _unordered(wanted.split("|")), expectation
        elif wanted == "none":
            assert shown[key] is None, expectation
        elif key == "pile":
            assert _unordered([shown["pile"] or ""]) == _unordered([wanted]), expectation
        elif key == "places":
            assert shown["places"] == wanted.split(), expectation
        else:
            assert shown[key] == {"true": True, "false": False}.get(wanted, wanted), expectation


def _check_last_statement_is_refused(text):
    statements = [line.partition("#")[0].strip() for line in text.splitlines()]
    last = max(number for number, statement in enumerate(statements, 1) if statement)
    with pytest.raises(DaifugoError) as refusal:
        Record.parse(text)
    assert refusal.value.line == last


def _unordered(actions):
    return sorted(sorted(action.split()) for action in actions)
