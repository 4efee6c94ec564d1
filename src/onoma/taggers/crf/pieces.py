"""Splitting a word into a transformer's pieces, so that their embeddings can describe it.

A model may hold several vocabularies. Group 2v has vocabulary v's pieces that open a word, and
group 2v + 1 those that continue one. Each is split as its transformer does: into the likeliest
pieces, or if its pieces have no scores, greedily.
"""

from typing import NamedTuple

import numpy as np

from onoma.compiled import inline, kernel
from onoma.taggers.crf.features import CASED, MAX_LETTERS, spell
from onoma.taggers.crf.index import build_filter, build_index, expect, first_row, may_hold
from onoma.text.characters import Array
from onoma.text.scanner import mix

LONGEST_PIECE = 16
_SKIPPED_LETTER = -30.0  # the score of a letter that no piece covers


class Vocabularies(NamedTuple):
    """The pieces of them all, indexed."""

    greedy: Array  # (vocabularies,) whether all its scores are zero
    filter: Array  # Most strings of letters are no piece, and this says so cheaply.
    slots: Array
    scores: Array  # (pieces,)


def vocabularies_of(keys: Array, rows: Array, scores: Array, groups: Array) -> Vocabularies:
    greedy = np.bincount(groups // 2, np.abs(scores)) == 0
    return Vocabularies(greedy, build_filter(keys), build_index(keys, rows), scores)


@inline
def _seed(group: int) -> np.uint64:
    return mix(np.uint64(0x243F6A8885A308D3), group)


@kernel
def piece_keys(points: Array, table: Array, pieces: Array, groups: Array) -> Array:
    """A key for each of `pieces`, which are rows of start and end."""
    forms = np.zeros((4, MAX_LETTERS), np.int32)
    keys = np.empty(len(pieces), np.uint64)
    for piece in range(len(pieces)):
        letters, _, _ = spell(points, table, pieces[piece, 0], pieces[piece, 1], forms)
        state = _seed(groups[piece])
        for at in range(letters):
            state = mix(state, forms[CASED, at])
        keys[piece] = state
    return keys


@inline
def expect_pieces(forms: Array, letters: int, number: int, known: Vocabularies) -> None:
    """Start fetching what a greedy split will look up."""
    start = 0
    while start < letters:
        key, start = _longest(forms, start, min(letters, start + LONGEST_PIECE), number, known)
        expect(known.slots, key)


@inline
def _longest(
    forms: Array, start: int, stop: int, number: int, known: Vocabularies
) -> tuple[np.uint64, int]:
    """The key and end of the longest piece from `start` that passes the filter, or of a letter."""
    key = state = mix(_seed(2 * number + (start > 0)), forms[CASED, start])
    end = start + 1
    for at in range(end, stop):
        state = mix(state, forms[CASED, at])
        key, end = (state, at + 1) if may_hold(known.filter, state) else (key, end)
    return key, end


@inline
def _split_greedily(forms: Array, letters: int, number: int, known: Vocabularies, out: Array) -> int:
    """Take the longest piece each time. Write them to `out`, the first last; return how many."""
    count, start, stop = 0, 0, min(letters, LONGEST_PIECE)
    while start < letters:
        key, end = _longest(forms, start, stop, number, known)
        out[count] = first_row(known.slots, key)
        if out[count] < 0 and end > start + 1:  # The filter erred.
            stop = end - 1
        else:
            count, start, stop = count + (out[count] >= 0), end, min(letters, end + LONGEST_PIECE)
    if count:
        out[0], out[count - 1] = out[count - 1], out[0]
    return count


@inline
def split(
    forms: Array, letters: int, number: int, known: Vocabularies, work: Array, out: Array
) -> int:
    """Write a spelled word's pieces in one vocabulary to `out`, the first last; return how many.

    `work` is (3, MAX_LETTERS + 1): for each length, its best score, last cut and last piece.
    """
    if known.greedy[number]:
        return _split_greedily(forms, letters, number, known, out)
    scores = known.scores
    for end in range(letters + 1):
        work[0, end] = -np.inf if end else 0.0
    for start in range(letters):
        if work[0, start] + _SKIPPED_LETTER > work[0, start + 1]:
            work[0, start + 1] = work[0, start] + _SKIPPED_LETTER
            work[1, start + 1], work[2, start + 1] = start, -1
        state = _seed(2 * number + (start > 0))
        for end in range(start + 1, min(letters, start + LONGEST_PIECE) + 1):
            state = mix(state, forms[CASED, end - 1])
            piece = first_row(known.slots, state) if may_hold(known.filter, state) else -1
            if piece >= 0 and work[0, start] + scores[piece] > work[0, end]:
                work[0, end] = work[0, start] + scores[piece]
                work[1, end], work[2, end] = start, piece
    count, end = 0, letters
    while end > 0:
        out[count] = work[2, end]
        count += work[2, end] >= 0
        end = int(work[1, end])
    return count


@inline
def share(piece: int, count: int) -> float:
    """A word's first piece says the most and counts in full; the others are averaged."""
    return 1.0 if piece == count - 1 else 1 / (count - 1)


@kernel
def pool_words(
    points: Array,
    table: Array,
    words: Array,
    known: Vocabularies,
    groups: Array,
    vectors: Array,
    out: Array,
) -> None:
    """Add to `out`, which is (words, groups, size), each word's `vectors` by their shares."""
    forms, work = np.zeros((4, MAX_LETTERS), np.int32), np.zeros((3, MAX_LETTERS + 1))
    pieces = np.zeros(MAX_LETTERS + 1, np.int32)
    for word in range(len(words)):
        letters, _, _ = spell(points, table, words[word, 0], words[word, 1], forms)
        for number in range(len(known.greedy)):
            count = split(forms, letters, number, known, work, pieces)
            for k in range(count):
                group, weight = groups[pieces[k]], np.float32(share(k, count))
                for j in range(out.shape[2]):
                    out[word, group, j] += weight * vectors[pieces[k], j]
