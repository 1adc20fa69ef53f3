"""Scenes as image files."""

import io
from collections.abc import Iterable

from ..runtime.files import File, suffix_of, write_atomically
from .scene import Scene

STILL_FORMATS = ("png", "svg", "pdf")


def still_bytes(scene: Scene, format: str) -> bytes:
    if format not in STILL_FORMATS:
        raise ValueError(f"A picture is saved as png, svg or pdf, not {format!r}.")
    if format == "svg":
        return scene.to_svg().encode()
    from .painter import render

    return render(scene, format)


def save_still(scene: Scene, file: File, format: str | None = None) -> None:
    unnamed = "svg" if isinstance(file, io.TextIOBase) else "png"
    write_atomically(file, still_bytes(scene, (format or suffix_of(file)[1:] or unnamed).lower()))


def save_gif(scenes: Iterable[Scene], file: File, seconds: float = 0.8) -> None:
    """An endless animation that shows each scene for `seconds`, and the last for longer."""
    from PIL import Image

    from .painter import render

    if not seconds > 0:
        raise ValueError(f"seconds must be more than 0, not {seconds!r}.")
    frames = [
        Image.open(io.BytesIO(render(scene, "png", 48, opaque=True))).convert("RGB") for scene in scenes
    ]
    if not frames:
        raise ValueError("An animation needs at least one position.")
    # One palette for all frames, or the board would flicker.
    palette = frames[-1].quantize(255, Image.Quantize.FASTOCTREE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    durations = [1000 * seconds] * len(rest) + [4000 * seconds]
    gif = io.BytesIO()
    first.save(gif, "GIF", save_all=True, append_images=rest, duration=durations if rest else 0, loop=0)
    write_atomically(file, gif.getvalue())
