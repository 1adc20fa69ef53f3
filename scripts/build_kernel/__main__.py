"""Builds the kernel for Linux and for browsers: run `make kernel`. With --check, only fails if one is stale.

Numba turns the kernel into LLVM IR. That is taken before Numba tunes it for this processor, optimised for
each target instead, and linked. Any machine can build all of them.
"""

import os
import subprocess
import sys
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from stack5_widget.engine.backends import builds

from .code import Kernel, Target, compiled_kernel, object_code

_HERE, _BACKENDS = Path(__file__).parent, Path(builds.__file__).parent
_SOURCES = (
    *sorted(_BACKENDS.with_name("kernel").glob("*.py")),
    *(_BACKENDS / name for name in ("jit.py", "lanes.py", "library.py")),
    *sorted(file for file in _HERE.iterdir() if file.suffix in (".py", ".c", ".txt")),
)
_TARGETS = {
    builds.X86_64: Target("x86_64-unknown-linux", "x86-64"),
    builds.X86_64_V3: Target("x86_64-unknown-linux", "x86-64-v3"),
    builds.AARCH64: Target("aarch64-unknown-linux", "generic", "+neon"),
    # These features make it a tenth faster, and are in every browser that runs Pyodide.
    builds.WASM32: Target("wasm32-unknown-emscripten", "generic", "+simd128,+bulk-memory"),
}
_WASM_LINKER = "wasm-ld --no-entry --strip-all -shared --experimental-pic --import-memory"
# No C library is named, so that one file serves glibc and musl. Python's own lends it memset and memcpy.
_LINUX_LINKER = "ld.lld --strip-all -shared -Bsymbolic -z noexecstack"
_C_COMPILER = "cc -target x86_64-linux-none -mcpu=x86_64 -O2 -fPIC -c"


def main() -> None:
    """Build the libraries, or with --check see whether they were built from the present sources."""
    if "--check" in sys.argv:
        stale = [
            file.name for file in _TARGETS if not (file.exists() and file.read_bytes().endswith(_seal()))
        ]
        if stale:
            sys.exit(f'The kernel is stale in {", ".join(stale)}. Run "make kernel" and commit the result.')
        return
    with TemporaryDirectory() as scratch:
        os.environ["NUMBA_CACHE_DIR"] = scratch  # a cached function would leave no IR
        os.environ[builds.WITH_NUMBA] = "1"
        kernel = compiled_kernel()
        for file in _TARGETS:
            file.write_bytes(_linked(kernel, file, Path(scratch)) + _seal())
            print(f"Wrote {file.name}: {len(kernel.entries)} entries in {file.stat().st_size:,} bytes.")


def _linked(kernel: Kernel, file: Path, scratch: Path) -> bytes:
    """The library that belongs in `file`."""
    objects, linked = [scratch / "kernel.o"], scratch / file.name
    objects[0].write_bytes(object_code(kernel, _TARGETS[file]))
    if file == builds.X86_64:
        objects.append(scratch / "processor.o")
        _zig(_C_COMPILER, _HERE / "processor.c", "-o", objects[1])
    if file == builds.WASM32:
        _zig(_WASM_LINKER, *(f"--export={name}" for name in kernel.entries), *objects, "-o", linked)
    else:
        _zig(_LINUX_LINKER, *objects, "-o", linked)
    return linked.read_bytes()


def _zig(tool: str, *arguments: str | Path) -> None:
    subprocess.run([sys.executable, "-m", "ziglang", *tool.split(), *arguments], check=True)


def _seal() -> bytes:
    """The digest of all that the libraries are made from, as a custom section of WebAssembly.

    Linux ignores whatever follows a library, so the same bytes do there.
    """
    name = b"sources"
    digest = sha256("".join(file.read_text("utf-8") for file in _SOURCES).encode()).digest()
    return bytes([0, 1 + len(name) + len(digest), len(name)]) + name + digest


if __name__ == "__main__":
    main()
