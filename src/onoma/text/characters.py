"""What the kernels know about each code point: its kind, and its plain and folded spellings.

Describing all of Unicode would take a second at every start, so the table is filled as code
points are first met.
"""

import unicodedata
from typing import Any

import numpy as np
import regex
from numpy.typing import NDArray

from onoma.compiled import tight
from onoma.text.folding import plain, skeleton_letter

Array = NDArray[Any]

# Kinds. Those from LETTER to JOINER make up words.
UNSEEN, SPACE, NEWLINE, LETTER, LOWER, UPPER, DIGIT, MARK, JOINER = range(9)
SOLO, STOP, EXCLAIM, DOT, QUOTE, CLOSER, SYMBOL = range(9, 16)

# Columns of the table. PLAIN starts a run of up to PLAIN_WIDTH code points, ended by zero.
KIND, LOWERCASE, SKELETON, ORDER, PLAIN = range(5)
PLAIN_WIDTH = 4

TABLE: Array = np.zeros((0x110000, PLAIN + PLAIN_WIDTH), np.int32)

_KINDS = [
    (r"[\n\r\v\f\x85\u2028\u2029]", NEWLINE),
    (r"[\u200c\u200d\u00ad\u2060]", JOINER),
    (r"[\p{M}\p{Emoji_Modifier}\U000e0020-\U000e007f]", MARK),
    (r"[\p{Z}\p{Cc}\p{Cf}]", SPACE),
    (r"\p{Nd}", DIGIT),
    (r"[.॰]", DOT),
    (r"[!?؟！？]", EXCLAIM),
    (r"[|\p{Sentence_Terminal}]", STOP),
    (r"[\"']", QUOTE),
    (r"[\p{Pe}\p{Pf}]", CLOSER),
    (r"[^\p{L}\p{Nl}\p{Co}]", SYMBOL),
    # Scripts written without spaces give one token a letter.
    (r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Line_Break=SA}ー]", SOLO),
    (r"[\p{Lu}\p{Lt}]", UPPER),
    (r"\p{Ll}", LOWER),
    (r".", LETTER),
]
_FIRST_KIND = regex.compile("|".join(f"({pattern})" for pattern, _ in _KINDS))

_ETHIOPIC, _ETHIOPIC_VOWELS = range(0x1200, 0x1358), 0x12A0


def code_points(text: str) -> Array:
    """The text as an array that kernels may look up in `TABLE`."""
    points = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
    at = 0
    while (at := _next_unseen(points, TABLE, at)) < len(points):
        _describe(int(points[at]))
    return points


@tight
def _next_unseen(points: Array, table: Array, start: int) -> int:
    for at in range(start, len(points)):
        if table[points[at], KIND] == UNSEEN:
            return at
    return len(points)


def _describe(point: int) -> None:
    """Fill one row. Its kind comes last, so another thread never trusts half a row."""
    character = chr(point)
    spelling = [ord(part) for part in _sounds(character)[:PLAIN_WIDTH]]
    lower = character.lower()[0]
    outline, order = ord(skeleton_letter(lower) or "\0"), unicodedata.combining(character)
    TABLE[point, LOWERCASE : PLAIN + len(spelling)] = ord(lower), outline, order, *spelling
    for part in spelling:
        if part != point and TABLE[part, KIND] == UNSEEN:
            _describe(part)
    found: Any = _FIRST_KIND.match(character)
    _, TABLE[point, KIND] = _KINDS[found.lastindex - 1]


def _sounds(character: str) -> str:
    """Ethiopic syllables part into consonant and vowel, since an ending changes only the vowel."""
    point = ord(character)
    if point in _ETHIOPIC and (vowel := point % 8):
        return chr(point - vowel) + chr(_ETHIOPIC_VOWELS + vowel)
    return plain(character)
