"""Several features, or several powers of one: the same least squares on more columns."""

import numpy as np
from numpy.typing import ArrayLike

from explainers.core.column import Column
from explainers.core.errors import DataError
from explainers.core.features import TableLike, read_feature, read_features, read_target
from explainers.core.scaling import Scale, working_origin
from explainers.core.settings import whole_number
from explainers.models.design import Design, LinearDesign, PolynomialDesign
from explainers.models.factorisation import solve
from explainers.models.fit import Fit

HIGHEST_DEGREE = 20


def fit_linear(X: TableLike, y: ArrayLike, intercept: bool = True) -> Fit:
    """Fit ŷ = b₀ + b₁x₁ + b₂x₂ + … by least squares.

    Args:
        X: Up to 2,000 features: an array of rows, a DataFrame, or a dictionary of columns.
            Column names are kept. Do not add a column of ones.
        y: The target, with one value for each row.
        intercept: Whether to fit b₀. Without it, R² is the uncentred one.

    Raises:
        DataError: If columns are collinear or constant, there are fewer rows than coefficients,
            a value is missing or is not a number, or the rows do not pair up.

    Examples:
        >>> houses = datasets.houses()
        >>> fit = fit_linear(houses.select("size", "age"), houses["price"])
        >>> round(fit.term("age").estimate, 2)
        -848.34
    """
    features = read_features(X)
    target = read_target(y, features)
    return _fit(LinearDesign(features, intercept=bool(intercept)), target)


def fit_polynomial(x: TableLike, y: ArrayLike, degree: int) -> Fit:
    """Fit ŷ = b₀ + b₁x + b₂x² + … by least squares. The curve is still linear in the b's.

    Args:
        x: The feature. `predict` takes x too, not its powers.
        y: The target, with one value for each x.
        degree: The highest power, from 1 to 20.

    Raises:
        DataError: If x has too few different values for the degree, or as `fit_line` does.

    Examples:
        >>> round(fit_polynomial(*datasets.parabola(), degree=2).r_squared, 4)
        0.9826
    """
    degree = whole_number(degree, "degree", 1, HIGHEST_DEGREE)
    features = read_feature(x)
    target = read_target(y, features)
    design, [column] = PolynomialDesign(features, degree), features.columns
    if (different := len(np.unique(column.values))) <= degree:
        raise DataError(
            f"degree {degree} needs {degree + 1} different values of {column.name}, "
            f"but there are only {different}"
        )
    return _fit(design, target)


def _fit(design: Design, y: Column) -> Fit:
    y_scale = Scale.of(y, working_origin(y, intercept=design.intercept))
    return Fit(design, y, y_scale, solve(design, y, y_scale))
