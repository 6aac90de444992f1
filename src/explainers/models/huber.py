"""Huber's regression: squared error for small residuals, and absolute error for large ones."""

from functools import cached_property

import numpy as np

from explainers.core.features import TableLike
from explainers.core.floats import UNDEFINED, Array, length, ratio
from explainers.core.text import counted
from explainers.models.factorisation import Factorisation
from explainers.models.fit import Fit
from explainers.models.least_squares import least_squares
from explainers.models.model import ModelWithErrors
from explainers.models.problem import Problem, read_problem
from explainers.models.reweighting import reweighted_steps
from explainers.models.summary import figure

LIMIT = 1.345  # in SDs; it keeps 95% of least squares' efficiency if errors are normal
_NORMAL_MEDIAN_SIZE = 0.6744897501960817
_TOLERANCE = 1e-9  # of a standard error
_COLLAPSED = 1e-11


class HuberFit(ModelWithErrors):
    """What `fit_huber` returns: a `ModelWithErrors`, whose standard errors are Huber's own.

    Examples:
        >>> fit = fit_huber([1, 2, 3, 4, 5, 6, 7], [1.1, 1.9, 3.2, 40, 4.9, 6.1, 6.8])
        >>> int(fit.weights.argmin()), round(fit.scale, 2)
        (3, 0.19)
    """

    method = "Huber fit"

    def __init__(self, start: Fit, working: Array, is_exact: bool) -> None:
        super().__init__(start.problem, start.design, start.y_scale, working, _huber)
        self._basis: Factorisation = start.factorisation
        self._is_exact = is_exact

    @cached_property
    def scale(self) -> float:
        """The estimate of σ: the median size of a residual, over that of a standard normal."""
        return 0.0 if self._is_exact else float(robust_scale(np.abs(self.residuals))[0])

    @cached_property
    def weights(self) -> Array:
        """How much each row counts: 1, or less if its residual is beyond 1.345 times the scale."""
        sizes = np.abs(self.residuals)
        if self._is_exact:
            return (sizes <= 1e-8 * self.y_scale.reach * self.y_scale.unit).astype(float)
        return huber_weights(sizes)

    @cached_property
    def _covariance_root(self) -> Array:
        if self._is_exact:
            return self._basis.r_inverse * UNDEFINED
        noise = huber_noise(self.residuals / self.y_scale.unit, self.weights, len(self.names))
        return self._basis.r_inverse * ratio(length(noise), (self.n - len(self.names)) ** 0.5)

    def _notes(self) -> list[str]:
        lighter = counted(int(np.sum(self.weights < 1)), "row")
        notes = [f"Scale {figure(self.scale)}; {lighter} given less weight"]
        if self._is_exact:
            notes.append("Some results are undefined: most rows fit exactly, so the scale is 0.")
        return notes


def fit_huber(X: TableLike, y: TableLike) -> HuberFit:
    """Fit a model that outliers in y cannot drag far. It does not resist far points in x.

    The method is that of statsmodels' `RLM`, with the scale measured again in every round.

    Args:
        X: The features, as `fit_linear` takes them, or a formula.
        y: The target. After a formula, the data.

    Raises:
        DataError: If it does not converge, or as `fit_linear` does.

    Examples:
        >>> fit = fit_huber([1, 2, 3, 4, 5, 6, 7], [1.1, 1.9, 3.2, 40, 4.9, 6.1, 6.8])
        >>> fit.coefficients.round(1)
        array([0.2, 1. ])
    """
    return _huber(read_problem(X, y))


def _huber(problem: Problem) -> HuberFit:
    start = least_squares(problem)
    if start.is_exact:
        return HuberFit(start, start.working_coefficients, is_exact=True)
    basis, e = start.factorisation, start.residuals / start.y_scale.unit
    scale = floor = _COLLAPSED * float(np.median(np.abs(e)))

    def linearise(shift: Array) -> tuple[Array, Array]:
        nonlocal scale
        residuals = e - shift
        sizes = np.abs(residuals)
        scale = float(robust_scale(sizes)[0])
        weights = huber_weights(sizes, max(scale, floor, 1e-300))
        return weights, weights * residuals

    for shift, step in reweighted_steps(basis.Q, np.zeros(basis.p), linearise, "Huber's fit"):
        if length(step) <= _TOLERANCE * scale + 1e-14 * length(shift) or scale <= floor:
            break
    working = start.working_coefficients + basis.r_inverse @ shift
    return HuberFit(start, working, is_exact=scale <= 100 * floor)


# These three work along the last axis, so that a simulation can pass many samples at once.


def robust_scale(sizes: Array) -> Array:
    n = sizes.shape[-1]
    # One partition is three times as quick as the two that numpy's median makes.
    parted = np.partition(sizes, n // 2, axis=-1)
    below = parted[..., : (n + 1) // 2].max(axis=-1, keepdims=True)
    return np.asarray((below + parted[..., n // 2, None]) / (2 * _NORMAL_MEDIAN_SIZE))


def huber_weights(sizes: Array, scale: float | None = None) -> Array:
    limit = LIMIT * (scale or robust_scale(sizes))
    return np.asarray(limit / np.maximum(sizes, limit))


def huber_noise(residuals: Array, weights: Array, p: int) -> Array:
    """Residuals for the usual standard-error formula: clipped, and scaled up for the clipping."""
    kept = np.mean(weights == 1, axis=-1, keepdims=True)
    return np.asarray(
        (1 + p / residuals.shape[-1] * (1 - kept) / kept) / kept * weights * residuals
    )
