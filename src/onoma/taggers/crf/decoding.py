"""From texts to their names, in one compiled call."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from onoma.compiled import ZERO, inline, kernel, tight
from onoma.taggers.crf import lattice
from onoma.taggers.crf.batch import Batch, Packed, scanned
from onoma.taggers.crf.gate import stretch_from
from onoma.taggers.crf.network import Workspace, score_stretch
from onoma.taggers.crf.weights import TEMPER, Model
from onoma.text.characters import Array

OVERLAP = 128
"""Where a sentence is cut, names this near the cut are left to the next stretch."""
SURELY_OUTSIDE = 3.5 * TEMPER
"""A token with a higher score for outside needs no place in the lattice."""


class Names(NamedTuple):
    """The names of several texts, in order."""

    places: Array  # (3, names) each one's start, end and label
    chances: Array  # (names,)
    counts: Array  # (texts,) how many each text has

    def rows(self) -> Iterator[tuple[int, int, int, float]]:
        """Each name's place, and its confidence as users see it."""
        return zip(*self.places.tolist(), self.chances.round(4).tolist(), strict=True)


@kernel
def find_names(packed: Packed, table: Array, model: Model, room: Workspace) -> tuple[Array, ...]:
    """The fields of `Names`."""
    batch = Batch(*scanned(packed, table))
    tokens, starts = batch.tokens, batch.starts
    names, chances = np.empty((len(tokens), 3), np.int64), np.empty(len(tokens))
    count = _fill_names(batch, table, model, room, names, chances)
    places, counts = np.empty((3, count), np.int64), np.zeros(len(starts) - 1, np.int64)
    text = 0
    for name in range(count):
        start, end = tokens[names[name, 0], 0], tokens[names[name, 1] - 1, 1]
        while start >= starts[text + 1]:
            text += 1
        places[0, name], places[1, name] = start - starts[text], end - starts[text]
        places[2, name] = names[name, 2]
        counts[text] += 1
    return places, chances[:count], counts


@inline
def _fill_names(
    batch: Batch, table: Array, model: Model, room: Workspace, names: Array, chances: Array
) -> int:
    """Write rows of (first token, end token, label) to `names`; return how many."""
    count = sentence = at = ZERO
    while at < len(batch.tokens):
        stop, following = stretch_from(batch.bounds, sentence, at)
        rows = score_stretch(batch, table, sentence, at, stop, model, room)
        count = _decode_rows(rows, model.labels, room, names, chances, count)
        if following == sentence:
            stop, count = _settle(at, stop, names, count)
        sentence, at = following, stop
    return count


@inline
def _settle(at: int, stop: int, names: Array, count: int) -> tuple[int, int]:
    """Take back the names at the end of a stretch; return where to go on, and the new count."""
    settled = stop - OVERLAP
    while count and names[count - 1, 1] > settled and names[count - 1, 0] > at:
        count -= 1
        settled = min(settled, names[count, 0])
    return (max(settled, names[count - 1, 1]) if count else settled), count


@tight
def _decode_rows(
    rows: int, labels: int, room: Workspace, names: Array, chances: Array, count: int
) -> int:
    """Each run of neighbours that may be in a name is a lattice of its own."""
    first = ZERO
    for row in range(rows + 1):
        outside = row == rows or room.scores[row, labels] > SURELY_OUTSIDE
        if outside or not room.joined[row]:
            if first < row:
                count = _decode(first, row, labels, room, names, chances, count)
            first = row + outside
    return count


@inline
def _decode(
    first: int, stop: int, labels: int, room: Workspace, names: Array, chances: Array, count: int
) -> int:
    """Append the names in `room.scores[first:stop]`, counted in tokens; return the new count."""
    scores, found, token = room.scores, room.found, room.tokens[first]
    new = lattice.best_path(scores, first, stop, labels, room.trellis, found)
    if new:
        lattice.sum_paths(scores, first, stop, room.trellis)
    for k in range(new - 1, -1, -1):
        start, end, label = found[k, 0], found[k, 1], found[k, 2]
        names[count, 0], names[count, 1], names[count, 2] = token + start, token + end, label
        chances[count] = lattice.chance(scores, first, start, end, label, room.trellis)
        count += 1
    return count
