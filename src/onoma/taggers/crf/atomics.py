"""Cells in a column of integers that kernels on several threads may use at once."""

from typing import Any

from numba import types
from numba.core import cgutils

from onoma.taggers.crf.lanes import intrinsic


def _address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    array = context.make_array(signature.args[0])(context, builder, values[0])
    place = [values[1], cgutils.intp_t(0)]
    return cgutils.get_item_pointer(context, builder, signature.args[0], array, place)


@intrinsic
def take(_: Any, cells: Any, at: Any, count: Any) -> Any:
    """Add `count` to a cell, and return what it held before."""

    def code(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        address = _address(context, builder, signature, values)
        return builder.atomic_rmw("add", address, values[2], "monotonic")

    return cells.dtype(cells, types.intp, cells.dtype), code


@intrinsic
def publish(_: Any, cells: Any, at: Any, value: Any) -> Any:
    """Write a cell. A thread that will `receive` the value also sees all written before it."""

    def code(context: Any, builder: Any, signature: Any, values: Any) -> None:
        address = _address(context, builder, signature, values)
        builder.store_atomic(values[2], address, "release", cells.dtype.bitwidth // 8)

    return types.void(cells, types.intp, cells.dtype), code


@intrinsic
def receive(_: Any, cells: Any, at: Any) -> Any:
    def code(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        address = _address(context, builder, signature, values)
        return builder.load_atomic(address, "acquire", cells.dtype.bitwidth // 8)

    return cells.dtype(cells, types.intp), code
