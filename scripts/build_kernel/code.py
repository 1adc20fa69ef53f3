"""From the kernel's source, by way of Numba and LLVM, to object code for any processor."""

import re
from functools import reduce
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple
from unittest.mock import patch

from stack5_widget.engine.backends.library import export_name
from stack5_widget.engine.kernel import layout
from stack5_widget.engine.kernel.layout import FEATURES


class Target(NamedTuple):
    """A kind of machine, in LLVM's words."""

    triple: str
    processor: str
    features: str = ""


class Kernel(NamedTuple):
    """Each entry by its exported name, and the IR of every function."""

    entries: dict[str, Any]
    sources: list[str]


def compiled_kernel() -> Kernel:
    """Have Numba compile the kernel, and catch the IR, for which it has no API."""
    from numba.core.codegen import CPUCodeLibrary

    sources = []
    add = CPUCodeLibrary.add_ir_module

    def keeping(library: Any, module: Any) -> None:
        if module.name != "wrapper":  # that one talks to CPython
            sources.append(str(module))
        add(library, module)

    with patch.object(CPUCodeLibrary, "add_ir_module", keeping):
        parts = [
            import_module(f"stack5_widget.engine.kernel.{file.stem}")
            for file in sorted(Path(layout.__file__).parent.glob("[!_]*.py"))
        ]
    functions = (each for part in parts for each in vars(part).values() if hasattr(each, "overloads"))
    entries = {
        export_name(function.py_func): function.overloads[function.signatures[0]]
        for function in functions
        if not function.targetoptions.get("no_cpython_wrapper")
    }
    return Kernel(entries, sources)


def _exports(entries: dict[str, Any]) -> str:
    """For each entry a function of plain integers, which calls it by Numba's convention."""
    from llvmlite import ir
    from numba import types

    module, word, pointer = ir.Module(), ir.IntType(64), ir.PointerType()
    for name, compiled in entries.items():
        kinds = compiled.signature.args
        count = sum(1 + isinstance(kind, types.Array) for kind in kinds)
        export = ir.Function(module, ir.FunctionType(word, [word] * count), name)
        code, given = ir.IRBuilder(export.append_basic_block()), iter(export.args)
        result = code.alloca(word)
        arguments = [result, code.alloca(pointer)]  # the second is for an exception; the kernel raises none
        for kind in kinds:
            value = next(given) if isinstance(kind, types.Integer) else code.inttoptr(next(given), pointer)
            if isinstance(kind, types.Array):  # owner, parent, size, item size, data, shape, stride
                length = next(given)
                arguments += [pointer(None), pointer(None), length, word(8), value, length, word(8)]
            else:
                arguments.append(value)
        signature = ir.FunctionType(ir.IntType(32), [argument.type for argument in arguments])
        code.call(ir.Function(module, signature, compiled.fndesc.mangled_name), arguments)
        code.ret(code.load(result))
    return str(module)


def _wasm_dot() -> str:
    """`lanes.dot` by WebAssembly's own instruction, which LLVM does not find by itself."""
    from llvmlite import ir

    from stack5_widget.engine.backends.lanes import DOT

    module, short, long = ir.Module(), ir.IntType(16), ir.IntType(32)
    whole, part, sums = ir.VectorType(short, FEATURES), ir.VectorType(short, 8), ir.VectorType(long, 4)
    dot = ir.Function(module, ir.FunctionType(sums, [part, part]), "llvm.wasm.dot")
    total = ir.Function(module, ir.FunctionType(long, [sums]), "llvm.vector.reduce.add.v4i32")
    function = ir.Function(module, ir.FunctionType(long, [whole, whole]), DOT)
    function.attributes.add("alwaysinline")
    code = ir.IRBuilder(function.append_basic_block())
    eights = (ir.VectorType(long, 8)([*range(start, start + 8)]) for start in range(0, FEATURES, 8))
    products = [code.call(dot, [code.shuffle_vector(x, x, eight) for x in function.args]) for eight in eights]
    code.ret(code.call(total, [reduce(code.add, products)]))
    return str(module)


def object_code(kernel: Kernel, target: Target) -> bytes:
    """Link the IR of all functions into one module, and compile that for `target`."""
    from llvmlite import binding as llvm

    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    entries, sources = kernel
    if target.triple.startswith("wasm"):
        sources = [_wasm_dot(), *sources]  # the first definition counts
    machine = llvm.Target.from_triple(target.triple).create_target_machine(
        target.processor, target.features, opt=3, reloc="pic", codemodel="default"
    )

    def parsed(source: str) -> Any:
        module = llvm.parse_assembly(re.sub(r"(?m)^target .*$", "", source))
        module.triple, module.data_layout = target.triple, str(machine.target_data)
        return module

    whole = parsed(_exports(entries))
    for module in map(parsed, sources):
        known = {function.name for function in whole.functions if not function.is_declaration}
        if not known >= {function.name for function in module.functions if not function.is_declaration}:
            whole.link_in(module)
    for each in (*whole.functions, *whole.global_variables):
        if not (each.is_declaration or each.name in entries or each.name.startswith("llvm.")):
            each.linkage = "internal"
    whole.verify()
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    tuning.loop_vectorization = tuning.slp_vectorization = True
    # A browser's compiler loads all that an unrolled loop needs at once, and runs out of registers.
    tuning.loop_unrolling = not target.triple.startswith("wasm")
    passes = llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(whole, passes)
    return bytes(machine.emit_object(whole))
