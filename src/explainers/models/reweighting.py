"""Iteratively reweighted least squares, the one loop behind Huber's and logistic regression."""

from collections.abc import Callable, Iterator

import numpy as np

from explainers.core.errors import DataError
from explainers.core.floats import Array, blocks

_MOST_ROUNDS = 500


def reweighted_steps(
    Q: Array, start: Array, linearise: Callable[[Array], tuple[Array, Array]], model: str
) -> Iterator[tuple[Array, Array]]:
    """Yield the coefficients of Q after each round, with that round's step. The caller stops it.

    `linearise` takes the fitted values, and gives each row's weight and its weighted residual.
    Q is orthonormal, so solving with QᵀWQ loses no digits to how the columns overlap.
    """
    coefficients = start
    for _ in range(_MOST_ROUNDS):
        weights, scores = linearise(Q @ coefficients)
        try:
            step = np.linalg.solve(weighted_gram(Q, weights), Q.T @ scores)
        except np.linalg.LinAlgError:
            break
        coefficients = coefficients + step
        yield coefficients, step
    raise DataError(f"{model} did not converge: look for far rows, or columns that nearly repeat")


def weighted_gram(Q: Array, weights: Array) -> Array:
    return np.asarray(sum((Q[rows].T * weights[rows]) @ Q[rows] for rows in blocks(*Q.shape)))
