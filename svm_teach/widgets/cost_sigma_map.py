"""Cross-validation over cost and sigma, beside the chosen model and its multipliers' paths."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Normalize
from numpy.typing import ArrayLike
from sklearn.model_selection import StratifiedKFold

from svm_teach.estimators import SVMClassifier
from svm_teach.kernels import Array
from svm_teach.plots import GREY, Scene, Shading, add_key, draw_path
from svm_teach.widgets.controls import first_table, log_slider, named_table
from svm_teach.widgets.lab import Lab, to_data

COSTS, PATH_COSTS = np.logspace(-2, 4, 7), np.logspace(-2, 4, 31)
COLOURS = colormaps["viridis_r"]


class CostSigmaMap(Lab):
    """`errors[row, column]` is the cross-validated error at `sigmas[row]` and `costs[column]`."""

    costs = COSTS
    path_sigma = 0.0

    def __init__(
        self, X: ArrayLike | None = None, y: ArrayLike | None = None, *, data: str = "moons"
    ) -> None:
        self.table, data_menu = first_table(X, y, data)
        super().__init__("Cost and sigma map", 790, 560)
        middle = round(2 * np.log10(self.table.spread)) / 2
        self.sigmas = np.logspace(middle - 1.5, middle + 1, 6)
        self.map = ax = self.figure.add_axes((0.08, 0.515, 0.36, 0.46), xscale="log", yscale="log")
        ax.set(xlabel="cost C", ylabel="sigma", xlim=(10**-2.5, 10**4.5))
        ax.set_ylim(self.sigmas[0] / 10**0.25, self.sigmas[-1] * 10**0.25)
        self.cells = Shading(COLOURS, 0.25, smooth=False)
        ax.add_artist(self.cells)
        (self.chosen,) = ax.plot([], [], "P", ms=13, mfc="white", mec="black")
        bar = self.figure.add_axes((0.45, 0.515, 0.015, 0.46))
        self.figure.colorbar(
            ScalarMappable(Normalize(0, 50), COLOURS), bar, label="cross-validated error, %"
        )
        self.scene = Scene(self.figure.add_axes((0.64, 0.515, 0.326, 0.46)))
        path = self.figure.add_axes((0.08, 0.135, 0.71, 0.28), xlim=(10**-2.1, 10**4.1))
        self.show_path = draw_path(path)
        path.legend(loc="center left", bbox_to_anchor=(1, 0.5), frameon=False, fontsize=9)
        self.cursor = path.axvline(1, color=GREY, ls=":")
        ax.minorticks_off()
        ax.set_xticks(COSTS[::2])
        for axis in ax.xaxis, ax.yaxis, path.xaxis:
            axis.set_major_formatter("{x:g}")
        add_key(self.figure, self.table.classes, loc="lower center", borderaxespad=0)
        self.forget()
        sigma = log_slider("sigma", 10**middle, middle - 1.5, middle + 1, 0.1)
        self.start({"cost": log_slider("cost", 1, -2, 4, 0.2), "sigma": sigma, "data": data_menu})

    def forget(self) -> None:
        self.errors = np.full((len(self.sigmas), len(COSTS)), np.nan)
        self.model = SVMClassifier(warm_start=True)
        self.path: list[Array] = []
        self.tracing: Iterator[None] | None = None
        self.folds = int(min(5, *np.unique(self.table.y, return_counts=True)[1]))
        self.validating = self.validate()
        self.table.frame(self.scene)

    def changed(self, change: Any) -> None:
        if change.owner.description == "data":
            self.table = named_table(change.new)
            self.forget()

    def press(self, at: Array, shift: bool) -> None:
        self.held = self.map.bbox.contains(*at)
        self.drag(at)

    def drag(self, at: Array) -> None:
        if self.held:
            cost, sigma = np.log(to_data(self.map, at))
            self.controls["cost"].value = COSTS[abs(np.log(COSTS) - cost).argmin()]
            self.controls["sigma"].value = self.sigmas[abs(np.log(self.sigmas) - sigma).argmin()]

    def validate(self) -> Iterator[None]:
        X, y = self.table.X, self.table.y
        if self.folds < 2:
            return
        folds = list(StratifiedKFold(self.folds, shuffle=True, random_state=0).split(X, y))
        for row, sigma in reversed(list(enumerate(self.sigmas))):
            models = [SVMClassifier(sigma=sigma, warm_start=True) for _ in folds]
            for column, cost in enumerate(COSTS):
                wrong = 0
                for model, (train, test) in zip(models, folds):
                    model.cost = cost
                    yield from (None for _ in model.iter_fit(X[train], y[train]))
                    wrong += (model.predict(X[test]) != y[test]).sum()
                self.errors[row, column] = wrong / len(y)

    def follow_cost(self) -> Iterator[None]:
        model = SVMClassifier(sigma=self["sigma"], warm_start=True)
        for model.cost in PATH_COSTS:
            yield from (None for _ in model.iter_fit(self.table.X, self.table.y))
            self.path.append(model.alpha_)

    def work(self) -> Iterator[None]:
        X, y = self.table.X, self.table.y
        if self.tracing is None or self.path_sigma != self["sigma"]:
            self.path, self.path_sigma, self.tracing = [], self["sigma"], self.follow_cost()
        self.chosen.set_data([self["cost"]], [self["sigma"]])
        self.cursor.set_xdata([self["cost"]] * 2)
        self.model.cost, self.model.sigma, self.summary = self["cost"], self["sigma"], "solving…"
        yield from (None for _ in self.model.iter_fit(X, y))
        self.scene.show_surface(self.model, 90)
        self.scene.show_points(X, y, self.model.alpha_, self["cost"])
        self.summary = f"{len(self.model.support_)} support vectors, "
        self.summary += f"training error {np.mean(self.model.predict(X) != y):.1%}"
        for job in self.tracing, self.validating:
            for _ in job:  # not `yield from`: these jobs outlive a click
                yield

    def paint(self) -> None:
        self.cells.values = self.errors - 0.25
        alphas = np.reshape(self.path, (-1, len(self.table.y)))
        self.show_path(PATH_COSTS[: len(alphas)], alphas, self.table.y)
        self.text = f"cost {self['cost']:.3g}, sigma {self['sigma']:.3g}: {self.summary}\n"
        if self.folds < 2:
            self.text += "Cross-validation needs at least two points of each class."
            return
        if waiting := np.isnan(self.errors).sum() + len(PATH_COSTS) - len(alphas):
            self.text += f"Working… {1 - waiting / (self.errors.size + len(PATH_COSTS)):.0%}"
            return
        here = (
            abs(np.log(self.sigmas / self["sigma"])).argmin(),
            abs(np.log(COSTS / self["cost"])).argmin(),
        )
        row, column = np.unravel_index(self.errors.argmin(), self.errors.shape)
        self.text += (
            f"Cross-validated error in this cell: {self.errors[here]:.1%}. The lowest is "
            f"{self.errors.min():.1%}, at cost {COSTS[column]:g} and sigma {self.sigmas[row]:.3g}."
        )
