"""How a solver's steps are grouped into rounds, with and without the two accelerations.

Work is estimated in units of about a microsecond and never read from a clock, so that a fit
takes the same steps every time. The constants affect speed only.
"""

from collections.abc import Callable, Iterator
from copy import copy
from itertools import count, islice

import numpy as np

from svm_teach.dual import Dual
from svm_teach.kernels import Array
from svm_teach.solvers.newton import guess_work, newton_finish
from svm_teach.solvers.working_set import NEWTON_LIMIT, choose_rows, restrict

Solver = Callable[[Dual, Array], Iterator[Array]]
Rounds = Iterator[tuple[int, Array, Array | None]]  # steps so far, α, and r if it is known


def plain_rounds(dual: Dual, solver: Solver, alpha: Array, cap: int, every: int | None) -> Rounds:
    """The solver alone, reported every so many steps; by default, less often as it goes on."""
    updates, steps = solver(copy(dual), alpha.copy()), 0
    if not isinstance(updates, Iterator):
        raise ValueError("A solver must be a generator: `yield alpha` after each step.")
    while burst := list(islice(updates, min(every or min(1 + steps // 8, 32), cap - steps))):
        steps += len(burst)
        if np.shape(burst[-1]) != alpha.shape:
            raise ValueError(f"A solver must yield an array of {len(alpha)} multipliers.")
        yield steps, np.array(burst[-1], float), None


def accelerated_rounds(dual: Dual, solver: Solver, alpha: Array, r: Array, cap: int) -> Rounds:
    """A burst of the solver on a working set; then the Newton finish, if it has been earned."""
    steps, violators, credit, total_work = 0, 0, 800.0, 0.0
    merit = 3.0  # how much more D the last Newton finish gained than the burst, for equal work

    def earned(free: int) -> bool:
        if free > NEWTON_LIMIT:  # the solver has had a few steps for each; now it is crawling
            return steps > 4 * free
        return credit * merit >= min(1 + 40 * violators / (free + 20), 30) * guess_work(free)

    for number in count(1):
        free = _count_free(dual, alpha)
        with_free = free < 800 or earned(free)
        rows, violators, complete = choose_rows(dual, alpha, r, with_free)
        if len(rows) < 2 or steps >= cap:
            return
        part, first, local = restrict(dual, alpha, r, rows), number == 1, free > NEWTON_LIMIT
        new, part_r, gain, work = part.start, r[rows], 0.0, 0.0
        # A warm start already holds a good guess for Newton, which a burst would only blur.
        if not (first and earned(free) and (alpha != dual.start).any()):
            least = 0 if first or with_free and earned(free) else 200 + len(rows) ** 2 / 300
            end, taken, work = _burst(part, solver, least, cap - steps)
            steps, (rise, end_r) = steps + taken, _gain(part, new, end, part_r)
            if rise > 0:
                new, part_r, gain = end, end_r, rise
        credit, total_work = credit + work, total_work + work + 800

        finishing = with_free and steps < cap and (local or earned(_count_free(part, new)))
        if finishing:
            reduction = 1e-7 if complete else 1e-3 if local else 0.1
            end, more_work = newton_finish(part, new, part_r, reduction, 3000 + 2 * total_work)
            more_gain = _gain(part, new, end, part_r)[0]
            merit = min(max(3 * more_gain * work / (gain * more_work or np.inf), 0.8), 100)
            new, steps, credit, total_work = end, steps + 1, 0.0, total_work + more_work

        before, alpha, credit = alpha, alpha.copy(), credit + 800  # what a round itself costs
        alpha[rows] = new
        del part  # so that two large blocks never coexist
        alpha = dual.feasible(alpha)
        r -= dual.gram @ (dual.y * (alpha - before))
        if finishing and complete or number % 3 == 0 or steps >= cap or len(alpha) > 10_000:
            yield steps, alpha, r


def _burst(dual: Dual, solver: Solver, least_work: float, cap: int) -> tuple[Array, int, float]:
    """Run the solver while it keeps moving multipliers on and off their walls."""
    updates, kinds = solver(dual, dual.start.copy()), _kinds(dual, dual.start)
    alpha, steps = next(updates, dual.start), 1
    in_pairs = np.count_nonzero(alpha != dual.start) <= 2
    chunk, step_work = (24, 6 + len(alpha) // 200) if in_pairs else (8, 50 + len(alpha))
    cap = min(cap, 1 + 15_000 // step_work)
    while steps < cap and (more := [*islice(updates, min(chunk, cap - steps))]):
        alpha, steps = more[-1], steps + len(more)
        before, kinds = kinds, _kinds(dual, alpha)
        if np.count_nonzero(kinds != before) < 24 and steps * step_work >= least_work:
            break
    return dual.feasible(alpha), steps, steps * step_work


def _gain(dual: Dual, before: Array, after: Array, r: Array) -> tuple[float, Array]:
    """The rise in D, and the new residual."""
    change = dual.y * (after - before)
    drop = dual.K @ change
    return float(change @ (r - drop / 2)), r - drop


def _count_free(dual: Dual, alpha: Array) -> int:
    return int(np.count_nonzero((alpha > 0) & (alpha < dual.cost)))


def _kinds(dual: Dual, alpha: Array) -> Array:
    return np.sign(alpha) + (alpha == dual.cost)
