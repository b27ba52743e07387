import pytest

from daifugo.analysis import review
from daifugo.analysis.moments import Moment

from support.positions import mover, position


@pytest.mark.parametrize(("played", "why"), [("4h Jo", "foul"), ("4h", "strands")])
def test_a_needless_foul_is_a_mistake_under_any_threshold(monkeypatch, played, why):
    """The ♠3 is out, so the joker is no sure win."""
    monkeypatch.setattr(review, "THRESHOLD", 9)
    view = mover(position("4h Jo | 3s | 5c 6d 9h"))
    verdict = review.judge(Moment(0, view, view.parse(played)))
    assert (verdict.grade, str(verdict.best), verdict.reasons[0].key) == ("mistake", "Jo", why)
