"""Sequential minimal optimisation: move two multipliers at a time, to their exact optimum."""

from collections.abc import Callable, Iterator

import numpy as np

from svm_teach.dual import Dual
from svm_teach.kernels import EPS, Array

Index = int | np.intp
Pairs = Iterator[tuple[Index, Index]]


def pair_step(dual: Dual, beta: Array, r: Array, i: Index, j: Index) -> bool:
    """Move β_i up and β_j down by the best t, in place. Say whether anything moved."""
    K, high, low = dual.K, dual.high.item(i), dual.low.item(j)
    old_i, old_j = beta.item(i), beta.item(j)
    eta = max(K[i, i] + K[j, j] - 2 * K[i, j], EPS * dual.diagonal[i])  # curvature, never zero
    t = min((r[i] - r[j]) / eta, high - old_i, old_j - low)  # the parabola's top, or a wall
    if not t > 0:
        return False
    reach = t + 4 * EPS * (abs(old_i) + abs(old_j))  # a wall within rounding counts as reached
    beta[i] = high if high - old_i <= reach else old_i + t
    beta[j] = low if old_j - low <= reach else old_j - t
    r -= t * (K[i] - K[j])
    return beta[i] != old_i or beta[j] != old_j


def second_order_pairs(dual: Dual, beta: Array, r: Array) -> Pairs:
    """i has the largest r that can rise; j promises the largest gain, (r_i − r_j)² / 2η."""
    K, low, high = dual.K, dual.low, dual.high
    half = dual.diagonal * (0.5 + 1e-9)  # a hair over ½K_ii, so that η stays positive
    barred, can_fall = np.where(beta < high, 0, -np.inf), (beta > low) * 1.0
    while True:
        i = int((r + barred).argmax())  # −∞ bars those that cannot rise
        half_eta = half[i] + half - K[i]
        j = int((can_fall * (r[i] - r) / np.sqrt(half_eta)).argmax())  # the gain's square root
        before = beta[i], beta[j]
        yield i, j  # the caller now steps, changing beta and r in place
        if (beta[i], beta[j]) == before:
            return
        for k in i, j:
            barred[k], can_fall[k] = 0 if beta[k] < high[k] else -np.inf, beta[k] > low[k]


def platt_pairs(dual: Dual, beta: Array, r: Array) -> Pairs:
    """Platt's heuristics: scans of all points alternate with scans of the free ones."""
    random, everyone, examine_all = np.random.default_rng(0), np.arange(len(beta)), True
    while True:
        changed = False
        for i in everyone:
            can_rise, can_fall = beta < dual.high, beta > dual.low
            free = everyone[can_rise & can_fall]
            if not (examine_all or i in free):
                continue
            # In place of a fixed tolerance, ignore what is under a tenth of the worst violation.
            worst = r[can_rise].max(initial=-np.inf) - r[can_fall].min(initial=np.inf)
            tolerance = max(worst, 0) / 10
            as_riser = (r[i] - r) * (can_rise[i] & can_fall)
            violation = np.maximum(as_riser, (r - r[i]) * (can_fall[i] & can_rise))
            if violation.max() <= tolerance:
                continue
            most_different = free[np.argsort(-abs(r[free] - r[i]))[:1]]
            fallbacks = [np.roll(rows, random.integers(len(beta))) for rows in (free, everyone)]
            partners = np.concatenate([most_different, *fallbacks])
            j, before = partners[violation[partners] > tolerance][0], beta[i]
            yield (i, j) if r[i] > r[j] else (j, i)
            changed |= beta[i] != before
        if examine_all and not changed:
            return
        examine_all = not (examine_all or changed)


def smo(
    dual: Dual, alpha: Array, pairs: Callable[[Dual, Array, Array], Pairs] = second_order_pairs
) -> Iterator[Array]:
    """Step on pair after pair. In β = yα, one rises as the other falls, so yᵀα stays fixed."""
    beta, r = dual.y * alpha, dual.residual(alpha)
    for i, j in pairs(dual, beta, r):
        if pair_step(dual, beta, r, i, j):
            yield abs(beta)
