"""Several features, or several powers of one: the same least squares on more columns."""

from functools import partial
from typing import cast, get_args

import numpy as np
from numpy.typing import ArrayLike

from explainers.core.errors import DataError
from explainers.core.features import TableLike
from explainers.core.floats import Array, length, unit_near
from explainers.core.scaling import Scale, working_origin
from explainers.core.settings import whole_number
from explainers.models.design import design_of
from explainers.models.factorisation import Factorisation
from explainers.models.fit import Errors, Fit, Solution
from explainers.models.problem import Problem, read_line_problem, read_problem
from explainers.models.refinement import digits_at_risk

HIGHEST_DEGREE = 20


def fit_linear(
    X: TableLike,
    y: TableLike,
    intercept: bool = True,
    *,
    weights: ArrayLike | None = None,
    errors: Errors = "usual",
) -> Fit:
    """Fit ŷ = b₀ + b₁x₁ + b₂x₂ + … by least squares.

    Args:
        X: Up to 2,000 features, as an array of rows, a DataFrame or a dictionary of columns, with
            no column of ones. Or a formula.
        y: The target, with one value for each row. After a formula, the data.
        intercept: Whether to fit b₀. Without it, R² is the uncentred one.
        weights: How much each row counts: ideally 1 over the variance of its noise. After a
            formula, this may name a column. Rows of weight 0 are dropped.
        errors: `"hc3"` for standard errors that allow for unequal variance. Every t, p-value and
            interval then uses them.

    Raises:
        DataError: If columns are collinear or constant, there are fewer rows than coefficients,
            a value is missing or is not a number, or the rows do not pair up.

    Examples:
        >>> houses = datasets.houses()
        >>> fit = fit_linear(houses.select("size", "age"), houses["price"])
        >>> round(fit.term("age").estimate, 2)
        -848.34
        >>> fit = fit_linear("body_mass_g ~ flipper_length_mm * species", datasets.penguins())
        >>> fit.predict({"flipper_length_mm": [210], "species": ["Gentoo"]}).round()
        array([4683.])
    """
    errors = cast(Errors, str(errors).lower())
    if errors not in get_args(Errors):
        raise DataError(f'errors must be "usual" or "hc3", not {errors!r}')
    return least_squares(read_problem(X, y, intercept=intercept, weights=weights), errors)


def fit_polynomial(x: TableLike, y: TableLike, degree: int) -> Fit:
    """Fit ŷ = b₀ + b₁x + b₂x² + … by least squares. The curve is still linear in the b's.

    Args:
        x: The feature, or a formula with one. `predict` takes x too, not its powers.
        y: The target, with one value for each x. After a formula, the data.
        degree: The highest power, from 1 to 20.

    Raises:
        DataError: If x has too few different values for the degree, or as `fit_line` does.

    Examples:
        >>> round(fit_polynomial(*datasets.parabola(), degree=2).r_squared, 4)
        0.9826
    """
    degree = whole_number(degree, "degree", 1, HIGHEST_DEGREE)
    return least_squares(read_line_problem(x, y)._replace(degree=degree))


def least_squares(problem: Problem, errors: Errors = "usual") -> Fit:
    design, y = design_of(problem), problem.y
    y_scale = Scale.of(y, working_origin(y, intercept=design.intercept))
    v, roots, weight_unit = y_scale.apply(y.values), None, 1.0
    if problem.weights is not None:
        weight_unit = unit_near(float(problem.weights.max()) ** 0.5)
        roots = np.sqrt(problem.weights) / weight_unit
        v = v * roots
    basis, projection = Factorisation.of(design, v, roots)

    # Fitting the residuals once more recovers the last digits.
    coefficients, left, sse = basis.r_inverse @ projection, np.zeros(basis.p), 0.0
    for rows, Z in basis.blocks():
        e = v[rows] - Z @ coefficients
        left += Z.T @ e
        sse += float(e @ e)
    left = basis.r_inverse.T @ left
    coefficients += basis.r_inverse @ left
    sse = max(0.0, sse - float(left @ left))

    explained = _explained(basis, projection, problem)
    at_risk = digits_at_risk(basis, y_scale, coefficients, length(projection), sse)
    solution = Solution(basis, y_scale, coefficients, explained, sse, weight_unit, at_risk)
    return Fit(problem, solution, partial(least_squares, errors=errors), errors)


def _explained(basis: Factorisation, projection: Array, problem: Problem) -> float:
    """The sum of squares of ŷ, beyond what a constant accounts for if the model holds one."""
    if problem.intercept:
        projection = projection[1:]
    elif problem.spans_a_constant:
        constant = basis.Q.T @ basis.weigh(np.ones(basis.n))
        projection = projection - constant * (constant @ projection) / (constant @ constant)
    return float(projection @ projection)
