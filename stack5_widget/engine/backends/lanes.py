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
DOT = "stack5_dot"


class _Lanes(types.Type):  # type: ignore[misc]
    """Numba's type for a vector of FEATURES int16."""


_LANES = _Lanes("lanes")
register_model(_Lanes)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _instruction(result: Any) -> Callable[[Callable[..., Any]], Any]:
    """A decorator that makes `emit(code, first, second)` a function of two operands for the kernel.

    `result` is the type that it returns. A row arrives as its address.
    """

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
    """An operand as a vector. It may be one already, a row, or one number for every lane."""
    if isinstance(operand.type, ir.PointerType):
        return code.load(operand, align=2)
    if isinstance(operand.type, ir.IntType):
        first = code.insert_element(_VECTOR(None), code.trunc(operand, _SHORT), _LONG(0))
        return code.shuffle_vector(first, first, ir.VectorType(_LONG, FEATURES)(None))
    return operand


def _call(code: Any, name: str, result: Any, *operands: Any) -> Any:
    """Emit a call of LLVM's intrinsic function `name`."""
    signature = ir.FunctionType(result, [operand.type for operand in operands])
    return code.call(get_or_insert_function(code.module, signature, f"llvm.{name}"), operands)


@_instruction(_LANES)
def add(code: Any, first: Any, second: Any) -> Any:
    """The sums, lane by lane."""
    return code.add(_lanes(code, first), _lanes(code, second))


@_instruction(_LANES)
def subtract(code: Any, first: Any, second: Any) -> Any:
    """The differences, lane by lane."""
    return code.sub(_lanes(code, first), _lanes(code, second))


@_instruction(_LANES)
def add_up_to_limit(code: Any, first: Any, second: Any) -> Any:
    """The sums, which stop at the limits of 16 bits rather than wrap round."""
    return _call(code, f"sadd.sat.v{FEATURES}i16", _VECTOR, _lanes(code, first), _lanes(code, second))


@_instruction(_LANES)
def greater(code: Any, first: Any, second: Any) -> Any:
    """The greater of the two, lane by lane."""
    return _call(code, f"smax.v{FEATURES}i16", _VECTOR, _lanes(code, first), _lanes(code, second))


@_instruction(_LANES)
def shifted_down(code: Any, first: Any, bits: Any) -> Any:
    """Each lane shifted right by `bits`, with its sign kept."""
    return code.ashr(_lanes(code, first), _lanes(code, bits))


@_instruction(types.int64)
def dot(code: Any, first: Any, second: Any) -> Any:
    """The dot product.

    A function of its own in the IR, so that the build for WebAssembly can swap in a quicker one.
    """
    function = get_or_insert_function(code.module, ir.FunctionType(_LONG, [_VECTOR, _VECTOR]), DOT)
    if function.is_declaration:
        function.linkage = "linkonce_odr"
        function.attributes.add("alwaysinline")
        body = ir.IRBuilder(function.append_basic_block())
        products = body.mul(*(body.sext(each, ir.VectorType(_LONG, FEATURES)) for each in function.args))
        body.ret(_call(body, f"vector.reduce.add.v{FEATURES}i32", _LONG, products))
    return code.sext(code.call(function, [_lanes(code, first), _lanes(code, second)]), ir.IntType(64))


@_instruction(_LANES)
def store(code: Any, row: Any, lanes: Any) -> Any:
    """Write `lanes` into `row`."""
    stored = _lanes(code, lanes)
    code.store(stored, row, align=2)
    return stored
