"""The four kernels as the lessons write them: k(A, B)[i, j] = k(A[i], B[j])."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.spatial.distance import cdist

Array = NDArray[np.float64]
Rows = NDArray[np.intp]
KernelFunction = Callable[[Array, Array], Array]
EPS = float(np.finfo(float).eps)


def linear(A: ArrayLike, B: ArrayLike) -> Array:
    """x·z"""
    return np.asarray(A, float) @ np.asarray(B, float).T


def polynomial(A: ArrayLike, B: ArrayLike, degree: int = 2) -> Array:
    """(x·z + 1)^degree"""
    return (linear(A, B) + 1) ** degree


def gaussian(A: ArrayLike, B: ArrayLike, sigma: float = 1.0) -> Array:
    """exp(−‖x − z‖² / (2σ²))"""
    return np.exp(cdist(A, B, "sqeuclidean") / (-2 * sigma**2))


def laplacian(A: ArrayLike, B: ArrayLike, sigma: float = 1.0) -> Array:
    """exp(−‖x − z‖ / σ)"""
    return np.exp(cdist(A, B) / -sigma)


def scale_sigma(X: ArrayLike) -> float:
    """The σ of scikit-learn's gamma="scale": 2σ² = features × variance of all entries."""
    X = np.asarray(X, float)
    return float(np.sqrt((X.shape[1] * X.var() or 1.0) / 2))
