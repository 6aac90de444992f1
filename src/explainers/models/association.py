"""How two variables move together, before and after allowing for others."""

import math

import numpy as np
from numpy.typing import ArrayLike

from explainers.core.column import read_column, require_same_rows
from explainers.core.features import TableLike
from explainers.core.floats import Array, ratio
from explainers.core.scaling import deviations
from explainers.models.least_squares import fit_linear


def correlation(x: ArrayLike, y: ArrayLike) -> float:
    """Pearson's r = Sxy / √(Sxx·Syy), from −1 to 1. It is NaN if either does not vary.

    Examples:
        >>> round(correlation(*datasets.five_points()), 6)
        0.774597
    """
    first, second = read_column(x, "x"), read_column(y, "y")
    require_same_rows(first, second)
    (dx, _), (dy, _) = deviations(first), deviations(second)
    return float(np.clip(ratio(float(dx @ dy), math.sqrt((dx @ dx) * (dy @ dy))), -1, 1))


def adjust_for(y: ArrayLike, others: TableLike) -> Array:
    """The part of y that `others` do not explain: its residuals, after a fit on them.

    The result has mean 0. Add the mean of y to put it back on y's scale.

    Examples:
        >>> houses = datasets.houses()
        >>> price = adjust_for(houses["price"], houses["size"])
        >>> round(correlation(houses["age"], price), 4)
        -0.5758
    """
    return fit_linear(others, y).residuals.copy()


def partial_correlation(x: ArrayLike, y: ArrayLike, others: TableLike) -> float:
    """The correlation of x with y once both are adjusted for `others`.

    It is NaN if `others` explain all of either.

    Examples:
        >>> houses = datasets.houses()
        >>> round(partial_correlation(houses["age"], houses["price"], houses["size"]), 4)
        -0.5769
    """
    require_same_rows(read_column(x, "x"), read_column(y, "y"))
    return correlation(adjust_for(x, others), adjust_for(y, others))
