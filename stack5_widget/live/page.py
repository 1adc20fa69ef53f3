"""The players' page: one file, with its script, its style and its words in every language."""

import gzip
import json
from functools import cache
from html import escape
from pathlib import Path
from string import Template

from tornado.web import RequestHandler

from ..text import LANGUAGES, labels, say

_FOLDER = Path(__file__).parent


@cache
def page(*, is_packed: bool = False) -> bytes:
    """The page's HTML, gzipped if it `is_packed`."""
    if is_packed:
        return gzip.compress(page())
    words = {lang: labels(lang, "view") | labels(lang, "room.page") for lang in LANGUAGES}
    html = Template((_FOLDER / "index.html").read_text("utf-8")).substitute(
        script=(_FOLDER / "static" / "room.js").read_text("utf-8"),
        style=(_FOLDER / "static" / "room.css").read_text("utf-8"),
        words=json.dumps(words, ensure_ascii=False).replace("<", "\\u003c"),
        too_old="<br>".join(escape(say(lang, "page.too_old")) for lang in LANGUAGES),
    )
    return html.encode()


class PageHandler(RequestHandler):
    """Serves the page. It holds no secret, and is the same for every room."""

    def get(self) -> None:
        is_packed = "gzip" in self.request.headers.get("Accept-Encoding", "")
        if is_packed:
            self.set_header("Content-Encoding", "gzip")
        self.set_header("Vary", "Accept-Encoding")
        self.set_header("Cache-Control", "no-cache")
        self.set_header(
            "Content-Security-Policy", "frame-ancestors 'self'; base-uri 'none'; object-src 'none'"
        )
        self.set_header("X-Content-Type-Options", "nosniff")
        self.write(page(is_packed=is_packed))
