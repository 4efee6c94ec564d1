"""From a stretch of tokens to a row of scores for each one that passes the gate."""

from typing import NamedTuple

import numpy as np

from onoma.compiled import inline, tight
from onoma.taggers.crf import lattice
from onoma.taggers.crf.batch import Batch
from onoma.taggers.crf.dense import add_products, aligned_zeros
from onoma.taggers.crf.gate import STRETCH, Line, lay_out, pass_gate, room_for_line
from onoma.taggers.crf.lanes import (
    WIDE,
    as_floats,
    greater,
    lesser,
    no_sums,
    prefetch,
    store,
    wide,
)
from onoma.taggers.crf.newwords import NewWords, room_for_words
from onoma.taggers.crf.weights import MOST_STEPS, REACH, WINDOW, Layer, Model
from onoma.taggers.crf.words import Cache, look_up
from onoma.text.characters import Array

_AHEAD = 4  # rows, whose words' vectors are fetched from memory early


class Workspace(NamedTuple):
    """The word cache, and one thread's own memory."""

    cache: Cache
    new: NewWords
    entries: Array  # in the cache, of a stretch's tokens and REACH more on each side
    line: Line
    # A row for each token that passed:
    tokens: Array  # (rows,)
    joined: Array  # (rows,) whether the row before holds the token before, in the same sentence
    hidden: Array  # (rows, M * H)
    scores: Array  # (rows, S)
    # For the lattice:
    trellis: lattice.Trellis
    found: Array


def new_workspace(model: Model, cache: Cache) -> Workspace:
    return Workspace(
        cache,
        room_for_words(model),
        np.zeros(STRETCH + 2 * REACH, np.int32),
        room_for_line(),
        np.zeros(STRETCH, np.int64),
        np.zeros(STRETCH, np.bool_),
        aligned_zeros((STRETCH, model.window.bias.size), np.int16),
        aligned_zeros((STRETCH, model.output.bias.size)),
        lattice.trellis(STRETCH, model.labels),
        np.zeros((STRETCH, 3), np.int64),
    )


@tight
def score_stretch(
    batch: Batch, table: Array, sentence: int, at: int, stop: int, model: Model, room: Workspace
) -> int:
    """Make rows for the tokens from `at`, which is in this sentence, to `stop`; return how many."""
    line, cache = room.line, room.cache
    low, high = max(at - REACH, 0), min(stop + REACH, len(batch.tokens))
    look_up(batch, table, low, high, model, cache, room.new, room.entries[low - (at - REACH) :])
    windows = lay_out(batch, sentence, at, stop, room.entries, line)
    rows = pass_gate(cache.gates, model.gate_bias, windows, line)
    _fill_hidden(cache.vectors, line, rows, model.window, room.hidden)
    _fill_scores(room.hidden, rows, model.output, room.scores)
    for row in range(rows):
        room.tokens[row] = token = line.tokens[line.passed[row] + REACH]
        room.joined[row] = row > 0 and line.passed[row - 1] == line.passed[row] - 1
        if batch.glued[token]:
            _forbid(room.scores, row, lattice.FIRST, model.labels)
        if token + 1 < len(batch.glued) and batch.glued[token + 1]:
            _forbid(room.scores, row, lattice.LAST, model.labels)
    return rows


@tight
def _fill_hidden(vectors: Array, line: Line, rows: int, layer: Layer, hidden: Array) -> None:
    (members, units), entries, passed = layer.bias.shape, line.entries, line.passed
    width = vectors.shape[1] // members
    for member in range(members):
        for a in range(0, rows, 2):
            b = min(a + 1, rows - 1)
            for column in range(0, units, WIDE):
                coming = passed[min(a + _AHEAD + column // WIDE, rows - 1)]
                sums = no_sums(), no_sums()
                for k in range(WINDOW):
                    prefetch(vectors, entries[coming + k], member * width)
                    words = vectors, entries[passed[a] + k], entries[passed[b] + k], member * width
                    weights = layer.cells[member], k * width, column
                    sums = add_products(sums, words, weights, width)
                bias = wide(layer.bias, member, column)
                store(hidden, a, member * units + column, _active(sums[0], layer.scale, bias))
                store(hidden, b, member * units + column, _active(sums[1], layer.scale, bias))


@inline
def _active(sums: Array, scale: float, bias: Array) -> Array:
    return lesser(greater(as_floats(sums) * scale + bias, 0), MOST_STEPS)


@tight
def _fill_scores(hidden: Array, rows: int, layer: Layer, scores: Array) -> None:
    for a in range(0, rows, 2):
        b = min(a + 1, rows - 1)
        for column in range(0, scores.shape[1], WIDE):
            units, weights = (hidden, a, b, 0), (layer.cells[0], 0, column)
            sums = add_products((no_sums(), no_sums()), units, weights, hidden.shape[1])
            bias = wide(layer.bias, 0, column)
            store(scores, a, column, as_floats(sums[0]) * layer.scale + bias)
            store(scores, b, column, as_floats(sums[1]) * layer.scale + bias)


@inline
def _forbid(scores: Array, row: int, block: int, labels: int) -> None:
    """No name has this token as its only one, or in this block."""
    for label in range(labels):
        scores[row, label] = scores[row, block * scores.shape[1] // 4 + label] = lattice.BANNED
