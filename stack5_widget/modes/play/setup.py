"""Who plays which side, and the panel in which a new game is set up."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace
from datetime import date
from random import Random

from ...analysis.collection.frames import PLAYER_TAGS
from ...engine import Engine
from ...records import Game
from ...rules import Rules, Side
from ...rules.options import RANGES
from ...rules.outcome import UNFINISHED
from ...text import say
from ..view.blocks import Data
from ..view.blocks import field as form_field
from .opponent import LEVELS, Bot, as_bot, name_of

_SEATING_TAG = "Seating"  # lets a saved game resume with the same opponent on the same side


@dataclass
class Setup:
    """`side` is that of the first player, who faces the bot if there is one. `wish` is None for lots."""

    bot: Bot | None
    wish: Side | None
    names: tuple[str, ...] = ()
    seed: int | None = None
    side: Side = Side.CROSS
    _own_bot: Bot | None = field(init=False)
    _lots: Random = field(init=False)

    def __post_init__(self) -> None:
        self._own_bot = None if isinstance(self.bot, Engine) else self.bot
        self._lots = Random(self.seed)

    def seat(self, game: Game, lang: str) -> None:
        """Draw lots if need be, and write the players into the game's tags."""
        self.side = self.wish or self._lots.choice(list(Side))
        names = dict(zip((self.side, self.side.other), self.names, strict=False))
        if self.bot:
            names.setdefault(self.side, game.player(self.side) or say(lang, "play.player"))
            names[self.side.other] = name_of(self.bot, lang)
        game.tags.setdefault("Date", f"{date.today():%Y.%m.%d}")
        game.tags.update({tag: names[side] for side, tag in PLAYER_TAGS.items() if side in names})
        kind = f"level {self.choice}" if self.choice.isdigit() else self.choice
        game.tags[_SEATING_TAG] = f"against {kind} as {self.side}"

    def resume(self, game: Game, lang: str) -> None:
        """Sit as the game's tags say, or afresh if they do not."""
        if found := _seats(game):
            self.side = Side.parse(found[2])
            if found[1] not in (self.choice, "bot"):
                self.bot = self._bot_for(found[1])
        else:
            self.seat(game, lang)

    @property
    def choice(self) -> str:
        """The opponent as the panel names it."""
        return str(self.bot.level) if isinstance(self.bot, Engine) else "bot" if self.bot else "friend"

    def choose(self, opponent: str, side: str) -> None:
        wish = None if side == "random" else Side.parse(side)
        if opponent != self.choice:
            self.bot = self._bot_for(opponent)
        self.wish = wish

    def fields(self, lang: str) -> list[Data]:
        opponents = {"friend": say(lang, "play.friend")}
        opponents |= {
            str(n): f"{say(lang, 'play.level', level=n)}: {say(lang, f'play.level.{n}')}" for n in LEVELS
        }
        if self._own_bot:
            opponents["bot"] = name_of(self._own_bot, lang)
        sides = {"random": say(lang, "play.by_lot")} | {str(s): say(lang, f"play.side.{s}") for s in Side}
        return [
            form_field("opponent", say(lang, "play.opponent"), self.choice, opponents),
            form_field("side", say(lang, "play.your_side"), str(self.wish or "random"), sides),
        ]

    def _bot_for(self, choice: str) -> Bot | None:
        if choice == "bot" and self._own_bot:
            return self._own_bot
        return as_bot(None if choice == "friend" else int(choice), self.seed)


def can_resume(game: Game) -> bool:
    """Not somebody else's game, whose names and result must stay as they are."""
    return bool(_seats(game)) or (game.result == UNFINISHED and not any(map(game.player, Side)))


def _seats(game: Game) -> re.Match[str] | None:
    return re.fullmatch(
        r"against (?:level )?([1-8]|friend|bot) as (cross|ring)", game.tags.get(_SEATING_TAG, "")
    )


def size_field(rules: Rules, lang: str) -> Data:
    current = (rules.width, rules.height)
    sizes = sorted({current, *((n, n) for n in range(rules.line, RANGES["width"][1] + 1))})
    options = {f"{width}x{height}": f"{width} × {height}" for width, height in sizes}
    return form_field("size", say(lang, "play.board_size"), f"{rules.width}x{rules.height}", options)


def resized(rules: Rules, size: str) -> Rules:
    width, _, height = size.partition("x")
    return replace(rules, width=int(width), height=int(height))
