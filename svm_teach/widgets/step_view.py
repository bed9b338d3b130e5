"""The stepper's close-up: one step, seen in the plane of two multipliers."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from svm_teach.dual import Dual
from svm_teach.kernels import Array
from svm_teach.plots import BLUE, GOLD, GREEN, GREY


class StepView:
    def __init__(self, ax: Axes) -> None:
        self.ax = ax
        ax.set_box_aspect(1)
        ax.set_axis_off()
        ax.set_title("αᵢ across, αⱼ up", fontsize=10)
        styles: dict[str, tuple[str, dict[str, Any]]] = {
            "box 0 ≤ α ≤ C": ("-", {"color": GREY, "lw": 1.2}),
            "feasible segment": ("-", {"color": "#A8DCCB", "lw": 7, "solid_capstyle": "butt"}),
            "before clipping": (":X", {"color": GOLD, "ms": 11, "markevery": [-1]}),
            "steps taken": ("-o", {"color": BLUE, "markevery": [-1]}),
            "start": ("o", {"color": "black", "mfc": "white"}),
            "optimum": ("*", {"color": GREEN, "ms": 11}),
        }
        self.lines = [ax.plot([], [], f, label=name, **kw)[0] for name, (f, kw) in styles.items()]
        ax.legend(loc="center left", bbox_to_anchor=(1, 0.5), frameon=False, fontsize=9)

    def clear(self) -> None:
        for line in self.lines:
            line.set_visible(False)

    def show_pair(self, dual: Dual, before: Array, after: Array) -> tuple[list[int], str]:
        change = dual.y * (after - before)
        i, j = pair = sorted(change.nonzero()[0].tolist(), key=lambda row: -change[row])
        r, K = dual.residual(before), dual.gram.block(np.sort(pair))
        eta, way = K.trace() - 2 * K[0, 1], dual.y[pair] * [1, -1]
        top = (r[i] - r[j]) / eta if eta > 0 else np.inf
        beta = dual.y * before
        back = max(dual.low[i] - beta[i], beta[j] - dual.high[j])
        forth = min(dual.high[i] - beta[i], beta[j] - dual.low[j])
        segment = before[pair] + np.outer([back, forth], way)
        unclipped = before[pair] + min(top, 3 * dual.cost[i]) * way
        self._show(dual.cost[i], [before[pair], after[pair]], segment=segment, unclipped=unclipped)
        fate = f"the box clips it to {change[i]:.3g}" if top > forth else "it fits in the box"
        return pair, (
            f"Points i = {i + 1} and j = {j + 1}. Their parabola peaks at t = {top:.3g}, "
            f"and {fate}.\nαᵢ {before[i]:.3g} → {after[i]:.3g}, αⱼ {before[j]:.3g} → {after[j]:.3g}"
        )

    def show_projection(
        self, dual: Dual, before: Array, proposal: Array, after: Array
    ) -> tuple[list[int], str]:
        outside, moved = abs(proposal - np.clip(proposal, 0, dual.cost)), abs(after - before)
        i = int((outside if outside.any() else moved).argmax())
        moved[i] = -1
        pair = [i, int(moved.argmax())]
        path = [before[pair], after[pair]]
        self._show(dual.cost[i], path, unclipped=proposal[pair], zoom=True)
        fate = "stays inside the box, so the projection leaves it alone"
        if outside.any():
            fate = f"puts {np.count_nonzero(outside)} of the multipliers outside the box; "
            fate += "the projection brings them back and keeps yᵀα = 0"
        return pair, (
            f"The gradient step (×, momentum off) {fate}.\nThe close-up shows i = {i + 1}: "
            f"{before[i]:.3g} → {proposal[i]:.3g} → {after[i]:.3g}."
        )

    def show_trail(self, dual: Dual, trail: list[Array], optimum: Array) -> tuple[list[int], str]:
        i, j = pair = [*np.argsort(-np.minimum(optimum, dual.cost - optimum), kind="stable")[:2]]
        path = [alpha[pair] for alpha in trail]
        self._show(dual.cost[i], path, optimum=optimum[pair], zoom=True)
        return (
            pair,
            f"The path of points i = {i + 1} and j = {j + 1}; yᵀα = {dual.y @ trail[-1]:.2g}.",
        )

    def _show(
        self,
        cost: float,
        path: list[Array],
        segment: Array | None = None,
        unclipped: Array | None = None,
        optimum: Array | None = None,
        zoom: bool = False,
    ) -> None:
        box = cost * np.array([[0, 0], [1, 0], [1, 1], [0, 1], [0, 0]])
        detour = None if unclipped is None else [path[0], unclipped, path[-1], unclipped]
        shapes = [box, segment, detour, path, path[0], optimum]
        for line, shape in zip(self.lines, shapes):
            line.set_visible(shape is not None)
            if shape is not None:
                line.set_data(*np.reshape(shape, (-1, 2)).T)
        seen = np.vstack([shape for shape in shapes[2 * zoom :] if shape is not None])
        low, high = seen.min(axis=0), seen.max(axis=0)
        half, middle = (0.75 if zoom else 0.56) * (high - low).max() + 1e-9 * cost, (low + high) / 2
        self.ax.set_xlim(middle[0] - half, middle[0] + half)
        self.ax.set_ylim(middle[1] - half, middle[1] + half)
