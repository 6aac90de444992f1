"""Win back the digits that cancellation costs, by iterative refinement in twice the precision.

A number is held as two floats, the second being what rounding took from the first.
"""

import math
from fractions import Fraction
from typing import Any

import numpy as np

from explainers.core.floats import EPSILON, Array, blocks
from explainers.core.scaling import Scale
from explainers.models.design import PolynomialDesign
from explainers.models.factorisation import Factorisation
from explainers.models.model import Model

Pair = tuple[Any, Any]

_SPLITTER = 2.0**27 + 1
_QUICK_CELLS = 20_000


def tolerable_loss(cells: int) -> float:
    """Refining costs some twenty fits, so a long table is refined only to keep eight digits."""
    return (3e-14 if cells <= _QUICK_CELLS else 1e-8) / EPSILON


def digits_at_risk(
    basis: Factorisation, y_scale: Scale, working: Array, fitted_size: float, sse: float
) -> bool:
    """Whether some coefficient is far smaller than the numbers whose rounding reaches it."""
    uncentre = basis.design.uncentre()
    exposure = np.abs(uncentre @ basis.r_inverse).sum(axis=1) * (fitted_size + sse**0.5)
    exposure += np.abs(uncentre) @ np.abs(working)
    sizes = uncentre @ working
    sizes[0] += y_scale.origin / y_scale.unit
    return bool((exposure / tolerable_loss(basis.n * basis.p) > np.abs(sizes)).any())


def refined_coefficients(fit: Model, basis: Factorisation) -> Array:
    coefficients: Pair = fit.working_coefficients, np.zeros(basis.p)
    for _ in range(2):
        parts = []
        for rows in blocks(basis.n, basis.p):
            Z, y = _exact_columns(basis, rows), _exactly_scaled(fit.y[rows], fit.y_scale)
            explained = _total(_times(Z, (coefficients[0][:, None], coefficients[1][:, None])))
            e = _plus(y, (-explained[0], -explained[1]))
            if basis.root_weights is not None:
                e = _times(e, (basis.root_weights[rows] ** 2, 0.0))
            parts += [part.T for part in _times(Z, e)]
            parts = list(map(np.atleast_2d, _total((np.vstack(parts), np.zeros((1, basis.p))))))
        gradient = np.sum(parts, axis=0)[0]
        coefficients = _plus(coefficients, (basis.r_inverse @ (basis.r_inverse.T @ gradient), 0.0))

    working = [Fraction(high) + Fraction(low) for high, low in zip(*coefficients, strict=True)]
    shifts = [Fraction(scale.origin) / Fraction(scale.unit) for scale in basis.design.scales]
    if isinstance(basis.design, PolynomialDesign):
        powers = range(basis.p)
        working = [
            sum(
                (math.comb(k, j) * (-shifts[0]) ** (k - j) * working[k] for k in powers[j:]),
                Fraction(),
            )
            for j in powers
        ]
    elif fit.has_intercept:
        working[0] -= sum(shift * b for shift, b in zip(shifts, working[1:], strict=True))
    working[0] += Fraction(fit.y_scale.origin) / Fraction(fit.y_scale.unit)
    return basis.design.in_original_units(np.array(working, dtype=float), fit.y_scale.unit)


def _exact_columns(basis: Factorisation, rows: slice) -> Pair:
    """The working columns, one to a row, with nothing lost to centring or to taking powers."""
    design = basis.design
    columns = [
        _exactly_scaled(column.values[rows], scale)
        for column, scale in zip(design.features.columns, design.scales, strict=True)
    ]
    while len(columns) < basis.p - design.intercept:
        columns.append(_times(columns[-1], columns[0]))
    if design.intercept:
        columns.insert(0, (np.ones_like(columns[0][0]), np.zeros_like(columns[0][0])))
    return np.array([high for high, _ in columns]), np.array([low for _, low in columns])


def _exactly_scaled(values: Array, scale: Scale) -> Pair:
    return _plus((values / scale.unit, 0.0), (-scale.origin / scale.unit, 0.0))


def _plus(a: Pair, b: Pair) -> Pair:
    """Knuth's two-sum."""
    total = a[0] + b[0]
    share = total - a[0]
    return total, (a[0] - (total - share)) + (b[0] - share) + a[1] + b[1]


def _times(a: Pair, b: Pair) -> Pair:
    """Dekker's product, of halves short enough to multiply without rounding."""
    (a1, a2), (b1, b2), product = _halves(a[0]), _halves(b[0]), a[0] * b[0]
    lost = ((a1 * b1 - product) + a1 * b2 + a2 * b1) + a2 * b2
    return product, lost + a[0] * b[1] + a[1] * b[0] + a[1] * b[1]


def _halves(value: Any) -> Pair:
    spread = value * _SPLITTER
    high = spread - (spread - value)
    return high, value - high


def _total(terms: Pair) -> Pair:
    """Sum down the rows. Rounded to one coarse grid, the leading parts add up exactly."""
    high, low = terms
    grid = 2.0 ** np.frexp(np.abs(high).max(axis=0) * 2 * len(high))[1]
    leading = (high + grid) - grid
    return _plus((leading.sum(axis=0), 0.0), ((high - leading).sum(axis=0) + low.sum(axis=0), 0.0))
