"""The records of ../shared/cases, many of which restate faults of other implementations."""

import re

import pytest

from support.expectations import check_expectations
from support.shared import SHARED, shared


def _cases(folder):
    names = [f"{folder}/{path.name}" for path in sorted(SHARED.glob(f"cases/{folder}/*.dfg"))]
    return names or [folder]  # One case, to report the skip.


@pytest.mark.parametrize("name", _cases("core") + _cases("house"))
def test_the_case_meets_its_expectations(name):
    text = shared(f"cases/{name}").read_text(encoding="utf-8")
    check_expectations(text, re.findall(r"^# expect (.*\S)", text, re.MULTILINE))
