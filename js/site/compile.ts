// For the build, in Node: `compile.cjs PYODIDE FOLDER` turns the folder's .py into .pyc of Pyodide's Python.
import { join } from "node:path";
import { pathToFileURL } from "node:url";

async function compile([pyodide = "", folder]: string[]): Promise<void> {
  const { loadPyodide } = await import(pathToFileURL(join(pyodide, "pyodide.mjs")).href);
  const python = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
  python.mountNodeFS("/python", folder);
  const done = python.runPython(`
import compileall, py_compile
timeless = py_compile.PycInvalidationMode.UNCHECKED_HASH
compileall.compile_dir("/python", quiet=1, legacy=True, optimize=2, invalidation_mode=timeless)`);
  process.exitCode = done ? 0 : 1;
}

compile(process.argv.slice(2));
