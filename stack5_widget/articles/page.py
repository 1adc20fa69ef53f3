"""An article as HTML: a picture and the moves as text, in whose place a script puts a board."""

import json
import re
from base64 import b64encode
from functools import cache
from hashlib import sha256
from html import escape
from pathlib import Path

from ..picture.saving import MAKER
from ..records import Node
from ..records.times import comments_of
from ..storage.copies import write_keeping
from ..storage.files import File
from ..text.tables import html_page, unbroken
from .article import Article

PAGE_SUFFIXES = (".html", ".htm")
_DATA = '<script type="application/json">'
_STAMP = re.compile(rb"<!-- %b: (\w+) (\w+) -->\s*\Z" % MAKER.encode())
# nbconvert's sanitiser turns scripts into text, and keeps only classes. Its style sheet hides these.
_UNSEEN = '<div class="lm-Widget lm-mod-hidden">'
_PAGE_STYLE = """
@page { margin: 18mm; }
:root { --background: #fff; --foreground: #1d2422; color-scheme: light dark; }
@media screen and (prefers-color-scheme: dark) { :root { --background: #171a19; --foreground: #ecefed; } }
@media print { :root { color-scheme: light; } }
body { max-width: 900px; margin: 1em auto; padding: 0 8px; font: 16px/1.45 system-ui, sans-serif;
  background: var(--background); color: var(--foreground); }
"""


def as_html(article: Article, picture: str | None, *, diagrams: bool = False) -> str:
    """The article as a part of a page, which must end with the `assets`.

    `picture` is an img or svg element. With None, nothing shows on paper or without a script.
    With `diagrams`, a print also shows each position that has arrows or marks.
    """
    data = json.dumps(article.data() | {"diagrams": diagrams}, separators=(",", ":"))
    safe_data = data.replace("<", "\\u003c")  # so that no comment can end the script
    # The last two classes keep MathJax from reading a user's dollar signs as a formula.
    return (
        '<div class="stack5-article tex2jax_ignore mathjax_ignore">'
        f'<div class="stack5-still">{_still(article, picture) if picture else ""}</div>'
        f"{_UNSEEN}{_DATA}{safe_data}</script></div></div>"
    )


def image(png: bytes, width: int) -> str:
    """An img element that holds its picture."""
    return f'<img src="data:image/png;base64,{b64encode(png).decode()}" alt="Stack5" width="{width}">'


@cache
def assets() -> str:
    """The style and the script that bring all articles before them to life."""
    static = Path(__file__).with_name("static")
    style, script = ((static / name).read_text("utf-8") for name in ("article.css", "article.js"))
    return f"{_UNSEEN}<style>{style}</style><script>{script}</script></div>"


def page_of(article: Article) -> bytes:
    """A whole page that needs no other file. It ends with digests of itself and of its moves."""
    end = article.scene_at(article.game.end).to_svg()
    body = f"<main>{as_html(article, end, diagrams=True)}</main>{assets()}"
    page = html_page(article.title, _PAGE_STYLE, body, article.lang).encode(errors="replace")
    moves = " ".join(map(str, article.game.moves)).encode()
    return page + b"<!-- %b: %b %b -->\n" % (MAKER.encode(), _digest(page), _digest(moves))


def save_page(file: File, article: Article) -> None:
    """Write the page. The old file is kept beside it, unless that is a page of ours that has nothing more."""
    page = page_of(article)

    def loses_nothing(path: Path) -> bool:
        old = path.read_bytes()
        return _moves_stamped(old) == _moves_stamped(page) and _contents(old) <= _contents(page)

    write_keeping(file, page, loses_nothing=loses_nothing)


def _contents(page: bytes) -> set[tuple[str, str, str]]:
    """The heading, moves, notes and overlays in a page of ours, each with the way to its position."""
    data = json.loads(page.partition(_DATA.encode())[2].partition(b"</script>")[0])
    contents = {("", name, data[name]) for name in ("title", "detail") if data[name]}
    ways = {0: ""}
    for number, step in enumerate(data["steps"]):  # each comes after the one that leads to it
        way = ways[number] + str(step["tiles"])
        ways |= dict.fromkeys(step["next"], way)
        heat = data["heats"][step["heat"]] if step["heat"] >= 0 else None
        parts = {"step": True, "mark": step["mark"], "comment": step["comment"], "heat": heat, **step["over"]}
        contents |= {(way, name, str(part)) for name, part in parts.items() if part}
    return contents


def _moves_stamped(page: bytes) -> bytes | None:
    """The digest of a page's moves, if we wrote the page and nobody has changed it."""
    stamp = _STAMP.search(page)
    return stamp[2] if stamp and stamp[1] == _digest(page[: stamp.start()]) else None


def _digest(content: bytes) -> bytes:
    return sha256(content).hexdigest()[:16].encode()


def _still(article: Article, picture: str) -> str:
    """What shows with no script, and on paper: the heading, the picture, the moves and comments."""
    if not (article.panel or article.fixed):
        return picture
    head = f"<div><strong>{escape(article.title)}</strong></div><div>{escape(article.detail)}</div>"
    if article.fixed:
        return head + picture
    root = article.game.root
    parts = [_comment(root), _line(root.children[0]) if root.children else "", escape(article.ending())]
    return head + picture + "".join(f"<div>{part}</div>" for part in parts if part)


def _line(first: Node, *, is_variation: bool = False) -> str:
    """The moves from `first` to the end of its line, with comments, and variations in brackets."""
    parts = []
    needs_number = True
    node: Node | None = first
    while node and node.parent:
        ply = node.position.ply
        number = f"{(ply + 1) // 2}{'.' if ply % 2 else '…'}\N{NO-BREAK SPACE}"
        move = f"{number if ply % 2 or needs_number else ''}{node.move}{escape(node.mark)}"
        move = move.replace("-", "\N{NON-BREAKING HYPHEN}")
        others = [] if is_variation and node is first else node.parent.children[1:]
        asides = [_comment(node), *(f"({_line(other, is_variation=True)})" for other in others)]
        parts += [move if is_variation else f"<b>{move}</b>", *filter(None, asides)]
        needs_number = any(asides)
        node = next(iter(node.children), None)
    return " ".join(parts)


def _comment(node: Node) -> str:
    text = comments_of(node)
    return f"<i>{unbroken(text)}</i>" if text else ""
