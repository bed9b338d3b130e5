"""Gradient ascent within the plane orthogonal to y, projected exactly onto the feasible set."""

from collections.abc import Iterator

import numpy as np
from scipy.linalg import eigvalsh
from scipy.sparse.linalg import eigsh

from svm_teach.dual import Dual
from svm_teach.kernels import EPS, Array


class PlaneBasis:
    """An orthonormal basis B of the plane yᵀα = 0, applied in O(n).

    The reflection H = I − 2vvᵀ sends y to the last axis, so its other columns are B.
    """

    def __init__(self, y: Array) -> None:
        v = y / np.linalg.norm(y)
        v[-1] += np.sign(v[-1])
        self.v = v / np.linalg.norm(v)

    def reflect(self, A: Array) -> Array:
        return A - 2 * np.multiply.outer(self.v, self.v @ A)

    def coordinates(self, A: Array) -> Array:
        """BᵀA"""
        return self.reflect(A)[:-1]

    def along(self, gradient: Array) -> Array:
        """BBᵀg: the part of g that lies within the plane."""
        return self.reflect(np.append(self.coordinates(gradient), 0))


def largest_curvature(dual: Dual, basis: PlaneBasis) -> float:
    """λmax of BᵀQB, the Hessian within the plane; never zero."""
    hessian = basis.coordinates(basis.coordinates(dual.Q).T)
    flat = EPS * dual.diagonal.max()
    if len(hessian) < 50 or hessian.trace() <= flat:
        return float(eigvalsh(hessian).max(initial=flat))
    guess = np.random.default_rng(0).normal(size=len(hessian))
    return float(eigsh(hessian, k=1, v0=guess, ncv=8, tol=1e-4, return_eigenvectors=False)[0])


def projected_gradient(dual: Dual, alpha: Array, momentum: bool = True) -> Iterator[Array]:
    """α ← project(α + BBᵀ∇D / λmax), taken from a point ahead of α if there is momentum."""
    basis = PlaneBasis(dual.y)
    step = 1 / largest_curvature(dual, basis)
    ahead, k = alpha, 0
    while True:
        uphill = basis.along(dual.gradient(ahead))
        previous, alpha = alpha, dual.project(ahead + step * uphill)
        overshot = (alpha - ahead) @ (alpha - previous) < 0
        k = k + 1 if momentum and not overshot else 0  # restart
        ahead = alpha + k / (k + 3) * (alpha - previous)
        yield alpha
