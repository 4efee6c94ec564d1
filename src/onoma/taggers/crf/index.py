"""A hash table from feature keys to rows of weights. A key may have several rows.

A slot packs the top of its key with its row plus one, so that a probe reads memory once.
A probe looks at a whole bucket of slots, which costs less than guessing wrongly where to stop.
"""

import numpy as np

from onoma.compiled import inline, kernel, tight
from onoma.taggers.crf.dense import aligned_zeros
from onoma.taggers.crf.lanes import NARROW, lowest_bit, prefetch, within
from onoma.text.characters import Array

_ROW_MASK = np.uint64(2**24 - 1)
MAX_ROWS = 2**24 - 2
_BUCKET = NARROW  # one cache line


def build_index(keys: Array, rows: Array) -> Array:
    """The slots, (a power of two, 1). At most half are taken, so probes are short and end."""
    slots = aligned_zeros((max(1 << (2 * len(keys)).bit_length(), _BUCKET), 1), np.uint64)
    _insert(keys, rows.astype(np.uint64), slots)
    return slots


@tight
def _insert(keys: Array, rows: Array, slots: Array) -> None:
    for entry in range(len(keys)):
        at = _home(slots, keys[entry])
        while slots[at, 0]:
            at = (at + 1) & (len(slots) - 1)
        slots[at, 0] = (keys[entry] & ~_ROW_MASK) | (rows[entry] + np.uint64(1))


def build_filter(keys: Array) -> Array:
    """A Bloom filter, small enough to stay in the processor's cache where the slots would not."""
    bits = aligned_zeros((1 << (len(keys) // 8).bit_length(), 1), np.uint64)
    _set_bits(keys, bits)
    return bits


@tight
def _set_bits(keys: Array, bits: Array) -> None:
    for key in keys:
        bits[_cell(bits, key), 0] |= _bits_of(key)


@inline
def may_hold(bits: Array, key: np.uint64) -> bool:
    """True for the filter's keys, and for a few others in a hundred."""
    return not _bits_of(key) & ~bits[_cell(bits, key), 0]


@inline
def expect_bits(bits: Array, key: np.uint64) -> None:
    prefetch(bits, _cell(bits, key), 0)


@inline
def _cell(bits: Array, key: np.uint64) -> np.int64:
    return np.int64(key & np.uint64(len(bits) - 1))


@inline
def _bits_of(key: np.uint64) -> np.uint64:
    one, last = np.uint64(1), np.uint64(63)
    return one << (key >> np.uint64(58)) | one << (key >> np.uint64(52) & last)


@inline
def _home(slots: Array, key: np.uint64) -> int:
    return int(np.int64(key & np.uint64(len(slots) - _BUCKET)))


@inline
def expect(slots: Array, key: np.uint64) -> None:
    """Start fetching a key's slot from memory, ahead of the search for it."""
    prefetch(slots, _home(slots, key), 0)


@inline
def first_row(slots: Array, key: np.uint64) -> int:
    """The key's row, or -1."""
    at = _home(slots, key)
    while True:
        matches = _matches(slots, at, key)
        if matches or not slots[at + _BUCKET - 1, 0]:
            return _first(slots, at, matches) if matches else -1
        at = (at + _BUCKET) & (len(slots) - 1)


@inline
def all_rows(slots: Array, keys: Array, count: int, rows: Array) -> int:
    """Write the rows of the first `count` keys to `rows`, as many as fit; return how many."""
    found = 0
    for k in range(count):
        at = _home(slots, keys[k])
        while found + _BUCKET <= len(rows):
            matches = _matches(slots, at, keys[k])
            while True:  # Once even for no match, since a branch on that is hard to foresee.
                rows[found] = _first(slots, at, matches)
                found += matches != 0
                if not (matches := matches & (matches - 1)):
                    break
            if not slots[at + _BUCKET - 1, 0]:
                break
            at = (at + _BUCKET) & (len(slots) - 1)
    return found


@inline
def _matches(slots: Array, at: int, key: np.uint64) -> int:
    """A bit for each slot of the bucket that holds the key."""
    return int(within(slots, at, (key & ~_ROW_MASK) + np.uint64(1), _ROW_MASK))


@inline
def _first(slots: Array, at: int, matches: int) -> int:
    """The row in the first of the matching slots."""
    slot = slots[at + lowest_bit(matches) % _BUCKET, 0]
    return int(np.int64(slot & _ROW_MASK) - 1)


@kernel
def rows_of(slots: Array, key: np.uint64) -> Array:
    rows = np.empty(256, np.int32)
    return rows[: all_rows(slots, np.full(1, key), 1, rows)]
