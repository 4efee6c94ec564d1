"""Splitting words into a transformer's pieces, so that their embeddings can describe them.

A model may hold several vocabularies. Group 2v has vocabulary v's pieces that open a word, and
group 2v + 1 those that continue one. Each is split as its transformer does: into the likeliest
pieces, or if its pieces have no scores, greedily.
"""

from typing import NamedTuple

import numpy as np

from onoma.compiled import ZERO, inline, kernel
from onoma.taggers.crf.features import CASED, MAX_LETTERS, spell
from onoma.taggers.crf.index import build_filter, build_index, expect, first_row, may_hold
from onoma.text.characters import Array
from onoma.text.scanner import mix

LONGEST_PIECE = 16
_SKIPPED_LETTER = -30.0  # the score of a letter that no piece covers

_WORD, _START, _END = range(3)


class Vocabularies(NamedTuple):
    """The pieces of them all, indexed."""

    greedy: Array  # (vocabularies,) whether all its scores are zero
    filter: Array  # Most strings of letters are no piece, and this says so cheaply.
    buckets: Array
    scores: Array  # (pieces,)


def vocabularies_of(keys: Array, rows: Array, scores: Array, groups: Array) -> Vocabularies:
    greedy = np.bincount(groups // 2, np.abs(scores)) == 0
    return Vocabularies(greedy, build_filter(keys), build_index(keys, rows), scores)


class Splits(NamedTuple):
    """Room to split several words at once."""

    pieces: Array  # (words, MAX_LETTERS + 1) each word's, the first one first
    counts: Array  # (words,)
    guesses: Array  # (words, 3) a word, and the start and end of what may be its next piece
    keys: Array  # (words,) of the guesses
    best: Array  # (3, MAX_LETTERS + 1) for each length: its best score, last cut and last piece


def room_for_splits(words: int) -> Splits:
    return Splits(
        np.zeros((words, MAX_LETTERS + 1), np.int32),
        np.zeros(words, np.int64),
        np.zeros((words, 3), np.int64),
        np.zeros(words, np.uint64),
        np.zeros((3, MAX_LETTERS + 1)),
    )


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
def split(forms: Array, letters: Array, number: int, known: Vocabularies, room: Splits) -> None:
    """Fill `room.pieces` and `room.counts` from vocabulary `number`.

    The words are spelled in `forms`, and there is one for each of `letters`.
    """
    if known.greedy[number]:
        _split_greedily(forms, letters, number, known, room)
        return
    for word in range(len(letters)):
        room.counts[word] = _split_likeliest(
            forms[word], letters[word], number, known, room.best, room.pieces[word]
        )


@inline
def _split_greedily(
    forms: Array, letters: Array, number: int, known: Vocabularies, room: Splits
) -> None:
    """Take the longest piece each time. The words take turns, so their waits for memory overlap."""
    guesses, counts, waiting = room.guesses, room.counts, ZERO
    for word in range(len(letters)):
        counts[word] = 0
        waiting = _guess(forms, word, ZERO, letters[word], number, known, room, waiting)
    while waiting:
        turns, waiting = waiting, ZERO
        for turn in range(turns):
            word, start, end = guesses[turn, _WORD], guesses[turn, _START], guesses[turn, _END]
            piece = room.pieces[word, counts[word]] = first_row(known.buckets, room.keys[turn])
            counts[word] += piece >= 0
            too_long = piece < 0 and end > start + 1  # The filter erred.
            start, stop = (start, end - 1) if too_long else (end, letters[word])
            waiting = _guess(forms, word, start, stop, number, known, room, waiting)


@inline
def _guess(
    forms: Array,
    word: int,
    start: int,
    stop: int,
    number: int,
    known: Vocabularies,
    room: Splits,
    waiting: int,
) -> int:
    """Append the longest piece from `start` that passes the filter, or else one letter."""
    if start == stop:
        return waiting
    key = state = mix(_seed(2 * number + (start > 0)), forms[word, CASED, start])
    end = start + 1
    for at in range(end, min(stop, start + LONGEST_PIECE)):
        state = mix(state, forms[word, CASED, at])
        key, end = (state, at + 1) if may_hold(known.filter, state) else (key, end)
    expect(known.buckets, key)
    room.guesses[waiting, _WORD], room.guesses[waiting, _START] = word, start
    room.guesses[waiting, _END], room.keys[waiting] = end, key
    return waiting + 1


@inline
def _split_likeliest(
    forms: Array, letters: int, number: int, known: Vocabularies, best: Array, out: Array
) -> int:
    """Write one word's pieces to `out`; return how many."""
    for end in range(letters + 1):
        best[0, end] = -np.inf if end else 0.0
    for start in range(letters):
        if best[0, start] + _SKIPPED_LETTER > best[0, start + 1]:
            best[0, start + 1] = best[0, start] + _SKIPPED_LETTER
            best[1, start + 1], best[2, start + 1] = start, -1
        state = _seed(2 * number + (start > 0))
        for end in range(start + 1, min(letters, start + LONGEST_PIECE) + 1):
            state = mix(state, forms[CASED, end - 1])
            piece = first_row(known.buckets, state) if may_hold(known.filter, state) else -1
            if piece >= 0 and best[0, start] + known.scores[piece] > best[0, end]:
                best[0, end] = best[0, start] + known.scores[piece]
                best[1, end], best[2, end] = start, piece
    count, end = 0, letters
    while end > 0:
        out[count] = best[2, end]
        count += best[2, end] >= 0
        end = int(best[1, end])
    if count:
        out[0], out[count - 1] = out[count - 1], out[0]
    return count


@inline
def share(piece: int, count: int) -> float:
    """A word's first piece says the most and counts in full; the others are averaged."""
    return 1 / (count - 1) if piece else 1.0


@kernel
def pool_words(
    points: Array,
    table: Array,
    words: Array,
    known: Vocabularies,
    room: Splits,
    groups: Array,
    vectors: Array,
    out: Array,
) -> None:
    """Add to `out`, which is (words, groups, size), each word's `vectors` by their shares."""
    forms, letters = np.zeros((1, 4, MAX_LETTERS), np.int32), np.zeros(1, np.int64)
    for word in range(len(words)):
        letters[0], _, _ = spell(points, table, words[word, 0], words[word, 1], forms[0])
        for number in range(len(known.greedy)):
            split(forms, letters, number, known, room)
            for k, piece in enumerate(room.pieces[0, : room.counts[0]]):
                weight = np.float32(share(k, room.counts[0]))
                for j in range(out.shape[2]):
                    out[word, groups[piece], j] += weight * vectors[piece, j]
