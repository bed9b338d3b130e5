from exercises.grading import exercise


@exercise(
    "6.1",
    "The last point is the origin, so G is simply K for the first three points. Each cᵢ is 2.",
    {
        "Each cᵢ is yᵢ + 1 = 2: the last multiplier adds to Σα as well.": [1, 1, 4],
        "The gradient vanishes only for free multipliers. β₃ is held at a wall.": [0, 0, 0],
        "That is Gβ. Subtract c.": [2, 2, 5],
        "That is c − Gβ, the gradient of D. The article minimises −D.": [0, 0, -3],
    },
)
def gradient():
    """G has the rows (4, 0, 6), (0, 4, 4) and (6, 4, 13), so Gβ = (2, 2, 5). Subtracting 2 leaves
    (0, 0, 3): descent would make β₃ negative, and the wall prevents it."""
    return [0, 0, 3]


@exercise(
    "6.2",
    "Solve 0 ≤ αᵢ + yᵢt ≤ C for t, once for each sign of yᵢ. Do the same for j, and intersect.",
    {
        "These clip bounds are for equal labels. With different labels, both move the same way.": (
            lambda a, b, y_i, y_j, cost: step_limits(a, b, y_i, y_i, cost)
        ),
        "These clip bounds are for different labels. With equal labels, one falls as one rises.": (
            lambda a, b, y_i, y_j, cost: step_limits(a, b, y_i, -y_i, cost)
        ),
        "You keep αᵢ in the box, but not αⱼ.": (
            lambda a, b, y_i, y_j, cost: (-a, cost - a) if y_i > 0 else (a - cost, a)
        ),
        "You ignore the labels: αᵢ moves by yᵢt and αⱼ by −yⱼt.": (
            lambda a, b, y_i, y_j, cost: step_limits(a, b, 1, 1, cost)
        ),
        "These limits are for the change in αᵢ. When yᵢ is −1, that change is −t.": (
            lambda a, b, y_i, y_j, cost: step_limits(a, b, 1, y_i * y_j, cost)
        ),
    },
    [(a, b, y_i, y_j, 4.0) for a, b in [(1, 0.5), (3.5, 2)] for y_i in (1, -1) for y_j in (1, -1)],
)
def step_limits(alpha_i, alpha_j, y_i, y_j, cost):
    """Each multiplier allows an interval of t, and the step must lie in both."""
    low_i, high_i = (-alpha_i, cost - alpha_i) if y_i > 0 else (alpha_i - cost, alpha_i)
    low_j, high_j = (alpha_j - cost, alpha_j) if y_j > 0 else (-alpha_j, cost - alpha_j)
    return max(low_i, low_j), min(high_i, high_j)


@exercise(
    "6.3",
    "Which fault would a smaller rate cure, and which would it only slow down?",
    {
        "It is the other way round: a small enough rate cures too large a rate.": (
            "repair",
            "rate",
        ),
        "The first solver stays put at a smaller rate, so its way back is sound.": ("repair",) * 2,
        "No rate is small enough for the second solver.": ("rate",) * 2,
    },
)
def diagnosis():
    """The second solver drifts in proportion to its rate, so its way back adds a push of its own.
    The first is only past the limit 2/λmax, where rounding errors grow from step to step."""
    return "rate", "repair"
