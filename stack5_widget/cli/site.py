"""`stack5 site`: writes the static page."""

import argparse

from .notebooks import shipped_notebooks


def run_site(options: argparse.Namespace) -> int:
    """Write a static site that runs Stack5 in any browser."""
    from ..site.build import build_site

    folder = options.folder.expanduser().resolve()
    pyodide = options.pyodide and options.pyodide.expanduser().resolve()
    if pyodide and not options.notebooks:
        raise ValueError("--pyodide is for the notebooks. Add --notebooks.")
    build_site(folder, notebooks=shipped_notebooks() if options.notebooks else [], full_pyodide=pyodide)
    print(f'Wrote {folder}. Copy it to any web host, or try it with:  python -m http.server -d "{folder}"')
    return 0
