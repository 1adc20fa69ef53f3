"use strict";var i=require("node:path"),e=require("node:url");async function l([t="",n]){let{loadPyodide:p}=await import((0,e.pathToFileURL)((0,i.join)(t,"pyodide.mjs")).href),o=await p({env:{PYTHONHASHSEED:"0"}});o.mountNodeFS("/python",n);let m=o.runPython(`
import compileall, py_compile
timeless = py_compile.PycInvalidationMode.UNCHECKED_HASH
compileall.compile_dir("/python", quiet=1, legacy=True, optimize=2, invalidation_mode=timeless)`);process.exitCode=m?0:1}l(process.argv.slice(2));
