import numpy as np

from exercises.grading import exercise
from svm_teach.datasets import tiny

X, y = tiny()


def hinge(X, y, w, b):
    return np.maximum(0, 1 - y * (X @ w + b))


@exercise(
    "2.1",
    "Find the margin m = y·f(x) first. Slack is how far m falls short of 1.",
    {
        "Slack is measured from the margin m = 1, not from the boundary m = 0.": 2.5,
        "You left out the label: the margin is y·f(x), and y is −1.": 0,
        "That is the margin m. The slack is 1 − m.": -2.5,
    },
)
def slack():
    """The score is 2 + 1.5 − 1 = 2.5, so m = −2.5 and the slack is 1 − (−2.5) = 3.5."""
    return 3.5


@exercise(
    "2.2",
    "Compute all the margins, then all the slacks, then `w @ w / 2` plus the cost of their sum.",
    {
        "Points outside the margin earn no credit: slack is never negative.": (
            lambda X, y, w, b, cost: w @ w / 2 + cost * sum(1 - y * (X @ w + b))
        ),
        "The slacks are summed, not averaged.": (
            lambda X, y, w, b, cost: w @ w / 2 + cost * hinge(X, y, w, b).mean()
        ),
        "The first term is half of ‖w‖².": (
            lambda X, y, w, b, cost: w @ w + cost * hinge(X, y, w, b).sum()
        ),
        "The first term needs the square of ‖w‖.": (
            lambda X, y, w, b, cost: np.linalg.norm(w) / 2 + cost * hinge(X, y, w, b).sum()
        ),
        "The slacks must be multiplied by the cost.": (
            lambda X, y, w, b, cost: w @ w / 2 + hinge(X, y, w, b).sum()
        ),
    },
    [(X, y, np.array([0.5, 0.5]), 0.0, 0.5), (X, y, np.array([-1.0, 2.0]), 0.5, 3.0)],
)
def primal_objective(X, y, w, b, cost):
    """The bias appears in the margins, but not in the first term."""
    margins = y * (X @ w + b)
    return w @ w / 2 + cost * np.maximum(0, 1 - margins).sum()


@exercise(
    "2.3",
    "Which panel of Figure 2.3 does this sound like?",
    {
        "A lower cost makes slack cheaper, so the margin gets wider still.": "lower the cost",
        "The solver is already at the minimum of P; the mistakes belong to it.": "run more steps",
    },
)
def remedy():
    """A margin that holds most of the points means that slack is cheap. At a high enough cost
    the solution is the hard-margin one, which makes no mistake on separable data."""
    return "raise the cost"
