"""Tests of what a fit assumes. In each, a small p-value is evidence against the assumption.

A test is undefined (NaN) for an exact fit, or where too few rows are left to run it.
"""

import math
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from explainers.core.distributions import t_p_value
from explainers.core.floats import Array, length, ratio
from explainers.core.results import Evidence
from explainers.diagnostics.influence import standardised_residuals, studentised_residuals
from explainers.diagnostics.residual_space import NO_EVIDENCE, ResidualSpace
from explainers.models.fit import Fit, least_squares_only


def curvature_test(fit: Fit) -> Evidence:
    """Is the relation a straight one? Ramsey's RESET: an F test of adding ŷ² and ŷ³.

    Examples:
        >>> x, y = datasets.parabola()
        >>> curvature_test(fit_line(x, y)).p_value < 0.001
        True
        >>> curvature_test(fit_polynomial(x, y, degree=2)).p_value < 0.001
        False
    """
    space = residual_space(fit)
    # One feature stands in for ŷ, so that a U shape is caught even if its line is flat.
    Z = fit.design.matrix(fit.design.features)[:, int(fit.has_intercept) :]
    trend = Z[:, 0] if fit.n_features == 1 else Z @ fit.working_coefficients[-fit.n_features :]
    trend = trend - trend.mean() * fit.has_intercept
    if not trend.any():
        return NO_EVIDENCE
    trend = trend / np.abs(trend).max()
    return space.test_of_adding(space.weigh(np.column_stack([trend**2, trend**3])))


def unequal_variance_test(fit: Fit) -> Evidence:
    """Is the noise the same size everywhere? Breusch and Pagan's F test of e² on the features.

    Examples:
        >>> engel = datasets.engel()
        >>> unequal_variance_test(fit_line(engel["income"], engel["food"])).p_value < 0.001
        True
    """
    space = residual_space(fit)
    return ResidualSpace.around_the_mean(space.e**2).test_of_adding(
        space.Q if space.root_weights is None else space.Q / space.root_weights[:, None]
    )


def durbin_watson(fit: Fit) -> float:
    """Σ(eᵢ − eᵢ₋₁)² / Σe²: near 2 for independent errors, and near 0 if each follows the last.

    It uses the rows in the order given, so it means something only if that order does.

    Examples:
        >>> air = datasets.co2()
        >>> round(durbin_watson(fit_line(air["year"], air["co2"])), 2)
        0.03
    """
    e = residual_space(fit).e
    return ratio(float(np.sum(np.diff(e) ** 2)), float(e @ e))


def dependence_test(fit: Fit) -> Evidence:
    """Does each error follow the one before? Breusch and Godfrey's F test of adding eᵢ₋₁.

    Examples:
        >>> air = datasets.co2()
        >>> dependence_test(fit_line(air["year"], air["co2"])).p_value < 0.001
        True
    """
    return lag_test(residual_space(fit))


def lag_test(space: ResidualSpace) -> Evidence:
    return space.test_of_adding(np.append(0, space.e[:-1])[:, None])


def normality_test(fit: Fit) -> Evidence:
    """Are the errors normal? Jarque and Bera's test: n/6 · (skew² + (kurtosis − 3)²/4).

    Its p-value is a large-sample one, and is only a rough guide below about 30 rows.

    Examples:
        >>> round(normality_test(fit_line(*datasets.five_points())).p_value, 3)
        0.752
    """
    return jarque_bera(residual_space(fit).e) if fit.df_residual >= 2 else NO_EVIDENCE


def jarque_bera(e: Array) -> Evidence:
    deviations = ResidualSpace.around_the_mean(e).e
    if not deviations.any():
        return NO_EVIDENCE
    z = deviations / deviations.std()
    skew, kurtosis = (z * z) @ z / len(z), (z * z) @ (z * z) / len(z)
    statistic = float(len(z) / 6 * (skew**2 + (kurtosis - 3) ** 2 / 4))
    return Evidence(statistic, math.exp(-statistic / 2))  # the tail of χ² on 2 degrees of freedom


def outlier_test(fit: Fit) -> Evidence:
    """Is the largest studentised residual too large? Its p-value allows for the search, times n.

    Examples:
        >>> quartet = datasets.anscombe()
        >>> third = quartet.where(quartet["set"] == 3)
        >>> outlier_test(fit_line(third["x"], third["y"])).p_value < 0.001
        True
    """
    sizes = np.abs(studentised_residuals(fit))
    if np.isnan(sizes).all():
        return NO_EVIDENCE
    largest = float(np.nanmax(sizes))
    return Evidence(largest, min(1.0, fit.n * t_p_value(largest, fit.df_residual - 1)))


class QQPoints(NamedTuple):
    """The points of a Q-Q plot. Normal errors put them near the line observed = expected.

    Examples:
        >>> qq_points(fit_line(*datasets.five_points())).expected.round(2)
        array([-1.18, -0.5 ,  0.  ,  0.5 ,  1.18])
    """

    expected: Array
    observed: Array


def qq_points(fit: Fit) -> QQPoints:
    """The sorted standardised residuals, beside where a normal sample's would fall.

    Rows whose standardised residual is undefined are left out.

    Examples:
        >>> qq_points(fit_line(*datasets.five_points())).observed.round(2)
        array([-1.41, -0.8 , -0.35,  0.8 ,  1.25])
    """
    residuals = standardised_residuals(fit)
    observed = np.sort(residuals[~np.isnan(residuals)])
    return QQPoints(normal_scores(np.arange(len(observed)), len(observed)), observed)


def normal_scores(places: NDArray[np.intp], n: int) -> Array:
    """Where a normal sample's values fall, at these places in its sorted order, by Blom's rule."""
    return np.array(list(map(NormalDist().inv_cdf, (places + 5 / 8) / (n + 1 / 4))))


def residual_space(fit: Fit) -> ResidualSpace:
    """The residuals are scaled so that their squares sum to 1. An exact fit's stay 0."""
    basis, e = least_squares_only(fit).factorisation, fit.weighted_residuals
    return ResidualSpace(basis.Q, e / (length(e) or 1), basis.root_weights)
