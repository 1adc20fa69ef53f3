import io
import math
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from matplotlib.figure import Figure
from PIL import Image, ImageColor

import stack5_widget as s5
from stack5_widget.picture import palette
from stack5_widget.storage.copies import KeptCopyWarning

POSITION = s5.Position().play("e5-f5", "e4-f4", "e5-e4")
MARKUP = r"<script>&amp; $\frac$ costs $5"


def test_the_still_image_shows_tiles_where_they_lie():
    image = Image.open(io.BytesIO(POSITION.diagram().to_png(100))).convert("RGB")

    def colour_at(file, rank, lift):
        return image.getpixel((100 + 100 * file, 880 - 100 * rank - lift))

    red, _, blue = colour_at(4, 4, 8)
    assert red > 150 > blue
    red, _, blue = colour_at(4, 3, 8 + 21)  # on the ring
    assert blue > 150 > red
    assert colour_at(4, 3, 8) == ImageColor.getrgb(palette.level_colour(2))  # inside the ring
    assert colour_at(5, 4, 4) == ImageColor.getrgb(palette.level_colour(1))
    assert colour_at(0, 0, 0) == ImageColor.getrgb(palette.CELL)


@pytest.mark.parametrize(("suffix", "start"), [("png", b"\x89PNG"), ("svg", b"<svg"), ("PDF", b"%PDF")])
def test_saving_goes_by_the_name(tmp_path, suffix, start):
    path = tmp_path / f"board.{suffix}"
    POSITION.diagram(arrows="red a1-c3", marks=["e5"], ghosts="i1-j1", caption=MARKUP).save(path)
    assert path.read_bytes().startswith(start)


def test_a_caption_stays_text_in_svg():
    svg = ElementTree.fromstring(POSITION.diagram(caption=MARKUP + "\x00").to_svg())
    assert MARKUP in [element.text for element in svg if element.tag.endswith("text")]


def test_a_game_is_a_gif_with_a_frame_for_each_position():
    s5.Game(moves=POSITION.moves).save_gif(file := io.BytesIO())
    assert Image.open(file).n_frames == 4


@pytest.mark.parametrize(
    ("options", "words"),
    [({"marks": ["z9"]}, "z9 is off"), ({"marks": ["pink e5"]}, "colours"), ({"arrows": ["e5"]}, "arrow")],
)
def test_bad_drawings_are_refused(options, words):
    with pytest.raises(ValueError, match=words):
        POSITION.diagram(**options)


def test_an_unknown_format_writes_nothing(tmp_path):
    with pytest.raises(ValueError, match="png, svg or pdf"):
        POSITION.diagram().save(tmp_path / "board.bmp")
    assert not list(tmp_path.iterdir())


def test_the_widget_uses_the_same_colours():
    source = Path(__file__).parents[2] / "js/src"
    style = (source / "board/board.css").read_text() + (source / "panel/table.css").read_text()
    colours = re.findall("#[0-9a-f]{6}", Path(palette.__file__).read_text())
    assert len(colours) > 10
    assert [colour for colour in colours if colour not in style] == []
    for selector, colour in {"cross": palette.CROSS, "ring": palette.RING, "last": palette.LAST_MOVE}.items():
        assert f".stack5-{selector} {{\n  stroke: {colour};" in style


def test_a_see_through_tile_hides_the_symbols_under_it():
    image = Image.open(io.BytesIO(s5.Position().play("e5-f5").diagram(ghosts=["f5-e5"]).to_png(100)))
    red, green, _ = image.convert("RGB").getpixel((500, 880 - 400 - 4))
    assert red - green < 15  # no cross shows in the ring


def test_the_last_tiles_outline_is_like_no_mark():
    last = ImageColor.getrgb(palette.LAST_MOVE)
    assert min(math.dist(last, ImageColor.getrgb(colour)) for colour in palette.ANNOTATIONS.values()) > 100


@pytest.mark.parametrize("suffix", ["png", "svg", "pdf"])
def test_a_picture_replaces_only_an_earlier_one(tmp_path, suffix):
    path = tmp_path / f"board.{suffix}"
    Figure().savefig(path)
    theirs = path.read_bytes()
    with pytest.warns(KeptCopyWarning):
        POSITION.diagram().save(path)
    s5.Position().diagram().save(path)
    assert [copy.read_bytes() for copy in tmp_path.glob("*.bak*")] == [theirs]


def test_a_picture_saved_onto_games_keeps_them(tmp_path):
    s5.Game(moves=POSITION.moves).save(path := tmp_path / "games")
    with pytest.warns(KeptCopyWarning):
        POSITION.diagram().save(path)
    assert [game.end.position for game in s5.read_games(tmp_path / "games.bak")] == [POSITION]
