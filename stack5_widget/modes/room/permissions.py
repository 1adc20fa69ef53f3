"""What each role may ask of a room. No other intent is carried out, and no button for one is shown."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from ..view.screen import Screen
from ..view.snapshot import Block, Button, TableCell

_LOOKING = "poll back go seek step sibling main take_back tap lay watch set"
_REVIEWING = "review instead drop undo retry task again reveal"
_PLAYING = (
    "challenge cancel accept decline computer resign offer_draw accept_draw decline_draw rematch adjourn"
)
_LEARNING = "check judge dismiss hint chapter next list"
_HOSTING = "section seen draft network door pair_all choose pair_computer edit rename transfer remove"
_SEATING = "adjourn go_on"
_TEACHING = "clear present ask hand_out to_class reveal_answers hide end"
_ORGANISING = "begin new_tournament start_round tab turn forfeits report absent withdraw add end_here"
_REFEREEING = "return_to play_all stop print downloaded"

# None of them opens or exports a file, or starts the engine on a position of the sender's choice.
PLAYER = frozenset(f"{_LOOKING} {_REVIEWING} {_PLAYING} {_LEARNING}".split())
HOST = frozenset(
    f"{_LOOKING} {_REVIEWING} {_HOSTING} {_SEATING} {_TEACHING} {_ORGANISING} {_REFEREEING}".split()
)


def within(allowed: Collection[str], screen: Screen) -> Screen:
    """The screen without the buttons, forms and uploads whose intents are not `allowed`."""
    notice = screen.notice and replace(screen.notice, buttons=_buttons(allowed, screen.notice.buttons))
    return replace(screen, notice=notice, panel=[*_blocks(allowed, screen.panel)])


def _blocks(allowed: Collection[str], blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        if block["kind"] == "buttons":
            buttons = _buttons(allowed, block["buttons"])
            if buttons:
                yield {**block, "buttons": buttons}
        elif block["kind"] == "table":
            yield {**block, "rows": [[_cell(allowed, cell) for cell in row] for row in block["rows"]]}
        elif block["kind"] != "upload" and (block["kind"] != "form" or block["action"]["do"] in allowed):
            yield block


def _cell(allowed: Collection[str], cell: TableCell) -> TableCell:
    return _buttons(allowed, cell) if isinstance(cell, list) else cell


def _buttons(allowed: Collection[str], buttons: Iterable[Button]) -> list[Button]:
    return [button for button in buttons if button["action"]["do"] in allowed]
