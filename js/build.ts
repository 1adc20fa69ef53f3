// Bundles the view into the Python package. With --check, only fails if the committed bundle differs.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { buildSync } from "esbuild";

const SIZE_LIMIT = 60_000; // every widget instance sends the whole script to the browser again

const { outputFiles } = buildSync({
  entryPoints: { widget: "src/index.ts", style: "src/style.css" },
  outdir: "../stack5_widget/widget/static",
  bundle: true,
  minify: true,
  format: "esm",
  target: ["chrome111", "firefox113", "safari16.2"], // the first with color-mix(); tsconfig.json keeps to their library
  banner: { js: "/* Includes Preact: see PREACT-LICENSE. */" },
  write: false,
});

const licence = {
  path: "../stack5_widget/widget/static/PREACT-LICENSE",
  text: readFileSync("node_modules/preact/LICENSE", "utf8"),
};
for (const { path, text } of [...outputFiles, licence]) {
  if (text.length > SIZE_LIMIT) throw new Error(`${path} has ${text.length} bytes, over ${SIZE_LIMIT}.`);
  if (!process.argv.includes("--check")) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  } else if (readFileSync(path, "utf8") !== text) {
    throw new Error(`${path} is stale. Run "make bundle" and commit the result.`);
  }
}
