"""The many ways to type a card, brought to the one way that we write it."""

import re
import unicodedata
from typing import Literal

from daifugo._core.cards import RANK_LETTERS, SUIT_LETTERS
from daifugo.text.errors import ParseError
from daifugo.text.typed import fold, nearest

RANKS = RANK_LETTERS[1:-1]
JOKER = "Jo"
CARDS = (*(rank + suit for rank in RANKS for suit in SUIT_LETTERS), JOKER)

SUIT_SYMBOLS = {"c": "♣♧", "d": "♦♢◆◇", "h": "♥♡❤", "s": "♠♤"}
_SUIT_OF = {mark: suit for suit, marks in SUIT_SYMBOLS.items() for mark in suit + marks}
_SYMBOL = f"[{''.join(SUIT_SYMBOLS.values())}]"
_RANK = "10|[-+2-9tjqka]"
_FACE = f"(?:{_RANK})(?:[cdhs]|{_SYMBOL})|{_SYMBOL}(?:{_RANK})"
_CARD = re.compile(f"(?P<joker>jo)(?:=(?P<role>{_FACE}))?|(?![-+]|.[-+])(?P<face>{_FACE})")

_FORMS: tuple[Literal["NFC", "NFD"], ...] = ("NFC", "NFD")

# Words of other languages, and what our own become while a Japanese input method is on.
_WORDS = {
    **dict.fromkeys(["joker", "조커", "ジョーカー", "じょーかー", "じょ", "🃏"], "jo"),
    **dict.fromkeys(["패스", "パス", "ぱす", "ぱっs", "ぱss"], "pass"),
    **dict.fromkeys(["ぎゔぇ", "ぎヴぇ"], "give"),
    "えxちゃんげ": "exchange",
    "ぢsかrd": "discard",
    "なめ": "name",
    "あ": "a",
    "ー": "-",
}
# Half-width kana fold to a letter and a separate mark; some systems store Hangul so too.
_WORDS = {unicodedata.normalize(form, word): _WORDS[word] for word in _WORDS for form in _FORMS}
_WORD = re.compile("|".join(_WORDS))

# The key that types each letter while a Korean input method is on.
_KEY_OF_JAMO = {
    "CHIEUCH": "c", "IEUNG": "d", "O": "h", "NIEUN": "s", "SIOS": "t", "SSANGSIOS": "t",
    "EO": "j", "PIEUP": "q", "SSANGPIEUP": "q", "A": "k", "MIEUM": "a", "AE": "o", "YAE": "o",
    "E": "p", "YE": "p", "HIEUH": "g", "YA": "i", "PHIEUPH": "v", "TIKEUT": "e", "KIYEOK": "r",
    "THIEUTH": "x", "U": "n", "EU": "m",
}  # fmt: skip

# A card as written: the card, and for a joker the face that it is said to stand for.
Written = tuple[str, str | None]


def words_of(text: str) -> list[str]:
    plain = _WORD.sub(lambda found: _WORDS[found[0]], fold(text))
    return re.sub(" ?= ?", "=", " ".join(plain.replace(",", " ").split())).split()


def as_keys(word: str) -> str:
    """What `word` would be, had a Korean input method been off."""
    if word.isascii():
        return word
    keys = []
    for letter in unicodedata.normalize("NFD", word):
        name = unicodedata.name(letter, "").split()
        keys.append(_KEY_OF_JAMO.get(name[-1], letter) if name[:1] == ["HANGUL"] else letter)
    return "".join(keys)


def read_cards(words: list[str]) -> list[Written]:
    """A word may hold several cards, as in `7h7s`."""
    written: list[Written] = []
    for word in words:
        keys, position = as_keys(word), 0
        while position < len(keys):
            found = _CARD.match(keys, position)
            if found is None:
                raise ParseError("unknown_card", text=word, nearest=_nearest_card(keys))
            if found["joker"]:
                written.append((JOKER, found["role"] and _face(found["role"])))
            else:
                written.append((_face(found["face"]), None))
            position = found.end()
    return written


def read_card(text: str) -> str:
    written = read_cards(words_of(text))
    if len(written) != 1 or written[0][1]:
        raise ParseError("unknown_card", text=text, nearest=_nearest_card(fold(text)))
    return written[0][0]


def read_rank(text: str) -> str:
    rank = as_keys("".join(words_of(text))).upper().replace("10", "T")
    if len(rank) != 1 or rank not in RANKS:
        raise ParseError("unknown_rank", text=text)
    return rank


def _face(text: str) -> str:
    rank, suit = (text[1:], text[0]) if text[0] in _SUIT_OF else (text[:-1], text[-1])
    return rank.upper().replace("10", "T") + _SUIT_OF[suit]


def _nearest_card(word: str) -> str:
    word = word[:20].replace("10", "t")
    for number, rank in ("11", "j"), ("12", "q"), ("13", "k"), ("1", "a"):
        word = word.replace(number, rank)
    word = "".join(_SUIT_OF.get(letter, letter) for letter in word)
    if word[::-1].capitalize() in CARDS:
        return word[::-1].capitalize()
    return nearest(word, [JOKER, *CARDS, "pass"])
