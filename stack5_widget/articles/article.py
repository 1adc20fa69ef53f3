"""What a page shows of a game, and the data from which its script draws that."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Any

from ..picture import Scene, Tile
from ..picture.heat import heat_state
from ..records import Game, Node
from ..records.facts import explain_ending, heading_of
from ..records.times import comments_of
from ..rules.cell_values import CellValues
from ..rules.outcome import UNFINISHED
from ..text import labels, say

_DRAWN_OVER = ("lines", "losing_lines", "arrows", "marks", "ghosts")


@dataclass
class Article:
    """A game of its own to step through, which opens at the node `start`.

    `ghosts` and `heat` are drawn on the positions that have them. `graph` has a review's points and its
    turning point. With a `fixed` scene, as of a task, that is all that the board shows.
    """

    game: Game
    start: Node
    lang: str
    title: str
    detail: str
    ghosts: dict[Node, tuple[Tile, ...]] = field(default_factory=dict)
    heat: dict[Node, CellValues] = field(default_factory=dict)
    graph: tuple[list[tuple[float, str]], int | None] | None = None
    fixed: Scene | None = None
    panel: bool = True
    size: int | None = None

    @classmethod
    def of(cls, game: Game, lang: str = "en") -> Article:
        """A copy of `game` under its players' names, open at the start."""
        game = game.copy()
        return cls(game, game.root, lang, *heading_of(game, lang))

    def scene_at(self, node: Node) -> Scene:
        """The board after this move, with all that is drawn on it."""
        scene = self.fixed or node.diagram()
        return replace(scene, ghosts=self.ghosts.get(node, scene.ghosts), heat=self.heat.get(node, ()))

    def picture(self) -> Scene:
        """The one picture for where nothing can step: the end, unless the article opens within the game."""
        return self.scene_at(self.start if self.start.parent else self.game.end)

    def ending(self) -> str:
        """Why the game is over, or '' if it is not."""
        return "" if self.game.result == UNFINISHED else explain_ending(self.game, self.lang)

    def data(self) -> dict[str, Any]:
        """All that the script needs, as `js/article/article.ts` describes it. It has to know no rule."""
        nodes = [self.start] if self.fixed else list(self.game.root.walk())
        numbers = {node: number for number, node in enumerate(nodes)}
        heats = list(dict.fromkeys(filter(None, self.heat.values())))  # an array is the same at every move
        steps = []
        for node in nodes:
            scene = self.scene_at(node)
            step = {
                "tiles": scene.tiles if self.fixed else scene.tiles[-1:],
                "over": {name: getattr(scene, name) for name in _DRAWN_OVER if getattr(scene, name)},
                "next": [numbers[child] for child in node.children if child in numbers],
                "mark": node.mark,
                "comment": comments_of(node),
                "heat": heats.index(self.heat[node]) if self.heat.get(node) else -1,
            }
            steps.append(step)
        return {
            "lang": self.lang,
            "labels": labels(self.lang, "view") | {"keys_replay": say(self.lang, "article.keys")},
            "title": self.title,
            "detail": self.detail,
            "ending": self.ending(),
            "width": self.game.rules.width,
            "height": self.game.rules.height,
            "show_last": self.picture().show_last,
            "steps": steps,
            "start": numbers[self.start],
            "heats": [heat_state(values, self.lang) for values in heats],
            "graph": self.graph,
            "bare": not self.panel,
            "size": self.size,
        }
