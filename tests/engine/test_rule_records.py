"""Three records a rule (it fires, it nearly fires, it is off), and the rule book's examples."""

import tomllib

import pytest

from daifugo import Record, Rules
from daifugo.rules.entries import catalogue

from support.expectations import check_expectations
from support.firing import makes_a_difference
from support.games import deck_of
from support.positions import record_text
from support.shared import CHECKOUT

# A record's hands are written out and its expectations are of one deal, so it cannot show
# these. test_scoring.py and test_dealing.py do.
BEYOND_ONE_DEAL = {"deals", "scoring", "points", "deal"}

RECORDS = [
    pytest.param(key, fields, id=f"{path.stem}-{key}-{number}")
    for path in sorted(CHECKOUT.glob("tests/rule_records/*.toml"))
    for key, entries in tomllib.loads(path.read_text(encoding="utf-8")).items()
    for number, fields in enumerate(entries, 1)
]


@pytest.mark.parametrize(("key", "fields"), RECORDS)
def test_the_record_meets_its_expectations(key, fields):
    parts = {name: fields[name] for name in fields.keys() - {"case", "expect"}}
    check_expectations(record_text(**parts), fields["expect"])


@pytest.mark.parametrize("key", [key for key in catalogue() if key not in BEYOND_ONE_DEAL])
def test_the_rule_has_its_three_records(key):
    records = [record.values[1] for record in RECORDS if record.values[0] == key]
    assert {fields["case"] for fields in records} == {"fires", "nearly", "off"}
    values = {Rules.parse(fields["rules"])[key] for fields in records}
    assert values == set(catalogue()[key].values)


@pytest.mark.parametrize("key", [key for key in catalogue() if key not in ("deal", "scoring")])
def test_the_example_would_go_otherwise_without_its_rule(key):
    record = Record.parse(catalogue()[key].example)
    assert record.rules[key] != "off"
    assert makes_a_difference(record, key)


def test_the_example_of_dealing_holds_every_card():
    match = Record.parse(catalogue()["deal"].example).replay()
    assert match.rules["deal"] == "all"
    assert sorted(sum(match.hands, ())) == deck_of(match.rules)


def test_the_example_of_scoring_is_won_on_points():
    match = Record.parse(catalogue()["scoring"].example).replay()
    assert match.rules["scoring"] == "points"
    assert match.scores[match.winner] == max(match.scores) > 0
