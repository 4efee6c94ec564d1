"""Merging members into one network, which tags at the cost of one.

The student's word vector is a linear map of the members' vectors, side by side. So it keeps what
they know of words that no text has shown, and only that map and the layers are learned. They learn
to give the members' mean scores, on the training text with words hidden and swapped at random.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from onoma.taggers.crf import lattice, steps
from onoma.taggers.crf.dense import aligned, times
from onoma.taggers.crf.inputs import Inputs
from onoma.taggers.crf.layers import MASKS, LayerLearner
from onoma.taggers.crf.learner import Dropout, Member
from onoma.taggers.crf.settings import Settings
from onoma.taggers.crf.weights import REACH
from onoma.text.characters import Array

SOFTNESS = 4.0
"""Scores are divided by this, so that the student also learns which wrong states are close."""
STRAY_WORDS = 0.1
"""The share of words that are replaced with any word at all."""
DOUBT = 2.0
"""The gate learns to pass a token when the members' log odds for outside are below this."""

# The teachers have done the generalising, so the student needs little holding back.
_CHANGES: dict[str, Any] = {
    "layer_rate": 0.002,
    "layer_decay": 0.02,
    "gate_loss": 0.05,
    "word_dropout": 0.3,
    "vector_dropout": 0.0,
    "input_dropout": 0.0,
    "hidden_dropout": 0.0,
    "swaps": 0.5,
}


class Student:
    def __init__(
        self,
        members: Sequence[Member],
        inputs: Inputs,
        vectors: Array,
        labels: int,
        settings: Settings,
        chance: np.random.Generator,
    ) -> None:
        self.settings, self.chance = replace(settings, **_CHANGES), chance
        self._teachers = [member.layers for member in members]
        self._table = aligned(np.hstack([member.table for member in members]))
        self._projection = np.hstack([layers.projection for layers in self._teachers])
        self._from_pieces = times(vectors, self._projection)
        self._dropout = Dropout(inputs, self.settings, chance)
        bans = lattice.bans(labels)
        self._no_margins = bans.repeat(bans.size, axis=0)

        self.top = LayerLearner(self._table.shape[1], labels, self.settings, chance)
        known = self._from_pieces.copy()
        steps.add_rows(self._table, inputs.features, inputs.offsets, known)
        start = self._teachers[0]._replace(projection=_mean_as_first(known, len(members)))
        for ours, theirs in zip(self.top.layers, start, strict=True):
            ours[:] = theirs

    def step(self, words: Array, states: Array, pace: float) -> None:
        """As `Learner.step`. Of `states`, only the padding is heeded."""
        pooled, outside = self._vectors(words), self.top.labels
        taught = self._mean_scores(pooled)
        # Any state of a name will do: the gate only tells names from the rest, and the truth
        # cancels from the difference of two errors.
        named = np.where(taught[:, outside] < DOUBT, 0, outside).astype(states.dtype)
        states = np.where(states == steps.PADDING, states, named)

        def judge(scores: Array, tokens: Array) -> Array:
            wanted = taught[tokens]
            for side in (scores, wanted):
                side /= SOFTNESS
                self.top.score_errors(side, states[tokens], tokens, self._no_margins)
            scores -= wanted
            return np.arange(len(tokens))

        picks = self.chance.integers(MASKS, size=(3, len(words)))
        self.top.learn(pooled, self.top.project(pooled, picks), picks, states, judge, pace)

    def average(self, count: int) -> Member:
        """As `Learner.average`."""
        layers = self.top.average(count)
        table, projection = (times(m, layers.projection) for m in (self._table, self._projection))
        return Member(layers._replace(projection=projection), table)

    def _vectors(self, words: Array) -> Array:
        """The members' vectors, side by side, for a noisy copy of these words."""
        padding = len(self._from_pieces) - 1
        stray = (self.chance.random(len(words)) < STRAY_WORDS) & (words != padding)
        words = np.where(stray, self.chance.integers(padding, size=len(words)), words)
        summed = np.zeros((len(words), self._table.shape[1]), np.float32)
        steps.add_rows(self._table, *self._dropout(words), summed)
        summed /= 1 - self._dropout.share
        summed += self._from_pieces[words]
        return summed

    def _mean_scores(self, vectors: Array) -> Array:
        tokens, summed = np.arange(len(vectors) - 2 * REACH), np.float32(0)
        own_vectors = np.hsplit(vectors, len(self._teachers))
        for layers, own in zip(self._teachers, own_vectors, strict=True):
            hidden = times(steps.windows_of(own.copy(), tokens), layers.window) + layers.hidden_bias
            summed += times(np.maximum(hidden, 0), layers.output) + layers.output_bias
        return np.asarray(summed / len(self._teachers))


def _mean_as_first(vectors: Array, members: int) -> Array:
    """A map that turns each member's vectors into the first's, by least squares, and averages."""
    parts = np.hsplit(vectors, members)
    first, ridge = parts[0].copy(), np.eye(parts[0].shape[1])
    maps = [np.linalg.solve(times(p.T, p.copy()) + ridge, times(p.T, first)) for p in parts]
    # Rounding hides the last bits, in which LAPACK's answer depends on its threads.
    return np.vstack(maps).round(4) / members
