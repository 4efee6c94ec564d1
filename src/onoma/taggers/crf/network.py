"""From a stretch of tokens to a row of scores for each one that passes the gate."""

from typing import NamedTuple

import numpy as np

from onoma.compiled import ZERO, inline, tight
from onoma.taggers.crf import lattice
from onoma.taggers.crf.batch import Batch
from onoma.taggers.crf.dense import add_product, aligned_zeros
from onoma.taggers.crf.gate import STRETCH, Line, lay_out, pass_gate, room_for_line
from onoma.taggers.crf.hidden import fill_hidden
from onoma.taggers.crf.lanes import WIDE, as_floats, store, wide, wide_sums
from onoma.taggers.crf.newwords import NewWords, room_for_words
from onoma.taggers.crf.weights import REACH, Layer, Model
from onoma.taggers.crf.words import Cache, look_up
from onoma.text.characters import Array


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
    fill_hidden(cache.feed, line.entries, line.passed[:rows], model.window, room.hidden)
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
def _fill_scores(hidden: Array, rows: int, layer: Layer, scores: Array) -> None:
    for state in range(0, scores.shape[1], WIDE):
        for row in range(rows):
            units, weights = (hidden, row, ZERO), (layer.cells[0], ZERO, state)
            sums = add_product(wide_sums(), units, weights, hidden.shape[1])
            store(scores, row, state, as_floats(sums) * layer.scale + wide(layer.bias, 0, state))


@inline
def _forbid(scores: Array, row: int, block: int, labels: int) -> None:
    """No name has this token as its only one, or in this block."""
    for label in range(labels):
        scores[row, label] = scores[row, block * scores.shape[1] // 4 + label] = lattice.BANNED
