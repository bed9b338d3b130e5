import numpy as np

from exercises.grading import exercise
from svm_teach.datasets import tiny
from svm_teach.dual import classification_dual

X, y = tiny()
K = X @ X.T


def judge_floor(answer):
    dual, alpha = classification_dual(K, y, 0.5), np.array(answer(), float)
    if alpha.shape != (4,):
        raise ValueError("Give four numbers, one for each point.")
    box, plane = dual.violations(alpha)
    return "box" if box else "plane" if plane else abs(dual.objective(alpha) - 0.75) < 1e-6


def with_fallback(fallback):
    def bias(y, alpha, r, cost):
        free = (alpha > 0) & (alpha < cost)
        return r[free].mean() if free.any() else fallback(alpha, r)

    return bias


@exercise(
    "3.1",
    "The line was w = (½, ½). Choose α₁ and α₂ so that Σαᵢyᵢxᵢ equals it; the plane fixes α₄.",
    {
        "A multiplier is outside the box 0 ≤ α ≤ ½, so D is no floor.": [0.5, 0.5, 0, 1],
        "These are off the plane: α₄ must equal α₁ + α₂ + α₃.": [0.25, 0.25, 0, 0],
        "These are feasible, so D is a floor, but it is below ¾.": [0.1, 0.1, 0, 0.2],
    },
    observe=judge_floor,
)
def floor():
    """With α = (¼, ¼, 0, ½), w is ¼(2, 0) + ¼(0, 2) = (½, ½), and D = 1 − ¼ = ¾. We also have a
    line with P = ¾, so that is the optimum."""
    return [0.25, 0.25, 0, 0.5]


@exercise(
    "3.2",
    "Find each margin on the staircase of Figure 3.3.",
    {
        "A point with 0 < m < 1 is classified correctly, but it has slack: it is bounded.": [
            0,
            0,
            2,
        ],
        "A free point must have m = 1 exactly. With m = 0.4 it is bounded.": [0, 1, 2],
        "It is the other way round: points outside the margin have α = 0.": [2, 0, 0],
        "A bounded multiplier equals the cost, which is 2 here.": [0, 1, 1],
    },
)
def read_conditions():
    """m > 1 forces α = 0, and m < 1 forces α = C, on whichever side of the boundary. Only at
    m = 1 do the conditions leave α open."""
    return [0, 2, 2]


@exercise(
    "3.3",
    "Form β = y * alpha. The sums Σⱼ Kᵢⱼ βⱼ for all i are one product of a matrix and a vector.",
    {
        "The sum runs over the signed multipliers β = yα, not over α.": (
            lambda K, y, alpha: y - K @ alpha
        ),
        "The sign is reversed: r is the label minus the sum.": lambda K, y, a: K @ (y * a) - y,
        "That is the slope with respect to α, which is y·r.": lambda K, y, a: 1 - y * (K @ (y * a)),
    },
    [(K, y, np.array([0.5, 0.5, 0, 1])), (K + 1, -y, np.array([0.1, 0.3, 0.2, 0.6]))],
)
def residuals(K, y, alpha):
    """`K @ (y * alpha)` is every point's score without the bias."""
    return y - K @ (y * alpha)


@exercise(
    "3.4",
    "Build two masks, `can_rise` and `can_fall`, from the table above. Free points are in both.",
    {
        "Your bias averages over bounded support vectors. Only free ones lie on the margin.": (
            lambda y, alpha, r, cost: r[alpha > 0].mean()
        ),
        "Your bias averages over all points. Only free ones lie on the margin.": (
            lambda y, alpha, r, cost: r.mean()
        ),
        "With no free point, the interval's ends come from can_rise and can_fall.": (
            with_fallback(lambda alpha, r: (r.max() + r.min()) / 2)
        ),
        "With no free point, the mean of r can lie outside the interval. Take its midpoint.": (
            with_fallback(lambda alpha, r: r.mean())
        ),
        "With no free point, your mean is over nothing. Take the middle of the interval.": (
            lambda y, a, r, cost: np.divide(
                r[(a > 0) & (a < cost)].sum(), sum((a > 0) & (a < cost))
            )
        ),
    },
    [
        (y, np.array([0.375, 0.375, 0, 0.75]), np.array([-0.5, -0.5, -2.75, -1]), 0.75),
        # x = 1, 2, 5, 7 with every multiplier bounded
        (
            np.array([-1.0, -1, 1, 1]),
            np.full(4, 1 / 32),
            np.array([-41, -50, -13, -31]) / 32,
            1 / 32,
        ),
        # x = 0, 2, 2.5: the point whose multiplier is zero sets one end of the interval
        (np.array([-1.0, 1, 1]), np.array([0.25, 0.25, 0]), np.array([-1, 0, -0.25]), 0.25),
    ],
)
def recover_bias(y, alpha, r, cost):
    """Points that can rise give lower limits on b, and points that can fall give upper ones."""
    can_rise = np.where(y > 0, alpha < cost, alpha > 0)
    can_fall = np.where(y > 0, alpha > 0, alpha < cost)
    free = can_rise & can_fall
    if free.any():
        return r[free].mean()
    return (r[can_rise].max() + r[can_fall].min()) / 2
