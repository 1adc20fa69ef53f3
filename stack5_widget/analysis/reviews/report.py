"""A review as one HTML page, with its pictures and a board inside it."""

from __future__ import annotations

from collections.abc import Iterator
from html import escape

from ...articles import Article, as_html, assets
from ...picture import palette
from ...records.times import without_times
from ...rules import Side
from ...text import say
from ...text.formats import date_text
from ...text.tables import Table, html_page, unbroken
from .review import Review, counted_plies, player_label, players_table, title_of
from .verdict import PlyReview

# Okabe and Ito's colours. A label always has its mark beside it, so colour never stands alone.
LABEL_COLOURS = {"inaccuracy": "#56b4e9", "mistake": "#e69f00", "blunder": "#000000"}

_WIDTH, _HEIGHT = 760, 250
_LEFT, _RIGHT, _TOP, _BOTTOM = 48, 14, 22, 42
_STYLE = """
@page { margin: 18mm; } :root { --background: #fff; --foreground: #1d2422; }
body { font: 16px/1.45 system-ui, sans-serif; color: #1d2422; background: #fff; }
main { max-width: 920px; margin: 2em auto; padding: 0 1em; overflow-wrap: anywhere; }
h1 { margin-bottom: .1em; font-size: 1.6em; } h2 { margin-top: 1.6em; font-size: 1.2em; }
main > svg, figure > svg { width: 100%; height: auto; } a { color: #0b5ca8; } .quiet { color: #56625e; }
table { border-collapse: collapse; overflow-wrap: normal; } .wide { overflow-x: auto; }
th, td { padding: .25em 1.2em .25em 0; border-bottom: 1px solid #dde3e1; vertical-align: top; }
.boards { display: grid; grid-template-columns: repeat(auto-fill, minmax(260px, 1fr)); gap: 1.5em; }
figure { margin: 0; break-inside: avoid; } figure:target { outline: 3px solid #ffb400; outline-offset: 6px; }
pre { white-space: pre-wrap; } footer { margin-top: 2em; font-size: .9em; } details { margin-top: 1.5em; }
"""


def report(review: Review) -> str:
    """The whole page. It needs no other file and no network, and only its board needs a script."""
    title = f"{title_of(review)} · {say(review.lang, 'review.report')}"
    sections = "\n".join(_sections(review))
    return html_page(title, _STYLE, f"<main>\n{sections}\n</main>{assets()}", review.lang)


def article_of_review(review: Review) -> Article:
    """The annotated game with its graph, and with each better move as a see-through tile."""
    article = Article.of(review.annotated(), review.lang)
    nodes = article.game.mainline()
    before = article.game.positions()
    for ply in review._faults():
        article.ghosts[nodes[ply.ply - 1]] = before[ply.ply - 1].diagram(ghosts=[ply.best]).ghosts
    if review.plies:
        turn = review.turning_point
        article.graph = review._graph_points(), turn.ply if turn else None
    return article


def _sections(review: Review) -> Iterator[str]:
    """The parts of the page as HTML, from top to bottom."""
    game = review.game
    date = date_text(game.tags.get("Date", ""), review.lang)
    about = [game.tags.get("Event"), date, f"{game.rules.width}×{game.rules.height}"]
    yield f"<h1>{escape(title_of(review))}</h1>"
    yield f'<p class="quiet">{escape(" · ".join(filter(None, about)))}</p>'
    yield f'<div class="wide">{players_table(review).to_html()}</div>'
    yield from (f"<p>{escape(note)}</p>" for note in [*review._notes(), game.root.comment] if note)
    if review.plies:
        # Without a script, and on paper, the graph and the key moments below say it all.
        yield as_html(article_of_review(review), picture=None)
        yield f"<h2>{_words(review, 'graph')}</h2>{_graph(review)}"

    moments = [_key_moment(review, ply) for ply in review._faults()]
    yield f"<h2>{_words(review, 'key_moments')}</h2>"
    if moments:
        yield f'<p class="quiet">{_words(review, "key_legend")}</p>'
    outcome = game.position.outcome()
    ending = escape(outcome.explain(review.lang)) if outcome else ""
    final = _figure("end", game.position.diagram().to_svg(), _words(review, "final_position"), ending)
    yield f'<div class="boards">{"".join(moments)}{final}</div>'

    if review.plies:
        moves = _moves_table(review).to_html()
        yield f'<h2>{_words(review, "all_moves")}</h2><div class="wide">{moves}</div>'
    record = escape(str(review.annotated()))
    yield f"<details><summary>{_words(review, 'record')}</summary><pre>{record}</pre></details>"
    yield f'<footer class="quiet">{_words(review, "small_print")}</footer>'


def _words(review: Review, key: str, **fields: object) -> str:
    """The message `review.<key>` in the review's language, as HTML."""
    return escape(say(review.lang, f"review.{key}", **fields))


def _figure(anchor: str, svg: str, title: str, text: str) -> str:
    return f'<figure id="{anchor}">{svg}<figcaption><strong>{title}</strong><br>{text}</figcaption></figure>'


def _key_moment(review: Review, ply: PlyReview) -> str:
    """The board before an error, with the move played, the better one, and the verdict below."""
    before = review.game.positions()[ply.ply - 1]
    scene = before.diagram(marks=[f"red {cell}" for cell in ply.move], ghosts=[ply.best])
    line = unbroken(say(review.lang, "review.best_line", line=" ".join(map(str, ply.line))))
    mover = escape(f"{player_label(review, ply.side)}: {ply.swing}")
    text = f'{mover}<br>{unbroken(_remarks(review, ply))}<br><span class="quiet">{line}</span>'
    return _figure(f"ply-{ply.ply}", scene.to_svg(), escape(str(ply)), text)


def _moves_table(review: Review) -> Table:
    head = [say(review.lang, f"review.{key}") for key in ("move", "chance", "best", "verdict")]
    rows = [(ply, ply.swing, ply.best, _remarks(review, ply)) for ply in review.plies]
    return Table(head, rows, words=[0, 2, 3])


def _remarks(review: Review, ply: PlyReview) -> str:
    """The verdict, then what the user wrote about the move, unless that is an earlier review's."""
    node = review.game.mainline()[ply.ply - 1]
    verdict = ply.comment()
    own = f"{node.comment_before} {without_times(node.comment).replace(verdict, '')}".strip()
    return f"{verdict} “{own}”".strip() if own else verdict


def _graph(review: Review) -> str:
    """Crosses' winning chance as an SVG graph, in which each error links to its board."""
    last = len(review.plies)

    def x(ply: int) -> float:
        return round(_LEFT + (_WIDTH - _LEFT - _RIGHT) * ply / last, 1)

    def y(chance: float) -> float:
        return round(_TOP + (_HEIGHT - _TOP - _BOTTOM) * (1 - chance), 1)

    def text(across: float, down: float, words: object, anchor: str = "middle", ink: str = "#56625e") -> str:
        return (
            f'<text x="{across}" y="{down}" text-anchor="{anchor}" fill="{ink}">{escape(str(words))}</text>'
        )

    parts = []
    halves = (Side.CROSS, palette.CROSS, 1.0, 0.9), (Side.RING, palette.RING, 0.5, 0.05)
    for side, colour, top, words_at in halves:
        size = f'width="{x(last) - x(0)}" height="{y(0) - y(0.5)}"'
        parts.append(f'<rect x="{x(0)}" y="{y(top)}" {size} fill="{colour}" opacity=".1"/>')
        ahead = say(review.lang, "plots.ahead", name=player_label(review, side))
        parts.append(text(x(0) + 8, y(words_at), ahead, "start", colour))
    parts += [text(x(0) - 6, y(chance) + 4, f"{chance:.0%}", "end") for chance in (0, 0.5, 1)]
    parts += [text(x(ply), y(0) + 18, ply) for ply in range(0, last + 1, 5 if last > 10 else 1)]
    parts.append(text(_WIDTH / 2, _HEIGHT - 4, say(review.lang, "review.tiles_laid")))

    chances = review.chances
    points = " ".join(f"{x(ply)},{y(chance)}" for ply, chance in enumerate(chances))
    parts.append(f'<polyline points="{points}" fill="none" stroke="#56625e" stroke-width="2"/>')
    turn = review.turning_point
    if turn:
        place = f'cx="{x(turn.ply)}" cy="{y(chances[turn.ply])}"'
        parts.append(f'<circle {place} r="9" fill="none" stroke="#1d2422" stroke-width="2"/>')
    errors = [ply for ply in counted_plies(review) if ply.label]
    for ply in errors:
        across, down = x(ply.ply), y(chances[ply.ply])
        dot = f'<circle cx="{across}" cy="{down}" r="5.5" fill="{LABEL_COLOURS[ply.label]}" stroke="#fff"/>'
        hint = f"<title>{escape(f'{ply} {ply.comment()}')}</title>"
        mark = text(across, down - 12, ply.mark, ink="#000")
        parts.append(f'<a href="#ply-{ply.ply}">{hint}{dot}{mark}</a>')
    label = _words(review, "graph")
    return f'<svg viewBox="0 0 {_WIDTH} {_HEIGHT}" font-size="13" aria-label="{label}">{"".join(parts)}</svg>'
