import pytest

from daifugo.rules.entries import presets

EVERY_DECISION = "standard +seven_give +ten_discard +queen_bomber jokers=2 +joker_locks"


@pytest.fixture(params=[*presets(), EVERY_DECISION])
def rules(request):
    return f"{request.param} deals=2"
