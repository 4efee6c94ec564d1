"""The kernels of one training step.

A run is shuffled sentences laid end to end, with REACH padding tokens around each. A word's
features are `features[offsets[word]:offsets[word + 1]]`, which are rows of the table.
"""

import numpy as np

from onoma.compiled import ZERO, inline, kernel, tight
from onoma.taggers.crf import lattice
from onoma.taggers.crf.lanes import (
    WIDE,
    greater,
    largest,
    prefetch,
    store,
    total,
    wide,
    wide_of,
)
from onoma.taggers.crf.weights import REACH, WINDOW
from onoma.text.characters import Array
from onoma.text.scanner import mix

PADDING = -1


@inline
def _draw(seed: np.uint64, number: int) -> float:
    """A number from 0 to 1 that depends only on the arguments."""
    return float(mix(mix(seed, number), 1) >> np.uint64(40)) / 2**24


@kernel
def lay_out(
    order: Array, bounds: Array, names: Array, name_from: Array, swaps: Array, room: int
) -> tuple[Array, Array]:
    """The tokens of the sentences in `order`, and each sentence's (start, end) among them.

    A sentence's names are `names[name_from[s]:name_from[s + 1]]`; name n becomes `swaps[n]`.
    """
    run, placed = np.full(room, PADDING, np.int64), np.empty((len(order), 2), np.int64)
    at = REACH
    for index, sentence in enumerate(order):
        placed[index, 0], token = at, bounds[sentence]
        for name in range(name_from[sentence], name_from[sentence + 1]):
            at = _copy(run, at, token, names[name, 0])
            at = _copy(run, at, names[swaps[name], 0], names[swaps[name], 1])
            token = names[name, 1]
        placed[index, 1] = _copy(run, at, token, bounds[sentence + 1])
        at = placed[index, 1] + REACH
    return run[:at], placed


@inline
def _copy(run: Array, at: int, start: int, end: int) -> int:
    for token in range(start, end):
        run[at + token - start] = token
    return at + end - start


@kernel
def choose_features(
    words: Array,
    offsets: Array,
    features: Array,
    whole: Array,
    dropout: float,
    strangeness: Array,
    seed: np.uint64,
) -> tuple[Array, Array]:
    """Dropout: the rows that each token keeps, and where each token's begin and end.

    Any feature is lost by the chance `dropout`. By its `strangeness`, a word loses all that
    name it `whole`, so that the tagger learns to tell unseen names by spelling and context.
    """
    size = 1
    for word in words:
        size += offsets[word + 1] - offsets[word]
    kept, ends = np.empty(size, np.int32), np.zeros(len(words) + 1, np.int64)
    limit, count = np.uint64(dropout * 2**32), 0
    for t, word in enumerate(words):
        unseen, state = _draw(seed, t) < strangeness[word], mix(seed, t)
        for f in range(offsets[word], offsets[word + 1]):
            state = state * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
            kept[count] = features[f]
            count += (state >> np.uint64(32) >= limit) & ~(unseen & whole[f])
        ends[t + 1] = count
    return kept, ends


@tight
def add_rows(table: Array, rows: Array, ends: Array, out: Array) -> None:
    """Add each token's rows of `table` to its row of `out`."""
    for t in range(len(ends) - 1):
        for f in range(ends[t + 1], ends[min(t + 2, len(ends) - 1)]):
            for j in range(0, table.shape[1], WIDE // 2):
                prefetch(table, rows[f], j)
        for j in range(0, table.shape[1], WIDE):
            summed = wide(out, t, j)
            for f in range(ends[t], ends[t + 1]):
                summed += wide(table, rows[f], j)
            store(out, t, j, summed)


@kernel
def pass_gate(
    vectors: Array, states: Array, outside: int, gate: Array, shut: float
) -> tuple[Array, Array]:
    """The tokens to learn from, which are those of names and those that pass the gate.

    Also the gradient for each one's log odds. `gate` is (WINDOW + 1, W), and its last row starts
    with the bias.
    """
    passed, misses, count = np.empty(len(states), np.int64), np.empty(len(states), np.float32), 0
    for t in range(len(states)):
        summed = wide_of(0)
        for k in range(WINDOW):
            for j in range(0, gate.shape[1], WIDE):
                summed += wide(vectors, t + k, j) * wide(gate, k, j)
        odds = total(summed) + gate[WINDOW, 0]
        if states[t] != PADDING and (odds <= shut or states[t] != outside):
            passed[count], misses[count] = t, 1 / (1 + np.exp(-odds)) - (states[t] == outside)
            count += 1
    return passed[:count], misses[:count]


@tight
def gate_back(
    vectors: Array,
    tokens: Array,
    misses: Array,
    gate: Array,
    share: float,
    gate_errors: Array,
    vector_errors: Array,
) -> None:
    """From the `misses` of `pass_gate`, fill `gate_errors`, and add a `share` to the vectors'."""
    gate_errors.fill(0)
    for n, t in enumerate(tokens):
        gate_errors[WINDOW, 0] += misses[n]
        for k in range(WINDOW):
            for j in range(0, gate.shape[1], WIDE):
                ours = wide(gate_errors, k, j) + wide(vectors, t + k, j) * misses[n]
                theirs = wide(vector_errors, t + k, j) + wide(gate, k, j) * (misses[n] * share)
                store(gate_errors, k, j, ours)
                store(vector_errors, t + k, j, theirs)


@kernel
def windows_of(vectors: Array, tokens: Array) -> Array:
    """For each token, the WINDOW rows of `vectors` from its own on, side by side."""
    width = vectors.shape[1]
    windows = np.empty((len(tokens), WINDOW * width), np.float32)
    for n, token in enumerate(tokens):
        for k in range(WINDOW):
            for j in range(0, width, WIDE):
                store(windows, n, k * width + j, wide(vectors, token + k, j))
    return windows


@tight
def drop(values: Array, masks: Array, picks: Array) -> None:
    """Multiply each row by the mask that it picks."""
    for t in range(len(values)):
        for j in range(0, values.shape[1], WIDE):
            store(values, t, j, wide(values, t, j) * wide(masks, picks[t], j))


@tight
def activate(values: Array, bias: Array, masks: Array, picks: Array) -> None:
    """Add the bias, cut off below zero, and drop units by the mask that each row picks."""
    for t in range(len(values)):
        for j in range(0, values.shape[1], WIDE):
            active = greater(wide(values, t, j) + wide(bias, 0, j), 0)
            store(values, t, j, active * wide(masks, picks[t], j))


@kernel
def score_errors(
    scores: Array,
    states: Array,
    tokens: Array,
    costs: Array,
    room: lattice.Trellis,
    labels: int,
    local_loss: float,
    outside_loss: float,
    least: float,
) -> Array:
    """Turn `scores` into the loss's gradient; return the rows where it is at least `least`.

    `states` is the truth, and `costs[state]` the margin by which each other state should lose.
    Rows whose `tokens` are neighbours share a lattice.
    """
    alone, odds = np.empty_like(scores), scores[:, labels].copy()
    erring, count = np.empty(len(scores), np.int64), 0
    stop = ZERO
    while stop < len(tokens):
        first, stop = stop, stop + 1
        while stop < len(tokens) and tokens[stop] == tokens[stop - 1] + 1:
            stop += 1
        for t in range(first, stop):
            for j in range(0, scores.shape[1], WIDE):
                store(scores, t, j, wide(scores, t, j) + wide(costs, states[t], j))
        lattice.sum_paths(scores, first, stop, room)
        _normalise(scores, first, stop, alone)
        lattice.to_marginals(scores, first, stop, room)
        for t in range(first, stop):
            for j in range(0, scores.shape[1], WIDE):
                belief = wide(scores, t, j) * (1 - local_loss) + wide(alone, t, j) * local_loss
                store(scores, t, j, belief)
            scores[t, states[t]] -= 1
            scores[t, labels] += outside_loss * (1 / (1 + np.exp(-odds[t])) - (states[t] == labels))
            worst = wide_of(0)
            for j in range(0, scores.shape[1], WIDE):
                worst = greater(worst, wide(scores, t, j) * wide(scores, t, j))
            erring[count] = t
            count += largest(worst) >= least * least
    return erring[:count]


@inline
def _normalise(weights: Array, first: int, stop: int, out: Array) -> None:
    for t in range(first, stop):
        summed = wide_of(0)
        for j in range(0, weights.shape[1], WIDE):
            summed += wide(weights, t, j)
        for j in range(0, weights.shape[1], WIDE):
            store(out, t, j, wide(weights, t, j) * (1 / total(summed)))


@tight
def spread_windows(errors: Array, tokens: Array, out: Array) -> None:
    """Row n of `errors` covers the rows of `out` from `tokens[n]` on; add it to them."""
    width = out.shape[1]
    for n, token in enumerate(tokens):
        for k in range(WINDOW):
            for j in range(0, width, WIDE):
                store(out, token + k, j, wide(out, token + k, j) + wide(errors, n, k * width + j))


@tight
def adagrad(
    table: Array, squares: Array, rows: Array, ends: Array, errors: Array, rate: float, least: float
) -> None:
    """Move each token's rows against its error. A row has one sum of squares, not one a cell."""
    width = table.shape[1]
    for t in range(len(errors)):
        summed = wide_of(0)
        for j in range(0, width, WIDE):
            summed += wide(errors, t, j) * wide(errors, t, j)
        square = total(summed)
        if square < least * least:
            continue
        for f in range(ends[t], ends[t + 1]):
            row = rows[f]
            squares[row] += square
            step = np.float32(rate) / np.sqrt(squares[row])
            for j in range(0, width, WIDE):
                store(table, row, j, wide(table, row, j) - wide(errors, t, j) * step)


@tight
def adam(
    weights: Array, errors: Array, mean: Array, square: Array, rate: float, decay: float
) -> None:
    """One step on flat arrays, with weight decay."""
    step, kept = np.float32(rate), np.float32(1 - rate * decay)
    for i in range(len(weights)):
        mean[i] += np.float32(0.1) * (errors[i] - mean[i])
        square[i] += np.float32(0.01) * (errors[i] * errors[i] + np.float32(1e-8) - square[i])
        weights[i] = kept * weights[i] - step * mean[i] / np.sqrt(square[i])
