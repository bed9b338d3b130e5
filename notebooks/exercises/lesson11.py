import numpy as np

from exercises.grading import exercise


@exercise(
    "11.1",
    "Count the pairs of classes. A machine sees only its own pair.",
    {
        "That is one versus rest.": (6, 600),
        "A machine sees the points of both of its classes.": (15, 100),
        "You count each pair twice.": (30, 200),
        "A machine sees only the points of its two classes.": (15, 600),
    },
)
def counting():
    """There are 6 × 5 / 2 = 15 pairs, each with 200 points."""
    return 15, 200


@exercise(
    "11.2",
    "Both have the same numerator, `np.sum(truth & said)`.",
    {
        "They are swapped: recall divides by the real positives.": (
            lambda truth, said: recall_and_precision(said, truth)
        ),
        "Your numerator counts every right answer. Count only the positives that were found.": (
            lambda truth, said: (sum(truth == said) / sum(truth), sum(truth == said) / sum(said))
        ),
    },
    [
        (np.array([1, 1, 1, 0, 0, 0], bool), np.array([1, 0, 0, 1, 0, 0], bool)),
        (np.array([1, 0, 0, 0, 0], bool), np.array([1, 1, 1, 1, 0], bool)),
    ],
)
def recall_and_precision(truth, said):
    """Recall asks how many of the positives we found, and precision how many finds are real."""
    found = np.sum(truth & said)
    return found / np.sum(truth), found / np.sum(said)


@exercise(
    "11.3",
    "What accuracy do you get by always answering that there is no fraud?",
    {
        "The gap is closed, so the solver has solved the problem that it was set.": "the solver",
        "Its recall is zero: 99.5% is the accuracy of never flagging anything.": "nothing",
    },
)
def remedy():
    """With equal costs, giving up the rare class is the cheapest solution. The problem must be
    changed so that a missed fraud costs more."""
    return "the class weights"
