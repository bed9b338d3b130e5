import numpy as np

from exercises.grading import exercise
from svm_teach.kernels import gaussian, laplacian

A, B = np.array([[0.0, 0], [1, 2]]), np.array([[1.0, 0], [0, 3], [1, 2]])
THIN = np.random.default_rng(0).normal(size=(6, 2))


def dot_product_of_features(features, x, z):
    return np.dot(features(*x), features(*z))


def symmetric(K):
    return np.allclose(K, K.T)


@exercise(
    "4.1",
    "Multiply out (x₁z₁ + x₂z₂)², and split each of its three terms evenly between x and z.",
    {
        "The cross term is 2·x₁x₂·z₁z₂, so its feature needs a factor √2.": (
            lambda a, b: [a * a, b * b, a * b]
        ),
        "The factor appears on both sides of the dot product, so it is √2 and not 2.": (
            lambda a, b: [a * a, b * b, 2 * a * b]
        ),
        "The cross term x₁x₂ is missing.": lambda a, b: [a * a, b * b],
    },
    [((1.0, 2.0), (3.0, 1.0)), ((-1.0, 0.5), (2.0, 3.0)), ((0.0, 2.0), (1.5, -1.0))],
    dot_product_of_features,
)
def features(x1, x2):
    """(x·z)² = x₁²z₁² + x₂²z₂² + 2x₁x₂z₁z₂. Listing x₁x₂ twice, with no √2, works as well:
    a kernel has many feature maps."""
    return [x1**2, x2**2, np.sqrt(2) * x1 * x2]


@exercise(
    "4.2",
    "One entry is `np.exp(-np.sum((a - b) ** 2) / (2 * sigma**2))`. Rows belong to A.",
    {
        "The distance must be squared; as it stands, this is a Laplacian kernel.": (
            lambda A, B, sigma: laplacian(A, B, 2 * sigma**2)
        ),
        "The 2 in 2σ² is missing.": lambda A, B, sigma: gaussian(A, B, sigma / np.sqrt(2)),
        "You divide by (2σ)², not by 2σ².": lambda A, B, sigma: gaussian(A, B, sigma * np.sqrt(2)),
        "You multiply by σ². Put 2σ² in brackets.": lambda A, B, sigma: gaussian(A, B, 1 / sigma),
        "Your matrix is transposed: rows belong to A.": lambda A, B, sigma: gaussian(B, A, sigma),
    },
    [(A, B, 1.5), (THIN[:3], THIN[:3], 0.7), (B.T, np.ones((1, 3)), 3.0)],
)
def my_gaussian(A, B, sigma):
    """Inserting axes with `None` makes NumPy subtract every row of B from every row of A."""
    differences = A[:, None, :] - B[None, :, :]
    return np.exp(-(differences**2).sum(axis=2) / (2 * sigma**2))


@exercise(
    "4.3",
    "Use `np.allclose(K, K.T)`, and compare the smallest eigenvalue with a small negative number.",
    {
        "You test the entries. It is the eigenvalues that must not be negative.": (
            lambda K: symmetric(K) and (K >= 0).all()
        ),
        "Two negative eigenvalues give a positive determinant. Test the smallest one.": (
            lambda K: symmetric(K) and np.linalg.det(K) > -1e-9
        ),
        "You do not test symmetry.": lambda K: np.linalg.eigvalsh(K).min() > -1e-9,
        "An eigenvalue of zero is allowed, and rounding can push it just below zero.": (
            lambda K: symmetric(K) and np.linalg.eigvalsh(K).min() > 1e-9
        ),
    },
    [
        (np.array([[2.0, -1], [-1, 2]]),),
        (np.array([[1.0, 2], [2, 1]]),),
        (np.array([[2.0, 1], [0, 2]]),),
        (THIN @ THIN.T,),
        (np.array([[1.0, 2, 2], [2, 1, 2], [2, 2, 1]]),),
        (np.array([[1.0, 1.001], [1.001, 1]]),),
    ],
)
def is_valid_gram(K):
    """The allowance is relative, so the answer does not depend on the units of K."""
    eigenvalues = np.linalg.eigvalsh(K)
    return np.allclose(K, K.T) and eigenvalues.min() >= -1e-10 * abs(eigenvalues).max()


@exercise(
    "4.4",
    "Express sigma in centimetres first. Then convert it to gamma.",
    {
        "That is the paper's gamma, for metres. Convert sigma to centimetres first.": 1 / 8,
        "Gamma is one over a length squared, so it shrinks by 100² and not by 100.": 1 / 800,
        "The 2 in 1 / (2σ²) is missing.": 1 / 200**2,
    },
)
def gamma():
    """σ = 2 m = 200 cm, and γ = 1 / (2 × 200²) = 1 / 80,000."""
    return 1 / 80_000
