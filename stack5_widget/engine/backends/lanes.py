"""Vector instructions for the kernel: FEATURES numbers side by side, as one value.

Numba widens small integers to 64 bits before it vectorises a loop. This is plain LLVM IR instead, for which
each processor, and WebAssembly, uses the widest instructions it has. A *row* is an array of FEATURES numbers.
They are 16-bit integers, but floats in the network's last layers. Those are added in one fixed order, so that
every machine gets the same result.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core.cgutils import alloca_once_value, for_range, get_or_insert_function
from numba.extending import intrinsic, models, register_model

from ..kernel.layout import FEATURES

_SHORT, _LONG, _FLOAT = ir.IntType(16), ir.IntType(32), ir.FloatType()
_VECTOR, _FLOATS = ir.VectorType(_SHORT, FEATURES), ir.VectorType(_FLOAT, FEATURES)
_LONGS = ir.VectorType(_LONG, FEATURES)
DOT = "stack5_dot"


class _Lanes(types.Type):  # type: ignore[misc]
    """Numba's type for a vector."""


_LANES, _FLOAT_LANES = _Lanes("lanes"), _Lanes("float_lanes")
register_model(_Lanes)(
    lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR if kind == _LANES else _FLOATS)
)


def _instruction(result: Any) -> Callable[[Callable[..., Any]], Any]:
    """A decorator that makes `emit(code, first, second)` a function of two operands for the kernel.

    `result` is the type that it returns. A row arrives as its address.
    """

    def define(emit: Callable[..., Any]) -> Any:
        def generate(context: Any, code: Any, signature: Any, values: Any) -> Any:
            def operand(kind: Any, value: Any) -> Any:
                if not isinstance(kind, types.Array):
                    return value
                row = ir.VectorType(context.get_value_type(kind.dtype), FEATURES)
                return code.bitcast(context.make_array(kind)(context, code, value).data, row.as_pointer())

            return emit(code, *map(operand, signature.args, values))

        return intrinsic(lambda _, first, second: (result(first, second), generate))

    return define


def _lanes(code: Any, operand: Any) -> Any:
    """An operand as a vector. It may be one already, a row, or one number for every lane."""
    if isinstance(operand.type, ir.PointerType):
        return code.load(operand, align=2)
    if isinstance(operand.type, ir.IntType):
        return _in_every_lane(code, code.trunc(operand, _SHORT))
    return operand


def _in_every_lane(code: Any, number: Any) -> Any:
    first = code.insert_element(ir.VectorType(number.type, FEATURES)(None), number, _LONG(0))
    return code.shuffle_vector(first, first, _LONGS(None))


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
        products = body.mul(*(body.sext(each, _LONGS) for each in function.args))
        body.ret(_call(body, f"vector.reduce.add.v{FEATURES}i32", _LONG, products))
    return code.sext(code.call(function, [_lanes(code, first), _lanes(code, second)]), ir.IntType(64))


@_instruction(types.int64)
def differing(code: Any, first: Any, second: Any) -> Any:
    """A bit for each lane in which two rows of whole numbers differ."""
    unequal = code.icmp_unsigned("!=", _lanes(code, first), _lanes(code, second))
    return code.zext(code.bitcast(unequal, ir.IntType(FEATURES)), ir.IntType(64))


@_instruction(_FLOAT_LANES)
def plus(code: Any, first: Any, second: Any) -> Any:
    """The sums of floats, lane by lane."""
    return code.fadd(_lanes(code, first), _lanes(code, second))


@_instruction(_FLOAT_LANES)
def weighed(code: Any, row: Any, matrix: Any) -> Any:
    """A row of floats times a square matrix."""
    numbers, total = code.bitcast(row, _FLOAT.as_pointer()), alloca_once_value(code, _FLOATS(None))
    with for_range(code, _LONG(FEATURES)) as loop:
        factor = _in_every_lane(code, code.load(code.gep(numbers, [loop.index])))
        term = code.fmul(factor, _lanes(code, code.gep(matrix, [loop.index])))
        code.store(code.fadd(code.load(total), term), total)
    return code.load(total)


@_instruction(_FLOAT_LANES)
def leaking(code: Any, floats: Any, parts: Any) -> Any:
    """The floats, with those below 0 divided by `parts`."""
    share = code.fdiv(_FLOAT(1), code.sitofp(parts, _FLOAT))
    less = code.fmul(floats, _in_every_lane(code, share))
    return code.select(code.fcmp_ordered(">", floats, less), floats, less)


@_instruction(types.int64)
def whole_dot(code: Any, first: Any, second: Any) -> Any:
    """The dot product of floats. Each term loses its fraction, so that the order of adding cannot matter."""
    terms = code.fptosi(code.fmul(_lanes(code, first), _lanes(code, second)), _LONGS)
    return code.sext(_call(code, f"vector.reduce.add.v{FEATURES}i32", _LONG, terms), ir.IntType(64))


@_instruction(types.int64)
def store(code: Any, row: Any, lanes: Any) -> Any:
    """Write `lanes` into `row`, as the kind of number that it holds. Gives 0."""
    if row.type.pointee == _FLOATS and lanes.type == _VECTOR:
        lanes = code.sitofp(lanes, _FLOATS)
    elif row.type.pointee == _VECTOR and lanes.type == _FLOATS:
        lanes = code.trunc(code.fptosi(lanes, _LONGS), _VECTOR)
    code.store(lanes, row, align=2)
    return ir.IntType(64)(0)
