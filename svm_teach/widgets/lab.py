"""What every lab shares: controls, work in short chunks, messages, and a still picture."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import BytesIO
from time import perf_counter
from typing import Any

import ipywidgets as ui
import numpy as np
from IPython import get_ipython
from IPython.display import display
from matplotlib.axes import Axes
from sklearn.exceptions import ConvergenceWarning

from svm_teach.kernel_sums import one_thread
from svm_teach.kernels import Array
from svm_teach.widgets.canvas import Canvas

CHUNK = 0.012  # seconds of work before the first frame; later frames get three times as much
_by_cell: dict[str, tuple[str, list["Lab"]]] = {}


class Lab:
    """A subclass lays out its figure, calls `start`, and defines `work`."""

    text = ""
    pause = 0  # ms that the browser waits between chunks

    def __init__(self, title: str, width: int, height: int) -> None:
        self.canvas = Canvas(title, width, height)
        self.figure = self.canvas.figure
        self._job: Iterator[None] | None = None
        self._acting = self._failed = False
        self._gesture: dict[str, Any] = {"id": 0}

    def work(self) -> Iterator[None]:
        """Bring the artists and `text` up to date, yielding often if that takes long."""
        raise NotImplementedError

    def paint(self) -> None:
        """Called before each frame, whether or not the work has finished."""

    def press(self, at: Array, shift: bool) -> None:
        """The pointer went down at these pixels of the figure."""

    def drag(self, at: Array) -> None:
        """The pointer moved while it was down."""

    def start(self, controls: dict[str, ui.Widget]) -> None:
        self.controls = controls
        for control in controls.values():
            if not isinstance(control, ui.Button):
                control.observe(lambda change: self.act(lambda: self.changed(change)), "value")
        self.canvas.observe(self._follow, "gestures")
        self.canvas.observe(lambda _: self._advance(3 * CHUNK), ["tick", "ratio"])
        wide = self.canvas.size[0] > 600
        width = f"{self.canvas.size[0]}px" if wide else "330px"
        for control in controls.values():
            control.layout.width = control.layout.width or ("256px" if wide else "320px")
        panel = ui.Box([*controls.values()], layout={"flex_flow": "row wrap", "width": width})
        panel.layout.align_content = "flex-start"
        children = [panel, self.canvas] if wide else [self.canvas, panel]
        self.box = ui.Box(children, layout={"flex_flow": "row wrap"})
        self._job = self.work()
        self._advance(1.0)  # long enough for a finished still picture, as a rule
        self._replace_earlier_run()

    def changed(self, change: Any) -> None:
        """A control has a new value."""

    def __getitem__(self, name: str) -> Any:
        return self.controls[name].value

    def button(self, label: str, action: Callable[[], object]) -> ui.Button:
        button = ui.Button(description=label, layout={"width": "68px", "padding": "0"})
        button.on_click(lambda _: self.act(action))
        return button

    def act(self, action: Callable[[], object]) -> None:
        """Apply a user's action, drop the work in hand, and start afresh."""

        def job() -> Iterator[None]:
            with self.quietly():
                action()
            yield from self.work()

        if not self._acting:
            self._job, self._failed = job(), False
            self._advance(CHUNK)

    @contextmanager
    def quietly(self) -> Iterator[None]:
        """Controls that the lab itself sets in here start no job of their own."""
        outer, self._acting = self._acting, True
        try:
            yield
        finally:
            self._acting = outer

    def finish(self) -> None:
        """Complete any work in hand."""
        if self._job:
            self._advance(np.inf)

    def _advance(self, seconds: float) -> None:
        deadline = perf_counter() + seconds
        with one_thread(), warnings.catch_warnings():
            warnings.simplefilter("ignore", ConvergenceWarning)  # the lab shows the gap itself
            try:
                for _ in self._job or ():
                    if perf_counter() > deadline or self.pause and seconds < np.inf:
                        break
                else:
                    self._job = None
                if not self._failed:
                    self.paint()
            except Exception as error:  # in a callback it would otherwise go unseen
                named = "" if isinstance(error, ValueError) else f"{type(error).__name__}: "
                self._job, self._failed, self.text = None, True, f"{named}{error}"
            self.canvas.show(self.text, self._failed, self.pause if self._job else None)

    def _follow(self, change: Any) -> None:
        def apply() -> None:
            pixels = self.figure.bbox.size
            for gesture in change.new:
                if gesture["id"] > self._gesture["id"]:
                    self.press(gesture["start"] * pixels, gesture["shift"])
                    self._gesture = {**gesture, "at": gesture["start"]}
                if gesture["id"] == self._gesture["id"] and gesture["at"] != self._gesture["at"]:
                    self.drag(gesture["at"] * pixels)
                    self._gesture = gesture

        if any(change.new[-1][key] != self._gesture.get(key) for key in ("id", "at")):
            self.act(apply)

    def nearest(self, ax: Axes, X: Array, at: Array, within: float = 9) -> int | None:
        """The row of X under the pointer, if there is one."""
        distances = np.hypot(*(ax.transData.transform(X) - at).T) / self.canvas.ratio
        return int(distances.argmin()) if distances.min(initial=np.inf) <= within else None

    def _ipython_display_(self) -> None:
        png = BytesIO()
        self.canvas.picture().convert("RGB").save(png, "PNG")
        view = self.box._repr_mimebundle_()
        display({**view, "text/plain": repr(self)}, raw=True)
        display({"image/png": png.getvalue(), "text/plain": "A still picture."}, raw=True)

    def __repr__(self) -> str:
        return f"{self.canvas.title}: run this cell in JupyterLab for the live controls."

    def close(self) -> None:
        self._job = None
        for widget in [*self.controls.values(), *self.box.children, self.box]:
            for part in widget.layout, getattr(widget, "style", widget), widget:
                part.close()

    def _replace_earlier_run(self) -> None:
        """Widgets live until they are closed, so close those of this cell's previous run."""
        request = getattr(get_ipython(), "parent_header", {})
        if cell := request.get("metadata", {}).get("cellId"):
            run, labs = _by_cell.get(cell, ("", []))
            while labs and run != request["header"]["msg_id"]:
                labs.pop().close()
            _by_cell[cell] = request["header"]["msg_id"], [*labs, self]


def to_data(ax: Axes, at: Array) -> Array:
    """Pixels to data coordinates, kept inside the Axes."""
    return ax.transData.inverted().transform(np.clip(at, ax.bbox.min, ax.bbox.max))
