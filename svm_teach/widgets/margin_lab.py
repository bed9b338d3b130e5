"""Place a separating line by hand, and try to beat the optimum."""

from collections.abc import Iterator

import ipywidgets as ui
import numpy as np

from svm_teach.datasets import smo_article
from svm_teach.estimators import SVMClassifier
from svm_teach.kernels import Array
from svm_teach.plots import GOLD, GREEN, Scene, add_key
from svm_teach.widgets.controls import LOOK, slider
from svm_teach.widgets.lab import Lab, to_data


class MarginLab(Lab):
    def __init__(self) -> None:
        super().__init__("Margin lab", 480, 500)
        self.X, self.y = smo_article("separable")
        self.scene = Scene(self.figure.add_axes((0.14, 0.18, 0.835, 0.8016)))
        self.scene.frame(self.X)
        self.scene.show_points(self.X, self.y)
        add_key(self.figure, multipliers=False, loc="lower center")
        self.best = SVMClassifier("linear", cost=np.inf).fit(self.X, self.y)
        w = self.best.beta_ @ self.best.support_vectors_
        self.widest, ends = 1 / np.linalg.norm(w), np.array([-2, 2])
        (self.answer,) = self.scene.ax.plot(
            ends, -(w[0] * ends + self.best.bias_) / w[1], color=GREEN
        )
        (self.handles,) = self.scene.ax.plot([], [], "D", ms=11, mfc=GOLD, mec="black")
        self.start(
            {
                "left": slider("left", 0.5, -1.2, 1.2, 0.0125),
                "right": slider("right", -0.1, -1.2, 1.2, 0.0125),
                "reveal": ui.Checkbox(description="show the optimum", **LOOK),
            }
        )

    def press(self, at: Array, shift: bool) -> None:
        self.held = "left" if to_data(self.scene.ax, at)[0] < 0 else "right"
        self.drag(at)

    def drag(self, at: Array) -> None:
        self.controls[self.held].value = to_data(self.scene.ax, at)[1]

    def work(self) -> Iterator[None]:
        left, right = self["left"], self["right"]  # the line's height at x₁ = ∓1.1
        w, b = np.array([(right - left) / 2.2, -1]), (left + right) / 2
        distances = self.y * (self.X @ w + b) / np.linalg.norm(w)
        margin, wrong = distances.min(), np.count_nonzero(distances <= 0)
        scale = (0.25 if wrong else 1 / margin) / np.linalg.norm(w)
        self.scene.show_surface(lambda Z: scale * (Z @ w + b), 20)
        self.handles.set_data([-1.1, 1.1], [left, right])
        self.answer.set_visible(self["reveal"])
        verdict = f"{margin / self.widest:.1%} of the widest possible"
        if wrong:
            verdict = f"points on the wrong side: {wrong}"
        self.text = f"Drag the two diamonds up and down.\nYour margin is {margin:.4f}; {verdict}."
        yield from ()
