"""Short vectors of floats for kernels, which the compiler keeps in the processor's registers.

numba's own loops reach a fraction of this speed on rows as short as ours. A vector supports
`+`, `-` and `*`, with another or with a number. Loads and stores are unchecked, and take
a C-ordered matrix, a row and a first column.
"""

import operator
from collections.abc import Callable, Iterable
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.extending import models, overload, register_model

from onoma.compiled import inline

NARROW, WIDE, BROAD = 8, 32, 64

intrinsic: Callable[..., Any] = extending.intrinsic
"""Makes a primitive for kernels from a function of types that gives its signature and code."""

_FLOAT, _INT, _LONG = ir.FloatType(), ir.IntType(32), ir.IntType(64)


class Lanes(types.Type):
    def __init__(self, width: int, whole: bool = False) -> None:
        self.width, self.vector = width, ir.VectorType(_INT if whole else _FLOAT, width)
        super().__init__(f"Lanes({self.vector})")


@register_model(Lanes)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: Lanes) -> None:
        super().__init__(manager, lanes, lanes.vector)


def _address(context: Any, builder: Any, kinds: Any, values: Any, width: int) -> Any:
    """Of the `width` cells that a matrix, a row and a column point to."""
    kind = kinds[0]
    matrix = context.make_array(kind)(context, builder, values[0])
    place = [context.cast(builder, values[i], kinds[i], types.intp) for i in (1, 2)]
    first = cgutils.get_item_pointer(context, builder, kind, matrix, place)
    return builder.bitcast(
        first, ir.VectorType(context.get_data_type(kind.dtype), width).as_pointer()
    )


def _row_start(context: Any, builder: Any, kind: Any, matrix: Any, row: Any, width: int) -> Any:
    """A row's first `width` cells, in their own type."""
    place = (kind, types.intp, types.intp), (matrix, row, cgutils.intp_t(0))
    return builder.load(_address(context, builder, *place, width), align=1)


def _spread(context: Any, builder: Any, value: Any, kind: Any, width: int) -> Any:
    if isinstance(kind, Lanes):
        return value
    return _repeated(builder, context.cast(builder, value, kind, types.float32), width)


def _repeated(builder: Any, value: Any, width: int) -> Any:
    empty = ir.Constant(ir.VectorType(value.type, width), None)
    return _shuffled(builder, builder.insert_element(empty, value, _INT(0)), [0] * width)


def _call(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    """Call one of LLVM's own functions."""
    kind = ir.FunctionType(result, [argument.type for argument in arguments])
    function = cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}")
    return builder.call(function, arguments)


def _loader(width: int) -> Any:
    def load(_: Any, matrix: Any, row: Any, column: Any) -> Any:
        def code(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            address = _address(context, builder, signature.args, values, width)
            loaded = builder.load(address, align=1)
            whole = isinstance(matrix.dtype, types.Integer)
            return builder.sitofp(loaded, ir.VectorType(_FLOAT, width)) if whole else loaded

        return Lanes(width)(matrix, row, column), code

    return intrinsic(load)


def _filler(width: int) -> Any:
    def fill(_: Any, number: Any) -> Any:
        def code(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            return _spread(context, builder, values[0], number, width)

        return Lanes(width)(number), code

    return intrinsic(fill)


narrow, wide, broad = _loader(NARROW), _loader(WIDE), _loader(BROAD)
narrow_of, wide_of = _filler(NARROW), _filler(WIDE)


@intrinsic
def store(_: Any, matrix: Any, row: Any, column: Any, lanes: Lanes) -> Any:
    def code(context: Any, builder: Any, signature: Any, values: Any) -> None:
        address = _address(context, builder, signature.args, values, lanes.width)
        cells = address.type.pointee
        value = values[3] if cells == lanes.vector else builder.fptosi(values[3], cells)
        builder.store(value, address, align=1)

    return types.void(matrix, row, column, lanes), code


@intrinsic
def prefetch(_: Any, matrix: Any, row: Any, column: Any) -> Any:
    """Start fetching a cell from memory, so that several fetches overlap."""

    def code(context: Any, builder: Any, signature: Any, values: Any) -> None:
        address = builder.bitcast(
            _address(context, builder, signature.args, values, 1), cgutils.voidptr_t
        )
        _call(builder, "prefetch.p0", ir.VoidType(), address, _INT(0), _INT(3), _INT(1))

    return types.void(matrix, row, column), code


def _shuffled(builder: Any, value: Any, picks: Iterable[int]) -> Any:
    order = list(picks)
    return builder.shuffle_vector(value, value, ir.Constant(ir.VectorType(_INT, len(order)), order))


@intrinsic
def shifted(_: Any, lanes: Lanes) -> Any:
    """Each lane moved up by one, and a zero in the first."""

    def code(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        order = ir.Constant(
            ir.VectorType(_INT, lanes.width), [lanes.width, *range(lanes.width - 1)]
        )
        return builder.shuffle_vector(values[0], ir.Constant(lanes.vector, None), order)

    return lanes(lanes), code


@intrinsic
def lane(_: Any, lanes: Lanes, number: Any) -> Any:
    def code(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.extract_element(*values)

    return types.float32(lanes, number), code


def _zeros(width: int) -> Any:
    sums = Lanes(width, whole=True)
    return intrinsic(lambda _: (sums(), lambda *_: ir.Constant(sums.vector, None)))


wide_sums, broad_sums = _zeros(WIDE), _zeros(BROAD)
"""32-bit integers for `add_pairs`, all zero."""


@intrinsic
def add_pairs(_: Any, sums: Lanes, left: Any, right: Any) -> Any:
    """Multiply a pair of 16-bit cells with a pair for each sum, and add both products to it.

    `left` and `right` are each (matrix, row, column). x86 has one instruction for this, which
    does twice the work of one for floats.
    """
    size = 2 * sums.width

    def code(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        factors = []
        for kinds, place, width in ((left, values[1], 2), (right, values[2], size)):
            address = _address(context, builder, kinds, cgutils.unpack_tuple(builder, place), width)
            cells = builder.load(address, align=1)
            cells = _shuffled(builder, cells, (at % width for at in range(size)))
            factors.append(builder.sext(cells, ir.VectorType(_INT, size)))
        products = builder.mul(*factors)
        pairs = (_shuffled(builder, products, range(at, size, 2)) for at in (0, 1))
        return builder.add(values[0], builder.add(*pairs))

    return sums(sums, left, right), code


@intrinsic
def add_stored(_: Any, sums: Lanes, matrix: Any, row: Any, column: Any) -> Any:
    """Add sums that `store` put in a matrix of 32-bit integers."""

    def code(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        address = _address(context, builder, signature.args[1:], values[1:], sums.width)
        return builder.add(values[0], builder.load(address, align=1))

    return sums(sums, matrix, row, column), code


@intrinsic
def as_floats(_: Any, sums: Lanes) -> Any:
    floats = Lanes(sums.width)
    return floats(sums), lambda _, builder, __, values: builder.sitofp(values[0], floats.vector)


@intrinsic
def equal(_: Any, matrix: Any, row: Any, value: Any) -> Any:
    """A bit for each of a row's first NARROW 32-bit cells: whether it equals `value`."""

    def code(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        cells = _row_start(context, builder, matrix, values[0], values[1], NARROW)
        same = builder.icmp_signed("==", cells, _repeated(builder, values[2], NARROW))
        return builder.zext(builder.bitcast(same, ir.IntType(NARROW)), _LONG)

    return types.int64(matrix, types.intp, types.int32), code


@intrinsic
def lowest_bit(_: Any, bits: Any) -> Any:
    """The place of the lowest bit that is set, or 64."""

    def code(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.cttz(values[0], cgutils.false_bit)

    return types.int64(types.int64), code


@intrinsic
def weighted_sum(_: Any, values: Any, start: Any, count: Any, weights: Any) -> Any:
    """`values[start:][:count] @ weights[0]` in 64 bits, to a `count` of at most WIDE // 2."""
    width = WIDE // 2

    def code(context: Any, builder: Any, signature: Any, given: Any) -> Any:
        row = context.make_array(values)(context, builder, given[0])
        cells = ir.VectorType(_INT, width)
        address = builder.bitcast(builder.gep(row.data, [given[1]]), cells.as_pointer())
        counts = _repeated(builder, builder.trunc(given[2], _INT), width)
        wanted = builder.icmp_signed("<", ir.Constant(cells, list(range(width))), counts)
        arguments = address, _INT(4), wanted, ir.Constant(cells, None)
        loaded = _call(builder, f"masked.load.v{width}i32.p0", cells, *arguments)
        factors = _row_start(context, builder, weights, given[3], cgutils.intp_t(0), width)
        products = builder.mul(builder.zext(loaded, factors.type), factors)
        return _call(builder, f"vector.reduce.add.v{width}i64", _LONG, products)

    return types.uint64(values, types.intp, types.intp, weights), code


def _pairwise(emit: Callable[..., Any]) -> Any:
    def apply(_: Any, left: Any, right: Any) -> Any:
        lanes = left if isinstance(left, Lanes) else right

        def code(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            pairs = zip(values, signature.args, strict=True)
            return emit(builder, *(_spread(context, builder, *p, lanes.width) for p in pairs))

        return lanes(left, right), code

    return intrinsic(apply)


def _add(builder: Any, a: Any, b: Any) -> Any:
    return builder.fadd(a, b, flags=["contract"])


def _greater(builder: Any, a: Any, b: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", a, b), a, b)


def _is_greater(builder: Any, a: Any, b: Any) -> Any:
    ones = ir.Constant(a.type, [1.0] * a.type.count)
    return builder.select(builder.fcmp_ordered(">", a, b), ones, ir.Constant(a.type, None))


def _define(operations: list[Any], emit: Callable[..., Any]) -> None:
    apply = _pairwise(emit)

    def choose(left, right):  # type: ignore[no-untyped-def]  # numba compares the signatures
        if isinstance(left, Lanes) or isinstance(right, Lanes):
            return lambda left, right: apply(left, right)
        return None

    for operation in operations:
        overload(operation, jit_options={"forceinline": True})(choose)


_define([operator.add, operator.iadd], _add)
_define([operator.sub], lambda builder, a, b: builder.fsub(a, b, flags=["contract"]))
_define([operator.mul, operator.imul], lambda builder, a, b: builder.fmul(a, b, flags=["contract"]))
greater = _pairwise(_greater)
lesser = _pairwise(lambda builder, a, b: builder.select(builder.fcmp_ordered("<", a, b), a, b))
is_greater = _pairwise(_is_greater)


def _folder(emit: Callable[..., Any]) -> Any:
    def fold(_: Any, lanes: Lanes) -> Any:
        def code(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            value, width = values[0], lanes.width
            while (width := width // 2) > 0:
                halves = (_shuffled(builder, value, range(at, at + width)) for at in (0, width))
                value = emit(builder, *halves)
            return builder.extract_element(value, _INT(0))

        return types.float32(lanes), code

    return intrinsic(fold)


total, largest = _folder(_add), _folder(_greater)


@inline
def exp(x: Any) -> Any:
    """e to the x, for x from -30 to 0: a short series for x / 32, squared five times."""
    x = x * (1 / 32)
    y = 1 + x * (1 + x * (1 / 2 + x * (1 / 6 + x * (1 / 24 + x * (1 / 120 + x * (1 / 720))))))
    for _ in range(5):
        y = y * y
    return y
