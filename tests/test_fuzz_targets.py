from pathlib import Path

import pytest

from support.fuzz_targets import TARGETS

FINDS = Path(__file__).with_name("fuzz_finds")


@pytest.mark.parametrize("name", TARGETS)
def test_seeds_and_past_finds_give_typed_errors_only(name):
    target, seeds = TARGETS[name]
    inputs = [*list(seeds())[:20], *(path.read_bytes() for path in FINDS.glob(f"{name}-*"))]
    assert len(inputs) >= 4
    for content in inputs:
        target(content)
