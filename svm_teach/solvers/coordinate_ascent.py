"""Clipped coordinate ascent: nudge one multiplier at a time and keep it inside its box."""

from collections.abc import Iterator

import numpy as np

from svm_teach.certificate import certify
from svm_teach.dual import Dual
from svm_teach.kernels import Array


def sweep(Q: Array, p: Array, cost: Array, alpha: Array, rate: Array) -> None:
    """α_i ← clip(α_i + rate_i (p_i − Σ_j Q_ij α_j), 0, cost_i) for each i in turn, in place."""
    for i in range(len(alpha)):
        alpha[i] = min(max(alpha[i] + rate[i] * (p[i] - Q[i] @ alpha), 0.0), cost[i])


def bias_free_ascent(dual: Dual, alpha: Array, rate: float = 0.01) -> Iterator[Array]:
    """The XOR article's rule. It ignores yᵀα = 0, so it trains a machine with no bias."""
    while True:
        sweep(dual.Q, dual.p, dual.cost, alpha, np.full(len(alpha), rate))
        yield alpha


def coordinate_ascent(dual: Dual, alpha: Array, relaxation: float = 1.0) -> Iterator[Array]:
    """The true SVM: sweep on D(α) − b·e − ½ρe², where e = yᵀα − total, then correct b."""
    y, rho = dual.y, dual.diagonal.mean() / 4
    Q = dual.Q + rho * np.outer(y, y)
    rate = relaxation / Q.diagonal()  # 1 / Q_ii lands on the top of each parabola
    b = certify(dual, alpha).bias
    while True:
        sweep(Q, dual.p - (b - rho * dual.total) * y, dual.cost, alpha, rate)
        b += rho * (y @ alpha - dual.total)
        yield alpha
