"""The vector of a word that the cache lacks: the sum of its pieces' rows and its features' rows.

Most of the cost is waiting for memory. So words are taken in groups, in three passes, and each
pass starts to fetch what the next one reads.
"""

from typing import NamedTuple

import numpy as np

from onoma.compiled import ZERO, inline
from onoma.taggers.crf.batch import Batch
from onoma.taggers.crf.dense import aligned_zeros
from onoma.taggers.crf.features import MAX_KEYS, MAX_LETTERS, spell, word_keys
from onoma.taggers.crf.index import all_rows, expect
from onoma.taggers.crf.lanes import WIDE, prefetch, store, wide, wide_of
from onoma.taggers.crf.pieces import expect_pieces, share, split
from onoma.taggers.crf.weights import Model
from onoma.text.characters import Array

GROUP = 16

_LETTERS, _KEYS, _ROWS = range(3)


class NewWords(NamedTuple):
    """Room for a group. All but `cuts` have a row for each word."""

    tokens: Array
    sizes: Array  # how many letters, keys and rows it has
    forms: Array
    keys: Array
    rows: Array
    shares: Array  # of each row in the sum
    vectors: Array
    cuts: Array


def room_for_words(model: Model) -> NewWords:
    rows = len(model.pieces.greedy) * (MAX_LETTERS + 1) + 2 * MAX_KEYS
    return NewWords(
        np.zeros(GROUP, np.int64),
        np.zeros((GROUP, 3), np.int64),
        np.zeros((GROUP, 4, MAX_LETTERS), np.int32),
        np.zeros((GROUP, MAX_KEYS), np.uint64),
        np.zeros((GROUP, rows), np.int32),
        np.zeros((GROUP, rows), np.float32),
        aligned_zeros((GROUP, model.edge.shape[1])),
        np.zeros((3, MAX_LETTERS + 1)),
    )


@inline
def sum_rows(batch: Batch, table: Array, words: int, model: Model, new: NewWords) -> None:
    """Fill `new.vectors` for the first `words` of `new.tokens`."""
    for word in range(words):
        _find_keys(batch, table, word, model, new)
    for word in range(words):
        _find_rows(word, model, new)
    for word in range(words):
        for j in range(0, model.cells.shape[1], WIDE):
            summed = wide_of(0)
            for k in range(new.sizes[word, _ROWS]):
                row = new.rows[word, k]
                summed += wide(model.cells, row, j) * (model.scales[row, 0] * new.shares[word, k])
            store(new.vectors, word, j, summed)


@inline
def _find_keys(batch: Batch, table: Array, word: int, model: Model, new: NewWords) -> None:
    forms, keys = new.forms[word], new.keys[word]
    start, end = batch.tokens[new.tokens[word], 0], batch.tokens[new.tokens[word], 1]
    letters, outline, shape = spell(batch.points, table, start, end, forms)
    count = word_keys(forms, letters, outline, shape, keys)
    new.sizes[word, _LETTERS], new.sizes[word, _KEYS] = letters, count
    for k in range(count):
        expect(model.feature_slots, keys[k])
    for number in range(len(model.pieces.greedy)):
        expect_pieces(forms, letters, number, model.pieces)


@inline
def _find_rows(word: int, model: Model, new: NewWords) -> None:
    forms, letters = new.forms[word], new.sizes[word, _LETTERS]
    rows, shares, taken = new.rows[word], new.shares[word], ZERO
    for number in range(len(model.pieces.greedy)):
        count = split(forms, letters, number, model.pieces, new.cuts, rows[taken:])
        for k in range(count):
            shares[taken + k] = share(k, count)
        taken += count
    count = all_rows(model.feature_slots, new.keys[word], new.sizes[word, _KEYS], rows[taken:])
    shares[taken : taken + count].fill(1)
    new.sizes[word, _ROWS] = taken + count
    for row in rows[: taken + count]:
        prefetch(model.scales, row, 0)
        for j in range(0, model.cells.shape[1], 2 * WIDE):
            prefetch(model.cells, row, j)
