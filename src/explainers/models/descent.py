"""Gradient descent: walk downhill on the MSE, instead of solving for its lowest point."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from explainers.core.column import read_column
from explainers.core.errors import DataError
from explainers.core.features import TableLike, read_features
from explainers.core.floats import Array, length, read_only
from explainers.core.settings import positive, whole_number
from explainers.models.least_squares import fit_linear

MOST_STEPS = 1_000_000
RUNAWAY = 1e12

_WORKABLE_SIZE = 1e70


@dataclass(frozen=True, eq=False)
class Descent:
    """The trace of a descent. Row 0 is the start, and row i is where step i landed.

    Attributes:
        path: The coefficients at each step, the intercept first.
        mse: The MSE at each step.
        least_mse: The MSE of the least-squares fit, which no step can beat.
        rate: The learning rate.
        stability_limit: The rate from which descent stops settling.

    Examples:
        >>> descent = gradient_descent(*datasets.five_points(), rate=0.09, steps=1000)
        >>> descent.diverged, descent.converged, descent.steps
        (True, False, 114)
    """

    path: Array
    mse: Array
    least_mse: float
    rate: float
    stability_limit: float

    @property
    def coefficients(self) -> Array:
        """Where the last step landed."""
        return np.asarray(self.path[-1])

    @property
    def steps(self) -> int:
        """How many steps were taken."""
        return len(self.path) - 1

    @property
    def diverged(self) -> bool:
        """Whether the rate is too high for the steps ever to settle, even if few were taken."""
        return self.rate >= self.stability_limit

    @property
    def converged(self) -> bool:
        """Whether the MSE came within a millionth of the least."""
        return not self.diverged and self.steps_to_within(1e-6) is not None

    def steps_to_within(self, share: float) -> int | None:
        """The first step whose MSE is within this share of the least, or None if none is.

        Where the least is 0, the share is of the starting MSE.
        """
        allowed = positive(share, "share") * (self.least_mse or self.mse[0])
        close = self.mse - self.least_mse <= allowed
        return int(close.argmax()) if close.any() else None


def gradient_descent(
    X: TableLike, y: TableLike, rate: float, steps: int = 1000, start: ArrayLike | None = None
) -> Descent:
    """Repeat b ← b − rate · ∇MSE, where ∇MSE = −(2/n)·Xᵀe.

    A diverging descent stops early, at the first MSE over 10¹² times the starting one.

    Args:
        X: One feature or several, or a formula. The intercept's column is added.
        y: The target. After a formula, the data.
        rate: The learning rate.
        steps: How many steps to take, up to a million.
        start: The first coefficients, the intercept first. By default they are all 0.

    Examples:
        >>> descent = gradient_descent(*datasets.five_points(), rate=0.05, steps=1000)
        >>> descent.coefficients.round(4), descent.converged
        (array([2.2, 0.6]), True)
    """
    rate, steps = positive(rate, "rate"), whole_number(steps, "steps", 0, MOST_STEPS)
    best = fit_linear(X, y)
    if not best.has_intercept:
        raise DataError("this descent always has an intercept")
    A = _with_ones(best.features)
    b = np.zeros(A.shape[1]) if start is None else read_column(start, "start").values
    if len(b) != A.shape[1]:
        raise DataError(f"start needs one value for each of {', '.join(best.names)}")
    _require_workable([*A.T, best.y], b)

    path, mse = [], []
    with np.errstate(over="ignore", invalid="ignore"):  # a huge rate can overflow in one step
        for _ in range(steps + 1):
            e = best.y - A @ b
            if not math.isfinite(loss := float(e @ e) / best.n):
                break
            path.append(b)
            mse.append(loss)
            if loss > RUNAWAY * mse[0] > 0:
                break
            gradient = -2 / best.n * (A.T @ e)
            b = b - rate * gradient
    trace = read_only(np.array(path)), read_only(np.array(mse))
    return Descent(*trace, best.sse / best.n, rate, stability_limit(best.features))


def stability_limit(X: TableLike) -> float:
    """2 / λ, where λ is the MSE's steepest curvature: the largest eigenvalue of (2/n)·XᵀX.

    Descent settles at any lower learning rate, and at no higher one.

    Examples:
        >>> round(stability_limit([1, 2, 3, 4, 5]), 4)
        0.0845
    """
    A = _with_ones(X)
    stretch = float(np.linalg.norm(A, 2))  # the square root of XᵀX's largest eigenvalue
    return len(A) / stretch / stretch


def _with_ones(X: TableLike) -> Array:
    columns = [column.values for column in read_features(X).columns]
    return np.column_stack([np.ones(len(columns[0])), *columns])


def _require_workable(columns: list[Array], start: Array) -> None:
    """Descent works in the caller's units, so it cannot rescale its way out of an overflow."""
    sizes = [size for size in map(length, columns) if size]
    if max(*sizes, length(start)) > _WORKABLE_SIZE or min(sizes) < 1 / _WORKABLE_SIZE:
        raise DataError("the values are too large or too small for descent: standardise them")
