"""Writing the static page."""

import argparse

from .notebooks import shipped_notebooks


def run(options: argparse.Namespace) -> int:
    """Write a static site that runs Stack5 in any browser."""
    from ..site.build import build_site

    folder = options.folder.expanduser().resolve()
    full = options.pyodide and options.pyodide.expanduser().resolve()
    if full and not options.notebooks:
        raise ValueError("--pyodide is for the notebooks. Add --notebooks.")
    build_site(folder, notebooks=shipped_notebooks() if options.notebooks else [], full_pyodide=full)
    print(f'Wrote {folder}. Copy it to any web host, or try it with:  python -m http.server -d "{folder}"')
    return 0
