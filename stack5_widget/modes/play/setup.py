"""Who plays which side, and the fields in which that is chosen."""

from dataclasses import dataclass, field
from datetime import date
from random import Random

from ...players import Player, as_player
from ...records import Game
from ...records.facts import (
    PLAYING,
    SEATING_TAGS,
    Seating,
    hand_over,
    is_computer,
    players_line,
    seating_of,
    set_players,
    set_seating,
)
from ...records.identity import ID_TAG, give_new_id
from ...records.times import TimeControl, without_times
from ...rules import Side
from ...rules.outcome import UNFINISHED
from ...text import say
from ...text.formats import number_text
from ..context import Context
from ..view import blocks
from ..view.opponents import AUTO, DEFAULT_LEVEL, opponent_choices
from ..view.snapshot import Field
from .clock import OFFERED_CLOCKS
from .past_games import even_level, first_player, given_name

NO_CLOCK = "none"


@dataclass
class Setup:
    """The settings of a board's games: the opponent, the sides, the clock and what help is allowed.

    The first player is whoever set the game up, and faces the bot if there is one. `side` is theirs in this
    game, and `chosen_side` the one that they chose, or None for lots.
    `start` tiles lay there before the game began.
    `missing_bot` names a bot that a resumed game was played against, and that the board has not been given.
    With `auto`, each game's level follows the first player's results.
    """

    bot: Player | None
    chosen_side: Side | None
    names: tuple[str, ...] = ()
    seed: int | None = None
    coach: bool = False
    takebacks: bool = True
    hints: bool = True
    clock: TimeControl | None = None
    auto: bool = False
    side: Side = Side.CROSS
    start: int = 0
    missing_bot: str = ""
    _own_bot: Player | None = field(init=False)
    _lots: Random = field(init=False)

    def __post_init__(self) -> None:
        self._own_bot = self.bot if self.choice == "bot" else None
        self._lots = Random(self.seed)

    def seat(
        self, game: Game, context: Context, earlier: Game | None = None, side: Side | None = None
    ) -> None:
        """Give out the sides of a game, by lots if need be, and write the settings into its tags.

        The moves that it has so far were played by the players of `earlier`.
        A game with no id gets one.
        """
        self.side = side or self.chosen_side or self._lots.choice(list(Side))
        self.start = len(game)
        self.missing_bot = ""
        names = self.seats()
        lang = context.lang
        if self.auto:
            self.bot = as_player(self.next_level(context), self.seed)
        if self.bot:
            person = "" if is_computer(game, self.side) else game.player(self.side)
            names.setdefault(self.side, person or say(lang, "play.player"))
            names[self.side.other] = title_of(self.bot, lang)
        if names and self.start:
            hand_over(game, earlier or game)
        game.tags.setdefault("Date", f"{date.today():%Y.%m.%d}")
        if ID_TAG not in game.tags:
            give_new_id(game)
        set_players(game, names)
        set_seating(game, self._seating())

    def resume(self, game: Game, context: Context) -> None:
        """Take the settings from a saved game's tags, or seat it afresh if it has none.

        A ban on takebacks or hints may be added, but not lifted.
        """
        seating = seating_of(game)
        if not seating:
            self.seat(game, context)
            return
        self.side = seating.side
        self.start = seating.start
        self.coach = seating.coach or (self.coach and PLAYING not in game.tags)  # older files do not say
        self.takebacks &= seating.takebacks
        self.hints &= seating.hints
        self.coach &= self.hints
        self.clock = seating.clock
        if seating.opponent == "bot":
            name = game.player(self.side.other)
            self.missing_bot = "" if self._own_bot and self._own_bot.name == name else name or "?"
            self.bot = self.bot or as_player(DEFAULT_LEVEL, self.seed)
            self.auto = False
        elif seating.opponent == AUTO and seating.level:
            self.bot = as_player(seating.level, self.seed)
            self.auto = True
        else:
            self.choose(seating.opponent)
        self.names = self.names or tuple(given_name(game, side) for side in self._people)  # for later games
        set_seating(game, seating._replace(coach=self.coach, takebacks=self.takebacks, hints=self.hints))

    def next_level(self, context: Context) -> float:
        """The level that "auto" would choose now."""
        name = next(iter(self.names), "")
        return even_level(game for game in context.games if context.is_personal or first_player(game) == name)

    def seats(self) -> dict[Side, str]:
        """The names that were given, by the side that each has."""
        return {side: name for side, name in zip(self._people, self.names, strict=False) if name}

    @property
    def level(self) -> float | None:
        return self.bot.level if self.bot else None

    @property
    def choice(self) -> str:
        """The opponent as the form names it: "friend", "auto", "bot", or a level."""
        if self.auto:
            return AUTO
        if not self.bot:
            return "friend"
        return f"{self.level:g}" if self.level else "bot"

    def choose(self, opponent: str) -> None:
        """Set the opponent for the next game, as the form names it."""
        if opponent not in (self.choice, AUTO):
            self.bot = self._bot_for(opponent)
        self.auto = opponent == AUTO

    def fields(self, lang: str) -> list[Field]:
        """The form's fields for the opponent, the side and the clock."""
        opponents = opponent_choices(lang, None if self.auto else self.level)
        if self._own_bot:
            opponents["bot"] = self._own_bot.name
        sides = {"random": say(lang, "play.by_lot")} | {str(s): say(lang, f"play.side.{s}") for s in Side}
        return [
            blocks.field("opponent", say(lang, "play.opponent"), self.choice, opponents),
            blocks.field("side", say(lang, "play.your_side"), str(self.chosen_side or "random"), sides),
            clock_field(self.clock, lang),
        ]

    def close(self) -> None:
        """Let the bots go, with any processes that they have."""
        for player in filter(None, {self.bot, self._own_bot}):
            player.close()

    @property
    def _people(self) -> tuple[Side, ...]:
        """The sides that people play, the first player's first."""
        return (self.side,) if self.bot else (self.side, self.side.other)

    def _seating(self) -> Seating:
        return Seating(
            self.choice, self.side, self.start, self.coach, self.takebacks, self.level, self.hints, self.clock
        )

    def _bot_for(self, choice: str) -> Player | None:
        if choice == "bot" and self._own_bot:
            return self._own_bot
        return None if choice == "friend" else as_player(float(choice), self.seed)


def clock_field(chosen: TimeControl | None, lang: str) -> Field:
    """A form's choice of the usual clocks, and of the one that is `chosen`."""
    controls = sorted({*map(TimeControl.parse, OFFERED_CLOCKS), *filter(None, [chosen])})
    clocks = {str(control or NO_CLOCK): clock_text(control, lang) for control in (None, *controls)}
    return blocks.field("clock", say(lang, "play.clock"), str(chosen or NO_CLOCK), clocks)


def chosen_clock(value: str) -> TimeControl | None:
    """The clock that a `clock_field` has sent."""
    return None if value == NO_CLOCK else TimeControl.parse(value)


def clock_text(control: TimeControl | None, lang: str) -> str:
    """A clock's settings in words."""
    if not control:
        return say(lang, "play.clock.none")
    minutes = number_text(control.seconds / 60, lang)
    return say(lang, "play.clock.choice", minutes=minutes, seconds=number_text(control.increment, lang))


def as_seated(game: Game, plies: int) -> Game:
    """A copy of a game's first `plies`, with only the tags and times that a board writes."""
    tags = {name: value for name, value in game.tags.items() if name in (*SEATING_TAGS, ID_TAG)}
    bare = Game(game.rules, game.moves[:plies], tags)
    for copy, node in zip(bare.mainline(), game.mainline(), strict=False):
        copy.comment = "" if without_times(node.comment) else node.comment
    return bare


def games_in_progress(games: list[Game]) -> list[Game]:
    """The games to resume: the one that a board held, then any played on the side.

    In a file that does not say which, it is the last.
    """
    marked: list[Game] = []
    for game in games:
        mark = game.tags.get(PLAYING)
        if mark and seating_of(game):
            marked = [*marked, game] if mark == "aside" else [game]
    if marked or not games:
        return marked
    last = games[-1]  # not somebody else's game, whose names and result must stay as they are
    ours = seating_of(last) or (last.result == UNFINISHED and not players_line(last))
    return [last] if ours and (last.moves or last.root.comment) else []


def title_of(player: Player, lang: str) -> str:
    """The name under which the computer or a bot is shown and recorded."""
    return say(lang, "play.computer", level=number_text(player.level, lang)) if player.level else player.name
