"""One Matplotlib figure, redrawn quickly and shown in the browser as a JPEG."""

from collections.abc import Callable
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
from anywidget import AnyWidget
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image
from traitlets import Dict, Float, Int, List, Unicode

DPI = 90


class Canvas(AnyWidget):
    _esm = Path(__file__).with_suffix(".js").read_text("utf-8")
    _css = Path(__file__).with_suffix(".css").read_text("utf-8")
    title = Unicode().tag(sync=True)
    size: Any = List().tag(sync=True)
    frame: Any = Dict().tag(sync=True)
    # The browser sets these three.
    gestures: Any = List().tag(sync=True, echo_update=False)
    ratio = Float(1.0).tag(sync=True, echo_update=False)
    tick = Int().tag(sync=True, echo_update=False)

    def __init__(self, title: str, width: int, height: int) -> None:
        super().__init__(title=title, size=[width, height])
        self.figure = Figure((width / DPI, height / DPI), DPI, facecolor="white")
        self.figure.set_layout_engine("none")
        self._agg: Any = FigureCanvasAgg(self.figure)
        self._layers: dict[str, tuple[object, Any]] = {}

    def _layer(self, name: str, key: object, draw: Callable[[], None]) -> None:
        """Draw a layer, or restore its pixels if it was last drawn for the same key."""
        if name in self._layers and self._layers[name][0] == key:
            self._agg.restore_region(self._layers[name][1])
        else:
            draw()
            self._layers[name] = key, self._agg.copy_from_bbox(self.figure.bbox)

    def picture(self) -> Image.Image:
        """Fixed axes are drawn once, animated axes when their view changes, and contents always."""
        axes = self.figure.axes
        contents: list[Artist] = [
            artist for ax in axes for artist in (*ax.artists, *ax.lines, *ax.texts)
        ]
        contents += [edge for ax in axes if ax.artists and ax.axison for edge in ax.spines.values()]
        moving = [ax for ax in axes if ax.get_animated()]

        def draw_fixed() -> None:
            self.figure.set_dpi(DPI * self.ratio)
            for artist in contents:
                artist.set_animated(True)
            self._agg.draw()

        def draw_moving() -> None:
            self._layer("fixed", self.ratio, draw_fixed)
            for ax in moving:
                ax.draw(self._agg.renderer)

        self._layer("moving", (self.ratio, [ax.viewLim.bounds for ax in moving]), draw_moving)
        for artist in sorted(contents, key=Artist.get_zorder):
            artist.draw(self._agg.renderer)
        pixels = np.asarray(self._agg.buffer_rgba())
        return Image.frombuffer("RGBX", pixels.shape[1::-1], pixels, "raw", "RGBX", 0, 1)

    def show(self, text: str, problem: bool, wait: int | None) -> None:
        """Send a frame. If `wait` is given, the browser sends a tick after that many ms."""
        jpeg = BytesIO()
        sharp = self.ratio < 1.5  # on a dense screen, coarser colour does not show
        self.picture().save(
            jpeg, "JPEG", quality=88 if sharp else 75, subsampling=0 if sharp else 2
        )
        number = self.frame.get("number", 0) + 1
        self.frame = {
            "jpeg": jpeg.getvalue(),
            "text": text,
            "problem": problem,
            "wait": wait,
            "number": number,
        }
