"""The word cache. All that depends on a word alone is worked out once, when it is first met.

An entry is the word's vector, and what it adds to the gate from each position in the window. The
first ones also hold what it adds to the hidden layer. Entries depend on nothing but their words, so
emptying the cache changes no result.

Threads share a cache without a lock. An entry is complete before its slot points to it, and if
two threads fill one slot at once, a word is merely worked out again.
"""

from typing import NamedTuple

import numpy as np

from onoma.compiled import ZERO, inline, tight
from onoma.taggers.crf.atomics import publish, receive, take
from onoma.taggers.crf.batch import Batch
from onoma.taggers.crf.dense import aligned_zeros
from onoma.taggers.crf.hidden import Feed, keep_terms, room_for_feed
from onoma.taggers.crf.lanes import (
    NARROW,
    WIDE,
    greater,
    lesser,
    prefetch,
    store,
    total,
    wide,
    wide_of,
)
from onoma.taggers.crf.newwords import GROUP, NewWords, sum_rows
from onoma.taggers.crf.weights import MOST_STEPS, REACH, UNIT, WINDOW, Model
from onoma.text.characters import Array

MOST_WORDS, LEAST_WORDS, MOST_BYTES = 1 << 17, 1 << 13, 1 << 25
EDGE = 0
"""The entry for the edge of a sentence."""

_ENTRY = np.uint64(MOST_WORDS - 1)  # the bits of a slot that hold its entry
_AHEAD = 24  # tokens, whose slots are fetched from memory early


class Cache(NamedTuple):
    slots: Array  # (2 * MOST_WORDS, 1) the top of a word's hash, and its entry; zero when free
    feed: Feed
    gates: Array  # (words, NARROW) with WINDOW columns in use
    used: Array  # (1, 1) how many entries have been asked for
    shared: bool
    """A cache that one thread has alone is emptied when full. A shared one overflows."""

    def overflowed(self) -> bool:
        """Whether some words found no room, so that results with them are void."""
        return bool(self.used[0, 0] > len(self.gates))


def new_cache(model: Model, shared: bool) -> Cache:
    width = model.edge.shape[1]
    words = min(max(MOST_BYTES // (2 * width), LEAST_WORDS), MOST_WORDS)
    cache = Cache(
        aligned_zeros((2 * MOST_WORDS, 1), np.uint64),
        room_for_feed(words, width, model.window),
        aligned_zeros((words, NARROW)),
        np.full((1, 1), EDGE + 1, np.int64),
        shared,
    )
    _enter(model.edge, 0, model.gate, cache, EDGE)
    keep_terms(cache.feed, EDGE, EDGE + 1, model.window)
    cache.gates[EDGE, REACH] = np.inf  # An edge is no token, so its own window never passes.
    return cache


@tight
def look_up(
    batch: Batch,
    table: Array,
    first: int,
    stop: int,
    model: Model,
    cache: Cache,
    new: NewWords,
    found: Array,
) -> None:
    """Fill `found` with the entries of the tokens from `first` to `stop`, making any new ones."""
    slots, words = cache.slots, batch.words
    if not cache.shared and cache.used[0, 0] + stop - first > len(cache.gates):
        slots.fill(0)
        cache.used[0, 0] = EDGE + 1
    token = first
    while token < stop:
        waiting = ZERO
        while token < stop and waiting < GROUP:
            prefetch(slots, _home(slots, words[min(token + _AHEAD, stop - 1)]), 0)
            _, entry = _search(slots, words[token])
            prefetch(cache.gates, entry, 0)
            found[token - first], new.tokens[waiting] = entry, token
            waiting += entry == EDGE
            token += 1
        if waiting:
            made = _make_entries(batch, table, waiting, model, cache, new)
            for word in range(waiting * (made != EDGE)):
                found[new.tokens[word] - first] = made + word


@inline
def _home(slots: Array, word: np.uint64) -> np.int64:
    return np.int64(word & np.uint64(len(slots) - 1))


@inline
def _search(slots: Array, word: np.uint64) -> tuple[np.int64, np.uint64]:
    """The word's slot and entry, or a free slot and EDGE."""
    at = _home(slots, word)
    while True:
        slot = receive(slots, at)
        if min(slot ^ word, slot) <= _ENTRY:
            return at, slot & _ENTRY
        at = (at + 1) & (len(slots) - 1)


@tight
def _make_entries(
    batch: Batch, table: Array, words: int, model: Model, cache: Cache, new: NewWords
) -> int:
    """Enter the first `words` of `new.tokens`; return the first's entry, or EDGE on overflow."""
    first: int = take(cache.used, 0, words)
    if first + words > len(cache.gates):
        return EDGE
    for entry in range(first, first + words):
        prefetch(cache.gates, entry, 0)
        prefetch(cache.feed.vectors, entry, 0)
    sum_rows(batch, table, words, model, new)
    for word in range(words):
        _enter(new.vectors, word, model.gate, cache, first + word)
    keep_terms(cache.feed, first, first + words, model.window)
    for word in range(words):
        key = batch.words[new.tokens[word]]
        at, _ = _search(cache.slots, key)
        publish(cache.slots, at, key & ~_ENTRY | np.uint64(first + word))
    return first


@tight
def _enter(vectors: Array, row: int, gate: Array, cache: Cache, entry: int) -> None:
    """Make an entry from a row of `vectors`."""
    for j in range(0, vectors.shape[1], WIDE):
        steps = wide(vectors, row, j) * UNIT
        store(cache.feed.vectors, entry, j, lesser(greater(steps, -MOST_STEPS), MOST_STEPS))
    for k in range(WINDOW):
        summed = wide_of(0)
        for j in range(0, vectors.shape[1], WIDE):
            summed += wide(vectors, row, j) * wide(gate, k, j)
        cache.gates[entry, k] = total(summed)
