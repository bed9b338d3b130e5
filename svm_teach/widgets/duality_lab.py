"""Raise the dual of the four points by hand until it meets the primal."""

from collections.abc import Iterator

import numpy as np

from svm_teach.datasets import tiny
from svm_teach.dual import classification_dual
from svm_teach.kernels import linear
from svm_teach.plots import BLUE, RED, Scene, add_key
from svm_teach.widgets.controls import slider
from svm_teach.widgets.lab import Lab


class DualityLab(Lab):
    def __init__(self) -> None:
        super().__init__("Duality lab", 480, 420)
        self.X, self.y = tiny()
        self.dual = classification_dual(linear(self.X, self.X), self.y)
        self.scene = Scene(self.figure.add_axes((0.14, 0.26, 0.58, 0.663)))
        self.scene.frame(self.X)
        for number, x in enumerate(self.X, 1):
            self.scene.ax.text(x[0] + 0.1, x[1] + 0.1, str(number))
        ax = self.figure.add_axes((0.83, 0.26, 0.15, 0.663), xlim=(-1, 1), ylim=(-1, 4), xticks=[])
        ax.set_ylabel("objective", labelpad=0)
        (self.gap,) = ax.plot([], [], color="#DDDDDD", lw=30, solid_capstyle="butt")
        (self.primal,) = ax.plot([], [], "v", color=RED, ms=11, label="primal")
        (self.lower,) = ax.plot([], [], "^", color=BLUE, ms=11, label="dual")
        ax.legend(loc="upper center", bbox_to_anchor=(0.4, 0), frameon=False, fontsize=9)
        add_key(self.figure, loc="lower center", borderaxespad=0)
        starts = {"α₁": 0.1, "α₂": 0.3, "α₃": 0.04}
        self.start({name: slider(name, value, 0, 1, 0.02) for name, value in starts.items()})

    def work(self) -> Iterator[None]:
        alpha = np.array([self[name] for name in self.controls])
        alpha = np.append(alpha, alpha.sum())  # keeps Σαy = 0
        w, lower = (alpha * self.y) @ self.X, self.dual.objective(alpha)
        scores = self.X @ w
        nearest, farthest = scores[self.y > 0].min(), scores[self.y < 0].max()
        width = nearest - farthest
        # The same direction, centred between the classes and scaled to satisfy the constraints.
        upper = 2 * (w @ w) / width**2 if width > 0 else np.inf
        middle = (nearest + farthest) / 2
        self.scene.show_surface((lambda Z: 2 * (Z @ w - middle) / width) if width > 0 else None, 20)
        self.scene.show_points(self.X, self.y, alpha)
        shown = np.clip([lower, upper], -0.9, 3.9)
        self.gap.set_data([0, 0], shown)
        self.lower.set_data([0], shown[:1])
        self.primal.set_data([0], shown[1:])
        self.text = (
            f"α₄ = α₁ + α₂ + α₃ = {alpha[3]:.2f}, so w = ({w[0]:.2f}, {w[1]:.2f}).\n"
            f"dual {lower:.4f} ≤ optimum ≤ primal {upper:.4f}\n"
        ) + ("The bounds meet: this is the optimum." if upper - lower < 1e-9 else "Close the gap.")
        yield from ()
