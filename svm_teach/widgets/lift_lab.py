"""Lift two rings into three dimensions, where a plane separates them."""

from collections.abc import Iterator

import numpy as np

from svm_teach.datasets import circles
from svm_teach.estimators import SVMClassifier
from svm_teach.kernels import Array
from svm_teach.plots import GREY, Scene, add_key
from svm_teach.widgets.controls import slider
from svm_teach.widgets.lab import Lab


class LiftLab(Lab):
    def __init__(self) -> None:
        super().__init__("Lift lab", 790, 400)
        self.X, self.y = circles(80, noise=0.07)
        self.flat = Scene(self.figure.add_axes((0.07, 0.19, 0.39, 0.77)))
        self.flat.frame(self.X)
        self.space = Scene(
            self.figure.add_axes((0.5, 0.08, 0.48, 0.9), xlim=(-4, 4), ylim=(-2.5, 6))
        )
        self.space.ax.set_axis_off()
        self.space.boundary.set_linewidth(0.7)
        self.space.margins.set(linestyle="-", color=GREY)
        self.labels = [self.space.ax.text(0, 0, name) for name in ("x₁", "x₂", "lift × ‖x‖²")]
        add_key(self.figure, loc="lower center", borderaxespad=0)
        self.start(
            {
                "lift": slider("lift", 0.6, 0, 1, 0.02),
                "turn": slider("turn", 30, 0, 180, 5),
                "tilt": slider("tilt", 15, 0, 90, 5),
            }
        )

    def lifted(self, X: Array) -> Array:
        return np.column_stack([X, self["lift"] * (X**2).sum(axis=1)])

    def work(self) -> Iterator[None]:
        model = SVMClassifier("linear", cost=10).fit(self.lifted(self.X), self.y)
        self.flat.show_surface(lambda Z: model.decision_function(self.lifted(Z)), 60)
        self.flat.show_points(self.X, self.y, model.alpha_, model.cost)
        turn, tilt = np.radians([self["turn"], self["tilt"]])
        right = [np.cos(turn), -np.sin(turn), 0]
        up = [np.sin(turn) * np.sin(tilt), np.cos(turn) * np.sin(tilt), np.cos(tilt)]
        camera = np.transpose([right, up])
        self.space.show_points(self.lifted(self.X) @ camera, self.y, model.alpha_, model.cost)
        tips = np.diag([3.2, 3.2, 5.6]) @ camera
        self.space.margins.set_data(*np.kron(tips, [[0], [1], [np.nan]]).T)
        for label, tip in zip(self.labels, tips):
            label.set_position(tip)
        # The plane w·φ + b = 0 as a net of lines. With no lift it stands on edge and is left out.
        w = model.beta_ @ model.support_vectors_
        net = np.array([[t, end] for t in np.linspace(-2, 2, 5) for end in (-2, 2, np.nan)])
        net = np.vstack([net, net[:, ::-1]])
        height = -(net @ w[:2] + model.bias_) / (w[2] or np.nan)
        self.space.boundary.set_data(*(np.column_stack([net, height]) @ camera).T)
        wrong = np.count_nonzero(model.predict(self.lifted(self.X)) != self.y)
        self.text = (
            f"φ(x) = (x₁, x₂, {self['lift']:.2f}‖x‖²). The best plane (the black net) gets "
            f"{wrong} of {len(self.y)} points wrong.\nOn the left is the same classifier, seen in "
            "the original two dimensions."
        )
        yield from ()
