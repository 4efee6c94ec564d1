"""From tokens to their rows of scores. A gate spares most of them the network's work.

The gate is a plain sum over a token's window, of numbers that the word cache holds. The tokens
that pass it wait in a queue, so that the layers can take many at once.
"""

from typing import NamedTuple

import numpy as np

from onoma.compiled import ZERO, inline, tight
from onoma.taggers.crf import lattice
from onoma.taggers.crf.batch import Batch
from onoma.taggers.crf.dense import aligned_zeros, whole_product
from onoma.taggers.crf.lanes import (
    WIDE,
    greater,
    lane,
    lesser,
    narrow,
    narrow_of,
    prefetch,
    shifted,
    store,
    wide,
)
from onoma.taggers.crf.newwords import NewWords, room_for_words
from onoma.taggers.crf.weights import MOST_STEPS, REACH, WINDOW, Model
from onoma.taggers.crf.words import EDGE, Cache, look_up
from onoma.text.characters import Array

STRETCH = 2048
"""A longer sentence is decoded this many tokens at a time, so memory stays bounded."""
FULL = 64
"""A queue this long is worth scoring."""
SHUT = 3.0
"""A token is outside, unscored, when the gate's log odds for that are higher than this."""
BRIDGED = 6.0
"""The same between two tokens that pass: a common word may lie inside a name, as in आर.के. झा."""

_AHEAD = 32  # tokens, whose entries are fetched from memory early


class Workspace(NamedTuple):
    """The word cache, and one thread's own memory."""

    cache: Cache
    new: NewWords
    entries: Array  # the cache entries of the tokens from looked[0] to looked[1]
    looked: Array
    context: Array  # the entries of a stretch, and of REACH more on each side
    passed: Array  # the places in a stretch that passed the gate
    # The queue:
    tokens: Array  # (rows,)
    joined: Array  # (rows,) whether the row before holds the token before, in the same sentence
    windows: Array  # (M, rows, WINDOW * W)
    sums: Array  # (rows, H)
    hidden: Array  # (rows, M * H)
    scores: Array  # (rows, S)
    # For the lattice:
    trellis: lattice.Trellis
    found: Array


def new_workspace(model: Model, cache: Cache) -> Workspace:
    (members, hidden), rows = model.window.bias.shape, FULL + STRETCH
    return Workspace(
        cache,
        room_for_words(model),
        np.zeros(2 * STRETCH, np.int32),
        np.zeros(2, np.int64),
        np.zeros(STRETCH + 2 * REACH, np.int32),
        np.zeros(STRETCH, np.int64),
        np.zeros(rows, np.int64),
        np.zeros(rows, np.bool_),
        aligned_zeros((members, rows, model.gate.size // members), np.int16),
        aligned_zeros((rows, hidden)),
        aligned_zeros((rows, members * hidden), np.int16),
        aligned_zeros((rows, model.output.bias.shape[1])),
        lattice.trellis(STRETCH, model.labels),
        np.zeros((STRETCH, 3), np.int64),
    )


@inline
def enqueue(
    batch: Batch,
    table: Array,
    sentence: int,
    at: int,
    stop: int,
    model: Model,
    room: Workspace,
    rows: int,
) -> int:
    """Queue the sentence's tokens from `at` to `stop` that pass the gate; return the new length."""
    _fill_context(batch, table, sentence, at, stop, model, room)
    context, passed, windows = room.context, room.passed, room.windows
    count = _pass_gate(stop - at, model, room)
    width = windows.shape[2] // WINDOW
    for n in range(count):
        room.tokens[rows + n] = at + passed[n]
        room.joined[rows + n] = n > 0 and passed[n - 1] == passed[n] - 1
        for member in range(len(windows)):
            for j in range(0, width, WIDE):
                for k in range(WINDOW):
                    cells = wide(room.cache.vectors, context[passed[n] + k], member * width + j)
                    store(windows[member], rows + n, k * width + j, cells)
    return rows + count


@inline
def _pass_gate(length: int, model: Model, room: Workspace) -> int:
    """Fill `room.passed` from `room.context`; return how many tokens passed."""
    gates, context, passed = room.cache.gates, room.context, room.passed
    sums = narrow_of(0)  # Lane k holds the sum so far for a window in which this word is the kth.
    for t in range(WINDOW - 1):
        sums = shifted(sums) + narrow(gates, context[t], 0)
    count, one_passed, one_bridges = ZERO, False, False
    for t in range(length):
        sums = shifted(sums) + narrow(gates, context[t + WINDOW - 1], 0)
        odds = lane(sums, WINDOW - 1) + np.float32(model.gate_bias)
        passes = odds <= np.float32(SHUT)
        passed[count] = t - 1
        count += one_bridges & passes
        passed[count] = t
        count += passes
        one_bridges, one_passed = one_passed & (odds <= np.float32(BRIDGED)) & (not passes), passes
    return count


@inline
def _fill_context(
    batch: Batch, table: Array, sentence: int, at: int, stop: int, model: Model, room: Workspace
) -> None:
    low = max(at - REACH, batch.bounds[sentence])
    high = min(stop + REACH, batch.bounds[sentence + 1])
    looked = room.looked
    if low < looked[0] or high > looked[1]:
        looked[0], looked[1] = low, min(low + len(room.entries), len(batch.tokens))
        look_up(batch, table, low, model, room.cache, room.new, room.entries)
    for k in range(REACH):
        room.context[k] = room.context[stop - at + REACH + k] = EDGE
    for token in range(low, high):
        room.context[token - at + REACH] = room.entries[token - looked[0]]
        coming = room.entries[min(token + _AHEAD, looked[1] - 1) - looked[0]]
        prefetch(room.cache.gates, coming, 0)
        for j in range(0, room.cache.vectors.shape[1], WIDE):
            prefetch(room.cache.vectors, coming, j)


@tight
def score_queue(glued: Array, model: Model, room: Workspace, rows: int) -> None:
    """Fill the first `rows` of `room.scores`."""
    window, output, sums, scores = model.window, model.output, room.sums, room.scores
    for member in range(len(room.windows)):
        whole_product(room.windows[member], window.cells[member], sums, rows)
        for row in range(rows):
            for j in range(0, sums.shape[1], WIDE):
                value = wide(sums, row, j) * window.scale + wide(window.bias, member, j)
                active = lesser(greater(value, 0), MOST_STEPS)
                store(room.hidden, row, member * sums.shape[1] + j, active)
    whole_product(room.hidden, output.cells[0], scores, rows)
    for row in range(rows):
        for j in range(0, scores.shape[1], WIDE):
            store(scores, row, j, wide(scores, row, j) * output.scale + wide(output.bias, 0, j))
        token = room.tokens[row]
        if glued[token]:
            _forbid(scores, row, lattice.FIRST, model.labels)
        if token + 1 < len(glued) and glued[token + 1]:
            _forbid(scores, row, lattice.LAST, model.labels)


@inline
def _forbid(scores: Array, row: int, block: int, labels: int) -> None:
    """No name has this token as its only one, or in this block."""
    for label in range(labels):
        scores[row, label] = scores[row, block * scores.shape[1] // 4 + label] = lattice.BANNED
