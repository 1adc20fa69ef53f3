"""The engine's libraries on processors other than this one, under QEMU. Run by `make test-installs`."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.engine.backends import answers

ROOT = Path(__file__).parents[2]
WHICH = "from stack5_widget.engine.backends.builds import library_file; print(library_file().name)"


@pytest.fixture(scope="module")
def expected():
    return json.loads(json.dumps(answers.answers()))


def output(*command, **variables):
    done = subprocess.run(command, env=os.environ | variables, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-2000:]
    return done.stdout.strip()


def emulated_python(folder, debian_name, name):
    """Debian's Python for another machine, with the package installed: its command and its variables."""
    system, packages = folder / "debian", folder / "packages"
    wanted = [f"--arch={debian_name}", "--include=python3,libstdc++6"]
    output("mmdebstrap", "--quiet", "--variant=extract", *wanted, "stable", system)
    python = (system / "usr/bin/python3").resolve()
    machine = [f"--platform=manylinux{age}_{name}" for age in ("_2_28", "2014")]
    machine += [f"--python-version={python.name.removeprefix('python')}", "--only-binary=:all:"]
    output(sys.executable, "-m", "pip", "install", "--no-compile", "--target", packages, *machine, ROOT)
    assert not list(packages.glob("numba*"))
    libraries = system / "usr/lib" / f"{name}-linux-gnu"
    (loader,) = libraries.glob("ld-linux-*")
    return [loader, "--library-path", libraries, python, "-P"], {"PYTHONPATH": str(packages)}


def test_arm(tmp_path, expected):
    python, variables = emulated_python(tmp_path, "arm64", "aarch64")
    command = ["qemu-aarch64", "-cpu", "cortex-a53", *python]
    assert output(*command, "-c", WHICH, **variables) == "aarch64.elf"
    assert json.loads(output(*command, answers.__file__, **variables)) == expected


def test_an_x86_processor_without_avx(tmp_path, expected):
    python, variables = emulated_python(tmp_path, "amd64", "x86_64")
    libraries = {
        "Haswell": "x86-64-v3.elf",
        "Haswell,-bmi2": "x86-64.elf",  # a virtual machine may hide any one feature
        "Haswell,-xsave": "x86-64.elf",
        "SandyBridge": "x86-64.elf",
    }
    for processor, library in libraries.items():
        assert output("qemu-x86_64", "-cpu", processor, *python, "-c", WHICH, **variables) == library
    assert (
        json.loads(output("qemu-x86_64", "-cpu", "Nehalem", *python, answers.__file__, **variables))
        == expected
    )
