"""A hash table from feature keys to rows of weights. A key may have several rows.

A bucket is one cache line: NARROW tags, each a part of a key, and then their rows. A probe compares
all its tags at once, which costs less than guessing wrongly where to stop.
"""

import numpy as np

from onoma.compiled import ZERO, inline, kernel, tight
from onoma.taggers.crf.dense import aligned_zeros
from onoma.taggers.crf.lanes import NARROW, equal, lowest_bit, prefetch
from onoma.text.characters import Array

MAX_ROWS = 2**24 - 2
AHEAD = 32
"""In a list of keys or rows, the one this far on is fetched from memory early."""
_ROWS = NARROW  # the column at which a bucket's rows start


def build_index(keys: Array, rows: Array) -> Array:
    """The buckets, a power of two. They are at most half full, so probes are short and end."""
    buckets = aligned_zeros((1 << (2 * len(keys) // NARROW).bit_length(), 2 * NARROW), np.int32)
    _insert(keys, rows.astype(np.int32), buckets)
    return buckets


@tight
def _insert(keys: Array, rows: Array, buckets: Array) -> None:
    for entry in range(len(keys)):
        at = _home(buckets, keys[entry])
        while _is_full(buckets, at):
            at = _next(buckets, at)
        free = lowest_bit(equal(buckets, at, 0))
        buckets[at, free], buckets[at, _ROWS + free] = _tag(keys[entry]), rows[entry]


def build_filter(keys: Array) -> Array:
    """A Bloom filter, small enough to stay in the processor's cache where the index would not."""
    bits = aligned_zeros((1 << (len(keys) // 8).bit_length(), 1), np.uint64)
    _set_bits(keys, bits)
    return bits


@tight
def _set_bits(keys: Array, bits: Array) -> None:
    for key in keys:
        bits[_home(bits, key), 0] |= _bits_of(key)


@inline
def may_hold(bits: Array, key: np.uint64) -> bool:
    """True for the filter's keys, and for a few others in a hundred."""
    return not _bits_of(key) & ~bits[_home(bits, key), 0]


@inline
def _bits_of(key: np.uint64) -> np.uint64:
    one, last = np.uint64(1), np.uint64(63)
    return one << (key >> np.uint64(58)) | one << (key >> np.uint64(52) & last)


@inline
def expect(buckets: Array, key: np.uint64) -> None:
    """Start fetching a key's bucket from memory, ahead of the search for it."""
    prefetch(buckets, _home(buckets, key), 0)


@inline
def first_row(buckets: Array, key: np.uint64) -> int:
    """The key's row, or -1."""
    at = _home(buckets, key)
    while True:
        matches = equal(buckets, at, _tag(key))
        if matches or not _is_full(buckets, at):
            return _first(buckets, at, matches) if matches else -1
        at = _next(buckets, at)


@inline
def all_rows(buckets: Array, keys: Array, count: int, rows: Array) -> int:
    """Write the rows of the first `count` keys to `rows`; return how many.

    `rows` has room for one each. Further ones are written as far as it has room to spare.
    The buckets of later keys are fetched for the next call.
    """
    found, spare = ZERO, len(rows) - count
    for k in range(count):
        expect(buckets, keys[min(k + AHEAD, len(keys) - 1)])
        at, tag = _home(buckets, keys[k]), _tag(keys[k])
        matches = equal(buckets, at, tag)
        if not matches & (matches - 1) and not _is_full(buckets, at):
            rows[found] = _first(buckets, at, matches)  # A branch on a match is hard to foresee.
            found += matches != 0
            continue
        while found <= k + spare and (matches or _is_full(buckets, at)):
            if matches:
                rows[found] = _first(buckets, at, matches)
                found, matches = found + 1, matches & (matches - 1)
            else:
                at = _next(buckets, at)
                matches = equal(buckets, at, tag)
    return found


@inline
def _home(table: Array, key: np.uint64) -> int:
    return int(np.int64(key & np.uint64(len(table) - 1)))


@inline
def _next(buckets: Array, at: int) -> int:
    return (at + 1) & (len(buckets) - 1)


@inline
def _tag(key: np.uint64) -> np.int32:
    """Bits that neither choose the bucket nor give a feature's kind. Zero marks a free place."""
    return np.int32(key >> np.uint64(28)) | np.int32(1)


@inline
def _is_full(buckets: Array, at: int) -> bool:
    return bool(buckets[at, NARROW - 1])


@inline
def _first(buckets: Array, at: int, matches: int) -> int:
    """The row of the first of the matching tags."""
    return int(buckets[at, _ROWS + lowest_bit(matches | 1 << NARROW - 1)])


@kernel
def rows_of(buckets: Array, key: np.uint64) -> Array:
    rows = np.empty(256, np.int32)
    return rows[: all_rows(buckets, np.full(1, key), 1, rows)]
