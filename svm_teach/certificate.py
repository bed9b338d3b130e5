"""What a vector of multipliers is worth: its bias, and bounds on the optimum from both sides."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from svm_teach.dual import Dual
from svm_teach.kernels import EPS, Array


@dataclass(frozen=True)
class Certificate:
    primal: float  # no lower than the optimum
    dual: float  # no higher than the optimum
    relative_gap: float  # (primal − dual) / |dual|
    converged: bool  # α was feasible, and the gap is within the tolerance
    bias: float  # the b at which the primal was measured
    box_violation: float  # how far the given α lay outside 0 ≤ α ≤ cost
    plane_violation: float  # |yᵀα − total| for the given α
    kkt_violation: float  # the most that any point is on the wrong side of its KKT condition


def bias_interval(dual: Dual, alpha: Array, r: Array) -> tuple[float, float]:
    """KKT asks b ≥ r_i wherever y_i α_i can rise, and b ≤ r_i wherever it can fall."""
    beta = dual.y * alpha
    lowest = np.where(beta < dual.high, r, -np.inf).max()
    highest = np.where(beta > dual.low, r, np.inf).min()
    return (lowest if lowest > -np.inf else highest), (highest if highest < np.inf else lowest)


def certify(
    dual: Dual,
    alpha: ArrayLike,
    bias: float | None = None,
    tol: float = 1e-6,
    r: Array | None = None,
) -> Certificate:
    """Judge α, and `bias` if one is claimed. Pass `r` only if the residual is already known."""
    alpha = np.asarray(alpha, float)
    if alpha.shape != dual.y.shape or not np.isfinite(alpha).all():
        raise ValueError(f"alpha must be {len(dual.y)} finite multipliers, with no NaN.")
    (box, plane), size = dual.violations(alpha), abs(alpha).sum()
    if (feasible := dual.feasible(alpha)) is not alpha:  # D is a bound only at a feasible α
        alpha, r = feasible, None
    r = dual.residual(alpha) if r is None else r

    lowest, highest = bias_interval(dual, alpha, r)
    if bias is None:  # average r over the free points, trusting least those nearest to a wall
        room = np.minimum(alpha, dual.cost - alpha)
        bias = room @ r / total if (total := room.sum()) else (lowest + highest) / 2

    w_squared = max(0.0, float(alpha @ (dual.p - dual.y * r)))  # αᵀQα
    margins = dual.p - dual.y * (r - bias)  # y_i f(x_i)
    s = _best_scale(dual, w_squared, margins) if dual.p.min() > 0 else 1.0
    slack = dual.p - s * margins
    penalty = dual.cost[slack > 0] @ slack[slack > 0]
    upper = float(s * s * w_squared / 2 + penalty + s * bias * dual.total)
    lower = float(alpha @ dual.p - w_squared / 2)
    gap = 0.0 if upper <= lower else (upper - lower) / abs(lower) if lower else np.inf
    converged = bool(gap <= tol and max(box, plane) <= tol * size)
    kkt = float(max(0.0, lowest - bias, bias - highest))
    return Certificate(upper, lower, gap, converged, float(bias), box, plane, kkt)


def _best_scale(dual: Dual, w_squared: float, margins: Array) -> float:
    """The s ≥ 0 that minimises ½ s²‖w‖² + Σ cost_i max(0, p_i − s·margin_i)."""
    right = margins > 0
    pull = dual.cost * np.where(margins == 0, -EPS, margins)
    against = pull[~right].sum()
    if against == -np.inf or w_squared == 0 or not right.any():
        return 1.0
    # Point i stops pulling at its kink. Between kinks the minimum is at s = Σ pull / ‖w‖².
    kinks = dual.p[right] / margins[right]
    order = kinks.argsort()[::-1]
    stationary = (pull[right][order].cumsum() + against) / w_squared
    return max(0.0, np.minimum(stationary, kinks[order]).max()) * (1 + 2 * EPS)
