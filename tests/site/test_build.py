"""`stack5 site`, when it goes well and when it does not."""

import gzip
import json
import re
import shutil
from pathlib import Path

import pytest

from stack5_widget.cli import main
from stack5_widget.site import downloads
from tests.site.serving import SITE

PYODIDE = SITE / "lab" / "static" / "pyodide"


def contents(folder):
    return {file.relative_to(folder): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@pytest.fixture
def earlier(tmp_path):
    folder = shutil.copytree(SITE, tmp_path / "site", ignore=shutil.ignore_patterns("lab"))
    (folder / "CNAME").write_text("the user's own")
    return folder


def test_it_ships_the_licences_and_nothing_of_this_machine():
    text = (SITE / "licences.txt").read_text("utf-8")
    for name in (
        "stack5_widget",
        "Preact",
        "Mozilla Public",
        "PYTHON SOFTWARE",
        "numpy",
        "babel",
        "jupyterlite_core",
    ):
        assert name in text
    for wheel in PYODIDE.glob("*.whl"):
        assert wheel.name.partition("-")[0] in text
    here = str(Path(__file__).parents[2]).encode()
    assert [file for file, content in contents(SITE).items() if here in content] == []


def test_a_first_visit_is_at_most_13_mb():
    files = [*SITE.glob("assets/*"), *(SITE / name for name in ("index.html", "manifest.json", "offline.js"))]
    assert sum(len(gzip.compress(file.read_bytes())) for file in files) <= 13_000_000


def test_the_notebooks_run_the_pyodide_of_the_page():
    """So they too have its guard for iPads, which `test_devices.py` runs."""
    (scripts,) = SITE.glob("assets/scripts-*.bin")
    assert (PYODIDE / "pyodide.asm.mjs").read_bytes() in gzip.decompress(scripts.read_bytes())


def test_a_full_pyodide_keeps_its_packages_and_an_earlier_build_is_replaced(earlier, tmp_path):
    full = shutil.copytree(PYODIDE, tmp_path / "full")
    lock = json.loads((full / "pyodide-lock.json").read_bytes())
    lock["packages"] = {
        "numpy": lock["packages"]["numpy"] | {"version": "theirs"},
        "pandas": {"name": "pandas"},
    }
    (full / "pyodide-lock.json").write_text(json.dumps(lock))
    (earlier / "assets" / "outdated.js").touch()
    with (earlier / "built-files.txt").open("a") as listing:
        listing.write("\nassets/outdated.js\n../full/pyodide.mjs")
    (earlier / "lab").mkdir()
    (earlier / "lab" / "worksheet.pdf").touch()
    assert main(["site", str(earlier), "--notebooks", "--pyodide", str(full)]) == 0
    packages = json.loads((earlier / "lab/static/pyodide/pyodide-lock.json").read_bytes())["packages"]
    assert (packages["numpy"]["version"], "pandas" in packages["stack5-widget"]["depends"]) == (
        "theirs",
        True,
    )
    assert all((earlier / own).exists() for own in ("CNAME", "lab/worksheet.pdf", "../full/pyodide.mjs"))
    assert contents(earlier / "assets") == contents(SITE / "assets")  # so an update fetches only what changed


@pytest.mark.parametrize(
    ("pins", "pattern", "said"),
    [
        ("package-lock.json", r"(?<=sha512-)\w{6}", "with npm failed"),
        ("page.txt", r"(?<=sha256:)\w{6}", "with pip failed"),
    ],
)
def test_a_download_with_another_hash_leaves_all_as_it_was(
    earlier, tmp_path_factory, monkeypatch, capsys, pins, pattern, said
):
    wrong = shutil.copytree(downloads._PINS, tmp_path_factory.mktemp("wrong") / "pins")
    (wrong / pins).write_text(re.sub(pattern, "000000", (wrong / pins).read_text()))
    monkeypatch.setattr(downloads, "_PINS", wrong)
    before = contents(earlier.parent)
    assert [main(["site", str(folder)]) for folder in (earlier, earlier.with_name("new"))] == [1, 1]
    assert said in capsys.readouterr().err
    assert (contents(earlier.parent), list(earlier.parent.iterdir())) == (before, [earlier])


def test_what_is_wrong_is_said_before_any_work(tmp_path, monkeypatch, capsys):
    (tmp_path / "index.html").write_text("somebody's home page")
    cases = {
        "not of a Stack5 site": [tmp_path],
        "is a file": [tmp_path / "index.html"],
        "does not exist": [tmp_path / "no" / "site"],
        "Add --notebooks": [tmp_path / "site", "--pyodide", tmp_path],
        "no pyodide.mjs": [tmp_path / "site", "--notebooks", "--pyodide", tmp_path],
        "needs Node.js": [tmp_path / "site"],
    }
    for said, arguments in cases.items():
        if "Node" in said:
            monkeypatch.setenv("PATH", "")
        assert main(["site", *map(str, arguments)]) == 1
        assert said in capsys.readouterr().err
    assert [file.name for file in tmp_path.iterdir()] == ["index.html"]
