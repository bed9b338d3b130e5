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
from svm_teach.solvers.working_set import choose_rows, restrict

Solver = Callable[[Dual, Array], Iterator[Array]]
Rounds = Iterator[tuple[int, Array, Array | None]]  # steps so far, α, and r if it is known
NEWTON_LIMIT = 3_500  # free multipliers; the Newton finish holds a few matrices of this size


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
    steps, violators, credit, total_work = 0, 0, 0.0, 0.0

    def earned(free: int) -> bool:
        guesses = min(1 + 40 * violators / (free + 20), 30)
        return free <= NEWTON_LIMIT and credit >= guesses * guess_work(free)

    for number in count(1):
        free = _count_free(dual, alpha)
        with_free = free < 800 or earned(free)
        rows, violators, complete = choose_rows(dual, alpha, r, with_free)
        if len(rows) < 2 or steps >= cap:
            return
        part = restrict(dual, alpha, r, rows)
        least = 800 if not with_free else 0 if complete and earned(free) else 1.5 * free
        new, part_r, taken, work = _burst(part, solver, r[rows], least, cap - steps)
        steps, credit, total_work = steps + taken, credit + work + 800, total_work + work + 800

        finishing = with_free and steps < cap and earned(_count_free(part, new))
        if finishing:
            budget = 3000 + 2 * total_work
            new, work = newton_finish(part, new, part_r, 1e-7 if complete else 0.1, budget)
            steps, credit, total_work = steps + 1, 0.4 * credit - 0.2 * work, total_work + work

        before, alpha = alpha, alpha.copy()
        alpha[rows] = new
        alpha = dual.feasible(alpha)
        r -= dual.gram @ (dual.y * (alpha - before))
        if finishing and complete or number % 3 == 0 or steps >= cap or len(alpha) > 10_000:
            yield steps, alpha, r


def _burst(
    dual: Dual, solver: Solver, r: Array, least_work: float, cap: int
) -> tuple[Array, Array, int, float]:
    """Run the solver while it keeps moving multipliers on and off their walls."""
    updates, kinds = solver(dual, dual.start.copy()), _kinds(dual, dual.start)
    alpha, steps = next(updates, dual.start), 1
    in_pairs = np.count_nonzero(alpha != dual.start) <= 2
    chunk, step_work = (24, 6) if in_pairs else (8, 50 + len(alpha))
    cap = min(cap, 1 + 15_000 // step_work)
    while steps < cap and (more := [*islice(updates, min(chunk, cap - steps))]):
        alpha, steps = more[-1], steps + len(more)
        before, kinds = kinds, _kinds(dual, alpha)
        if np.count_nonzero(kinds != before) < 24 and steps * step_work >= least_work:
            break
    alpha = dual.feasible(alpha)
    change = dual.y * (alpha - dual.start)
    drop = dual.K @ change
    if not change @ (r - drop / 2) > 0:  # D must rise
        return dual.start, r, steps, steps * step_work
    return alpha, r - drop, steps, steps * step_work


def _count_free(dual: Dual, alpha: Array) -> int:
    return int(np.count_nonzero((alpha > 0) & (alpha < dual.cost)))


def _kinds(dual: Dual, alpha: Array) -> Array:
    return np.sign(alpha) + (alpha == dual.cost)
