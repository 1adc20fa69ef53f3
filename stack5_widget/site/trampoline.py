"""Keeps Pyodide from crashing on iPhones and iPads.

CPython calls C functions through a *trampoline*. It has a fast one in WebAssembly, which crashes WebKit on
iOS 18.3.1 and some later releases (WebKit bug 293113), and a plain one in JavaScript. Pyodide 314.0.8 always
takes the first. Earlier releases knew an iPad by its touch points, which a worker cannot ask for.
"""

from pathlib import Path

_CHOICE = b"function getPyEMTrampolinePtr(){"  # it returns 0 for the one in JavaScript

# An iPad calls itself a Mac, so Safari on a real Mac is counted in. Browsers on iOS are all WebKit, and
# never say "Chrome/" or "Firefox/".
_GUARD = (
    b"/* Added for Stack5: the JavaScript trampoline on Apple's WebKit. */"
    b'const agent=globalThis.navigator?.userAgent??"";'
    rb"if(/iPhone|iPad|iPod|Macintosh/.test(agent)&&!/(Chrome|Firefox)\//.test(agent))return 0;"
)


def guard_apple_devices(pyodide: Path) -> bool:
    """Make the Pyodide in a folder take the JavaScript trampoline on Apple's WebKit.

    Returns False, and changes nothing, if that Pyodide chooses its trampoline in some other way.
    """
    runtime = pyodide / "pyodide.asm.mjs"
    script = runtime.read_bytes()
    if _GUARD not in script:
        script = script.replace(_CHOICE, _CHOICE + _GUARD)
        runtime.write_bytes(script)
    return _GUARD in script
