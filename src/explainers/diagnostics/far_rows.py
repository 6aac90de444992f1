"""Find rows that lie far from the rest, even where several together mask each other.

Least squares leans towards such rows, which shrinks their residuals. So the search starts from
least trimmed squares, a fit to the best three quarters of the rows, which they cannot pull.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from explainers.core.distributions import f_p_value, t_critical
from explainers.core.floats import Array, length
from explainers.diagnostics.residual_space import ResidualSpace

Rows = NDArray[np.intp]

_CORE_SHARE = 0.75
_SAMPLE_ROWS = 400
_RANDOM_STARTS, _MOST_COLUMNS_FOR_THEM = 20, 12
_CONCENTRATION_STEPS = 4
_SUSPECT = 3.2  # median residuals, which is a little over two SDs
_FAR_IN_X = 12  # times the median leverage, both measured from the central rows
_MOST_SHARE = 0.2  # More rows than this are the shape of the data, and no exceptions.
_COMPANIONS = 10  # Once one row is beyond chance, others need less evidence by this factor.
_RIDGE = 1e-12


class Deletion(NamedTuple):
    """What leaving some rows out does. `shift` is the change in the coefficients of Q."""

    shift: Array
    residual_se: float
    t: Array
    """How many standard errors each of those rows lies from the fit to the others."""


def deletion(space: ResidualSpace, rows: Rows) -> Deletion:
    Q = space.Q[rows]
    inverse = np.linalg.inv((1 + _RIDGE) * np.eye(Q.shape[1]) - Q.T @ Q)
    shift = -inverse @ (Q.T @ space.e[rows])
    e = space.e - space.Q @ shift
    misses = e[rows] / np.sqrt(1 + np.einsum("ij,ij->i", Q @ inverse, Q))
    e[rows] = 0
    se = max(length(e) / math.sqrt(max(1, space.df - len(rows))), 1e-9 * np.abs(misses).max())
    return Deletion(shift, se, misses / (se or 1))


def far_rows(space: ResidualSpace, alarm: float) -> Rows:
    """The rows that chance would put so far out in under `alarm` of sound samples, worst first."""
    n, p = space.Q.shape
    size = max(_SAMPLE_ROWS, 10 * p)
    sample = np.arange(n) if n <= size else np.random.RandomState(0).randint(n, size=size)
    Q, e = space.Q[sample] * math.sqrt(n), space.e[sample]
    central = _central_rows(Q)

    sizes = np.abs(space.e - space.Q @ (_trimmed_fit(Q, e, central) * math.sqrt(n)))
    # Among many rows, thousands pass two SDs, and only those near the alarm need a second look.
    bar = max(_SUSPECT, t_critical(1 - alarm / n, space.df) * (n > size))
    outlying = _confirmed(space, _largest(sizes, bar * np.median(sizes[sample]), space), alarm)
    if len(outlying) or n > size:
        return outlying
    return _far_together(space, _leverage_from(Q, central), alarm)


def _largest(sizes: Array, bar: float | np.floating[Any], space: ResidualSpace) -> Rows:
    rows = np.flatnonzero(sizes > bar)
    most = max(1, min(int(_MOST_SHARE * len(sizes)), space.df // 3))
    return rows[np.argsort(-sizes[rows], kind="stable")[:most]]


def _confirmed(space: ResidualSpace, rows: Rows, alarm: float) -> Rows:
    """Put back every suspect that the other rows can account for, until none can be."""
    each = alarm / len(space.e)
    while len(rows):
        t, df = np.abs(deletion(space, rows).t), space.df - len(rows)
        stays_out = t > t_critical(1 - _COMPANIONS * each, df)
        if stays_out.all():
            is_found = t.max() > t_critical(1 - each, df)
            return rows[np.argsort(-t, kind="stable")] if is_found else rows[:0]
        # Put back the doubtful ones last: one of a masking group would bring in all the rest.
        rows = rows[stays_out | (t > np.median(t[~stays_out]))]
    return rows


def _far_together(space: ResidualSpace, leverage: Array, alarm: float) -> Rows:
    """Far along x, each row is within the wide band there. Together they may still be off it."""
    rows = _largest(leverage, _FAR_IN_X * np.median(leverage), space)
    if len(rows) < 2:
        return rows[:0]
    df, se = space.df - len(rows), deletion(space, rows).residual_se
    f = ((length(space.e) / se) ** 2 - df) / len(rows) if se else 0
    return rows if f_p_value(f, len(rows), df) < alarm else rows[:0]


def _core_size(n: int, p: int) -> int:
    return max(int(_CORE_SHARE * n), (n + p + 1) // 2)


def _leverage_from(Q: Array, rows: Rows) -> Array:
    """A direction that these rows lack, such as a rare category's, is not counted as distance."""
    return np.asarray(np.sum(Q @ np.linalg.pinv(Q[rows].T @ Q[rows], 1e-12, True) * Q, axis=1))


def _central_rows(Q: Array) -> Rows:
    distances = np.sum((Q - np.median(Q, axis=0)) ** 2, axis=1)
    for _ in range(2):
        rows = np.argsort(distances)[: _core_size(*Q.shape)]
        distances = _leverage_from(Q, rows)
    return rows


def _trimmed_fit(Q: Array, e: Array, central: Rows) -> Array:
    """Least trimmed squares, by Rousseeuw and Van Driessen's concentration steps."""
    (n, p), core = Q.shape, len(central)
    starts = [np.arange(n), central]
    if p <= _MOST_COLUMNS_FOR_THEM:
        starts += list(np.random.RandomState(0).randint(n, size=(_RANDOM_STARTS, p + 1)))
    chosen = np.array([np.bincount(rows, minlength=n) > 0 for rows in starts])
    for _ in range(_CONCENTRATION_STEPS):
        weighted = chosen[:, None, :] * Q.T
        fits = np.linalg.solve(weighted @ Q + n * _RIDGE * np.eye(p), weighted @ e[:, None])[..., 0]
        squares = (e - fits @ Q.T) ** 2
        smallest = np.partition(squares, core - 1, axis=1)[:, :core]
        chosen = squares <= smallest[:, -1:]
    return np.asarray(fits[smallest.sum(axis=1).argmin()])
