import numpy as np

from exercises.grading import exercise


@exercise(
    "9.1",
    "Both models must have the same value of C / σ².",
    {
        "The cost must grow with the square of sigma.": 300,
        "A wider kernel needs a higher cost, not a lower one.": 100 / 9,
    },
)
def same_model():
    """Sigma is 3 times larger, so the cost must be 9 times larger."""
    return 900


@exercise(
    "9.2",
    "A comparison gives an array of True and False, and its sum counts the True ones.",
    {
        "Your free points include the bounded ones.": (
            lambda a, cost: (sum(a == 0), sum(a > 0), sum(a == cost))
        ),
        "Your free points include the zero ones.": (
            lambda a, cost: (sum(a == 0), sum(a < cost), sum(a == cost))
        ),
    },
    [(np.array([0, 0, 0, 0.3, 2, 2]), 2.0), (np.array([5e-5, 5e-5, 0]), 1.0)],
)
def count_kinds(alpha, cost):
    """No threshold is needed, and none would be safe: a real multiplier can be tiny."""
    return np.sum(alpha == 0), np.sum((alpha > 0) & (alpha < cost)), np.sum(alpha == cost)


@exercise(
    "9.3",
    "Which of the two extremes makes every point a free support vector?",
    {
        "The bumps are already too narrow to overlap.": "lower sigma",
        "No multiplier is at the cost, so raising it changes nothing.": "raise cost",
        "That lowers every bump, but a new point still falls between them.": "lower cost",
    },
)
def remedy():
    """This is the narrow limit, where K is nearly the identity matrix and a new point is out of
    sight of every training point. Only a wider kernel lets points speak for their neighbours."""
    return "raise sigma"
