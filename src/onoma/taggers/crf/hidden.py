"""The hidden layer, which is most of the work for a token that passes the gate.

Each word of a window adds its own term to the layer's sums. Common words keep their terms, and
the others' are multiplied out each time. They are integers, so both ways give the same result.
"""

from typing import NamedTuple

import numpy as np

from onoma.compiled import inline, tight
from onoma.taggers.crf.dense import add_product, aligned_zeros
from onoma.taggers.crf.lanes import (
    BROAD,
    add_stored,
    as_floats,
    broad,
    broad_sums,
    greater,
    lesser,
    prefetch,
    store,
)
from onoma.taggers.crf.weights import MOST_STEPS, WINDOW, Layer
from onoma.text.characters import Array

COMMON_WORDS = 1 << 11
"""The cache's first entries count as common, since common words are the ones met early."""

_AHEAD = 4  # rows, whose words are fetched from memory early
_CELLS_IN_A_LINE = 16  # of the processor's cache


class Feed(NamedTuple):
    """What the layer reads of the word cache."""

    vectors: Array  # (words, M * W) in steps of 1 / UNIT
    terms: Array  # (COMMON_WORDS * WINDOW, M * H) for each position in the window


def room_for_feed(words: int, width: int, layer: Layer) -> Feed:
    terms = aligned_zeros((COMMON_WORDS * WINDOW, layer.bias.size), np.int32)
    return Feed(aligned_zeros((words, width), np.int16), terms)


@tight
def keep_terms(feed: Feed, first: int, stop: int, layer: Layer) -> None:
    """For the common ones among these entries, whose vectors are in place."""
    members, units = layer.bias.shape
    for entry in range(first, min(stop, COMMON_WORDS)):
        for member in range(members):
            for unit in range(0, units, BROAD):
                for k in range(WINDOW):
                    term = _add_term(broad_sums(), feed.vectors, entry, k, member, unit, layer)
                    store(feed.terms, entry * WINDOW + k, member * units + unit, term)


@tight
def fill_hidden(feed: Feed, entries: Array, places: Array, layer: Layer, out: Array) -> None:
    """Write a row of `out` for each of `places`, where a window starts in `entries`."""
    (vectors, terms), (members, units) = feed, layer.bias.shape
    for member in range(members):
        for unit in range(0, units, BROAD):
            column = member * units + unit
            for row in range(len(places)):
                sums, coming = broad_sums(), places[min(row + _AHEAD, len(places) - 1)]
                for k in range(WINDOW):
                    _expect(feed, entries[coming + k], k, member * _width(layer), column)
                    entry = entries[places[row] + k]
                    if entry < COMMON_WORDS:
                        sums = add_stored(sums, terms, entry * WINDOW + k, column)
                    else:
                        sums = _add_term(sums, vectors, entry, k, member, unit, layer)
                value = as_floats(sums) * layer.scale + broad(layer.bias, member, unit)
                store(out, row, column, lesser(greater(value, 0), MOST_STEPS))


@inline
def _expect(feed: Feed, entry: int, k: int, start: int, column: int) -> None:
    """Start fetching both a vector and a term, which is quicker than choosing between them."""
    prefetch(feed.vectors, entry, start)
    row = (entry if entry < COMMON_WORDS else 0) * WINDOW + k
    for j in range(0, BROAD, _CELLS_IN_A_LINE):
        prefetch(feed.terms, row, column + j)


@inline
def _add_term(
    sums: Array, vectors: Array, entry: int, k: int, member: int, unit: int, layer: Layer
) -> Array:
    """What a word in position `k` gives to BROAD of a member's units, from `unit` on."""
    width = _width(layer)
    word, weights = (vectors, entry, member * width), (layer.cells[member], k * width, unit)
    return add_product(sums, word, weights, width)


@inline
def _width(layer: Layer) -> int:
    """Of a word's vector for one member."""
    return int(2 * layer.cells.shape[1] // WINDOW)
