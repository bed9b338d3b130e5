"""Drawings that only one lesson needs."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap

from lesson_tools import text
from svm_teach import SVMClassifier
from svm_teach.kernels import Array
from svm_teach.plots import BLUE, GREY, RED, Function, Scene, on_grid


def number_points(ax: Axes, X: Array) -> None:
    for number, x in enumerate(X, 1):
        ax.annotate(str(number), tuple(x), (7, 6), textcoords="offset points")


def draw_network(ax: Axes, X: Array) -> None:
    """Lesson 05: inputs, one hidden unit for each training point, and one output."""

    def node(at: tuple[float, float], label: str, colour: str) -> None:
        box = {"boxstyle": "round,pad=0.45", "fc": colour, "ec": GREY}
        ax.text(*at, label, ha="center", va="center", bbox=box)

    for j, x in enumerate(X):
        height = 3 - j
        for source in 1, 2:
            ax.plot([0, 1.5], [source, height], "-", color=GREY, lw=0.8)
        ax.plot([1.5, 3.2], [height, 1.5], "-", color=GREY, lw=0.8)
        node((1.5, height), f"unit {j + 1}: k({text(x)}, x)", "#DCEBF5")
        label = {"ha": "center", "va": "center", "backgroundcolor": "white"}
        ax.text(2.4, height + 0.53 * (1.5 - height), f"β{'₁₂₃₄'[j]}", label)
    node((0, 2), "x₁", "white")
    node((0, 1), "x₂", "white")
    node((3.2, 1.5), "sum: f(x)", "#FBE5D3")
    ax.set(xlim=(-0.3, 3.7), ylim=(-0.4, 3.4))
    ax.set_axis_off()


def draw_bowls(ax: Any, X: Array, y: Array, f: Function, title: str) -> None:
    """Lesson 05: the graph of f over the plane, on three-dimensional axes."""
    side = np.linspace(-3, 3, 49)
    ax.plot_surface(*np.meshgrid(side, side), on_grid(f, side, side), cmap="RdBu", vmin=-1, vmax=1)
    for label, colour, marker in (1, BLUE, "o"), (-1, RED, "^"):
        ax.plot(*X[y == label].T, f(X[y == label]), marker, color=colour, mec="black", zorder=9)
    ax.set(xlabel="x₁", ylabel="x₂", zlabel="f(x)", zticks=[-1, 0, 1], title=title)
    ax.set(xticks=[-2, 0, 2], yticks=[-2, 0, 2])
    ax.view_init(22, -62)
    ax.set_box_aspect(None, zoom=0.88)


def draw_like_smo_article(ax: Axes, X: Array, y: Array, model: SVMClassifier) -> None:
    """Lesson 07: the article's window and colours, with x₂ growing downward."""
    f = np.linspace(-1.02, 1.02, 256)
    pale, full = np.where(abs(f) >= 1, 100 / 255, 1 - abs(f) / 2), np.ones(256)
    colours = np.where(f < 0, [full, pale, pale], [pale, pale, full]).T
    scene = Scene(ax, ListedColormap(colours), reach=1.02)
    ax.set(
        xlim=(-1.25, 1.25), ylim=(1.25, -1.25), box_aspect=1, xticks=[-1, 0, 1], yticks=[-1, 0, 1]
    )
    scene.show_surface(model, 250)
    scene.boundary.remove()
    scene.margins.remove()
    for label, colour, marker in (1, "blue", "o"), (-1, "red", "^"):
        ax.plot(
            *X[y == label].T, marker, color=colour, mec="black", ms=5.5, label=f"class {label:+}"
        )
    ax.set_title(f"{model.kernel}, C = {model.cost:g}", fontsize=10)


def draw_grid_search(ax: Axes, costs: Array, sigmas: Array, accuracy: Array) -> None:
    """Lesson 10: accuracy[row, column] at costs[row] and sigmas[column], as numbered cells."""
    ax.imshow(accuracy.T, origin="lower", cmap="Blues", vmin=0.85, vmax=1.02, aspect="auto")
    for (row, column), value in np.ndenumerate(accuracy):
        colour = "white" if value > 0.95 else "black"
        ax.text(row, column, f"{value:.1%}", ha="center", va="center", color=colour)
    ax.set_xticks(range(len(costs)), [f"{cost:g}" for cost in costs])
    ax.set_yticks(range(len(sigmas)), [f"{sigma:g}" for sigma in sigmas])
    ax.set(xlabel="cost C", ylabel="sigma")


def draw_regions(ax: Axes, X: Array, names: Any, model: Any) -> None:
    """Lesson 11: the regions of a three-class model over two columns."""
    xs, ys = np.linspace(
        X.min(axis=0) - 0.05 * np.ptp(X, axis=0), X.max(axis=0) + 0.05 * np.ptp(X, axis=0), 300
    ).T
    regions = on_grid(lambda Z: np.searchsorted(model.classes_, model.predict(Z)), xs, ys)
    colours = [BLUE, RED, "#009E73"]
    ax.contourf(xs, ys, regions, [-0.5, 0.5, 1.5, 2.5], colors=colours, alpha=0.18)
    for name, colour, marker in zip(model.classes_, colours, "o^s"):
        ax.plot(*X[names == name].T, marker, color=colour, ms=4, label=name)
    ax.legend()
