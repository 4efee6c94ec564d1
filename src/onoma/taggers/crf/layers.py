"""The layers above the words, while they are being learned."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from onoma.taggers.crf import lattice, steps
from onoma.taggers.crf.dense import aligned_zeros, product, times
from onoma.taggers.crf.settings import Settings
from onoma.taggers.crf.weights import WINDOW
from onoma.text.characters import Array

MASKS = 1024
"""Dropout picks among this many ready masks, which is cheaper than drawing each."""

Judge = Callable[[Array, Array], Array]
"""Turns the scores of some tokens into their errors, and returns the rows that err enough."""


class Layers(NamedTuple):
    """Views of one flat array, which the optimiser updates in a single pass."""

    window: Array
    hidden_bias: Array
    output: Array
    output_bias: Array
    gate: Array  # see `steps.pass_gate`
    projection: Array  # from a word's pooled pieces to its vector


class LayerLearner:
    def __init__(
        self, pooled_size: int, labels: int, settings: Settings, chance: np.random.Generator
    ) -> None:
        self.labels, self.settings = labels, settings
        width, hidden, states = settings.width, settings.hidden, 4 * lattice.block_width(labels)
        self._shapes = [
            (WINDOW * width, hidden),
            (1, hidden),
            (hidden, states),
            (1, states),
            (WINDOW + 1, width),
            (pooled_size, width),
        ]
        size = sum(rows * columns for rows, columns in self._shapes)
        self._flat, self._flat_errors, self._mean, self._square, self._sum = (
            aligned_zeros((size,)) for _ in range(5)
        )
        self._square += 1  # as a warm-up: the first steps are small
        self.layers, self._errors = self._views(self._flat), self._views(self._flat_errors)
        for matrix in (self.layers.window, self.layers.output):
            matrix[:] = chance.normal(0, len(matrix) ** -0.5, matrix.shape)
        self.layers.hidden_bias[:] = 0.1
        self.layers.output_bias[0, labels] = 3  # Most tokens are outside.

        self._trellis = lattice.trellis(0, labels)
        self._pooled_masks = _masks(pooled_size, settings.vector_dropout, chance)
        self._input_masks = _masks(width, settings.input_dropout, chance)
        self._hidden_masks = _masks(hidden, settings.hidden_dropout, chance)

    def _views(self, flat: Array) -> Layers:
        edges = pairwise(np.cumsum([0, *(rows * columns for rows, columns in self._shapes)]))
        return Layers(
            *(flat[a:b].reshape(s) for (a, b), s in zip(edges, self._shapes, strict=True))
        )

    def average(self, count: int) -> Layers:
        """The mean of the layers at this call, which is number `count`, and at those before."""
        self._sum += self._flat
        return self._views(self._sum / count)

    def project(self, pooled: Array, picks: Array) -> Array:
        """Drop some of `pooled`, and make word vectors of it. `picks` is (3, words) of masks."""
        steps.drop(pooled, self._pooled_masks, picks[0])
        return times(pooled, self.layers.projection)

    def learn(
        self, pooled: Array, vectors: Array, picks: Array, states: Array, judge: Judge, pace: float
    ) -> Array:
        """Take one step, and return the errors of `vectors`. The gate learns from `states`."""
        gate, errors, settings = self.layers.gate, self._errors, self.settings
        steps.drop(vectors, self._input_masks, picks[1])
        passed, misses = steps.pass_gate(vectors, states, self.labels, gate, settings.shut)
        vector_errors = self._network_errors(vectors, passed, picks[2], judge)
        steps.gate_back(
            vectors, passed, misses, gate, settings.gate_loss, errors.gate, vector_errors
        )
        steps.drop(vector_errors, self._input_masks, picks[1])
        product(pooled.T, vector_errors, errors.projection, len(errors.projection))
        rate, decay = settings.layer_rate * pace, settings.layer_decay
        steps.adam(self._flat, self._flat_errors, self._mean, self._square, rate, decay)
        return vector_errors

    def score_errors(self, scores: Array, states: Array, tokens: Array, costs: Array) -> Array:
        """`steps.score_errors`, under these settings."""
        if len(self._trellis.hub) <= len(states):
            self._trellis = lattice.trellis(2 * len(states), self.labels)
        settings = self.settings
        losses = settings.local_loss, settings.outside_loss, settings.least_error
        return steps.score_errors(
            scores, states, tokens, costs, self._trellis, self.labels, *losses
        )

    def _network_errors(self, vectors: Array, tokens: Array, picks: Array, judge: Judge) -> Array:
        """Score these tokens, fill in the layers' errors, and return those of `vectors`."""
        layers, errors = self.layers, self._errors
        hidden = times(steps.windows_of(vectors, tokens), layers.window)
        steps.activate(hidden, layers.hidden_bias, self._hidden_masks, picks)
        scores = times(hidden, layers.output)
        scores += layers.output_bias

        erring = judge(scores, tokens)
        score_errors, hidden, tokens = scores[erring], hidden[erring], tokens[erring]
        hidden_errors = _back(hidden, score_errors, layers.output, errors.output)
        errors.output_bias[:] = score_errors.sum(axis=0)
        hidden_errors *= hidden > 0
        errors.hidden_bias[:] = hidden_errors.sum(axis=0)
        windows = steps.windows_of(vectors, tokens)
        window_errors = _back(windows, hidden_errors, layers.window, errors.window)
        vector_errors = np.zeros(vectors.shape, np.float32)
        steps.spread_windows(window_errors, tokens, vector_errors)
        return vector_errors


def _back(given: Array, errors: Array, weights: Array, weight_errors: Array) -> Array:
    """For `given @ weights` with these errors, fill `weight_errors` and return those of `given`."""
    product(given.T, errors, weight_errors, len(weights))
    return times(errors, np.ascontiguousarray(weights.T))


def _masks(width: int, share: float, chance: np.random.Generator) -> Array:
    return ((chance.random((MASKS, width)) >= share) / (1 - share)).astype(np.float32)
