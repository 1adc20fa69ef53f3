"""Vector instructions on rows of FEATURES float32, which Numba finds too short to vectorise.

Each takes a contiguous array and a row's number in it, twice over, and a factor for the second row.
All but `dot` change the first row.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core.cgutils import get_or_insert_function
from numba.extending import intrinsic

from stack5_widget.engine.kernel.layout import FEATURES

_FLOAT, _INDEX = ir.FloatType(), ir.IntType(32)
_ROW = ir.VectorType(_FLOAT, FEATURES)


def _instruction(emit: Callable[[Any, Any, Any], Any], *, sums: bool = False) -> Any:
    def generate(context: Any, code: Any, signature: Any, values: Any) -> Any:
        starts = (context.make_array(signature.args[n])(context, code, values[n]).data for n in (0, 2))
        offsets = (code.mul(values[n], values[n].type(FEATURES)) for n in (1, 3))
        rows = [
            code.bitcast(code.gep(s, [o]), _ROW.as_pointer()) for s, o in zip(starts, offsets, strict=True)
        ]
        factor = code.insert_element(_ROW(None), values[4], _INDEX(0))
        factors = code.shuffle_vector(factor, factor, ir.VectorType(_INDEX, FEATURES)(None))
        first, second = (code.load(row, align=4) for row in rows)
        result = emit(code, first, code.fmul(second, factors))
        if not sums:
            code.store(result, rows[0], align=4)
            return _FLOAT(0)
        name, kind = f"llvm.vector.reduce.fadd.v{FEATURES}f32", ir.FunctionType(_FLOAT, [_FLOAT, _ROW])
        return code.call(
            get_or_insert_function(code.module, kind, name), [_FLOAT(0), result], fastmath=("fast",)
        )

    def typed(_: Any, first: Any, row: Any, second: Any, other_row: Any, factor: Any) -> Any:
        return types.float32(first, types.int64, second, types.int64, types.float32), generate

    return intrinsic(typed)


add = _instruction(lambda code, one, other: code.fadd(one, other))
multiply = _instruction(lambda code, one, other: code.fmul(one, other))
raise_to = _instruction(lambda code, one, other: code.select(code.fcmp_ordered(">", one, other), one, other))
compare = _instruction(lambda code, one, other: code.uitofp(code.fcmp_ordered("==", one, other), _ROW))
dot = _instruction(lambda code, one, other: code.fmul(one, other), sums=True)
