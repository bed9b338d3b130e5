"""Drawing shared by lessons, figures and labs. Everything draws on a given Axes; nothing fits."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from contourpy import contour_generator
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import Colormap, LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike
from PIL import Image

from svm_teach.estimators import SVMClassifier
from svm_teach.kernel_sums import Kernel
from svm_teach.kernels import Array, gaussian

BLUE, RED, GREEN, GOLD, GREY = "#0072B2", "#D55E00", "#009E73", "#E69F00", "#666666"
BANDS = LinearSegmentedColormap.from_list("bands", ["#EFB080", "white", "#84BBDD"], N=8)
CLASSES = {1: (BLUE, "o"), -1: (RED, "^")}
KINDS: dict[str, dict[str, Any]] = {
    "zero": {"ms": 4.5, "mew": 0},
    "free": {"ms": 9, "mew": 1.6, "mec": "black"},
    "bounded": {"ms": 6.5, "mew": 1.4, "mfc": "white"},
}
Function = Callable[[Array], Array]


def kinds(alpha: ArrayLike, cost: ArrayLike) -> Any:
    """ "zero", "free" or "bounded" for each multiplier."""
    alpha = np.asarray(alpha)
    return np.where(alpha <= 0, "zero", np.where(alpha < np.asarray(cost), "free", "bounded"))


class Shading(Artist):
    """An image of values within ±reach that fills its Axes. Far quicker to redraw than `imshow`."""

    zorder = 0

    def __init__(self, colours: Colormap, reach: float, smooth: bool = True) -> None:
        super().__init__()
        self.palette = colours(
            np.r_[0 if smooth else np.nan, np.linspace(0, 1, 255)], bytes=True
        ).tobytes()
        self.reach, self.smooth = reach, smooth
        self.values: Array | None = None

    def draw(self, renderer: Any) -> None:
        if self.values is None or self.axes is None:
            return
        left, bottom, right, top = np.rint(self.axes.bbox.extents).astype(int)
        levels = np.clip(128.5 + 127 / self.reach * self.values, -1e9, 1e9)
        zoom, (rows, columns) = renderer.get_image_magnification(), levels.shape
        size = round((right - left) * zoom), round((top - bottom) * zoom)
        if self.smooth:  # the outer values lie on the frame
            image = Image.fromarray(levels.astype(np.float32))
            image = image.resize(
                size, Image.Resampling.BILINEAR, (0.5, 0.5, columns - 0.5, rows - 0.5)
            )
            image = image.convert("L")
        else:
            image = Image.fromarray(np.nan_to_num(levels.clip(1, 255)).astype(np.uint8))
            image = image.resize(size, Image.Resampling.NEAREST)
        image.putpalette(self.palette, "RGBA")
        pixels = np.array(image.convert("RGBA"))
        pixels = pixels[::-1] if self.axes.yaxis_inverted() else pixels
        renderer.draw_image(renderer.new_gc(), left, bottom, pixels)


class Scene:
    """The surface f, its boundary and margins, and labelled points. Update it to animate it."""

    def __init__(self, ax: Axes, colours: Colormap = BANDS, reach: float = 2.0) -> None:
        self.ax, self.shading = ax, Shading(colours, reach)
        ax.add_artist(self.shading)
        (self.margins,) = ax.plot([], [], "--", color=GREY, lw=1, label="margins")
        (self.boundary,) = ax.plot([], [], "-", color="black", lw=1.6, label="boundary")
        self.marks = {
            (label, kind): ax.plot([], [], marker, color=colour, **KINDS[kind])[0]
            for kind in ("zero", "bounded", "free")
            for label, (colour, marker) in CLASSES.items()
        }
        ax.set(xlabel="x₁", ylabel="x₂")

    def frame(self, X: ArrayLike, equal: bool = True) -> None:
        """Look at X with room around it; `equal` gives both axes the same scale."""
        low, high = np.min(X, axis=0), np.max(X, axis=0)
        half = np.full(2, (high - low).max()) if equal else high - low
        half, middle = 0.6 * np.where(half > 0, half, np.maximum(abs(low), 1)), (low + high) / 2
        xlim, ylim = np.column_stack([middle - half, middle + half])
        self.ax.set(xlim=xlim, ylim=ylim, box_aspect=1)

    def show_points(
        self, X: ArrayLike, y: ArrayLike, alpha: ArrayLike | None = None, cost: ArrayLike = np.inf
    ) -> None:
        X, positive = np.asarray(X), np.asarray(y) > 0
        kind_of = kinds(np.zeros(len(X)) if alpha is None else alpha, cost)
        room = self.ax.bbox.width / self.ax.figure.dpi / 4.4 * (200 / max(len(X), 1)) ** 0.5
        shrink = float(np.clip(room**0.5, 0.55, 1.3))  # smaller marks where they would crowd
        for (label, kind), marks in self.marks.items():
            marks.set_data(*X[(positive == (label > 0)) & (kind_of == kind)].T)
            marks.set_markersize(KINDS[kind]["ms"] * shrink)
            marks.set_markeredgewidth(KINDS[kind]["mew"] * min(shrink, 1))

    def show_surface(self, f: Function | SVMClassifier | None, resolution: int = 160) -> None:
        """Shade a function of points or a fitted classifier. None clears the surface."""
        xs = np.linspace(*self.ax.get_xbound(), resolution)
        ys = np.linspace(*self.ax.get_ybound(), resolution)
        self.shading.values = values = None if f is None else on_grid(f, xs, ys)
        tracer = contour_generator(xs, ys, values, line_type="ChunkCombinedNan") if f else None
        for line, levels in (self.boundary, [0]), (self.margins, [-1, 1]):
            paths: list[Any] = [tracer.lines(level)[0][0] for level in levels] if tracer else []
            pieces = [np.vstack([path, [np.nan] * 2]) for path in paths if path is not None]
            line.set_data(*np.vstack([np.empty((0, 2)), *pieces]).T)


def expansion(kernel: Kernel, X: Array, beta: Array, bias: float) -> tuple[Function, int]:
    """f = Σ β_i k(x_i, ·) + b for a fit in progress, and a resolution that draws it quickly."""
    points, beta = kernel.prepare(X[beta != 0]), beta[beta != 0]
    resolution = int(np.clip(np.sqrt(6e5 / (len(beta) + 1)), 25, 80))
    return lambda Z: kernel.sums(kernel.prepare(Z), points, beta) + bias, resolution


def on_grid(f: Function | SVMClassifier, xs: Array, ys: Array) -> Array:
    """values[row, column] = f(xs[column], ys[row])"""
    if isinstance(f, SVMClassifier) and f.kernel == "gaussian":
        # The Gaussian is a product of one bell along each axis.
        across = gaussian(xs[:, None], f.support_vectors_[:, :1], f.sigma_)
        up = gaussian(ys[:, None], f.support_vectors_[:, 1:], f.sigma_)
        return (up * f.beta_) @ across.T + f.bias_
    function = f.decision_function if isinstance(f, SVMClassifier) else f
    return function(np.dstack(np.meshgrid(xs, ys)).reshape(-1, 2)).reshape(len(ys), len(xs))


def draw(
    ax: Axes,
    X: ArrayLike,
    y: ArrayLike,
    f: Function | SVMClassifier | None = None,
    alpha: ArrayLike | None = None,
    cost: ArrayLike = np.inf,
    title: str = "",
    equal: bool = True,
) -> Scene:
    """Draw two-class points and, if given, a function or a classifier fitted to those points."""
    X, y = np.asarray(X, float), np.asarray(y)
    y = np.where(y == np.unique(y)[-1], 1, -1)
    if isinstance(f, SVMClassifier):
        alpha, cost = f.alpha_, f.cost_
    scene = Scene(ax)
    scene.frame(X, equal)
    scene.show_surface(f)
    scene.show_points(X, y, alpha, cost)
    ax.set_title(title, parse_math=False)
    return scene


def add_key(
    figure: Figure,
    names: Sequence[Any] = ("−1", "+1"),
    lines: bool = True,
    multipliers: bool = True,
    **options: Any,
) -> None:
    """One legend for the figure's scenes. `names` are the negative and the positive class."""
    if [*names] == [-1, 1]:
        names = "−1", "+1"
    entries: list[tuple[str, dict[str, Any]]] = [
        (f"class {name}", {"color": CLASSES[label][0], "marker": CLASSES[label][1], "ls": ""})
        for label, name in [(1, names[1]), (-1, names[0])]
    ]
    if lines:
        entries += [("boundary", {"color": "black"}), ("margins", {"color": GREY, "ls": "--"})]
    if multipliers:
        entries += [(f"α {k}", {"color": GREY, "marker": "o", "ls": "", **KINDS[k]}) for k in KINDS]
    handles = [Line2D([], [], label=label, **style) for label, style in entries]
    columns = len(handles) if figure.get_figwidth() > 7 else 4
    layout = {"loc": "outside lower center", "ncols": columns, "columnspacing": 1.0, **options}
    legend = figure.legend(handles=handles, frameon=False, fontsize=9, handletextpad=0.4, **layout)
    for text in legend.get_texts():
        text.set_parse_math(False)


def draw_path(ax: Axes) -> Callable[[Array, Array, Array], None]:
    """Set up a plot of α / C along cost. Returns show(costs, alphas, y), which fills it."""
    ax.set(xscale="log", xlabel="cost C", ylabel="α / C", ylim=(-0.05, 1.05))
    ax.minorticks_off()
    lines = {
        label: ax.plot([], [], style, color=CLASSES[label][0], lw=0.8, label=f"class {name}")[0]
        for label, name, style in [(1, "+1", "-"), (-1, "−1", "--")]
    }
    changes = {
        kind: ax.plot([], [], marker, color=colour, ms=4.5, mew=0, label=f"becomes {kind}")[0]
        for kind, marker, colour in [
            ("zero", "v", GOLD),
            ("free", "o", "black"),
            ("bounded", "s", GREEN),
        ]
    }

    def show(costs: Array, alphas: Array, y: Array) -> None:
        share, kind_of = alphas / costs[:, None], kinds(alphas, costs[:, None])
        along = np.broadcast_to(costs[:, None], share.shape)
        changed = np.zeros(share.shape, bool)
        changed[1:] = kind_of[1:] != kind_of[:-1]
        # Runs along the top or the bottom lie on one another, so they are left out.
        drawn = changed | np.roll(changed, -1, axis=0) | (kind_of == "free")
        for label, line in lines.items():
            ends = np.full((1, np.count_nonzero(y == label)), np.nan)
            height = np.where(drawn, share, np.nan)
            x, h = (np.vstack([v[:, y == label], ends]).T.ravel() for v in (along, height))
            needed = ~np.isnan(h) | ~np.isnan(np.roll(h, 1))  # one NaN is enough for a break
            line.set_data(x[needed], h[needed])
            if len(y) > 500:  # far quicker to draw, and a crowd hides the dashes anyway
                line.set(linestyle="-", linewidth=0.4)
        for kind, marks in changes.items():
            marks.set_data(along[changed & (kind_of == kind)], share[changed & (kind_of == kind)])

    return show
