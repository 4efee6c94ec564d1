"""What the tagger sees of a word: hashed pieces of its spelling, and nothing of its neighbours.

Saved models hold these hashes, so a change here needs a new `tagger.DESIGN`.
"""

import numpy as np

from onoma.compiled import inline, kernel, tight
from onoma.text.characters import (
    JOINER,
    KIND,
    LETTER,
    LOWERCASE,
    MARK,
    ORDER,
    PLAIN,
    PLAIN_WIDTH,
    SKELETON,
    SOLO,
    Array,
)
from onoma.text.scanner import mix

# The rows of a word's `forms`, which is (4, MAX_LETTERS).
CASED, LOWER, OUTLINE, SHAPE = range(4)
MAX_LETTERS = 48

# Kinds of feature. Those before PREFIX name the whole word. STEM is only ever matched in lists.
WORD, LOWER_WORD, OUTLINE_WORD, PREFIX, SUFFIX, GRAM, SHAPED, LENGTH, STEM = range(9)

MAX_KEYS = 3 * MAX_LETTERS
LONGEST_PREFIX, LONGEST_SUFFIX, LONGEST_LENGTH = 7, 5, 12
LONGEST_ENDING, SHORTEST_STEM = 3, 3

_KIND_SHIFT = np.uint64(60)


def kinds_of(keys: Array) -> Array:
    return (keys >> _KIND_SHIFT).astype(np.int8)


@inline
def key_of(kind: int, state: np.uint64) -> np.uint64:
    """A feature's key: its kind in the top four bits, then a hash."""
    return (mix(state, kind + 0x5BD1E995) >> np.uint64(4)) | (np.uint64(kind) << _KIND_SHIFT)


@inline
def hash_form(forms: Array, form: int, start: int, end: int) -> np.uint64:
    state = np.uint64(0)
    for at in range(start, end):
        state = mix(state, forms[form, at])
    return state


@tight
def spell(points: Array, table: Array, start: int, end: int, forms: Array) -> tuple[int, int, int]:
    """Fill `forms` for `points[start:end]`; return the plain, outline and shape lengths."""
    letters = 0
    for at in range(start, end):
        for column in range(PLAIN, PLAIN + PLAIN_WIDTH):
            point = table[points[at], column]
            if point == 0 or letters == MAX_LETTERS:
                break
            # Marks on one letter take Unicode's order, however they were typed.
            to, order = letters, table[point, ORDER]
            while order and to and table[forms[CASED, to - 1], ORDER] > order:
                forms[CASED, to] = forms[CASED, to - 1]
                to -= 1
            forms[CASED, to] = point
            letters += 1

    outline = shape = last = 0
    for at in range(letters):
        point = forms[CASED, at]
        lower, skeleton, kind = table[point, LOWERCASE], table[point, SKELETON], table[point, KIND]
        look = last if MARK <= kind <= JOINER else kind if LETTER <= kind <= SOLO else point
        forms[LOWER, at], forms[OUTLINE, outline], forms[SHAPE, shape] = lower, skeleton, look
        outline, shape, last = outline + (skeleton != 0), shape + (look != last), look
    return letters, outline, shape


@tight
def word_keys(forms: Array, sizes: tuple[int, int, int], stems: bool, keys: Array) -> int:
    """Write the keys of a spelled word to `keys`, which is (MAX_KEYS,); return how many."""
    letters, outline, shape = sizes
    cased = lower = state = np.uint64(0)
    for at in range(letters):
        cased, lower = mix(cased, forms[CASED, at]), mix(lower, forms[LOWER, at])
    shaped = hash_form(forms, SHAPE, 0, shape)
    keys[0], keys[2] = key_of(LOWER_WORD, lower), key_of(SHAPED, shaped)
    keys[3] = key_of(LENGTH, mix(shaped, min(outline, LONGEST_LENGTH)))
    keys[4] = key_of(WORD, cased)
    count = 4 + int(cased != lower)
    for size in range(1, outline + 1):
        state = mix(state, forms[OUTLINE, size - 1])
        if size <= LONGEST_PREFIX:
            keys[count] = key_of(PREFIX, state)
            count += 1
        if stems and size >= SHORTEST_STEM and 0 < outline - size <= LONGEST_ENDING:
            keys[count] = key_of(STEM, state)
            count += 1
    keys[1] = key_of(OUTLINE_WORD, state)
    state = np.uint64(0)
    for size in range(1, min(letters, LONGEST_SUFFIX) + 1):
        state = mix(state, forms[LOWER, letters - size])
        keys[count] = key_of(SUFFIX, state)
        count += 1
    for start in range(outline - 2):
        state = hash_form(forms, OUTLINE, start, start + 3)
        keys[count] = key_of(GRAM, state)
        count += 1
        if start + 3 < outline:
            keys[count] = key_of(GRAM, mix(state, forms[OUTLINE, start + 3]))
            count += 1
    return count


@kernel
def keys_of_words(points: Array, table: Array, words: Array) -> tuple[Array, Array]:
    """The keys of `words` (rows of start and end), and where each word's keys begin and end."""
    forms = np.zeros((4, MAX_LETTERS), np.int32)
    keys = np.empty(MAX_KEYS * len(words), np.uint64)
    offsets = np.zeros(len(words) + 1, np.int64)
    for word in range(len(words)):
        sizes = spell(points, table, words[word, 0], words[word, 1], forms)
        offsets[word + 1] = offsets[word] + word_keys(forms, sizes, True, keys[offsets[word] :])
    return keys[: offsets[-1]], offsets


@kernel
def list_keys(points: Array, table: Array, words: Array) -> Array:
    """For each of a list's `words`, the key that finds it whole and the one that finds its stem."""
    forms = np.zeros((4, MAX_LETTERS), np.int32)
    keys = np.empty((len(words), 2), np.uint64)
    for word in range(len(words)):
        _, outline, _ = spell(points, table, words[word, 0], words[word, 1], forms)
        state = hash_form(forms, OUTLINE, 0, outline)
        keys[word, 0], keys[word, 1] = key_of(OUTLINE_WORD, state), key_of(STEM, state)
    return keys
