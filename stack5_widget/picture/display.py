"""How things with a board show in a notebook."""

from __future__ import annotations

from importlib.util import find_spec
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .scene import Scene

CAN_PAINT = find_spec("matplotlib") is not None  # a browser's Python may lack it


class Pictured:
    """A base for whatever shows as a board in a notebook. A subclass gives its scene in `_picture`.

    It shows as PNG where it can, because an untrusted notebook shows no SVG.
    """

    __slots__ = ()

    def _picture(self) -> Scene:
        raise NotImplementedError

    if CAN_PAINT:

        def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
            scene = self._picture()
            # At twice the size shown, for sharp screens.
            return scene.to_png(72), {"width": 36 * (scene.width + 1)}

    else:

        def _repr_svg_(self) -> str:
            return self._picture().to_svg()
