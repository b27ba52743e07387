"""A sequential test of "is this bot better?", which stops as soon as the matches tell."""

import math

ERROR_RATE = 0.05  # Of each kind.
BOUND = math.log((1 - ERROR_RATE) / ERROR_RATE)
_FEWEST_MATCHES = 20
# Nearly equal bots play most matches alike, and a run of those hides the spread. So the
# variance always counts one more match, unseen, that differs by this many places.
_UNSEEN_LEAD = 3.0


class SequentialTest:
    """Wald's test of a lead of 0 against one of `margin`, with the variance fitted to each."""

    def __init__(self, margin: float) -> None:
        self.margin = margin
        self._count = 0
        self._sum = self._squares = 0.0

    def add(self, lead: float) -> None:
        self._count += 1
        self._sum += lead
        self._squares += lead * lead

    @property
    def log_ratio(self) -> float:
        """The logarithm of how much likelier the matches are with a lead of `margin`."""
        if not self._count:
            return 0.0
        about_zero = (self._squares + _UNSEEN_LEAD**2) / self._count
        about_margin = about_zero - self.margin * (2 * self._sum / self._count - self.margin)
        return self._count / 2 * math.log(about_zero / about_margin)

    @property
    def verdict(self) -> str:
        """`better`, `not_better` or `undecided`."""
        if self._count < _FEWEST_MATCHES or abs(self.log_ratio) < BOUND:
            return "undecided"
        return "better" if self.log_ratio > 0 else "not_better"
