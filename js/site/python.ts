// Starting Pyodide from the payloads, with no request of its own.
import type { Payloads } from "./messages";
import { type Bytes, load, unpack } from "./payloads";

/** The part of Emscripten's file system that we use. */
export interface Files {
  mkdirTree(path: string): void;
  readdir(path: string): string[];
  readFile(path: string): Bytes;
  writeFile(path: string, content: Bytes, options?: { canOwn: boolean }): void;
  stat(path: string): { ino: number; mode: number; size: number; mtime: Date };
  isDir(mode: number): boolean;
  unlink(path: string): void;
  rmdir(path: string): void;
  analyzePath(path: string): { exists: boolean };
}

export interface Python {
  FS: Files;
  runPython(code: string): unknown;
  pyimport(name: string): Record<string, (...given: unknown[]) => unknown>;
}

export function write(files: Files, path: string, content: Bytes): void {
  files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  files.writeFile(path, content, { canOwn: true });
}

export async function startPython(
  base: string,
  payloads: Payloads,
  progress: (share: number) => void,
): Promise<Python> {
  const total = Object.values(payloads).reduce((sum, { size }) => sum + size, 0);
  let arrived = 0;
  const fetched = ({ path }: { path: string }) =>
    load(base, path, (bytes) => {
      arrived += bytes;
      progress(arrived / total);
    });
  const runtime = Promise.all([fetched(payloads.scripts), fetched(payloads.wasm), fetched(payloads.stdlib)]);
  const [python, ...packs] = await Promise.all([
    runtime.then(([scripts, wasm, stdlib]) => boot(base, unpack(scripts), wasm, stdlib)),
    fetched(payloads.libraries),
    fetched(payloads.stack5),
  ]);
  const packages = python.runPython("import site; site.getsitepackages()[0]");
  for (const pack of packs) {
    for (const [path, content] of unpack(pack)) write(python.FS, `${packages}/${path}`, content);
  }
  python.runPython("import importlib; importlib.invalidate_caches()");
  return python;
}

async function boot(base: string, scripts: Map<string, Bytes>, wasm: Bytes, stdlib: Bytes): Promise<Python> {
  const imported = (name: string) =>
    import(URL.createObjectURL(new Blob([scripts.get(name) as Bytes], { type: "text/javascript" })));
  // Compiled here, since Pyodide would only log that this browser cannot run it, and then wait for ever.
  const [loader, runtime, module] = await Promise.all([
    imported("pyodide.mjs"),
    imported("pyodide.asm.mjs"),
    WebAssembly.compile(wasm),
  ]);
  const usual = { fetch, instantiateStreaming: WebAssembly.instantiateStreaming };
  self.fetch = async (url) => new Response(`${url}`.endsWith(".zip") ? stdlib : null);
  WebAssembly.instantiateStreaming = async (_, imports) => ({
    module,
    instance: await WebAssembly.instantiate(module, imports),
  });
  try {
    return await loader.loadPyodide({
      indexURL: base,
      packageBaseUrl: base,
      lockFileContents: new TextDecoder().decode(scripts.get("pyodide-lock.json")),
      createPyodideModule: runtime.default,
      env: { STACK5_SITE: base },
    });
  } finally {
    self.fetch = usual.fetch;
    WebAssembly.instantiateStreaming = usual.instantiateStreaming;
    for (const { buffer } of [wasm, stdlib]) structuredClone(buffer, { transfer: [buffer] }); // 20 MB, now copied
  }
}
