// Bundles the view and the page into the Python package. With --check, only fails if a committed bundle differs.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { type BuildOptions, buildSync, type OutputFile } from "esbuild";

const SIZE_LIMIT = 60_000; // every widget instance sends the whole script to the browser again

const BROWSERS = ["chrome111", "firefox113", "safari16.2"]; // the first with color-mix(); tsconfig.json keeps to their library
const WIDGET = "../stack5_widget/widget/static";
const ARTICLES = "../stack5_widget/articles/static";
const SITE = "../stack5_widget/site/static";
const ROOM = "../stack5_widget/live/static";

const WITH_JSX: BuildOptions = {
  inject: ["src/jsx.ts"],
  tsconfigRaw: {
    compilerOptions: { strict: true, jsxFactory: "jsxElement", jsxFragmentFactory: "jsxFragment" },
  },
};

function bundled(outdir: string, entryPoints: BuildOptions["entryPoints"], options: BuildOptions) {
  return buildSync({
    outdir,
    entryPoints,
    bundle: true,
    minify: true,
    target: BROWSERS,
    ...options,
    write: false,
  }).outputFiles;
}

/** Each widget loads its own copy of the script. Only the first runs, and the others share what that has made. */
function runOnce({ path, text, hash }: OutputFile) {
  const shared = `globalThis[Symbol.for("stack5 ${hash}")]`;
  const banner = "/* Includes Preact: see PREACT-LICENSE. */";
  return { path, text: `${banner}\nexport default ${shared}??=(()=>{${text}return view.default})();\n` };
}

const licence = readFileSync("node_modules/preact/LICENSE", "utf8");
const files = [
  ...bundled(WIDGET, { widget: "src/index.ts" }, { ...WITH_JSX, globalName: "view" }).map(runOnce),
  ...bundled(WIDGET, ["src/style.css"], {}),
  ...bundled(WIDGET, ["src/plot.ts"], { format: "esm" }),
  // A saved page travels alone, so it carries the whole licence.
  ...bundled(
    ARTICLES,
    { article: "article/index.ts" },
    { ...WITH_JSX, banner: { js: `/* Includes Preact.\n${licence}*/` } },
  ),
  ...bundled(ARTICLES, ["article/article.css"], {}),
  { path: `${WIDGET}/PREACT-LICENSE`, text: licence },
  // An older browser should get far enough to be told so in its language. For the oldest, index.html does it.
  ...bundled(SITE, ["site/page.ts"], {
    ...WITH_JSX,
    target: "es2020",
    banner: { js: "/* Includes Preact: see licences.txt. */" },
  }),
  ...bundled(SITE, ["site/page.css", "site/worker.ts", "site/offline.ts"], {}),
  ...bundled(SITE, ["site/compile.ts"], {
    platform: "node",
    target: "node18",
    outExtension: { ".js": ".cjs" },
  }),
];
for (const { path, text } of files) {
  if (text.length > SIZE_LIMIT) throw new Error(`${path} has ${text.length} bytes, over ${SIZE_LIMIT}.`);
}
// A room's page is sent once and gzipped, and a test of the server holds its size.
const roomFiles = [
  ...bundled(
    ROOM,
    { room: "room/index.tsx" },
    { ...WITH_JSX, banner: { js: `/* Includes Preact.\n${licence}*/` } },
  ),
  ...bundled(ROOM, ["room/room.css"], {}),
];
for (const { path, text } of [...files, ...roomFiles]) {
  if (!process.argv.includes("--check")) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  } else if (readFileSync(path, "utf8") !== text) {
    throw new Error(`${path} is stale. Run "make bundle" and commit the result.`);
  }
}
