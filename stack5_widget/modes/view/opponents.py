"""The opponents that boards offer, for a new game and for playing on from a replay."""

from ...text import say
from ...text.formats import number_text

AUTO = "auto"
DEFAULT_LEVEL = 3
# Up to 2, a quarter of a level makes about as much difference as a whole one does above.
OFFERED_LEVELS = (1, 1.25, 1.5, 1.75, 2, 3, 4, 5, 6, 7, 8)


def opponent_choices(lang: str, own_level: float | None = None) -> dict[str, str]:
    """The opponents that a form offers, by the values that `Setup.choose` takes. `own_level` is one more."""
    return {"friend": say(lang, "play.friend"), AUTO: say(lang, "play.auto")} | level_choices(lang, own_level)


def level_choices(lang: str, own_level: float | None = None) -> dict[str, str]:
    """The computer's levels that a form offers. `own_level` is one more."""
    levels = {}
    for level in sorted({*OFFERED_LEVELS, *filter(None, [own_level])}):
        manner = "" if level % 1 else f": {say(lang, f'play.level.{level}')}"
        levels[f"{level:g}"] = say(lang, "play.level_name", level=number_text(level, lang)) + manner
    return levels
