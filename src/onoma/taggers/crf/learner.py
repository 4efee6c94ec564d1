"""The weights while they are being learned, and one step of learning."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from onoma.taggers.crf import lattice, steps
from onoma.taggers.crf.dense import aligned_zeros, product, times
from onoma.taggers.crf.inputs import Inputs
from onoma.taggers.crf.weights import WINDOW
from onoma.text.characters import Array

_MASKS = 1024  # Dropout picks among this many ready masks, which is cheaper than drawing each.


@dataclass(frozen=True)
class Settings:
    """One setting for every language, chosen on dev sets."""

    width: int = 32
    hidden: int = 64
    step_tokens: int = 512
    layer_rate: float = 0.006
    layer_decay: float = 0.2
    local_loss: float = 0.15
    """The share of the loss that judges each token alone. The lattice never corrects a state that
    no path can use, and such scores would drift beyond its floor."""
    outside_loss: float = 0.3
    """Teaches the score of outside to be its log odds, which keeps plain words from the lattice."""
    gate_loss: float = 0.2
    """The share of the gate's errors that the words' vectors learn from."""
    shut: float = 4.0
    """As `network.SHUT`, but wider, so the network has learned from all that it will be shown."""
    row_rate: float = 0.5
    row_inertia: float = 2.0
    """AdaGrad's starting sum of squares. It keeps a rare feature from a leap at its first error."""
    feature_dropout: float = 0.2
    word_dropout: float = 0.15
    rare_dropout: float = 0.2
    """Added to `word_dropout` for a word seen once, and less for a commoner one."""
    vector_dropout: float = 0.2
    input_dropout: float = 0.05
    hidden_dropout: float = 0.2
    name_margin: float = 3.0
    """A wrong state must lose by this much where the truth is a name, which favours recall."""
    outside_margin: float = 1.0
    swaps: float = 0.3
    """The share of names that each epoch replaces with others of their label."""
    least_error: float = 0.01
    """Tokens with less error than this are left out of the backward pass: most of them, soon."""


class Layers(NamedTuple):
    """Views of one flat array, which the optimiser updates in a single pass."""

    window: Array
    hidden_bias: Array
    output: Array
    output_bias: Array
    gate: Array  # see `steps.pass_gate`
    projection: Array  # from a word's pooled pieces to its vector


class Learner:
    def __init__(
        self,
        inputs: Inputs,
        vectors: Array,
        labels: int,
        settings: Settings,
        chance: np.random.Generator,
    ) -> None:
        self.inputs, self.vectors, self.settings, self.chance = inputs, vectors, settings, chance
        width, hidden, states = settings.width, settings.hidden, 4 * lattice.block_width(labels)
        self._shapes = [
            (WINDOW * width, hidden),
            (1, hidden),
            (hidden, states),
            (1, states),
            (WINDOW + 1, width),
            (vectors.shape[1], width),
        ]
        size = sum(rows * columns for rows, columns in self._shapes)
        self.flat, self._flat_errors, self._mean, self._square = (
            aligned_zeros((size,)) for _ in range(4)
        )
        self._square += 1  # as a warm-up: the first steps are small
        self.layers, self._errors = self.views(self.flat), self.views(self._flat_errors)
        for matrix in (self.layers.window, self.layers.output):
            matrix[:] = chance.normal(0, len(matrix) ** -0.5, matrix.shape)
        self.layers.hidden_bias[:] = 0.1
        self.layers.output_bias[0, labels] = 3  # Most tokens are outside.
        # Rows start at zero, so that a feature with nothing to say adds no noise.
        self.table = aligned_zeros((inputs.row_count, width))
        self._squares = np.full(inputs.row_count, settings.row_inertia, np.float32)

        margins = np.full((states, 1), settings.name_margin)
        margins[labels] = settings.outside_margin
        self._costs = ((1 - np.eye(states)) * margins + lattice.bans(labels)).astype(np.float32)
        self._labels = labels
        self._trellis = lattice.trellis(0, labels)
        self._vector_masks = self._masks(vectors.shape[1], settings.vector_dropout)
        self._input_masks = self._masks(width, settings.input_dropout)
        self._hidden_masks = self._masks(hidden, settings.hidden_dropout)
        self._strangeness = settings.word_dropout + settings.rare_dropout / np.sqrt(inputs.counts)

    def views(self, flat: Array) -> Layers:
        edges = pairwise(np.cumsum([0, *(rows * columns for rows, columns in self._shapes)]))
        return Layers(
            *(flat[a:b].reshape(s) for (a, b), s in zip(edges, self._shapes, strict=True))
        )

    def _masks(self, width: int, share: float) -> Array:
        return ((self.chance.random((_MASKS, width)) >= share) / (1 - share)).astype(np.float32)

    def step(self, words: Array, states: Array, pace: float) -> None:
        """Learn from part of a run. `words` has REACH more at each end than `states`."""
        layers, errors, inputs, settings = self.layers, self._errors, self.inputs, self.settings
        if len(self._trellis.hub) <= len(states):
            self._trellis = lattice.trellis(2 * len(states), self._labels)
        picks = self.chance.integers(_MASKS, size=(3, len(words)))
        seed = np.uint64(self.chance.integers(2**63))

        rows, ends = steps.choose_features(
            words,
            inputs.offsets,
            inputs.features,
            inputs.whole,
            settings.feature_dropout,
            self._strangeness,
            seed,
        )
        pooled = self.vectors[words]
        steps.drop(pooled, self._vector_masks, picks[0])
        vectors = times(pooled, layers.projection)
        steps.add_rows(self.table, rows, ends, vectors)
        steps.drop(vectors, self._input_masks, picks[1])

        passed, misses = steps.pass_gate(vectors, states, self._labels, layers.gate, settings.shut)
        vector_errors = self._network_errors(vectors, passed, states[passed], picks[2])
        steps.gate_back(
            vectors, passed, misses, layers.gate, settings.gate_loss, errors.gate, vector_errors
        )
        steps.drop(vector_errors, self._input_masks, picks[1])
        product(pooled.T, vector_errors, errors.projection, len(errors.projection))

        rate, least = settings.row_rate * pace, settings.least_error
        steps.adagrad(self.table, self._squares, rows, ends, vector_errors, rate, least)
        steps.adam(
            self.flat,
            self._flat_errors,
            self._mean,
            self._square,
            settings.layer_rate * pace,
            settings.layer_decay,
        )

    def _network_errors(self, vectors: Array, tokens: Array, states: Array, picks: Array) -> Array:
        """Score these tokens, fill in the layers' errors, and return those of `vectors`."""
        layers, errors, settings = self.layers, self._errors, self.settings
        hidden = times(steps.windows_of(vectors, tokens), layers.window)
        steps.activate(hidden, layers.hidden_bias, self._hidden_masks, picks)
        scores = times(hidden, layers.output)
        scores += layers.output_bias

        losses = settings.local_loss, settings.outside_loss, settings.least_error
        erring = steps.score_errors(
            scores, states, tokens, self._costs, self._trellis, self._labels, *losses
        )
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
