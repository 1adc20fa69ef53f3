"""Scenes as image files."""

import io
from collections.abc import Iterable

from ..runtime.scheduler import Steps, gathering
from ..storage.files import File, suffix_of
from .saving import MAKER, write_picture
from .scene import Scene

STILL_FORMATS = ("png", "svg", "pdf")


def still_bytes(scene: Scene, format: str) -> bytes:
    """The bytes of a PNG, SVG or PDF file that shows `scene`."""
    if format not in STILL_FORMATS:
        raise ValueError(f"A picture is saved as png, svg or pdf, not {format!r}.")
    if format == "svg":
        return scene.to_svg().encode()
    from .painter import render

    return render(scene, format)


def save_still(scene: Scene, file: File, format: str | None = None) -> None:
    """Write `scene` in `format`, or else by the file's suffix. With neither, it is PNG, or SVG for text."""
    default = "svg" if isinstance(file, io.TextIOBase) else "png"
    format = format or suffix_of(file)[1:] or default
    write_picture(file, still_bytes(scene, format.lower()))


def animating(scenes: Iterable[Scene], seconds: float = 0.8) -> Steps[bytes]:
    """Make an endless GIF, a step a frame, that shows each scene for `seconds` and the last for longer."""
    from PIL import Image

    from .painter import render

    if not seconds > 0:
        raise ValueError(f"seconds must be more than 0, not {seconds!r}.")
    pictures = yield from gathering(render(scene, "png", 48, opaque=True) for scene in scenes)
    frames = [Image.open(io.BytesIO(picture)).convert("RGB") for picture in pictures]
    if not frames:
        raise ValueError("An animation needs at least one position.")
    # One palette for all frames, or the board would flicker.
    palette = frames[-1].quantize(255, Image.Quantize.FASTOCTREE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    duration = [1000 * seconds] * len(rest) + [4000 * seconds] if rest else 0
    gif = io.BytesIO()
    first.save(gif, "GIF", save_all=True, append_images=rest, duration=duration, loop=0, comment=MAKER)
    return gif.getvalue()
