import numpy as np

from exercises.grading import exercise

TRAIN, TEST = np.array([[1.0, 100], [2, 300], [6, 800]]), np.array([[5.0, 200], [9, 900]])


def by(A, reference, axis=0):
    return (A - reference.mean(axis)) / reference.std(axis)


@exercise(
    "10.1",
    "Divide each difference by its feature's standard deviation. The means cancel.",
    {
        "That is the distance; the kernel uses its square.": 2.5**0.5,
        "That is the raw squared distance, which is all area.": 90_000,
        "Each standardised difference must be squared.": 2,
    },
)
def squared_distance():
    """The differences become 0.5 and 1.5, and 0.25 + 2.25 = 2.5. Smoothness, invisible in the
    raw data, now gives nine tenths of the total."""
    return 2.5


@exercise(
    "10.2",
    "Compute one mean and one standard deviation, from `train`, and use them twice.",
    {
        "You scale the test set by its own statistics. Use the training set's.": (
            lambda train, test: (by(train, train), by(test, test))
        ),
        "Your statistics include the test set, which is leakage.": (
            lambda train, test: [by(A, np.vstack([train, test])) for A in (train, test)]
        ),
        "Each column needs its own statistics: use axis=0.": (
            lambda train, test: (by(train, train, None), by(test, train, None))
        ),
    },
    [(TRAIN, TEST), (TEST, TRAIN)],
)
def standardise(train, test):
    """The test set need not end up with a mean of zero. If it differs, that is information."""
    mean, deviation = train.mean(axis=0), train.std(axis=0)
    return (train - mean) / deviation, (test - mean) / deviation


@exercise(
    "10.3",
    "In which step do the labels of the test rows affect the model?",
    {
        "Splitting first is right; it makes no use of the test rows.": "a",
        "The scaler is inside the pipeline, and only training rows are used.": "c",
        "Scoring once, after every choice, is what a test set is for.": "d",
    },
)
def leak():
    """Choosing features is learning. Step (b) picks those that happen to fit the test labels
    too, so it belongs inside the pipeline."""
    return "b"
