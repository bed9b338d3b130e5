"""Working sets: hold most multipliers still, and solve for the few that want to move."""

import numpy as np

from svm_teach.dual import Dual
from svm_teach.gram import SMALL, Stored
from svm_teach.kernels import Array, Rows

NEWTON_LIMIT = 3_000  # free multipliers; the Newton finish holds a few matrices of this size
NEIGHBOURS = 900  # past that limit, it works on this many neighbours at a time


def choose_rows(dual: Dual, alpha: Array, r: Array, with_free: bool) -> tuple[Rows, int, bool]:
    """The working set, the number of violators at a wall, and whether the set holds them all."""
    if len(alpha) <= SMALL:
        return np.arange(len(alpha)), 0, True
    beta = dual.y * alpha
    can_rise, can_fall = beta < dual.high, beta > dual.low
    free = can_rise & can_fall
    m = np.count_nonzero(free)
    rise, fall = np.where(can_rise, r, -np.inf), np.where(can_fall, r, np.inf)
    b = r[free].mean() if m else (rise.max() + fall.min()) / 2
    urge = np.maximum(rise - b, b - fall)
    violators = int(np.count_nonzero((urge > 0) & ~free))
    if with_free and m > NEWTON_LIMIT:
        return _neighbours(dual, urge), violators, False
    # The worst violators are often neighbours, and mending one mends the rest. That matters when
    # most support vectors are bounded, so then the sample is spread evenly over all violators.
    bunching = 1 if np.count_nonzero(alpha == dual.cost) > m else 8
    kept = free & with_free
    chosen, complete = kept.copy(), with_free
    for calm in b - rise, fall - b:  # negative where a multiplier wants to move this way
        rows = np.flatnonzero((calm < np.inf) & ~kept)
        rows, wanting = rows[calm[rows].argsort()], np.count_nonzero(calm[rows] < 0)
        count = int(min(max(128 + with_free * m / 5, wanting / 5), 500))
        chosen[rows[wanting : wanting + count // 3]] = True  # nearest to violating
        if wanting > (count):
            skips = np.linspace(0, 1, count) ** bunching * (wanting - count)
            chosen[rows[np.arange(count) + skips.astype(int)]], complete = True, False
        else:
            chosen[rows[:wanting]] = True
    return chosen.nonzero()[0], violators, complete


def _neighbours(dual: Dual, urge: Array) -> Rows:
    """The free and violating points nearest to the worst: those whose steps undo one another."""
    worst = np.arange(len(urge)) == urge.argmax()
    distance = dual.diagonal - 2 * (dual.gram @ (1.0 * worst))  # η, less a constant
    distance[urge < -urge.max() / 10] = np.inf
    return np.sort(distance.argpartition(NEIGHBOURS)[:NEIGHBOURS])


def restrict(dual: Dual, alpha: Array, r: Array, rows: Rows) -> Dual:
    """The dual in `rows` alone. The others enter through p, which keeps r as it is."""
    K, y = dual.gram.block(rows), dual.y[rows]
    p = y * (r[rows] + K @ (y * alpha[rows]))
    return Dual(Stored(K), y, p, dual.cost[rows], alpha[rows])
