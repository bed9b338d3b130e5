"""The three scikit-learn estimators: validate, build the dual, solve, predict."""

from collections import deque
from collections.abc import Iterator
from functools import partial
from itertools import combinations
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import ClassifierMixin, OutlierMixin, RegressorMixin
from sklearn.utils.class_weight import compute_class_weight
from sklearn.utils.validation import validate_data

from svm_teach.dual import classification_dual, novelty_dual, regression_dual
from svm_teach.kernels import Array, KernelFunction
from svm_teach.machine import KernelMachine
from svm_teach.solvers import Solver, State
from svm_teach.validation import check_label_types, check_number, encode_labels


class SVMClassifier(ClassifierMixin, KernelMachine):
    """f(x) = Σ α_i y_i k(x_i, x) + b. More than two classes get one machine per pair."""

    def __init__(
        self,
        kernel: str | KernelFunction = "gaussian",
        *,
        cost: float = 1.0,
        sigma: float | str = "scale",
        degree: int = 2,
        solver: str | Solver = "smo",
        tol: float = 1e-6,
        max_iter: int | None = None,
        class_weight: dict[Any, float] | str | None = None,
        warm_start: bool = False,
    ) -> None:
        super().__init__(kernel, sigma, degree, solver, tol, max_iter, warm_start)
        self.cost, self.class_weight = cost, class_weight

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        deque(self.iter_fit(X, y), maxlen=0)
        return self

    def iter_fit(self, X: ArrayLike, y: ArrayLike) -> Iterator[State]:
        """Fit in short rounds, yielding after each. The model is ready when they run out."""
        self._fitted = False
        check_number("cost", self.cost, infinite=True)
        check_label_types(y)
        data, labels = validate_data(self, X, y, dtype=float)
        classes, codes = encode_labels(labels)
        costs = self.cost * np.ones(len(classes))
        if self.class_weight is not None:
            costs *= compute_class_weight(self.class_weight, classes=classes, y=labels)
            if not (costs > 0).all():
                raise ValueError("Every class_weight must be positive.")
        points = self._prepare(data, costs.max())

        # alpha[c, i] is row i's multiplier in the machine that sets its class against class c.
        alpha, biases, shifts, states = np.zeros((len(classes), len(data))), [], [], []
        for negative, positive in combinations(range(len(classes)), 2):
            rows = np.flatnonzero((codes == negative) | (codes == positive))
            signs = np.where(codes[rows] == positive, 1.0, -1.0)
            build = partial(classification_dual, y=signs, cost=costs[codes[rows]])
            for state in self._solve(data[rows], points[rows], build, (negative, positive)):
                yield state
            alpha[negative + positive - codes[rows], rows] = state.alpha
            biases.append(state.bias)
            shifts.append(self.kernel_.offset(points[rows], signs * state.alpha))
            states.append(state)

        self.classes_, self.cost_, self._biases = classes, costs[codes], np.array(biases)
        bias = self._biases - shifts
        if len(classes) == 2:
            self.alpha_, self.bias_ = alpha.sum(axis=0), float(bias[0])
            self._keep(data, points, self.alpha_ * signs, states)
        else:
            self.alpha_, self.bias_ = alpha, bias
            self._keep(data, points, alpha.T, states)
        self._codes = codes[self.support_]

    def decision_function(self, X: ArrayLike) -> Array:
        """f(x) for two classes. For more: each class's votes, plus a fraction that breaks ties."""
        Z = self._query(X)
        if len(self.classes_) == 2:
            return self._sums(Z) + self._biases[0]
        k = len(self.classes_)
        height = max(1, 2**22 // k**2)  # rows at a time: each needs k × k scores
        return np.vstack([self._votes(Z[at : at + height]) for at in range(0, len(Z), height)])

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        scores = self.decision_function(X)
        return self.classes_[scores.argmax(axis=1) if scores.ndim == 2 else (scores > 0) * 1]

    def _votes(self, Z: Array) -> Array:
        k = len(self.classes_)
        pull = np.stack([self._sums(Z, self._codes == c) for c in range(k)], axis=1)
        bias = np.zeros((k, k))
        bias[np.triu_indices(k, 1)] = self._biases
        f = pull - pull.transpose(0, 2, 1) + (bias.T - bias)  # f[:, a, c] > 0: a beats c
        confidence = f.sum(axis=2)
        return (f > 0).sum(axis=2) + confidence / (3 * (abs(confidence) + 1))


class SVMRegressor(RegressorMixin, KernelMachine):
    """f(x) = Σ α_i k(x_i, x) + b with signed α; errors within ±epsilon cost nothing."""

    def __init__(
        self,
        kernel: str | KernelFunction = "gaussian",
        *,
        cost: float = 1.0,
        epsilon: float = 0.1,
        sigma: float | str = "scale",
        degree: int = 2,
        solver: str | Solver = "smo",
        tol: float = 1e-6,
        max_iter: int | None = None,
        warm_start: bool = False,
    ) -> None:
        super().__init__(kernel, sigma, degree, solver, tol, max_iter, warm_start)
        self.cost, self.epsilon = cost, epsilon

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        self._fitted = False
        check_number("cost", self.cost)
        check_number("epsilon", self.epsilon, zero=True)
        data, targets = validate_data(self, X, y, dtype=float, y_numeric=True)
        targets = targets.astype(float)
        points, level = self._prepare(data, self.cost), float(np.median(targets))
        build = partial(regression_dual, t=targets - level, cost=self.cost, epsilon=self.epsilon)
        state = deque(self._solve(data, points, build), maxlen=1)[0]
        self.alpha_ = state.alpha[: len(data)] - state.alpha[len(data) :]
        self._bias = state.bias + level
        self.bias_ = float(self._bias - self.kernel_.offset(points, self.alpha_))
        self._keep(data, points, self.alpha_, [state])
        return self

    def predict(self, X: ArrayLike) -> Array:
        return self._sums(self._query(X)) + self._bias


class SVMNoveltyDetector(OutlierMixin, KernelMachine):
    """f(x) = Σ α_i k(x_i, x) + b is negative on at most a share nu of the training rows."""

    def __init__(
        self,
        kernel: str | KernelFunction = "gaussian",
        *,
        nu: float = 0.5,
        sigma: float | str = "scale",
        degree: int = 2,
        solver: str | Solver = "smo",
        tol: float = 1e-6,
        max_iter: int | None = None,
        warm_start: bool = False,
    ) -> None:
        super().__init__(kernel, sigma, degree, solver, tol, max_iter, warm_start)
        self.nu = nu

    def fit(self, X: ArrayLike, y: None = None) -> Self:
        self._fitted = False
        check_number("nu", self.nu)
        if self.nu > 1:
            raise ValueError(f"nu is a share of the rows, so it cannot exceed 1; got {self.nu}.")
        data = validate_data(self, X, dtype=float)
        points = self._prepare(data, 1.0, movable=False)
        state = deque(self._solve(data, points, partial(novelty_dual, nu=self.nu)), maxlen=1)[0]
        # Free points lie on the boundary. Count them in, whichever way they happen to round.
        scatter = state.certificate.kkt_violation * state.certificate.converged
        bias = state.bias + scatter + 1e-11 * abs(state.bias)
        self.alpha_, self.bias_, self.offset_ = state.alpha, bias, -bias
        self._keep(data, points, self.alpha_, [state])
        return self

    def score_samples(self, X: ArrayLike) -> Array:
        return self._sums(self._query(X))

    def decision_function(self, X: ArrayLike) -> Array:
        return self.score_samples(X) + self.bias_

    def predict(self, X: ArrayLike) -> NDArray[np.int_]:
        """+1 for an ordinary point and −1 for a novelty."""
        return np.where(self.decision_function(X) >= 0, 1, -1)
