"""The vector of a word that the cache lacks: the sum of its pieces' rows and its features' rows.

Much of the cost is waiting for memory. So words are taken in groups, and each step starts to fetch
what the next one reads, which runs a few words behind it.
"""

from typing import NamedTuple

import numpy as np

from onoma.compiled import inline
from onoma.taggers.crf.batch import Batch
from onoma.taggers.crf.dense import aligned_zeros
from onoma.taggers.crf.features import MAX_KEYS, MAX_LETTERS, spell, word_keys
from onoma.taggers.crf.index import all_rows, expect
from onoma.taggers.crf.lanes import WIDE, prefetch, store, wide, wide_of
from onoma.taggers.crf.pieces import Splits, expect_opening, room_for_splits, share, split
from onoma.taggers.crf.weights import Model
from onoma.text.characters import Array

GROUP = 32
_LAG = 2  # words, between starting a fetch and reading what it brings


class NewWords(NamedTuple):
    """Room for a group, with a row for each word."""

    tokens: Array
    forms: Array
    letters: Array  # how many it has
    outlines: Array  # the lengths of its other forms
    shapes: Array
    keys: Array
    key_counts: Array
    rows: Array
    row_counts: Array
    shares: Array  # of each row in the sum
    vectors: Array
    splits: Splits


def room_for_words(model: Model) -> NewWords:
    rows = len(model.pieces.greedy) * (MAX_LETTERS + 1) + 2 * MAX_KEYS
    return NewWords(
        np.zeros(GROUP, np.int64),
        np.zeros((GROUP, 4, MAX_LETTERS), np.int32),
        np.zeros(GROUP, np.int64),
        np.zeros(GROUP, np.int64),
        np.zeros(GROUP, np.int64),
        np.zeros((GROUP, MAX_KEYS), np.uint64),
        np.zeros(GROUP, np.int64),
        np.zeros((GROUP, rows), np.int32),
        np.zeros(GROUP, np.int64),
        np.zeros((GROUP, rows), np.float32),
        aligned_zeros((GROUP, model.edge.shape[1])),
        room_for_splits(GROUP),
    )


@inline
def sum_rows(batch: Batch, table: Array, words: int, model: Model, new: NewWords) -> None:
    """Fill `new.vectors` for the first `words` of `new.tokens`."""
    for word in range(words):
        _spell(batch, table, word, model, new)
    for number in range(len(model.pieces.greedy)):
        split(new.forms, new.letters[:words], number, model.pieces, new.splits)
        for word in range(words):
            _add_pieces(word, new)
    for word in range(words + 2 * _LAG):
        if word < words:
            _find_keys(word, model, new)
        if _LAG <= word < words + _LAG:
            _add_features(word - _LAG, model, new)
        if word >= 2 * _LAG:
            _sum(word - 2 * _LAG, model, new)


@inline
def _spell(batch: Batch, table: Array, word: int, model: Model, new: NewWords) -> None:
    start, end = batch.tokens[new.tokens[word], 0], batch.tokens[new.tokens[word], 1]
    letters, outline, shape = spell(batch.points, table, start, end, new.forms[word])
    new.letters[word], new.outlines[word], new.shapes[word] = letters, outline, shape
    new.row_counts[word] = 0
    expect_opening(new.forms[word], letters, model.pieces)


@inline
def _add_pieces(word: int, new: NewWords) -> None:
    taken, count = new.row_counts[word], new.splits.counts[word]
    for k in range(count):
        new.rows[word, taken + k] = new.splits.pieces[word, k]
        new.shares[word, taken + k] = share(k, count)
    new.row_counts[word] += count


@inline
def _find_keys(word: int, model: Model, new: NewWords) -> None:
    keys, sizes = new.keys[word], (new.letters[word], new.outlines[word], new.shapes[word])
    new.key_counts[word] = count = word_keys(new.forms[word], sizes, model.has_lists, keys)
    for k in range(count):
        expect(model.feature_buckets, keys[k])


@inline
def _add_features(word: int, model: Model, new: NewWords) -> None:
    rows, taken = new.rows[word], new.row_counts[word]
    count = all_rows(model.feature_buckets, new.keys[word], new.key_counts[word], rows[taken:])
    new.shares[word, taken : taken + count].fill(1)
    new.row_counts[word] += count
    for j in range(0, model.cells.shape[1], WIDE):
        for k in range(taken + count):
            prefetch(model.cells, rows[k], j)


@inline
def _sum(word: int, model: Model, new: NewWords) -> None:
    for j in range(0, model.cells.shape[1], WIDE):
        summed = wide_of(0)
        for k in range(new.row_counts[word]):
            summed += wide(model.cells, new.rows[word, k], j) * new.shares[word, k]
        store(new.vectors, word, j, summed * model.step)
