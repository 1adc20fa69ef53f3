"""The committed build for browsers against this machine's, in Node."""

import json
import subprocess
from pathlib import Path

from tests.engine.backends import answers
from tests.site.serving import SITE

RUN = """
const [folder, file] = process.argv.slice(1);
const { loadPyodide } = await import(url.pathToFileURL(`${folder}/pyodide.mjs`));
const python = await loadPyodide({ packageBaseUrl: `${folder}/` });
await python.loadPackage("stack5-widget", { messageCallback() {} });
python.runPython(fs.readFileSync(file, "utf8"));
"""


def test_both_builds_give_the_same_node_counts_lines_and_proofs():
    script = f'import fs from "node:fs"; import url from "node:url";{RUN}'
    command = [
        "node",
        "--input-type=module",
        "-e",
        script,
        SITE / "lab/static/pyodide",
        Path(answers.__file__),
    ]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-2000:]
    assert json.loads(done.stdout) == json.loads(json.dumps(answers.answers()))
