"""The page's own files. All but four are named by their content, so a browser may keep them for good."""

import io
import json
import shutil
from hashlib import sha256
from html import escape
from pathlib import Path
from string import Template

from PIL import Image, ImageDraw

from ..classroom.printing.kit import print_kit
from ..classroom.printing.paper import PAPERS
from ..picture import palette
from ..text import LANGUAGES, labels, say
from .payloads import STATIC


def write_page(folder: Path, payloads: dict[str, bytes], licences: bytes, *, notebooks: bool) -> None:
    """Write the page and its assets into `folder`. `notebooks` says whether it links to JupyterLite."""
    (folder / "assets").mkdir()
    written = []

    def asset(name: str, content: bytes) -> str:
        stem, suffix = name.split(".")
        path = f"assets/{stem}-{sha256(content).hexdigest()[:12]}.{suffix}"
        written.append(path)
        (folder / path).write_bytes(content)
        return path

    own = {name: asset(name, (STATIC / name).read_bytes()) for name in ("page.js", "page.css", "worker.js")}
    icons = {size: asset(f"icon{size}.png", _icon(size)) for size in (192, 512)}
    large = {name: {"path": asset(f"{name}.bin", data), "size": len(data)} for name, data in payloads.items()}
    kits = {
        lang: {paper: asset(f"kit-{lang}-{paper}.pdf", _kit(lang, paper)) for paper in PAPERS}
        for lang in LANGUAGES
    }
    build = {
        "worker": own["worker.js"],
        "payloads": large,
        "licences": asset("licences.txt", licences),
        "files": written,
        "notebooks": notebooks,
        "kits": kits,
        "words": {lang: labels(lang, "page") for lang in LANGUAGES},
    }
    page = Template(Path(__file__).with_name("index.html").read_text("utf-8")).substitute(
        script=own["page.js"],
        style=own["page.css"],
        icon=icons[192],
        build=json.dumps(build, ensure_ascii=False).replace("<", "\\u003c"),
        no_script="<br>".join(escape(say(lang, "page.no_script")) for lang in LANGUAGES),
        no_page_script="<br>".join(escape(say(lang, "page.no_page_script")) for lang in LANGUAGES),
        too_old="<br>".join(escape(say(lang, "page.too_old")) for lang in LANGUAGES),
    )
    (folder / "index.html").write_text(page, "utf-8")
    (folder / "manifest.json").write_text(json.dumps(_manifest(icons), indent=1), "utf-8")
    (folder / "licences.txt").write_bytes(licences)  # for whoever looks at the folder
    shutil.copyfile(STATIC / "offline.js", folder / "offline.js")


def _kit(lang: str, paper: str) -> bytes:
    """The printable kit as a PDF. It is made here, since the page has no matplotlib."""
    file = io.BytesIO()
    print_kit(file, lang=lang, paper=paper)
    return file.getvalue()


def _manifest(icons: dict[int, str]) -> dict[str, object]:
    """What lets a browser install the page as an app."""
    return {
        "name": "Stack5",
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": palette.FRAME,
        "icons": [
            {"src": path, "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
            for size, path in icons.items()
            for purpose in ("any", "maskable")
        ],
    }


def _icon(size: int) -> bytes:
    """A PNG of a tile, small enough for the circle that a home screen may cut out."""
    image = Image.new("RGB", (1000, 1000), palette.FRAME)
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle((150, 320, 850, 680), 60, palette.level_colour(3))
    pen.line((240, 400, 440, 600), palette.CROSS, 56)
    pen.line((240, 600, 440, 400), palette.CROSS, 56)
    pen.ellipse((540, 380, 780, 620), outline=palette.RING, width=52)
    file = io.BytesIO()
    image.resize((size, size), Image.Resampling.LANCZOS).save(file, "PNG", optimize=True)
    return file.getvalue()
