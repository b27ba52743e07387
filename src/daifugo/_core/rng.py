"""SplitMix64, so that a seed means the same on every machine and in every version."""

from daifugo._jit import Struct, compiled, layout
from daifugo._jit.bits import shift_right, signed, wrapping_add, wrapping_multiply

_GAMMA = signed(0x9E3779B97F4A7C15)
_FIRST_MULTIPLIER = signed(0xBF58476D1CE4E5B9)
_SECOND_MULTIPLIER = signed(0x94D049BB133111EB)
_MIXER = 0x2545F4914F6CDD1D


@layout
class Rng(Struct):
    state: int


@compiled
def next_word(rng: Rng) -> int:
    word = rng.state = wrapping_add(rng.state, _GAMMA)
    word = wrapping_multiply(word ^ shift_right(word, 30), _FIRST_MULTIPLIER)
    word = wrapping_multiply(word ^ shift_right(word, 27), _SECOND_MULTIPLIER)
    return word ^ shift_right(word, 31)


@compiled
def below(rng: Rng, bound: int) -> int:
    """A number from 0 to `bound` - 1: the word's top 32 bits, scaled."""
    return (shift_right(next_word(rng), 32) * bound) >> 32


@compiled
def start_stream(rng: Rng, seed: int, stream: int) -> None:
    """Give each deal of a seed its own stream, so that none depends on those before it."""
    rng.state = seed
    rng.state = next_word(rng) ^ stream
    rng.state = next_word(rng)


@compiled
def mixed(key: int, word: int) -> int:
    """A hash, with one more word in it."""
    key = wrapping_multiply(key ^ word, _MIXER)
    return key ^ shift_right(key, 29)
