"""Edit the points and the settings, and watch the classifier follow."""

from collections.abc import Iterator
from typing import Any

import ipywidgets as ui
import numpy as np
from numpy.typing import ArrayLike

from svm_teach.estimators import SVMClassifier
from svm_teach.kernels import Array, KernelFunction
from svm_teach.plots import GREEN, Scene, add_key, expansion, kinds
from svm_teach.solvers import SOLVERS, Solver
from svm_teach.validation import KERNELS
from svm_teach.widgets.controls import LOOK, OWN, Table, first_table, log_slider, menu, named_table
from svm_teach.widgets.lab import Lab, to_data

TOOLS = [("adds ● (shift: ▲)", 1), ("adds ▲ (shift: ●)", -1), ("deletes", 0)]


class Playground(Lab):
    """`X`, `y` and `model` give back the points and the classifier as they stand."""

    def __init__(
        self,
        X: ArrayLike | None = None,
        y: ArrayLike | None = None,
        *,
        data: str = "moons",
        kernel: str | KernelFunction = "gaussian",
        cost: float = 1.0,
        sigma: float | None = None,
        solver: str | Solver = "smo",
        held_out: tuple[ArrayLike, ArrayLike] | None = None,
    ) -> None:
        table, data_menu = first_table(X, y, data)
        if held_out:
            other = first_table(*held_out, data)[0]
            if [*other.classes] != [*table.classes]:
                raise ValueError("The held-out points must have the same two classes as y.")
            table.held_out = other.X, other.y
        unit = np.log10(table.spread)
        # A linear kernel grows with the square of the unit, so its useful costs shift with it.
        cheapest, dearest = -2 - 2 * max(round(unit), 0), 6 - 2 * min(round(unit), 0)
        hard = cost == np.inf
        controls = {
            "cost": log_slider("cost", 1.0 if hard else cost, cheapest, dearest, 0.1),
            "sigma": log_slider(
                "sigma", sigma or float(f"{table.spread / 2:.1g}"), unit - 1.7, unit + 1.3
            ),
            "degree": ui.IntSlider(2, 1, 8, description="degree", **LOOK),
            "hard": ui.Checkbox(hard, description="hard margin", **LOOK),
            "kernel": menu("kernel", kernel, KERNELS),
            "solver": menu("solver", solver, SOLVERS),
            "data": data_menu,
            "click": ui.Dropdown(options=TOOLS, description="a click", **LOOK),
        }
        super().__init__("Playground", 480, 500)
        self.scene = Scene(self.figure.add_axes((0.14, 0.18, 0.835, 0.8016)))
        (self.ring,) = self.scene.ax.plot([], [], "o", ms=17, mfc="none", mec=GREEN, mew=2.5)
        add_key(self.figure, table.classes, loc="lower center", borderaxespad=0)
        self.fitted, self.solved = SVMClassifier(warm_start=True), False
        self.history: list[tuple[Table, Array, Array]] = []
        self.load(table)
        actions = {"undo": self.undo, "reset": self.reset, "clear": self.clear}
        self.start(controls | {name: self.button(name, do) for name, do in actions.items()})

    @property
    def X(self) -> Array:
        return self.points.copy()

    @property
    def y(self) -> Any:
        own = self.table.name == OWN
        return self.table.classes[(self.signs > 0) * 1] if own else self.signs.copy()

    @property
    def model(self) -> SVMClassifier:
        """A classifier of the caller's own, fitted to the present points and settings."""
        return SVMClassifier(**self.settings()).fit(self.X, self.y)

    def settings(self) -> dict[str, Any]:
        chosen = {name: self[name] for name in ("kernel", "sigma", "degree", "solver")}
        return chosen | {"cost": np.inf if self["hard"] else self["cost"]}

    def load(self, table: Table) -> None:
        self.table, self.points, self.signs = table, table.X, table.y
        self.selected: int | None = None
        table.frame(self.scene)

    def edit(self, points: Array, signs: Array, selected: int | None = None) -> None:
        self.history.append((self.table, self.points, self.signs))
        self.points, self.signs, self.selected = points, signs, selected

    def undo(self) -> None:
        if self.history:
            table, points, signs = self.history.pop()
            self.load(table)
            self.points, self.signs = points, signs
            self.controls["data"].value = table.name

    def reset(self) -> None:
        self.edit(self.table.X, self.table.y)

    def clear(self) -> None:
        self.edit(self.points[:0], self.signs[:0])

    def changed(self, change: Any) -> None:
        if change.owner is self.controls["solver"]:  # it must not inherit another's answer
            self.fitted = SVMClassifier(warm_start=True)
        if change.owner is self.controls["data"]:
            self.clear()  # so that undo brings the edited points back
            self.load(named_table(change.new))

    def press(self, at: Array, shift: bool) -> None:
        ax, tool = self.scene.ax, self["click"]
        row = self.selected = self.nearest(ax, self.points, at)
        self.new = row is None
        if row is not None and not tool:
            self.edit(np.delete(self.points, row, axis=0), np.delete(self.signs, row))
        elif row is None and tool and ax.bbox.contains(*at):
            signs = np.append(self.signs, -tool if shift else tool)
            self.edit(np.vstack([self.points, to_data(ax, at)]), signs, len(self.points))

    def drag(self, at: Array) -> None:
        if self.selected is not None:
            if not self.new:  # a whole gesture is one step of undo
                self.edit(self.points.copy(), self.signs, self.selected)
            self.points[self.selected], self.new = to_data(self.scene.ax, at), True

    def work(self) -> Iterator[None]:
        settings, self.solved = self.settings(), False
        self.controls["cost"].disabled = self["hard"]
        self.controls["sigma"].disabled = self["kernel"] not in ("gaussian", "laplacian")
        self.controls["degree"].disabled = self["kernel"] != "polynomial"
        self.ring.set_data(*self.points[[] if self.selected is None else [self.selected]].T)
        self.scene.show_points(self.points, self.signs)
        try:
            if len(np.unique(self.signs)) < 2:
                raise ValueError("Click to add at least one point of each class.")
            self.fitted.__dict__.update(settings)
            for state in self.fitted.iter_fit(self.points, self.signs):
                self.state = state
                yield
        except Exception:
            self.scene.show_surface(None)
            raise
        self.solved = True

    def paint(self) -> None:
        cost = self.settings()["cost"]
        self.scene.show_points(self.points, self.signs, self.state.alpha, cost)
        gap = self.state.certificate.relative_gap
        beta = self.signs * self.state.alpha
        surface = expansion(self.fitted.kernel_, self.points, beta, self.state.bias)
        if not self.solved:
            self.scene.show_surface(*surface)
            self.text = f"Solving… step {self.state.steps:,}, gap {gap:.1e}"
            return
        model, kind_of = self.fitted, kinds(self.state.alpha, cost)
        self.scene.show_surface(*((model, 120) if self["kernel"] == "gaussian" else surface))
        held_X, held_y = self.table.held_out or (self.points[:0], self.signs[:0])
        f = model.decision_function(np.vstack([self.points, held_X]))
        wrong = (f > 0) != (np.append(self.signs, held_y) > 0)
        n, free, bounded = len(kind_of), (kind_of == "free").sum(), (kind_of == "bounded").sum()
        w_squared = model.beta_ @ f[model.support_]
        margin = f"{w_squared**-0.5:.3g}" if w_squared > 1e-12 * model.alpha_.sum() else "∞"
        held = f"{wrong[n:].mean():.1%}" if len(held_y) else "no data"
        gamma = f"gamma = 1/(2σ²) = {0.5 / self['sigma'] ** 2:.3g} · " * (
            self["kernel"] == "gaussian"
        )
        self.text = (
            f"{free + bounded} support vectors of {n}: {free} free, {bounded} bounded · "
            f"margin {margin}\ntraining error {wrong[:n].mean():.1%} · held-out error {held}\n"
            f"{gamma}gap {gap:.0e}{'' if model.certificate_.converged else ' (not converged)'}\n"
        )
        if (i := self.selected) is None:
            self.text += "Select a point to read its α, or drag it."
        else:
            self.text += f"selected: α = {model.alpha_[i]:.4g} ({kind_of[i]}), "
            self.text += f"y·f(x) = {self.signs[i] * f[i]:.3f}"
