"""The compiled scan that finds tokens and sentences in an array of code points.

Throughout, `points` is the text, `table` is `characters.TABLE`, and `tokens` has a row
(start, end) for each token.
"""

from functools import cache

import numpy as np

from onoma.compiled import inline, kernel, tight
from onoma.text.abbreviations import ABBREVIATIONS
from onoma.text.characters import (
    CLOSER,
    DIGIT,
    DOT,
    EXCLAIM,
    JOINER,
    KIND,
    LETTER,
    LOWER,
    MARK,
    NEWLINE,
    QUOTE,
    SOLO,
    STOP,
    UPPER,
    Array,
    code_points,
)

# A line of this many characters was probably wrapped by an editor, so its break is only a space.
WRAPPED_FROM, WRAPPED_TO = 60, 100

UNENDED = 0

_LF, _CR, _ZWJ, _APOSTROPHE, _CURLY_APOSTROPHE, _S = map(ord, "\n\r\u200d'’s")
_SPACE, _FULL_STOP, _COMMA, _COLON, _SLASH = map(ord, " .,:/")
_FLAG_LETTERS = (0x1F1E6, 0x1F1FF)


@inline
def hash_points(points: Array, start: int, end: int) -> np.uint64:
    """A 64-bit hash of `points[start:end]` that is the same on every machine."""
    state = np.uint64(0x9E3779B97F4A7C15)
    for at in range(start, end):
        state = mix(state, points[at])
    return state


@inline
def mix(state: np.uint64, value: int | np.uint64) -> np.uint64:
    state = (state ^ np.uint64(value)) * np.uint64(0xD6E8FEB86659FD93)
    return state ^ (state >> np.uint64(32))


@cache
def abbreviation_hashes() -> Array:
    ends = np.cumsum([0, *map(len, ABBREVIATIONS)])
    return np.sort(_hash_each(code_points("".join(ABBREVIATIONS)), ends))


@kernel
def _hash_each(points: Array, ends: Array) -> Array:
    hashes = np.empty(len(ends) - 1, np.uint64)
    for word in range(len(hashes)):
        hashes[word] = hash_points(points, ends[word], ends[word + 1])
    return hashes


@tight
def scan_tokens(points: Array, table: Array, at: int, stop: int, tokens: Array, count: int) -> int:
    """Append the tokens of `points[at:stop]` after the first `count`; return the new count."""
    edges, edge, in_word = tokens.reshape(-1), 2 * count, False
    while at < stop:
        kind = table[points[at], KIND]
        edges[edge] = at
        if kind <= MARK:
            # No branch looks for a word's end: the processor would guess wrongly at every word.
            edge += in_word != (kind >= LETTER)
            at, in_word = at + 1, kind >= LETTER
        elif kind == JOINER or (in_word and _joins(points, table, at, stop)):
            at += 1
        else:
            edge += in_word
            edges[edge] = at
            edges[edge + 1] = at = _sign_end(points, table, at, stop)
            edge, in_word = edge + 2, False
    if in_word:
        edges[edge] = stop
    return (edge + 1) // 2


@inline
def _joins(points: Array, table: Array, at: int, stop: int) -> bool:
    """Whether the sign after a word's letter or digit belongs to it, as in 1,25,000 and ng'ombe."""
    if at + 1 == stop:
        return False
    sign, before, after = points[at], table[points[at - 1], KIND], table[points[at + 1], KIND]
    if sign not in (_APOSTROPHE, _CURLY_APOSTROPHE):
        return before == DIGIT and after == DIGIT and sign in (_FULL_STOP, _COMMA, _COLON, _SLASH)
    ends_there = at + 2 == stop or not LETTER <= table[points[at + 2], KIND] <= JOINER
    possessive = points[at + 1] == _S and ends_there
    return LOWER <= before <= UPPER and LOWER <= after <= UPPER and not possessive


@inline
def _sign_end(points: Array, table: Array, start: int, stop: int) -> int:
    """A sign, an emoji or a spaceless letter takes what is drawn as part of it."""
    at = start + 1
    low, high = _FLAG_LETTERS
    if at < stop and low <= points[start] <= high and low <= points[at] <= high:
        at += 1
    while at < stop:
        kind = table[points[at], KIND]
        joined_emoji = points[at - 1] == _ZWJ and kind > CLOSER
        if not (MARK <= kind <= JOINER or joined_emoji):
            break
        at += 1
    return at


@tight
def scan_sentences(
    points: Array,
    table: Array,
    abbreviations: Array,
    tokens: Array,
    first: int,
    stop: int,
    opens: Array,
) -> None:
    """Set `opens[t]` for each token from `first` to `stop` that begins a sentence."""
    line_start = first
    ended = UNENDED  # or the kind of mark that may have ended the sentence
    quoted = False
    for t in range(first, stop):
        start = tokens[t, 0]
        kind = table[points[start], KIND]
        gap = start - tokens[t - 1, 1] if t > first else 0
        if gap == 1 and points[start - 1] == _SPACE and kind <= MARK and ended == UNENDED:
            continue  # the commonest case, in which nothing below applies
        breaks = _line_breaks(points, table, start - gap, start)
        if t == first or breaks:
            width = start - gap - tokens[line_start, 0]
            wrapped = breaks == 1 and WRAPPED_FROM <= width <= WRAPPED_TO
            opens[t] = not wrapped or (ended != UNENDED and kind != LOWER)
            line_start = t
            ended = UNENDED
            quoted = quoted and breaks == 1
        elif ended != UNENDED:
            if kind == CLOSER or (kind == QUOTE and (quoted or not gap)):
                # "चलऽ!" आ चल गइलन: a quoted cry or question leaves its sentence open.
                if ended == EXCLAIM and _runs_on(points, table, tokens, t, stop):
                    ended = UNENDED
            elif not STOP <= kind <= DOT:
                opens[t] = kind != LOWER and points[start] != _COMMA
                ended = UNENDED
        if kind == QUOTE and points[start] != _APOSTROPHE:
            quoted = not quoted
        elif STOP <= kind <= EXCLAIM or (
            kind == DOT and _is_full_stop(points, table, abbreviations, tokens, t, first, stop)
        ):
            ended = kind


@inline
def _runs_on(points: Array, table: Array, tokens: Array, t: int, stop: int) -> bool:
    """Whether the word after token `t` could continue its sentence."""
    return t + 1 < stop and table[points[tokens[t + 1, 0]], KIND] in (LETTER, LOWER, SOLO)


@inline
def _line_breaks(points: Array, table: Array, start: int, end: int) -> int:
    breaks = 0
    for at in range(start, end):
        if table[points[at], KIND] == NEWLINE:
            breaks += not (points[at] == _LF and at > start and points[at - 1] == _CR)
    return breaks


@inline
def _is_full_stop(
    points: Array, table: Array, abbreviations: Array, tokens: Array, t: int, first: int, stop: int
) -> bool:
    if t == first or points[tokens[t, 0]] != _FULL_STOP:  # ॰ marks only abbreviations
        return False
    start, end = tokens[t - 1, 0], tokens[t - 1, 1]
    kind = table[points[start], KIND]
    if not LETTER <= kind <= DIGIT:
        return True
    if t + 1 < stop and LETTER <= table[points[tokens[t, 1]], KIND] <= DIGIT:
        return False  # भा.ज.पा, example.org
    initial = end - start == 1 and LOWER <= kind <= UPPER
    list_number = kind == DIGIT and end - start <= 2 and t - 1 == first
    ends_a_series = t - 2 >= first and end - start <= 3 and tokens[t - 2, 1] == start
    if initial or list_number or (ends_a_series and table[points[start - 1], KIND] == DOT):
        return False
    word = hash_points(points, start, end)
    return not _holds(abbreviations, word)


@inline
def _holds(ordered: Array, value: np.uint64) -> bool:
    low, high = 0, len(ordered)
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if ordered[middle] < value else (low, middle)
    return bool(low < len(ordered) and ordered[low] == value)
