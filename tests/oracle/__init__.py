"""A slow referee for one deal, written from the rule text and sharing no code with the engine.

The tests play the same actions through both and compare them after every step.
"""

from .referee import Referee

__all__ = ["Referee"]
