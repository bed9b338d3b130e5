"""The sliders, menus and data that several labs offer."""

from dataclasses import dataclass
from typing import Any

import ipywidgets as ui
import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils import check_X_y

from svm_teach.datasets import FIXED, GENERATED
from svm_teach.kernels import Array
from svm_teach.plots import Scene
from svm_teach.validation import check_label_types, encode_labels

LIMIT = 5_000  # points
OWN = "your data"
LOOK = {"style": {"description_width": "62px"}}


def log_slider(name: str, value: float, low: float, high: float, step: float = 0.05) -> ui.Widget:
    """A slider from 10^low to 10^high, widened to hold `value`, which falls on a step."""
    if not 0 < value < np.inf:
        raise ValueError(f"{name} must be a positive, finite number; got {value!r}.")
    at = np.log10(value)
    low, high = (
        at - step * max(0, round((at - low) / step)),
        at + step * max(0, round((high - at) / step)),
    )
    return ui.FloatLogSlider(
        value, min=low, max=high, step=step, description=name, readout_format=".3g", **LOOK
    )


def slider(name: str, value: float, low: float, high: float, step: float) -> ui.Widget:
    return ui.FloatSlider(
        value, min=low, max=high, step=step, description=name, readout_format=".3g", **LOOK
    )


def menu(name: str, value: Any, options: Any) -> ui.Widget:
    """A menu of names. A student's own function joins it as "your own"."""
    pairs = [(option.replace("_", " "), option) for option in options]
    if callable(value):
        pairs.append(("your own", value))
    elif value not in options:
        raise ValueError(f"{name} must be one of {[*options]}; got {value!r}.")
    return ui.Dropdown(options=pairs, value=value, description=name, **LOOK)


@dataclass
class Table:
    """Two columns and labels ±1, with the names that the student gave them."""

    name: str
    X: Array
    y: Array
    classes: Any = ("−1", "+1")
    columns: Any = ("x₁", "x₂")
    held_out: tuple[Array, Array] | None = None

    @property
    def spread(self) -> float:
        """The typical distance from the centre along one axis: the natural unit of sigma."""
        return float(np.sqrt(self.X.var(axis=0).mean())) or 1.0

    @property
    def alike(self) -> bool:
        """Whether the two columns are near enough in range to be drawn on one scale."""
        ranges = np.ptp(self.X, axis=0)
        return bool(ranges.max() <= 3 * ranges.min())

    def frame(self, scene: Scene) -> None:
        scene.frame(self.X, self.alike)
        scene.ax.set_animated(True)  # tells the canvas that this view can change
        scene.ax.set_xlabel(str(self.columns[0]), parse_math=False)
        scene.ax.set_ylabel(str(self.columns[1]), parse_math=False)


def named_table(name: str) -> Table:
    if name in GENERATED:
        return Table(name, *GENERATED[name](), held_out=GENERATED[name](400, seed=1))
    return Table(name, *FIXED[name]())


def first_table(X: ArrayLike | None, y: ArrayLike | None, data: str) -> tuple[Table, ui.Widget]:
    """The student's own data if there are any, else the named set; and the menu of data sets."""
    if X is None and y is None:
        choice = menu("data", data, [*GENERATED, *FIXED])
        return named_table(data), choice
    check_label_types(y)
    points, labels = check_X_y(X, y, dtype=float)
    if points.shape[1] != 2:
        raise ValueError(f"A lab draws exactly two columns; X has {points.shape[1]}.")
    if len(points) > LIMIT:
        raise ValueError(f"A lab takes at most {LIMIT:,} points; X has {len(points):,}. Sample it.")
    classes, codes = encode_labels(labels)
    if len(classes) > 2:
        raise ValueError(f"A lab draws two classes; y has {len(classes)}.")
    table = Table(
        OWN, points.copy(), 2.0 * codes - 1, classes, [*getattr(X, "columns", Table.columns)]
    )
    return table, menu("data", OWN, [OWN])
