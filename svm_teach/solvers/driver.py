"""The only outer loop: it runs any solver, certifies its multipliers, and decides when to stop."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from svm_teach.certificate import Certificate, certify
from svm_teach.dual import Dual
from svm_teach.gram import SMALL
from svm_teach.kernel_sums import one_thread
from svm_teach.kernels import Array
from svm_teach.solvers.rounds import Solver, accelerated_rounds, plain_rounds
from svm_teach.solvers.smo import smo
from svm_teach.solvers.working_set import restrict

PLAIN_CAP = 100_000  # steps granted to a solver that runs alone, unless max_iter is given


@dataclass(frozen=True, eq=False)
class State:
    steps: int
    alpha: Array  # as the solver gave it; the certificate's bounds are for its projection
    certificate: Certificate

    @property
    def bias(self) -> float:
        return self.certificate.bias


def trace(
    dual: Dual,
    solver: Solver = smo,
    max_iter: int = 1000,
    *,
    start: ArrayLike | None = None,
    tol: float = 1e-6,
    every: int = 1,
) -> Iterator[State]:
    """The start and each step of the solver alone. With tol=0 it runs on after converging."""
    alpha = np.array(dual.start if start is None else start, float)
    yield State(0, alpha, certify(dual, alpha, tol=tol))
    for steps, point, _ in plain_rounds(dual, solver, alpha, max_iter, every):
        if abs(point).max() > 1e100:  # diverged
            return
        yield (state := State(steps, point, certify(dual, point, tol=tol)))
        if tol and state.certificate.converged:
            return


def iterate(
    dual: Dual,
    solver: Solver = smo,
    max_iter: int | None = None,
    *,
    start: ArrayLike | None = None,
    tol: float = 1e-6,
    accelerate: bool = True,
) -> Iterator[State]:
    """Yield a state after each short round. The last is the answer, certified afresh."""
    alpha = np.array(dual.start if start is None else start, float)
    cap = max_iter or (2**62 if accelerate else PLAIN_CAP)
    with one_thread():
        r = dual.residual(alpha)
    if accelerate and len(alpha) > SMALL and dual.cost.min() == np.inf:
        # If a sample cannot be separated, nor can the whole; this finds that out quickly.
        rows = np.linspace(0, len(alpha) - 1, SMALL).astype(np.intp)
        solve(restrict(dual, dual.start, dual.y * dual.p, rows), tol=0.1)
    if accelerate:
        rounds, patience = accelerated_rounds(dual, solver, alpha, r, cap), 10
    else:
        rounds, patience = plain_rounds(dual, solver, alpha, cap, None), 200
    best = state = State(0, alpha, certify(dual, alpha, tol=tol, r=r))
    highest, narrowest, idle, fresh = best.certificate.dual, np.inf, 0, True
    while not state.certificate.converged and idle < patience:
        with np.errstate(all="ignore"), one_thread():
            if (latest := next(rounds, None)) is None:
                break
            steps, alpha, known = latest
            certificate, fresh = certify(dual, alpha, tol=tol, r=known), known is None
            if known is not None and (certificate.converged or idle):
                known[:], fresh = dual.residual(alpha), True  # shed the accumulated rounding
                certificate = certify(dual, alpha, tol=tol, r=known)
            _check_precision(dual, alpha, accelerate)
        state, gap = State(steps, alpha, certificate), certificate.relative_gap
        progress = certificate.dual > highest + 1e-12 * abs(highest) or gap < 0.9 * narrowest
        idle = 0 if progress else idle + 1
        highest, narrowest = max(highest, certificate.dual), min(narrowest, gap)
        if fresh and gap < best.certificate.relative_gap:
            best = state
        yield state
    if not fresh:
        state = State(state.steps, alpha, certify(dual, alpha, tol=tol))
    if state.steps < cap and best.certificate.relative_gap < state.certificate.relative_gap:
        state = State(state.steps, best.alpha, best.certificate)
    yield state


def solve(dual: Dual, solver: Solver = smo, max_iter: int | None = None, **options: Any) -> State:
    """The last state of `iterate`."""
    return deque(iterate(dual, solver, max_iter, **options), maxlen=1)[0]


def _check_precision(dual: Dual, alpha: Array, accelerate: bool) -> None:
    """Stop once α is so large that rounding it moves f(x) by a visible part of the margin."""
    if dual.noise(alpha) < 0.02:
        return
    if not accelerate and (any(dual.violations(alpha)) or dual.objective(alpha) < 0 < dual.p.max()):
        raise ValueError("The solver diverged: its multipliers grew without limit.")
    if not dual.p.any():
        raise ValueError(
            "The optimum is w = 0, which draws no boundary: the origin lies among the data in "
            "feature space. Use the Gaussian kernel."
        )
    if dual.cost.max() == np.inf:
        raise ValueError(
            "The classes are not separable with this kernel (or only by a margin too thin for "
            "floating point), so an infinite cost has no solution. Use a finite cost."
        )
    raise ValueError(
        "Rounding swamps the margin: cost × kernel values is too large for floating point. "
        "Scale the features (StandardScaler) or lower the cost."
    )
