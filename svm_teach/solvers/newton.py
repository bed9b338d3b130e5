"""The Newton finish: guess which multipliers are free, solve a linear system, and guess again.

That system can be singular, and the guesses can cycle. So each stage maximises
D − ½δ‖β − β₀‖² around the last answer β₀, with δ smaller after a success and larger after a
failure. Every success raises D. (A proximal-point method, with active-set Newton steps inside.)
"""

import numpy as np
from scipy.linalg.lapack import dposv

from svm_teach.certificate import bias_interval
from svm_teach.dual import Dual
from svm_teach.kernels import EPS, Array


def guess_work(free: int) -> float:
    """What one guess costs, in the unit of `rounds`: about a microsecond."""
    return 30 + free**2 / 300 + free**3 / 170_000


def newton_finish(
    dual: Dual, alpha: Array, r: Array, reduction: float, budget: float
) -> tuple[Array, float]:
    """Cut the KKT violation by the factor `reduction`, budget allowing. Return α and the work."""
    lowest, highest = bias_interval(dual, alpha, r)
    violation, work = (lowest - highest) / 2, 0.0
    if not violation > 0:
        return alpha, work
    beta, s = dual.y * alpha, r - (lowest + highest) / 2  # s = r − b
    goal, floor = reduction * violation, 16 * EPS * dual.diagonal
    # The more guesses there are to correct, the more cautious the first stage.
    free = np.count_nonzero((alpha > 0) & (alpha < dual.cost))
    pulling = np.count_nonzero((beta == dual.low) & (s > 0) | (beta == dual.high) & (s < 0))
    caution = min(0.003 + 0.2 * (pulling / (free + 5)) ** 2, 0.3)
    level, failed = max(caution * violation / (alpha.max() or 1.0), floor.min()), False
    while work < budget:
        delta = np.maximum(level, floor)
        answer, sizes = _stage(dual, beta, s, delta, goal)
        work += sum(map(guess_work, sizes))
        if answer is None:
            level, failed = level * (10 if failed else 50), True
            continue
        pull = delta * (answer[0] - beta)  # all that now separates s from the true conditions
        beta, s = answer[0], answer[1] + pull
        if abs(pull).max() <= goal or level <= floor.min():
            break
        level /= 3.5 if len(sizes) > 2 else 16 if failed else 300
    return abs(beta), work


def _stage(
    dual: Dual, beta: Array, s: Array, delta: Array, slack: float
) -> tuple[tuple[Array, Array] | None, list[int]]:
    """Return (β, s) once a guess is right, or None; and the size of each system solved."""
    K, low, high = dual.K, dual.low, dual.high
    free, boxed, distance = (low < beta) & (beta < high), beta, abs(s)
    sizes: list[int] = []
    fewest, patience = len(beta), 0
    while True:
        if not free.any():  # b needs one free multiplier
            free[distance.argmin()] = True
        F = free.nonzero()[0]
        sizes.append(len(F))

        # The others go to their walls. On F, solve (K + δ) d + Δb = s with Σβ = total.
        if len(moved := ((boxed != beta) & ~free).nonzero()[0]):
            d = boxed[moved] - beta[moved]
            s = s - d.dot(K.take(moved, axis=0))
            s[moved] -= delta[moved] * d
        beta, K_F, delta_F = np.where(free, beta, boxed), K.take(F, axis=0), delta[F]
        H, right = K_F.take(F, axis=1), np.empty((2, len(F)))
        H.ravel()[:: len(F) + 1] += delta_F
        right[0], right[1] = s[F], 1
        _, x, singular = dposv(H.T, right.T, lower=1, overwrite_a=1, overwrite_b=1)
        if singular:
            return None, sizes
        without_bias, per_bias = x.sum(axis=0)
        bias_change = (without_bias + beta.sum() - dual.total) / per_bias
        d = x.dot((1, -bias_change))
        s = s - bias_change - d.dot(K_F)
        s[F] -= delta_F * d
        beta[F] += d
        del K_F, H  # so that two sets of large matrices never coexist

        # The guess was wrong where a free one left its box, or a held one pulls away from its wall.
        boxed = np.minimum(np.maximum(beta, low), high)
        wrong = np.where(free, boxed != beta, np.where(beta == low, s, -s) > slack)
        count = int(np.count_nonzero(wrong))
        if count == 0:
            return (beta, s), sizes
        fewest, patience = (count, 0) if count < fewest else (fewest, patience + 1)
        if patience > 2 or count > 1.5 * fewest + 10:
            return None, sizes
        distance = np.where(free, abs(beta - boxed), np.inf)
        free ^= wrong
