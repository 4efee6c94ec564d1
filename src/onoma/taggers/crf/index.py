"""A hash table from feature keys to rows of weights. A key may have several rows.

A slot packs the top of its key with its row plus one, so that a probe reads memory once.
A probe looks at a whole bucket of slots, which costs less than guessing wrongly where to stop.
"""

import numpy as np

from onoma.compiled import inline, kernel, tight
from onoma.taggers.crf.dense import aligned_zeros
from onoma.taggers.crf.lanes import prefetch
from onoma.text.characters import Array

_ROW_MASK = np.uint64(2**24 - 1)
MAX_ROWS = 2**24 - 2
_BUCKET = 4


def build_index(keys: Array, rows: Array) -> Array:
    """The slots, (a power of two, 1). At most a third are taken, so probes are short and end."""
    slots = aligned_zeros((max(1 << (3 * len(keys)).bit_length(), _BUCKET), 1), np.uint64)
    _insert(keys, rows.astype(np.uint64), slots)
    return slots


@tight
def _insert(keys: Array, rows: Array, slots: Array) -> None:
    for entry in range(len(keys)):
        at = _home(slots, keys[entry])
        while slots[at, 0]:
            at = (at + 1) & (len(slots) - 1)
        slots[at, 0] = (keys[entry] & ~_ROW_MASK) | (rows[entry] + np.uint64(1))


@inline
def _home(slots: Array, key: np.uint64) -> np.int64:
    return np.int64(key & np.uint64(len(slots) - _BUCKET))


@inline
def expect(slots: Array, key: np.uint64) -> None:
    """Start fetching a key's slot from memory, ahead of the search for it."""
    prefetch(slots, _home(slots, key), 0)


@inline
def first_row(slots: Array, key: np.uint64) -> int:
    """The key's row, or -1."""
    at = _home(slots, key)
    while True:
        match = np.uint64(0)
        for k in range(_BUCKET - 1, -1, -1):
            match = slots[at + k, 0] if _holds(slots[at + k, 0], key) else match
        if not slots[at + _BUCKET - 1, 0] or match:
            return _row(match)
        at = (at + _BUCKET) & (len(slots) - 1)


@inline
def all_rows(slots: Array, keys: Array, count: int, rows: Array) -> int:
    """Write the rows of the first `count` keys to `rows`, as many as fit; return how many."""
    found = 0
    for key in keys[:count]:
        at = _home(slots, key)
        while found + _BUCKET <= len(rows):
            for k in range(_BUCKET):
                rows[found] = _row(slots[at + k, 0])
                found += _holds(slots[at + k, 0], key)
            if not slots[at + _BUCKET - 1, 0]:
                break
            at = (at + _BUCKET) & (len(slots) - 1)
    return found


@inline
def _holds(slot: np.uint64, key: np.uint64) -> bool:
    return bool((slot ^ (key & ~_ROW_MASK)) - np.uint64(1) < _ROW_MASK)


@inline
def _row(slot: np.uint64) -> int:
    return int(np.int64(slot & _ROW_MASK) - 1)


@kernel
def rows_of(slots: Array, key: np.uint64) -> Array:
    rows = np.empty(256, np.int32)
    return rows[: all_rows(slots, np.full(1, key), 1, rows)]
