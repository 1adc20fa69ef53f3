"""Who plays which side, and the fields in which that is chosen."""

from dataclasses import dataclass, field
from datetime import date
from random import Random

from ...players import LEVELS, Player, as_player
from ...records import Game
from ...records.facts import Seating, players_line, seating_of, set_players, set_seating
from ...rules import Side
from ...rules.outcome import UNFINISHED
from ...text import say
from ..view import blocks
from ..view.snapshot import Field


@dataclass
class Setup:
    """`side` is that of the first player, who faces the bot if there is one. `wish` is None for lots."""

    bot: Player | None
    wish: Side | None
    names: tuple[str, ...] = ()
    seed: int | None = None
    side: Side = Side.CROSS
    _own_bot: Player | None = field(init=False)
    _lots: Random = field(init=False)

    def __post_init__(self) -> None:
        self._own_bot = self.bot if self.choice == "bot" else None
        self._lots = Random(self.seed)

    def seat(self, game: Game, lang: str) -> None:
        """Draw lots if need be, and write the players into the game's tags."""
        self.side = self.wish or self._lots.choice(list(Side))
        names = dict(zip((self.side, self.side.other), self.names, strict=False))
        if self.bot:
            names.setdefault(self.side, game.player(self.side) or say(lang, "play.player"))
            names[self.side.other] = title_of(self.bot, lang)
        game.tags.setdefault("Date", f"{date.today():%Y.%m.%d}")
        set_players(game, names)
        set_seating(game, Seating(self.choice, self.side))

    def resume(self, game: Game, lang: str) -> None:
        """Sit as the game says, or afresh if it does not."""
        if seating := seating_of(game):
            self.side = seating.side
            if seating.opponent not in (self.choice, "bot"):
                self.bot = self._bot_for(seating.opponent)
        else:
            self.seat(game, lang)

    @property
    def choice(self) -> str:
        """The opponent as the panel names it."""
        return str(self.bot.level or "bot") if self.bot else "friend"

    def choose(self, opponent: str, side: str) -> None:
        wish = None if side == "random" else Side.parse(side)
        if opponent != self.choice:
            self.bot = self._bot_for(opponent)
        self.wish = wish

    def fields(self, lang: str) -> list[Field]:
        opponents = {"friend": say(lang, "play.friend")}
        opponents |= {
            str(n): f"{say(lang, 'play.level', level=n)}: {say(lang, f'play.level.{n}')}" for n in LEVELS
        }
        if self._own_bot:
            opponents["bot"] = self._own_bot.name
        sides = {"random": say(lang, "play.by_lot")} | {str(s): say(lang, f"play.side.{s}") for s in Side}
        return [
            blocks.field("opponent", say(lang, "play.opponent"), self.choice, opponents),
            blocks.field("side", say(lang, "play.your_side"), str(self.wish or "random"), sides),
        ]

    def close(self) -> None:
        for player in filter(None, {self.bot, self._own_bot}):
            player.close()

    def _bot_for(self, choice: str) -> Player | None:
        if choice == "bot" and self._own_bot:
            return self._own_bot
        return None if choice == "friend" else as_player(int(choice), self.seed)


def can_resume(game: Game) -> bool:
    """Not somebody else's game, whose names and result must stay as they are."""
    return bool(seating_of(game)) or (game.result == UNFINISHED and not players_line(game))


def title_of(player: Player, lang: str) -> str:
    return say(lang, "play.computer", level=player.level) if player.level else player.name
