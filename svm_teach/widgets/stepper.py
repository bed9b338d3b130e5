"""Play and scrub through a solver's own steps."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import ipywidgets as ui
import numpy as np
from numpy.typing import ArrayLike

from svm_teach.dual import classification_dual
from svm_teach.gram import make_gram
from svm_teach.kernel_sums import make_kernel
from svm_teach.kernels import KernelFunction
from svm_teach.plots import BLUE, CLASSES, GOLD, GREEN, GREY, RED, Scene, add_key, expansion
from svm_teach.solvers import SOLVERS, Solver, State, iterate, trace
from svm_teach.solvers.coordinate_ascent import bias_free_ascent
from svm_teach.solvers.projected_gradient import PlaneBasis, largest_curvature
from svm_teach.validation import KERNELS
from svm_teach.widgets.controls import LOOK, first_table, log_slider, menu, named_table
from svm_teach.widgets.lab import Lab
from svm_teach.widgets.step_view import StepView

STEPS = 500


class Stepper(Lab):
    """`states` is the trace: the start and every step, with no acceleration."""

    def __init__(
        self,
        X: ArrayLike | None = None,
        y: ArrayLike | None = None,
        *,
        data: str = "SMO article: random",
        kernel: str | KernelFunction = "gaussian",
        cost: float = 3.0,
        sigma: float | None = None,
        solver: str | Solver = "smo",
        rate: float = 1.0,
        step: int = 1,
    ) -> None:
        self.table, data_menu = first_table(X, y, data)
        unit = np.log10(self.table.spread)
        controls = {
            "solver": menu("solver", solver, [*SOLVERS, "bias_free_ascent"]),
            "kernel": menu("kernel", kernel, KERNELS),
            "data": data_menu,
            "cost": log_slider("cost", cost, -1, 3, 0.1),
            "sigma": log_slider(
                "sigma", sigma or float(f"{self.table.spread:.1g}"), unit - 1, unit + 1
            ),
            "rate": log_slider("rate", rate, -2, 0.5, 0.02),
            "step": ui.IntSlider(step, 0, STEPS, description="step", **LOOK),
            "back": self.button("back", partial(self.move, -1)),
            "next": self.button("next", partial(self.move, +1)),
            "play": ui.ToggleButton(description="play", layout={"width": "68px"}),
        }
        controls["step"].layout.width = "540px"
        super().__init__("Solver stepper", 790, 560)
        self.scene = Scene(self.figure.add_axes((0.08, 0.445, 0.38, 0.536)))
        self.view = StepView(self.figure.add_axes((0.5, 0.41, 0.28, 0.56)))
        ax = self.scene.ax
        (self.rings,) = ax.plot([], [], "o", ms=18, mfc="none", mec=GREEN, mew=2.5)
        self.names = [
            ax.annotate(name, (0, 0), (shift, 9), textcoords="offset points", weight="bold")
            for name, shift in [("i", -14), ("j", 10)]
        ]
        ax = self.figure.add_axes((0.08, 0.135, 0.38, 0.2))
        ax.set(xlabel="the points, in order", xlim=(0, 1), xticks=[])
        ax.set(ylabel="α / largest α*", ylim=(-0.4, 1.6), yticks=[0, 1])
        self.stems = {label: ax.plot([], [], color=CLASSES[label][0])[0] for label in CLASSES}
        (self.proposed,) = ax.plot([], [], "x", color=GOLD, ms=4)
        ax = self.figure.add_axes((0.585, 0.135, 0.285, 0.2), xscale="log", xlim=(1, STEPS))
        ax.set(xlabel="step", ylabel="value / optimum", ylim=(-0.1, 2.5), yticks=[0, 1, 2.4])
        ax.set_yticklabels(["0", "1", "≥ 2.4"])
        ax.minorticks_off()
        ax.set_xticks([1, 10, 100], ["1", "10", "100"])
        ax.axhline(1, color=GREY, lw=0.6)
        (self.primal,) = ax.plot([], [], "--v", color=RED, markevery=[-1], label="primal")
        (self.lower,) = ax.plot([], [], "-^", color=BLUE, markevery=[-1], label="dual")
        ax.legend(loc="center left", bbox_to_anchor=(1, 0.5), frameon=False, fontsize=9)
        add_key(self.figure, self.table.classes, loc="lower center", borderaxespad=0)
        self.table.frame(self.scene)
        self.restart()
        self.start(controls)

    def restart(self) -> None:
        self.states: list[State] = []
        self.tracing: Iterator[None] | None = None
        self.done = False

    def move(self, by: int) -> None:
        self.controls["play"].value = False
        self.controls["step"].value += by

    def changed(self, change: Any) -> None:
        name = change.owner.description
        if name == "data":
            self.table = named_table(change.new)
            self.table.frame(self.scene)
        if name not in ("step", "play", "pause"):
            self.restart()
        elif name == "play" and self["step"] == self.controls["step"].max:
            self.controls["step"].value = 0

    def record(self) -> Iterator[None]:
        X, y, solver = self.table.X, self.table.y, self["solver"]
        width = np.clip(130 / len(y), 0.5, 8)
        for stems in self.stems.values():
            stems.set(linewidth=width, solid_capstyle="butt")
        self.kernel = make_kernel(self["kernel"], X, self["sigma"], 2, self["cost"], movable=False)
        gram = make_gram(self.kernel, self.kernel.prepare(X))
        self.dual = dual = classification_dual(gram, y, self["cost"])
        for self.optimum in iterate(dual):
            yield
        self.gamma = self["rate"] / dual.diagonal.max()
        if solver == "projected_gradient":
            self.basis = PlaneBasis(y)
            self.step_size = 1 / largest_curvature(dual, self.basis)
            solver = partial(SOLVERS[solver], **{"momentum": False})
        elif solver == "coordinate_ascent":
            solver = partial(SOLVERS[solver], **{"relaxation": self["rate"]})
        elif solver == "bias_free_ascent":
            solver = partial(bias_free_ascent, rate=self.gamma)
        for state in trace(dual, SOLVERS.get(solver, solver), STEPS):
            self.states.append(state)
            yield
        self.done = True

    def work(self) -> Iterator[None]:
        self.pause, step, play = 0, self.controls["step"], self.controls["play"]
        self.controls["rate"].disabled = "ascent" not in str(self["solver"])
        self.controls["sigma"].disabled = self["kernel"] not in ("gaussian", "laplacian")
        play.description = "pause" if play.value else "play"
        self.tracing = self.tracing or self.record()
        try:
            for _ in self.tracing:  # not `yield from`: a new action must not close the trace
                yield
        except Exception:
            self.restart()
            raise
        with self.quietly():
            step.max = len(self.states) - 1
        while play.value and step.value < step.max:
            self.pause = 250 if step.value < 30 else 30
            with self.quietly():
                step.value += 1
            yield
        with self.quietly():
            play.value, play.description = False, "play"

    def paint(self) -> None:
        if not self.states:
            self.text = f"Finding the optimum to compare with… step {self.optimum.steps:,}"
            return
        k = min(self["step"], len(self.states) - 1)
        state, X, y = self.states[k], self.table.X, self.table.y
        alpha, certificate = state.alpha, state.certificate
        bias = 0.0 if self["solver"] == "bias_free_ascent" else state.bias
        self.scene.show_points(X, y, alpha, self.dual.cost)
        self.scene.show_surface(*expansion(self.kernel, X, y * alpha, bias))
        pair, story, proposal = self.explain(k)
        self.rings.set_data(*X[pair].T)
        for name, row in zip(self.names, pair or [0, 0]):
            name.xy = tuple(X[row])
            name.set_visible(bool(pair))
        unit, place = self.optimum.alpha.max(), np.arange(1, len(y) + 1) / (len(y) + 1)
        self.proposed.set_data(place[: len(proposal)], proposal / unit)
        for label, stems in self.stems.items():
            mine = (y == label) & (alpha != 0)
            stems.set_data(
                place[mine].repeat(3), np.outer(alpha[mine] / unit, [0, 1, np.nan]).ravel()
            )
        past = [(s.certificate.primal, s.certificate.dual) for s in self.states[min(k, 1) : k + 1]]
        for curve, values in zip((self.primal, self.lower), np.transpose(past)):
            share = values / self.optimum.certificate.dual
            curve.set_data(np.arange(1, len(past) + 1), share.clip(0, 2.4))
        last = self.states[-1].certificate
        ending = "the run converges"
        if not last.converged:
            ending = f"the run ends with a gap of {last.relative_gap:.1e}"
        self.text = (
            f"Step {k} of {len(self.states) - 1} ({ending if self.done else 'still tracing…'}): "
            f"primal {certificate.primal:.6g}, dual {certificate.dual:.6g}, "
            f"gap {certificate.relative_gap:.1e}\n{story}"
        )

    def explain(self, k: int) -> tuple[list[int], str, Any]:
        """Draw step k in the plane of two multipliers. Return them, a sentence and any proposal."""
        dual, solver, nothing = self.dual, self["solver"], np.empty(0)
        before, after = self.states[max(k - 1, 0)].alpha, self.states[k].alpha
        if k == 0:
            self.view.clear()
            return [], "Every multiplier starts at zero.", nothing
        if solver == "projected_gradient":
            proposal = before + self.step_size * self.basis.along(dual.gradient(before))
            return *self.view.show_projection(dual, before, proposal, after), proposal
        if "ascent" not in str(solver) and np.count_nonzero(after != before) == 2:
            return *self.view.show_pair(dual, before, after), nothing
        trail = [state.alpha for state in self.states[: k + 1]]
        pair, story = self.view.show_trail(dual, trail, self.optimum.alpha)
        if "ascent" in str(solver):
            gamma = f" (learning rate {self.gamma:.3g})" * (solver == "bias_free_ascent")
            story += f"\nEach update goes {self['rate']:.3g} times the way to its parabola's top"
            story += f"{gamma}. Past 2 it lands lower than it began."
        return pair, story, nothing
