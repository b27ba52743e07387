"""The ladder's characters as bots: a step of strength apart, from `easy` to `master`.

`python benchmarks/characters.py` measures the steps.
"""

from typing import NamedTuple

from daifugo.bots import styles
from daifugo.bots.styles import Style


class Character(NamedTuple):
    level: str  # The nearest in strength.
    style: Style | None = None  # Without one, it searches.
    tolerance: float = 0.0  # The most places that its style may lose in a move.
    ending: int | None = None  # It searches only once so few cards are left in all hands.


CHARACTERS = {
    "rabbit": Character("easy", styles.rushes, 0.7),
    "frog": Character("easy", styles.revolts, 0.5),
    "dog": Character("easy", styles.pounces, 0.26),
    "cat": Character("normal", styles.rushes, 0.285),
    "panda": Character("normal", styles.hoards, 0.215),
    "tanuki": Character("normal", styles.revolts, 0.215),
    "bear": Character("hard", styles.collects, 0.16),
    "fox": Character("hard", styles.pounces, 0.09),
    "owl": Character("hard", styles.hoards, 0.06),
    "crane": Character("master", ending=17),
    "tiger": Character("master", ending=25),
    "dragon": Character("master"),
}


def runs_on(name: str) -> str:
    """The level whose code and weights a bot needs."""
    if name not in CHARACTERS:
        return name
    return "hard" if CHARACTERS[name].style else "master"


def level_of(name: str) -> str:
    """A character's nearest level, or that level itself."""
    return CHARACTERS[name].level if name in CHARACTERS else name


def without_search(name: str) -> str:
    """Who plays in a bot's place when there is no time to search."""
    return "hard" if runs_on(name) == "master" else name
