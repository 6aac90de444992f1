"""Name the pattern in a line's residuals, by putting the tests of its assumptions in order."""

from typing import NamedTuple

import numpy as np

from explainers.core.errors import DataError
from explainers.core.floats import length, ratio
from explainers.diagnostics.assumptions import (
    curvature_test,
    dependence_test,
    normality_test,
    outlier_test,
    unequal_variance_test,
)
from explainers.diagnostics.influence import standardised_residuals
from explainers.models.least_squares import fit_polynomial
from explainers.models.line import LineFit, fit_line
from explainers.simulation.scenario import Violation

_FEWEST_ROWS = 20
_FEWEST_VALUES = 5
_ALARM = 0.01  # for each of five tests, so that about one sound sample in twenty is flagged


class Clues(NamedTuple):
    """How large each pattern is, in terms that can be checked against a residual plot.

    Attributes:
        bend: The share of SSE that an x² column removes.
        spread_ratio: The residuals' RMS in the third of rows with the highest x, over the lowest.
        neighbour_correlation: Σeᵢeᵢ₋₁ / Σe², in the order of the rows.
        largest: The size of the largest standardised residual.

    Examples:
        >>> round(clues(fit_line(*datasets.parabola())).bend, 2)
        0.97
    """

    bend: float
    spread_ratio: float
    neighbour_correlation: float
    largest: float


def clues(fit: LineFit) -> Clues:
    """Measure the patterns in a line's residuals.

    Raises:
        DataError: As `diagnose` does.

    Examples:
        >>> air = datasets.co2()
        >>> round(clues(fit_line(air["year"], air["co2"])).neighbour_correlation, 2)
        0.98
    """
    _check(fit)
    e = fit.residuals / length(fit.residuals)
    by_x, third = e[np.argsort(fit.x, kind="stable")], fit.n // 3
    return Clues(
        bend=fit_polynomial(fit.x, e, 2).r_squared,
        spread_ratio=ratio(length(by_x[-third:]), length(by_x[:third])),
        neighbour_correlation=float(e[1:] @ e[:-1]),
        largest=float(np.nanmax(np.abs(standardised_residuals(fit)))),
    )


def diagnose(fit: LineFit) -> Violation:
    """The one pattern that best accounts for the residuals. It is a first opinion, not a proof.

    One fault sets off several tests, so each is checked against its look-alikes: a curve counts
    only if a parabola leaves no dependence, and an outlier only if the rest pass without it.
    Any other departure from the normal curve is called heavy tails. Rows are taken in the order
    given.

    Raises:
        DataError: If there are under 20 rows or 5 different values of x, or the fit is exact.

    Examples:
        >>> diagnose(fit_line(*datasets.parabola()))
        'curved'
        >>> diagnose(fit_line(*Scenario(100, violation="funnel").sample()))
        'funnel'
    """
    _check(fit)
    if outlier_test(fit).p_value < _ALARM:
        others = np.arange(fit.n) != np.nanargmax(np.abs(standardised_residuals(fit)))
        if _pattern_of_many(fit_line(fit.x[others], fit.y[others])) == "none":
            return "outlier"
    return _pattern_of_many(fit)


def _pattern_of_many(fit: LineFit) -> Violation:
    curved = curvature_test(fit).p_value < _ALARM
    if dependence_test(fit_polynomial(fit.x, fit.y, 2) if curved else fit).p_value < _ALARM:
        return "dependent"
    if curved:
        return "curved"
    if unequal_variance_test(fit).p_value < _ALARM:
        return "funnel"
    return "heavy tails" if normality_test(fit).p_value < _ALARM else "none"


def _check(fit: LineFit) -> None:
    if not isinstance(fit, LineFit):
        raise DataError("a diagnosis needs the result of fit_line")
    if fit.n < _FEWEST_ROWS or len(np.unique(fit.x)) < _FEWEST_VALUES:
        raise DataError(
            f"a diagnosis needs {_FEWEST_ROWS} rows and {_FEWEST_VALUES} different values of x, "
            f"but there are {fit.n} and {len(np.unique(fit.x))}"
        )
    if fit.is_exact:
        raise DataError("the fit is exact, so there are no residuals to diagnose")
