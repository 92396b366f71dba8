"""Tools for kernels that name their own LLVM instructions: vector types, intrinsics and aligned memory.

LLVM splits a vector into whatever registers the processor has, so it is right on any of them, if not equally fast.
"""

from collections.abc import Callable
from typing import Any, TypeAlias, cast

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

from rangewise.arrays import Ints

Operation: TypeAlias = Callable[..., Any]

I64 = ir.IntType(64)


class Vector(types.Type):  # type: ignore[misc]
    """Numba's type for `length` values of an LLVM type, such as `ir.FloatType()`, that are held in registers."""

    def __init__(self, element: Any, length: int) -> None:
        super().__init__(f"vector({length} x {element})")
        self.llvm, self.length = ir.VectorType(element, length), length


register_model(Vector)(lambda manager, vector: models.PrimitiveModel(manager, vector, vector.llvm))


def aligned_zeros(size: int) -> Ints:
    """Bytes that start at a cache line. A vector that straddles two lines loads at half speed."""
    memory = np.zeros(size + 64, dtype=np.uint8)
    skipped = -memory.ctypes.data % 64
    return memory[skipped : skipped + size]


def instruction(returns: object, emit: Operation) -> Operation:
    """A kernel-side function of one or two values, from a function that emits its LLVM instructions."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return emit(builder, *values)

    def unary(_: object, value: object) -> object:
        return cast(Any, returns)(value), generate

    def binary(_: object, left: object, right: object) -> object:
        return cast(Any, returns)(left, right), generate

    return cast(Operation, intrinsic(unary if emit.__code__.co_argcount == 2 else binary))


def call_intrinsic(builder: Any, name: str, returns: object, *values: Any) -> Any:
    """Emit a call of one of LLVM's own functions, such as `llvm.ctpop.i64`."""
    signature = ir.FunctionType(returns, [value.type for value in values])
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, name), values)


def row_address(context: Any, builder: Any, signature: Any, values: Any, vector: Vector) -> Any:
    """Emit the address of `table[row]`, for an intrinsic with those first two arguments. Each row is one vector."""
    table = context.make_array(signature.args[0])(context, builder, values[0])
    row = context.cast(builder, values[1], signature.args[1], types.intp)
    if numba.config.BOUNDSCHECK:
        cgutils.do_boundscheck(context, builder, row, builder.extract_value(table.shape, 0))
    return builder.gep(builder.bitcast(table.data, vector.llvm.as_pointer()), [row], source_etype=vector.llvm)


def broadcast(builder: Any, vector: Vector, value: Any) -> Any:
    """Emit a vector with `value`, which must be of its element's type, in every lane."""
    first = builder.insert_element(vector.llvm(None), value, I64(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), vector.length)(None))


def _on_stack(_: object, length: Any) -> object:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return cgutils.alloca_once(builder, I64, size=length.literal_value)

    return types.CPointer(types.int64)(length), generate


# A constant number of int64s that the compiler can keep in registers.
on_stack: Operation = intrinsic(prefer_literal=True)(_on_stack)
bit_count = instruction(types.int64, lambda builder, word: builder.ctpop(word))
lowest_bit = instruction(types.uint64, lambda builder, word: builder.cttz(word, cgutils.true_bit))
