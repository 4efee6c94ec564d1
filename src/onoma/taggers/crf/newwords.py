"""The vector of a word that the cache lacks: the sum of its pieces' rows and its features' rows.

Much of the cost is waiting for memory. So words are taken in groups, with all their keys in one
list and all their rows in another, and a loop over either list fetches well ahead of what it reads.
"""

from typing import NamedTuple

import numpy as np

from onoma.compiled import inline
from onoma.taggers.crf.batch import Batch
from onoma.taggers.crf.dense import aligned_zeros
from onoma.taggers.crf.features import MAX_KEYS, MAX_LETTERS, spell, word_keys
from onoma.taggers.crf.index import AHEAD, all_rows, expect
from onoma.taggers.crf.lanes import WIDE, prefetch, store, wide, wide_of
from onoma.taggers.crf.pieces import Splits, room_for_splits, share, split
from onoma.taggers.crf.weights import Model
from onoma.text.characters import Array

GROUP = 32
_LAG = 3  # words, between finding rows and summing them, so that there are rows to fetch ahead
_MOST_ROWS = 2 * MAX_KEYS  # for one word's features


class NewWords(NamedTuple):
    """Room for a group."""

    # A row for each word:
    tokens: Array
    forms: Array
    letters: Array  # how many it has
    pieces: Array
    shares: Array  # of each piece in the sum
    piece_counts: Array
    vectors: Array
    splits: Splits
    # The features of one word after another, and where each word's start:
    keys: Array
    key_starts: Array
    rows: Array
    row_starts: Array


def room_for_words(model: Model) -> NewWords:
    pieces = len(model.pieces.greedy) * (MAX_LETTERS + 1)
    return NewWords(
        np.zeros(GROUP, np.int64),
        np.zeros((GROUP, 4, MAX_LETTERS), np.int32),
        np.zeros(GROUP, np.int64),
        np.zeros((GROUP, pieces), np.int32),
        np.zeros((GROUP, pieces), np.float32),
        np.zeros(GROUP, np.int64),
        aligned_zeros((GROUP, model.edge.shape[1])),
        room_for_splits(GROUP),
        np.zeros(GROUP * MAX_KEYS, np.uint64),
        np.zeros(GROUP + 1, np.int64),
        np.zeros(GROUP * _MOST_ROWS + AHEAD, np.int32),
        np.zeros(GROUP + 1, np.int64),
    )


@inline
def sum_rows(batch: Batch, table: Array, words: int, model: Model, new: NewWords) -> None:
    """Fill `new.vectors` for the first `words` of `new.tokens`."""
    for word in range(words):
        _spell(batch, table, word, model, new)
    for k in range(min(AHEAD, new.key_starts[words])):
        expect(model.feature_buckets, new.keys[k])
    for number in range(len(model.pieces.greedy)):
        split(new.forms, new.letters[:words], number, model.pieces, new.splits)
        for word in range(words):
            _add_pieces(word, model, new)
    for word in range(words + _LAG):
        if word < words:
            _find_rows(word, model, new)
        if word >= _LAG:
            _sum(word - _LAG, model, new)


@inline
def _spell(batch: Batch, table: Array, word: int, model: Model, new: NewWords) -> None:
    token, forms, first = new.tokens[word], new.forms[word], new.key_starts[word]
    sizes = spell(batch.points, table, batch.tokens[token, 0], batch.tokens[token, 1], forms)
    new.letters[word], new.piece_counts[word] = sizes[0], 0
    new.key_starts[word + 1] = first + word_keys(forms, sizes, model.has_lists, new.keys[first:])


@inline
def _add_pieces(word: int, model: Model, new: NewWords) -> None:
    taken, count = new.piece_counts[word], new.splits.counts[word]
    for k in range(count):
        new.pieces[word, taken + k] = piece = new.splits.pieces[word, k]
        new.shares[word, taken + k] = share(k, count)
        for j in range(0, model.cells.shape[1], WIDE):
            prefetch(model.cells, piece, j)
    new.piece_counts[word] += count


@inline
def _find_rows(word: int, model: Model, new: NewWords) -> None:
    first, taken = new.key_starts[word], new.row_starts[word]
    count, rows = new.key_starts[word + 1] - first, new.rows[taken : taken + _MOST_ROWS]
    found = all_rows(model.feature_buckets, new.keys[first:], count, rows)
    new.row_starts[word + 1] = taken + found


@inline
def _sum(word: int, model: Model, new: NewWords) -> None:
    for j in range(0, model.cells.shape[1], WIDE):
        summed = wide_of(0)
        for k in range(new.piece_counts[word]):
            summed += wide(model.cells, new.pieces[word, k], j) * new.shares[word, k]
        for k in range(new.row_starts[word], new.row_starts[word + 1]):
            prefetch(model.cells, new.rows[k + AHEAD], j)
            summed += wide(model.cells, new.rows[k], j)
        store(new.vectors, word, j, summed * model.step)
