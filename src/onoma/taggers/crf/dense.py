"""Matrix arithmetic whose result for a row never depends on the other rows, or on threads."""

import numpy as np
from numpy.typing import DTypeLike

from onoma.compiled import inline, tight
from onoma.taggers.crf.lanes import WIDE, add_pairs, store, wide, wide_of
from onoma.text.characters import Array

_CACHE_LINE, _HUGE_PAGE = 64, 1 << 21


@tight
def product(left: Array, right: Array, out: Array, rows: int) -> None:
    """`out[:rows] = left[:rows] @ right`. The columns of `right` are a multiple of WIDE."""
    for column in range(0, right.shape[1], WIDE):
        for a in range(0, rows, 2):  # Two rows at once fill the registers. The last may repeat.
            b = min(a + 1, rows - 1)
            sum_a = sum_b = wide_of(0)
            for k in range(right.shape[0]):
                weights = wide(right, k, column)
                sum_a += weights * left[a, k]
                sum_b += weights * left[b, k]
            store(out, a, column, sum_a)
            store(out, b, column, sum_b)


def times(left: Array, right: Array) -> Array:
    out = np.empty((len(left), right.shape[1]), np.float32)
    product(left, right, out, len(left))
    return out


@inline
def add_product(
    sums: Array, left: tuple[Array, int, int], right: tuple[Array, int, int], count: int
) -> Array:
    """Add the product of `count` 16-bit cells of a row with `count` rows of a matrix.

    Each is given as (matrix, row, column) of its first cell. The right matrix is from `in_pairs`,
    but its row and column are counted as they were before that.
    """
    (cells, own, start), (pairs, row, column) = left, right
    for k in range(count // 2):
        sums = add_pairs(sums, (cells, own, start + 2 * k), (pairs, row // 2 + k, 2 * column))
    return sums


def in_pairs(matrix: Array) -> Array:
    """Each two rows interleaved as one."""
    return matrix.reshape(-1, 2, matrix.shape[1]).transpose(0, 2, 1).reshape(len(matrix) // 2, -1)


def aligned(values: Array) -> Array:
    copy = aligned_zeros(values.shape, values.dtype)
    copy[:] = values
    return copy


def aligned_zeros(shape: tuple[int, ...], dtype: DTypeLike = np.float32) -> Array:
    """An array that starts on a cache line, so that no vector load straddles two.

    A large one starts on a huge page, which numpy asks Linux for. With small pages, finding a
    random row's page costs as much as reading the row.
    """
    size = int(np.prod(shape)) * np.dtype(dtype).itemsize
    step = _HUGE_PAGE if size >= _HUGE_PAGE // 4 else _CACHE_LINE
    room = np.zeros(size + 2 * step, np.uint8)
    start = -room.ctypes.data % step
    return room[start : start + size].view(dtype).reshape(shape)
