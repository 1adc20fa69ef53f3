"""What a board shows, as an article that needs no kernel."""

from contextlib import suppress
from dataclasses import replace

from ..analysis.reviews.report import article_of_review
from ..articles import Article
from ..records import Game
from ..rules.cell_values import cell_values
from .host import LOCK
from .play.mode import PlayMode
from .replay.mode import ReplayMode
from .session import Session
from .watch import WatchMode


def article_of(session: Session, *, as_page: bool = False) -> Article:
    """The board's game, open where the board stands. Of a task or a menu, only what is on show.

    `as_page`, it always has its panel, and the overlay at every move. A notebook cannot wait for that, so
    there a function is asked only about the positions that may be pictured.
    """
    with LOCK:
        article = _stepping(session) or _fixed(session)
        if not as_page:
            article.panel, article.size = session.context.frame
        given = session.overlay.given
        start = article.start.position
        known = session.overlay.values if session.overlay.is_for(start) else None
    if given is None:
        return article
    if as_page or not callable(given):
        nodes = list(article.game.root.walk())
    else:
        nodes = [article.start] if article.start.parent else [article.start, article.game.end]
    for node in nodes:
        with suppress(Exception):  # as on the board, that position goes without
            is_known = node is article.start and known is not None
            article.heat[node] = (known or ()) if is_known else cell_values(given, node.position)
    return article


def _stepping(session: Session) -> Article | None:
    """The article of a board that has a game to step through."""
    mode = session.mode
    if not isinstance(mode, ReplayMode | PlayMode | WatchMode):
        return None
    lang = session.context.lang
    review = session.review if isinstance(mode, ReplayMode) else None
    article = article_of_review(replace(review, lang=lang)) if review else Article.of(mode.game, lang)
    moves = mode.position.moves
    fork = article.start = article.game.root.along(moves)
    for move in moves[fork.position.ply :]:  # the article has its own copy of the game
        article.start = article.start.add(move)
    if article.start is not fork:
        fork.children[-1].comment_before = session.context.say("article.tried")
    return article


def _fixed(session: Session) -> Article:
    screen = session.mode.screen()
    position = session.mode.position
    game = Game(position.rules, position.moves)
    return Article(game, game.end, session.context.lang, screen.title, screen.detail, fixed=screen.scene)
