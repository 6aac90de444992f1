"""What a least-squares fit adds: sums of squares, the F test and intervals for a new row."""

import math
from collections.abc import Callable
from functools import cached_property
from typing import Any, Literal, NamedTuple, Self, overload

import numpy as np
from numpy.typing import ArrayLike

from explainers.core.column import read_column
from explainers.core.distributions import f_p_value
from explainers.core.errors import DataError
from explainers.core.features import TableLike
from explainers.core.floats import UNDEFINED, Array, length, ratio, read_only
from explainers.core.measures import adjust_r_squared
from explainers.core.results import Evidence, Interval
from explainers.core.scaling import COARSEST_ROUNDING, Scale
from explainers.core.text import counted, printable
from explainers.models.criteria import akaike, bayesian
from explainers.models.factorisation import Factorisation, hc3_noise
from explainers.models.model import ModelWithErrors
from explainers.models.problem import Problem
from explainers.models.refinement import refined_coefficients
from explainers.models.summary import figure, p_figure

Errors = Literal["usual", "hc3"]


class Solution(NamedTuple):
    """A least-squares answer, in working units."""

    factorisation: Factorisation
    y_scale: Scale
    coefficients: Array
    explained: float
    """SST − SSE, found without that subtraction."""
    sse: float
    weight_unit: float = 1.0
    """What the roots of the weights were divided by."""
    digits_at_risk: bool = False


class Fit(ModelWithErrors):
    """A least-squares fit, from `fit_line`, `fit_linear` or `fit_polynomial`.

    It has all that a `Model` and a `ModelWithErrors` have. Whatever the data cannot determine is
    NaN, and `undefined_because` gives the reason. With weights, each square in a sum is weighted.

    Attributes:
        df_residual: Degrees of freedom: rows minus coefficients.
        errors: Which standard errors its tests and intervals use.

    Examples:
        >>> fit = fit_polynomial(*datasets.parabola(), degree=2)
        >>> fit.names, fit.coefficients.round(2)
        (('intercept', 'x', 'x^2'), array([ 5.02, -3.04,  1.97]))
        >>> round(fit.predict(1), 2)
        3.95
    """

    def __init__(
        self,
        problem: Problem,
        solution: Solution,
        fitter: Callable[[Problem], Self],
        errors: Errors = "usual",
    ) -> None:
        self._solution = solution = _without_rounding_noise(solution, problem)
        self.factorisation = solution.factorisation
        super().__init__(
            problem, self.factorisation.design, solution.y_scale, solution.coefficients, fitter
        )
        self.errors: Errors = errors
        self.df_residual: int = self.n - len(self.names)
        self._degrees_of_freedom = self.df_residual
        self.method = (
            "Least squares fit" if problem.weights is None else "Weighted least squares fit"
        )

    @property
    def weights(self) -> Array | None:
        """Each row's weight, or None if they count alike."""
        return self.problem.weights

    @cached_property
    def coefficients(self) -> Array:
        if self._solution.digits_at_risk and self._working_sst > 0:
            return read_only(refined_coefficients(self, self.factorisation))
        return super().coefficients

    @cached_property
    def residuals(self) -> Array:
        return read_only(np.zeros(self.n)) if self.is_exact else super().residuals

    @property
    def weighted_residuals(self) -> Array:
        """√w·e, which is what should look alike in every row. Without weights it is e."""
        return self.residuals if self.weights is None else np.sqrt(self.weights) * self.residuals

    # How close it is

    @property
    def sse(self) -> float:
        """Σe², the sum of squared errors."""
        return self._solution.sse * self._unit * self._unit

    @property
    def sst(self) -> float:
        """Σ(y − ȳ)², the SSE of always guessing the mean. Without an intercept it is Σy²."""
        return self._working_sst * self._unit * self._unit

    @property
    def r_squared(self) -> float:
        """1 − SSE/SST. Without an intercept this is the uncentred R², which runs higher."""
        return ratio(self._solution.explained, self._working_sst)

    @property
    def adjusted_r_squared(self) -> float:
        """R² with a penalty for each coefficient."""
        return adjust_r_squared(self.r_squared, self.n - self._is_centred, self.df_residual)

    @property
    def residual_se(self) -> float:
        """sₑ = √(SSE / degrees of freedom), the estimate of σ."""
        return self._working_se * self._unit

    @property
    def log_likelihood(self) -> float:
        """The log of the data's density under normal errors, at the σ that makes it largest."""
        if self.is_exact:
            return UNDEFINED
        log_variance = math.log(self._solution.sse / self.n) + 2 * math.log(self._unit)
        log_weights = 0 if self.weights is None else float(np.log(self.weights).sum())
        return (log_weights - self.n * (math.log(math.tau) + log_variance + 1)) / 2

    @property
    def aic(self) -> float:
        """2p − 2·log-likelihood; lower is better. As in statsmodels, p does not count σ."""
        return akaike(self.log_likelihood, len(self.names))

    @property
    def bic(self) -> float:
        """p·log n − 2·log-likelihood, which charges more than AIC for each coefficient."""
        return bayesian(self.log_likelihood, len(self.names), self.n)

    @property
    def is_exact(self) -> bool:
        """Whether the fit passes through every point, to within rounding."""
        return self._solution.sse == 0

    @property
    def undefined_because(self) -> str | None:
        """Why some results are NaN, in words, or None if all are defined."""
        if self.df_residual == 0:
            return "there are no more rows than coefficients, so none is left to measure the noise"
        if self._working_sst == 0:
            return f"{self.y_name} does not vary, so there is nothing to explain"
        if self.is_exact:
            return "the fit is exact, so there is no noise to test against"
        if self.errors == "hc3" and self.factorisation.leverage.max() == 1:
            return "a row has leverage 1, so HC3 has nothing to measure its noise by"
        return None

    # How sure it is

    @property
    def f_test(self) -> Evidence:
        """The F test of all the features together, against none. With HC3 it is Wald's."""
        df = len(self.names) - self._is_centred
        if self.errors == "hc3":
            constant = self.factorisation.Q.T @ self.factorisation.weigh(np.ones(self.n))
            return self.wald_test(constant[:, None][:, : int(self._is_centred)])
        f = ratio(ratio(self._solution.explained, df), ratio(self._solution.sse, self.df_residual))
        return Evidence(f, f_p_value(f, df, self.df_residual))

    def wald_test(self, kept: Array) -> Evidence:
        # Whether the fit needs more than the columns Q @ kept, by its own standard errors.
        basis = self.factorisation
        extra = np.linalg.qr(kept, mode="complete").Q[:, kept.shape[1] :]
        y = self.y_scale.apply(self.y) + (
            0 if kept.size else self.y_scale.origin / self.y_scale.unit
        )
        effects = extra.T @ (basis.Q.T @ basis.weigh(y))
        root = extra.T @ np.linalg.solve(basis.r_inverse, self._covariance_root)
        if self.undefined_because or not len(effects):
            return Evidence(UNDEFINED, UNDEFINED)
        f = length(np.linalg.lstsq(root, effects)[0]) ** 2 / len(effects)
        return Evidence(f, f_p_value(f, len(effects), self.df_residual))

    @overload
    def prediction_interval(
        self, x: float, level: float = ..., weights: float | None = ...
    ) -> Interval[float]: ...
    @overload
    def prediction_interval(
        self, x: TableLike, level: float = ..., weights: ArrayLike | None = ...
    ) -> Interval[Array]: ...
    def prediction_interval(self, x: Any, level: float = 0.95, weights: Any = None) -> Any:
        """Where one new y will fall at x: ŷ ± t·sₑ·√(1 + h). The 1 is that y's own noise.

        A weighted fit needs the new rows' `weights`, as they say how large that noise is.
        """
        if weights is None and self.weights is not None:
            raise DataError("a weighted fit needs the new rows' weights for a prediction interval")
        noise: float | Array = self._working_se * self._solution.weight_unit
        if weights is not None:
            column = read_column(np.atleast_1d(weights), "weights")
            if column.low <= 0 or len(column) not in (1, len(self._rows(x))):
                raise DataError("weights must be above 0, with one in all or one for each new row")
            noise = noise / np.sqrt(column.values)
        return self._interval(x, level, noise)

    def with_errors(self, errors: Errors) -> "Fit":
        # The same solution, under other standard errors.
        return Fit(self.problem, self._solution, self._fitter, errors)

    @cached_property
    def _covariance_root(self) -> Array:
        basis = self.factorisation
        if self.errors == "hc3":
            e = basis.weigh(self.residuals / self.y_scale.unit)
            return basis.sandwich_root(hc3_noise(e, basis.leverage))
        return self._working_se * basis.r_inverse

    def _notes(self) -> list[str]:
        name = "R²" if self._is_centred else "Uncentred R² (no intercept)"
        degrees = counted(self.df_residual, "degree")
        notes = [
            f"{name} {figure(self.r_squared)}, adjusted {figure(self.adjusted_r_squared)}",
            f"Residual SE {figure(self.residual_se)} on {degrees} of freedom",
            f"F {figure(self.f_test.statistic)}, p {p_figure(self.f_test.p_value)}",
        ]
        if self.errors == "hc3":
            notes.append("Standard errors are robust (HC3)")
        if self.undefined_because:
            notes.append(f"Some results are undefined: {printable(self.undefined_because)}.")
        return notes

    @property
    def _is_centred(self) -> bool:
        return self.has_intercept or self.problem.spans_a_constant

    @property
    def _unit(self) -> float:
        return self.y_scale.unit * self._solution.weight_unit

    @property
    def _working_sst(self) -> float:
        return self._solution.explained + self._solution.sse

    @property
    def _working_se(self) -> float:
        return math.sqrt(ratio(self._solution.sse, self.df_residual))


def least_squares_only(fit: object) -> Fit:
    if not isinstance(fit, Fit):
        raise DataError(f"this needs a least-squares fit, not a {type(fit).__name__}")
    return fit


def _without_rounding_noise(solution: Solution, problem: Problem) -> Solution:
    """Report as 0 whatever is only the rounding of floats, so that nothing is inferred from it."""
    basis, scale = solution.factorisation, solution.y_scale
    if problem.intercept and not problem.y.varies:
        return solution._replace(coefficients=np.zeros(basis.p), explained=0.0, sse=0.0)
    noise = scale.noise + np.abs(solution.coefficients).dot(basis.design.noise)
    noise = min(noise, COARSEST_ROUNDING * scale.reach)
    size = math.sqrt(basis.n) if basis.root_weights is None else length(basis.root_weights)
    if basis.n == basis.p or math.sqrt(solution.sse) <= noise * size:
        return solution._replace(sse=0.0)
    return solution
