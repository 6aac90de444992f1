"""How much each row steers a fit."""

import numpy as np

from explainers.core.errors import DataError
from explainers.core.floats import UNDEFINED, Array
from explainers.core.scaling import deviations
from explainers.models.fit import Fit, least_squares_only
from explainers.models.line import LineFit

_ROUNDING = 1e-12


def leverage(fit: Fit) -> Array:
    """h: how far each ŷ follows its own y, from 0 to 1. For a line, 1/n + (x − x̄)²/Sxx.

    Examples:
        >>> leverage(fit_line(*datasets.five_points())).round(4)
        array([0.6, 0.3, 0.2, 0.3, 0.6])
    """
    return least_squares_only(fit).factorisation.leverage.copy()


def slope_pull(fit: LineFit) -> Array:
    """How far the slope moves when each y rises by 1: (x − x̄)/Sxx.

    Examples:
        >>> slope_pull(fit_line(*datasets.five_points())).round(4)
        array([-0.2, -0.1,  0. ,  0.1,  0.2])
    """
    if not isinstance(fit, LineFit):
        raise DataError("slope_pull needs the result of fit_line")
    dx, unit = deviations(*fit.problem.features.columns)
    return dx / float(dx @ dx) / unit


def standardised_residuals(fit: Fit) -> Array:
    """Each residual in its own standard errors: e / (sₑ·√(1 − h)).

    They are NaN for an exact fit, and for a row of leverage 1, which the fit must pass through.

    Examples:
        >>> standardised_residuals(fit_line(*datasets.five_points())).round(2)
        array([-1.41,  0.8 ,  1.25, -0.8 , -0.35])
    """
    if least_squares_only(fit).is_exact:
        return np.full(fit.n, UNDEFINED)
    return np.asarray(fit.weighted_residuals / fit.residual_se / np.sqrt(free_share(fit)))


def studentised_residuals(fit: Fit) -> Array:
    """Standardised residuals, with σ estimated from the other rows, so no outlier hides itself.

    If the assumptions hold, each follows Student's t. One is infinite if the other rows fit
    exactly. They are NaN where standardised residuals are, or with under 2 degrees of freedom.

    Examples:
        >>> studentised_residuals(fit_line(*datasets.five_points())).round(2)
        array([-2.  ,  0.74,  1.47, -0.74, -0.29])
    """
    r, df = standardised_residuals(fit), fit.df_residual
    if df < 2:
        return np.full(fit.n, UNDEFINED)
    sse_left = 1 - r**2 / df  # the share of SSE that remains without the row
    with np.errstate(divide="ignore"):
        return r * np.sqrt((df - 1) / df / np.where(sse_left < _ROUNDING, 0, sse_left))


def cooks_distance(fit: Fit) -> Array:
    """How far all the fitted values move when a row is left out: r²/p · h/(1 − h).

    Here r is the standardised residual and p counts the coefficients. It is NaN where r is.

    Examples:
        >>> cooks_distance(fit_line(*datasets.five_points())).round(2)
        array([1.5 , 0.14, 0.2 , 0.14, 0.09])
    """
    return standardised_residuals(fit) ** 2 / len(fit.names) * leverage(fit) / free_share(fit)


def free_share(fit: Fit) -> Array:
    """1 − h, the share of a row's noise that shows in its residual. NaN where none does."""
    h = fit.factorisation.leverage
    return np.where(h < 1, 1 - h, UNDEFINED)
