"""The one problem behind classification, regression and novelty detection.

maximise   D(α) = pᵀα − ½ αᵀQα,   where Q_ij = y_i y_j K_ij,
subject to 0 ≤ α_i ≤ cost_i  and  yᵀα = total.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from svm_teach.gram import Doubled, Gram, Stored
from svm_teach.kernels import EPS, Array


@dataclass(eq=False, repr=False)
class Dual:
    gram: Gram
    y: Array
    p: Array
    cost: Array
    start: Array  # a feasible α

    def __post_init__(self) -> None:
        self.y, self.p, self.cost = map(_read_only, (self.y, self.p, self.cost))
        self.total = float(self.y @ self.start)
        # In β = yα the box is low ≤ β ≤ high and the plane is Σβ = total.
        self.low = _read_only(np.minimum(self.y * self.cost, 0))
        self.high = _read_only(np.maximum(self.y * self.cost, 0))

    @cached_property
    def K(self) -> Array:
        return _read_only(self.gram.block(np.arange(len(self.y))))

    @cached_property
    def Q(self) -> Array:
        return np.outer(self.y, self.y) * self.K

    @cached_property
    def diagonal(self) -> Array:
        """K_ii, kept above zero on K's own scale so that it is safe to divide by."""
        diagonal = self.gram.diagonal()
        return np.maximum(diagonal, EPS * (diagonal.max() or 1.0))

    def noise(self, alpha: Array) -> float:
        """Roughly how far rounding α moves f(x), as a share of the margin."""
        lengths = abs(alpha) * np.sqrt(self.diagonal)  # ‖α_i φ(x_i)‖
        total = abs(alpha).sum() or 1.0
        margin = abs(self.p).max() or abs(self.objective(alpha)) / total
        return (
            EPS * np.sqrt(lengths @ lengths) * lengths.sum() / total / margin if margin else np.inf
        )

    def residual(self, alpha: Array) -> Array:
        """r_i = y_i p_i − Σ_j α_j y_j K_ij: the bias that would put point i on its margin."""
        return self.y * self.p - self.gram @ (self.y * alpha)

    def gradient(self, alpha: Array) -> Array:
        """∇D = p − Qα"""
        return self.y * self.residual(alpha)

    def objective(self, alpha: Array) -> float:
        """D(α), whether or not α is feasible."""
        return float(alpha @ (self.p + self.gradient(alpha)) / 2)

    def violations(self, alpha: Array) -> tuple[float, float]:
        """How far α is outside the box and off the plane; rounding of yᵀα counts as nothing."""
        box, plane = (
            max(0.0, -alpha.min(), (alpha - self.cost).max()),
            abs(self.y @ alpha - self.total),
        )
        return float(box), float(plane if plane > 32 * EPS * abs(alpha).sum() else 0)

    def feasible(self, alpha: Array) -> Array:
        """α itself if it is feasible, else its projection."""
        (box, plane), room = self.violations(alpha), np.minimum(alpha, self.cost - alpha)
        if not (box or plane):
            # If only rounding keeps any multiplier off its wall, it would decide the bias.
            dust = 0 < room.sum() <= 16 * EPS * alpha.sum()
            return np.where(room == alpha, 0, self.cost) if dust else alpha
        # Projecting away mere drift would lift every zero off its wall; let the free ones take it.
        if not box and plane < 1e-8 * room.sum():
            return alpha - self.y * room * ((self.y @ alpha - self.total) / room.sum())
        return self.project(alpha)

    def project(self, point: Array) -> Array:
        """The feasible α nearest to `point`: clip(point − τy), with τ chosen to reach the plane."""
        beta = self.y * point

        def excess(tau: float) -> float:
            return np.minimum(np.maximum(beta - tau, self.low), self.high).sum() - self.total

        # The excess falls as τ grows and is straight between kinks, so bisect on the kinks.
        kinks = np.concatenate([beta - self.low, beta - self.high])
        kinks = np.sort(kinks[np.isfinite(kinks)])
        left, right = 0, len(kinks) - 1
        while right - left > 1:
            middle = (left + right) // 2
            left, right = (middle, right) if excess(kinks[middle]) > 0 else (left, middle)
        above, below = excess(kinks[left]), excess(kinks[right])
        tau = kinks[left] if above <= 0 else kinks[right]
        if above > 0 > below:
            tau -= (kinks[right] - kinks[left]) * below / (below - above)
        return np.clip(point - tau * self.y, 0, self.cost)


def classification_dual(K: ArrayLike | Gram, y: ArrayLike, cost: ArrayLike = np.inf) -> Dual:
    """maximise Σα − ½ αᵀQα with yᵀα = 0, for labels ±1."""
    y = np.asarray(y, float)
    if y.ndim != 1 or (abs(y) != 1).any() or abs(y.sum()) == len(y):
        raise ValueError("The dual needs a vector y of labels −1 and +1, with both classes.")
    n = len(y)
    return Dual(_gram(K, n), y, np.ones(n), _costs(cost, n), np.zeros(n))


def regression_dual(K: ArrayLike | Gram, t: ArrayLike, cost: float, epsilon: float) -> Dual:
    """Each target t_i gives two constraints: f ≥ t − ε (y = +1) and f ≤ t + ε (y = −1)."""
    t = np.asarray(t, float)
    n = len(t)
    y, p = np.repeat([1.0, -1.0], n), np.concatenate([t, -t]) - epsilon
    return Dual(Doubled(_gram(K, n), n), y, p, _costs(cost, 2 * n), np.zeros(2 * n))


def novelty_dual(K: ArrayLike | Gram, nu: float) -> Dual:
    """maximise −½ αᵀKα with 0 ≤ α ≤ 1 and Σα = νn."""
    n = len(K.diagonal() if isinstance(K, Gram) else np.asarray(K))
    start = np.clip(nu * n - np.arange(n), 0, 1)
    return Dual(_gram(K, n), np.ones(n), np.zeros(n), np.ones(n), start)


def _read_only(array: Array) -> Array:
    """A solver that changed the problem would get the wrong answer certified."""
    view = array.view()
    view.flags.writeable = False
    return view


def _gram(K: ArrayLike | Gram, n: int) -> Gram:
    if isinstance(K, Gram):
        return K
    K = np.asarray(K, float)
    if K.shape != (n, n) or not np.isfinite(K).all():
        raise ValueError(f"K must be a {n} × {n} matrix with no NaN or overflow; got {K.shape}.")
    return Stored(K)


def _costs(cost: ArrayLike, n: int) -> Array:
    costs = np.full(n, cost, float)
    if not (costs.min() >= 0 and costs.max() > 0):
        raise ValueError("cost must be positive.")
    return costs
