"""Five ways to say how wrong predictions are. They work on any predictions, from any model."""

import math

import numpy as np
from numpy.typing import ArrayLike

from explainers.core.column import read_column, require_same_rows
from explainers.core.floats import UNDEFINED, Array, length, ratio, unit_near
from explainers.core.scaling import deviations
from explainers.core.settings import whole_number


def mae(y: ArrayLike, predicted: ArrayLike) -> float:
    """Mean absolute error: the size of the average miss, in the units of y.

    Examples:
        >>> mae([10, 50, 90], [30, 40, 90])
        10.0
    """
    e, unit = _errors(y, predicted)
    return float(np.mean(np.abs(e))) * unit


def mse(y: ArrayLike, predicted: ArrayLike) -> float:
    """Mean squared error, SSE / n, in squared units of y.

    Examples:
        >>> round(mse([10, 50, 90], [30, 40, 90]), 2)
        166.67
    """
    e, unit = _errors(y, predicted)
    return float(np.mean(e**2)) * unit * unit


def rmse(y: ArrayLike, predicted: ArrayLike) -> float:
    """Root mean squared error, √MSE: in the units of y, with big misses counting for more.

    Examples:
        >>> round(rmse([10, 50, 90], [30, 40, 90]), 2)
        12.91
    """
    e, unit = _errors(y, predicted)
    return math.sqrt(np.mean(e**2)) * unit


def r_squared(y: ArrayLike, predicted: ArrayLike) -> float:
    """1 − SSE/SST: 1 is perfect, 0 ties with guessing the mean, and below 0 is worse than that.

    It is NaN if y does not vary.

    Examples:
        >>> round(r_squared([10, 50, 90], [30, 40, 90]), 5)
        0.84375
    """
    e, e_unit = _errors(y, predicted)
    dy, y_unit = deviations(read_column(y, "y"))
    shortfall = ratio(length(e) * e_unit, length(dy) * y_unit)
    return 1 - shortfall * shortfall


def adjusted_r_squared(y: ArrayLike, predicted: ArrayLike, n_features: int) -> float:
    """1 − (1 − R²)(n − 1)/(n − k − 1), for a model with an intercept and k features.

    It is NaN unless there are more rows than coefficients.

    Examples:
        >>> round(adjusted_r_squared([10, 50, 90], [30, 40, 90], n_features=1), 4)
        0.6875
    """
    k, n = whole_number(n_features, "n_features", 0), len(read_column(y, "y"))
    return adjust_r_squared(r_squared(y, predicted), n - 1, n - k - 1)


def adjust_r_squared(plain: float, df_total: int, df_residual: int) -> float:
    """Charge R² for the degrees of freedom that the model used up."""
    return 1 - (1 - plain) * df_total / df_residual if df_residual > 0 else UNDEFINED


def _errors(y: ArrayLike, predicted: ArrayLike) -> tuple[Array, float]:
    """y − ŷ in working units, and the size of that unit."""
    actual, guessed = read_column(y, "y"), read_column(predicted, "predicted")
    require_same_rows(actual, guessed)
    e = actual.values - guessed.values
    unit = unit_near(float(np.abs(e).max()))
    return e / unit, unit
