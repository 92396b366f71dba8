"""Fixed-width vectors for the equity kernels, as LLVM instructions.

Loops of a few dozen steps are too short for the automatic vectoriser, so the hottest ones name their vectors.

`Levels` is a byte for each of `LANES` boards, and `Flags` a bit for each.
"""

import operator
from functools import reduce
from typing import Any, TypeAlias

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, overload

from rangewise.engine.kernels.llvm_kernel import (
    I64,
    Operation,
    Vector,
    broadcast,
    call_intrinsic,
    instruction,
    row_address,
)

LANES = 256
FLAG_WORDS = LANES // 64

Levels: TypeAlias = Any
Flags: TypeAlias = Any


_LEVELS = Vector(ir.IntType(8), LANES)
_FLAGS = Vector(I64, FLAG_WORDS)


def _load(_: object, table: Any, row: object) -> object:
    vector = _LEVELS if table.dtype.bitwidth == 8 else _FLAGS

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(row_address(context, builder, signature, values, vector), align=1, typ=vector.llvm)

    return vector(table, row), generate


def _store(_: object, table: object, row: object, vector: Vector) -> object:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        builder.store(values[2], row_address(context, builder, signature, values, vector), align=1)

    return types.void(table, row, vector), generate


def _dot_of_differences(_: object, rows: Any, first_rank: object) -> object:
    quad = ir.VectorType(ir.DoubleType(), 4)  # the four cards of a rank

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        arrays = [
            context.make_array(rows.dtype)(context, builder, row) for row in cgutils.unpack_tuple(builder, values[0])
        ]
        starts = [builder.bitcast(array.data, quad.as_pointer()) for array in arrays]
        total = cgutils.alloca_once_value(builder, quad(None))
        with cgutils.for_range(builder, I64(13), start=values[1]) as ranks:
            addresses = [builder.gep(start, [ranks.index], source_etype=quad) for start in starts]
            cells = [builder.load(address, align=8, typ=quad) for address in addresses]
            product = builder.fmul(reduce(builder.fsub, cells[:3]), reduce(builder.fsub, cells[3:]))
            builder.store(builder.fadd(builder.load(total), product), total)
        lanes = [builder.extract_element(builder.load(total), I64(lane)) for lane in range(4)]
        return builder.fadd(builder.fadd(*lanes[:2]), builder.fadd(*lanes[2:]))

    return types.float64(rows, types.int64), generate


def _count_flags(builder: Any, flags: Any) -> Any:
    counts = call_intrinsic(builder, f"llvm.ctpop.v{FLAG_WORDS}i64", flags.type, flags)
    return call_intrinsic(builder, f"llvm.vector.reduce.add.v{FLAG_WORDS}i64", I64, counts)


def _any_flag(builder: Any, flags: Any) -> Any:
    return builder.icmp_unsigned(
        "!=", call_intrinsic(builder, f"llvm.vector.reduce.or.v{FLAG_WORDS}i64", I64, flags), I64(0)
    )


# A row of a C-ordered table: uint8 [rows, LANES] holds Levels, and int64 [rows, FLAG_WORDS] holds Flags.
load: Operation = intrinsic(_load)
store: Operation = intrinsic(_store)
# (a - b - c) . (x - y - z) for six rows of floats by card, from the cards of a given rank up.
dot_of_differences: Operation = intrinsic(_dot_of_differences)

levels_of = instruction(
    _LEVELS, lambda builder, level: broadcast(builder, _LEVELS, builder.trunc(level, ir.IntType(8)))
)
higher = instruction(_LEVELS, lambda builder, a, b: call_intrinsic(builder, f"llvm.umax.v{LANES}i8", a.type, a, b))
equal = instruction(_FLAGS, lambda builder, a, b: builder.bitcast(builder.icmp_unsigned("==", a, b), _FLAGS.llvm))

flags_of = instruction(_FLAGS, lambda builder, word: broadcast(builder, _FLAGS, word))
count_flags = instruction(types.int64, _count_flags)
any_flag = instruction(types.boolean, _any_flag)


def _give_flags_operator(symbol: Operation, emit: Operation) -> None:
    on_flags = instruction(_FLAGS, emit)
    if symbol is operator.invert:
        overload(symbol, inline="always")(lambda a: (lambda a: on_flags(a)) if a == _FLAGS else None)
    else:
        overload(symbol, inline="always")(lambda a, b: (lambda a, b: on_flags(a, b)) if a == _FLAGS else None)


_give_flags_operator(operator.and_, lambda builder, a, b: builder.and_(a, b))
_give_flags_operator(operator.or_, lambda builder, a, b: builder.or_(a, b))
_give_flags_operator(operator.xor, lambda builder, a, b: builder.xor(a, b))
_give_flags_operator(operator.invert, lambda builder, a: builder.not_(a))
