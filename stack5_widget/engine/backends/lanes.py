"""Vector instructions for the kernel: FEATURES 16-bit numbers side by side, as one value.

Numba widens small integers to 64 bits before it vectorises a loop. This is plain LLVM IR instead, for which
each processor, and WebAssembly, uses the widest instructions it has. A *row* is an array of FEATURES int16.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core.cgutils import get_or_insert_function
from numba.extending import intrinsic, models, register_model

from ..kernel.layout import FEATURES

_SHORT, _LONG = ir.IntType(16), ir.IntType(32)
_VECTOR = ir.VectorType(_SHORT, FEATURES)
_PAIRS = ir.VectorType(_LONG, FEATURES // 2)


class _Lanes(types.Type):  # type: ignore[misc]
    pass


_LANES = _Lanes("lanes")
register_model(_Lanes)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _instruction(result: Any) -> Callable[[Callable[..., Any]], Any]:
    """Makes `emit(code, first, second)` a function of two operands. A row arrives as its address."""

    def define(emit: Callable[..., Any]) -> Any:
        def generate(context: Any, code: Any, signature: Any, values: Any) -> Any:
            operands = (
                code.bitcast(context.make_array(kind)(context, code, value).data, _VECTOR.as_pointer())
                if isinstance(kind, types.Array)
                else value
                for kind, value in zip(signature.args, values, strict=True)
            )
            return emit(code, *operands)

        return intrinsic(lambda _, first, second: (result(first, second), generate))

    return define


def _lanes(code: Any, operand: Any) -> Any:
    """An operand is lanes, a row, or one number for every lane."""
    if isinstance(operand.type, ir.PointerType):
        return code.load(operand, align=2)
    if isinstance(operand.type, ir.IntType):
        first = code.insert_element(_VECTOR(None), code.trunc(operand, _SHORT), _LONG(0))
        return code.shuffle_vector(first, first, ir.VectorType(_LONG, FEATURES)(None))
    return operand


def _call(code: Any, name: str, result: Any, *operands: Any) -> Any:
    signature = ir.FunctionType(result, [operand.type for operand in operands])
    return code.call(get_or_insert_function(code.module, signature, f"llvm.{name}"), operands)


@_instruction(_LANES)
def add(code: Any, first: Any, second: Any) -> Any:
    """A sum that does not fit stops at the limit."""
    return _call(code, f"sadd.sat.v{FEATURES}i16", _VECTOR, _lanes(code, first), _lanes(code, second))


@_instruction(_LANES)
def greater(code: Any, first: Any, second: Any) -> Any:
    return _call(code, f"smax.v{FEATURES}i16", _VECTOR, _lanes(code, first), _lanes(code, second))


@_instruction(_LANES)
def shifted_down(code: Any, first: Any, bits: Any) -> Any:
    return code.ashr(_lanes(code, first), _lanes(code, bits))


@_instruction(types.int64)
def dot(code: Any, first: Any, second: Any) -> Any:
    """Neighbouring products are added first, which processors do in one instruction."""
    wide = ir.VectorType(_LONG, FEATURES)
    products = code.mul(code.sext(_lanes(code, first), wide), code.sext(_lanes(code, second), wide))
    even, odd = (code.shuffle_vector(products, products, _PAIRS([*range(n, FEATURES, 2)])) for n in (0, 1))
    total = _call(code, f"vector.reduce.add.v{FEATURES // 2}i32", _LONG, code.add(even, odd))
    return code.sext(total, ir.IntType(64))


@_instruction(_LANES)
def store(code: Any, row: Any, lanes: Any) -> Any:
    stored = _lanes(code, lanes)
    code.store(stored, row, align=2)
    return stored
