"""One member, which learns its rows and its layers from labelled text."""

from typing import NamedTuple

import numpy as np

from onoma.taggers.crf import lattice, steps
from onoma.taggers.crf.dense import aligned_zeros
from onoma.taggers.crf.inputs import Inputs
from onoma.taggers.crf.layers import MASKS, LayerLearner, Layers
from onoma.taggers.crf.settings import Settings
from onoma.text.characters import Array


class Member(NamedTuple):
    """One network's averaged weights."""

    layers: Layers
    table: Array


class Dropout:
    """Hides some features of every word, and makes some words look unseen."""

    def __init__(self, inputs: Inputs, settings: Settings, chance: np.random.Generator) -> None:
        self.inputs, self.share, self.chance = inputs, settings.feature_dropout, chance
        self._strangeness = settings.word_dropout + settings.rare_dropout / np.sqrt(inputs.counts)

    def __call__(self, words: Array) -> tuple[Array, Array]:
        """The rows that each token keeps, and where each token's begin and end."""
        given = self.inputs.offsets, self.inputs.features, self.inputs.whole
        seed = np.uint64(self.chance.integers(2**63))
        return steps.choose_features(words, *given, self.share, self._strangeness, seed)


class Learner:
    def __init__(
        self,
        inputs: Inputs,
        vectors: Array,
        labels: int,
        settings: Settings,
        chance: np.random.Generator,
    ) -> None:
        self.vectors, self.settings, self.chance = vectors, settings, chance
        self.top = LayerLearner(vectors.shape[1], labels, settings, chance)
        # Rows start at zero, so that a feature with nothing to say adds no noise.
        self.table = aligned_zeros((inputs.row_count, settings.width))
        self._squares = np.full(inputs.row_count, settings.row_inertia, np.float32)
        self._dropout = Dropout(inputs, settings, chance)

        bans = lattice.bans(labels)
        margins = np.full((bans.size, 1), settings.name_margin)
        margins[labels] = settings.outside_margin
        self._costs = ((1 - np.eye(bans.size)) * margins + bans).astype(np.float32)
        self._table_sum = np.zeros_like(self.table)

    def step(self, words: Array, states: Array, pace: float) -> None:
        """Learn from part of a run. `words` has REACH more at each end than `states`."""

        def judge(scores: Array, tokens: Array) -> Array:
            return self.top.score_errors(scores, states[tokens], tokens, self._costs)

        picks = self.chance.integers(MASKS, size=(3, len(words)))
        pooled, (rows, ends) = self.vectors[words], self._dropout(words)
        vectors = self.top.project(pooled, picks)
        steps.add_rows(self.table, rows, ends, vectors)
        errors = self.top.learn(pooled, vectors, picks, states, judge, pace)
        rate, least = self.settings.row_rate * pace, self.settings.least_error
        steps.adagrad(self.table, self._squares, rows, ends, errors, rate, least)

    def average(self, count: int) -> Member:
        """As `LayerLearner.average`, with the rows."""
        self._table_sum += self.table
        # Rows were dropped in training and will all be present in tagging.
        kept = (1 - self.settings.feature_dropout) / count
        return Member(self.top.average(count), self._table_sum * kept)
