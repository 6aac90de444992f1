"""What every least-squares fit can tell you: coefficients, predictions, intervals and tests."""

import math
from functools import cached_property
from typing import Any, overload

import numpy as np

from explainers.core.column import Column
from explainers.core.distributions import f_p_value, t_critical, t_p_value
from explainers.core.errors import DataError
from explainers.core.features import TableLike, read_new_rows
from explainers.core.floats import UNDEFINED, Array, ratio, read_only
from explainers.core.measures import adjust_r_squared
from explainers.core.results import Evidence, Interval, Term
from explainers.core.scaling import Scale
from explainers.core.settings import share
from explainers.models.design import Design
from explainers.models.factorisation import Solution, without_rounding_noise
from explainers.models.summary import Summary, summarise

_FLOAT_EXPONENTS = range(-1040, 1001)  # room for 10 digits below, and for an interval above


class Fit:
    """A model fitted by `fit_line`, `fit_linear` or `fit_polynomial`.

    Whatever the data cannot determine is NaN, and `undefined_because` gives the reason.

    Attributes:
        y: The values that were fitted.
        y_name: What y is called.
        names: What each coefficient is called, the intercept first.
        has_intercept: Whether the model has an intercept.
        n: The number of rows.
        n_features: k, the number of coefficients besides the intercept.
        df_residual: Degrees of freedom: rows minus coefficients.

    Examples:
        >>> fit = fit_polynomial(*datasets.parabola(), degree=2)
        >>> fit.names, fit.coefficients.round(2)
        (('intercept', 'x', 'x^2'), array([ 5.02, -3.04,  1.97]))
        >>> round(fit.predict(1), 2)
        3.95
    """

    def __init__(self, design: Design, y: Column, y_scale: Scale, solution: Solution) -> None:
        self._design, self._target, self._y_scale = design, y, y_scale
        self._solution = without_rounding_noise(solution, design, y, y_scale)
        self.y: Array = y.values
        self.y_name: str = y.name
        self.names: tuple[str, ...] = design.names
        self.has_intercept: bool = design.intercept
        self.n: int = len(y)
        self.n_features: int = len(self.names) - self.has_intercept
        self.df_residual: int = self.n - len(self.names)

    # The fit

    @property
    def features(self) -> dict[str, Array]:
        """The columns that were fitted, by name."""
        return self._design.features.select()

    @cached_property
    def coefficients(self) -> Array:
        """b₀, b₁, …, with the intercept first if there is one."""
        coefficients = self._in_original_units(self._uncentre.dot(self._solution.weights))
        coefficients[0] += self._y_scale.origin
        return read_only(coefficients)

    @cached_property
    def residuals(self) -> Array:
        """e = y − ŷ."""
        if self.is_exact:
            return read_only(np.zeros(self.n))
        explained = self._design.matrix(self._design.features) @ self._solution.weights
        return read_only((self._y_scale.apply(self.y) - explained) * self._y_scale.unit)

    @cached_property
    def fitted(self) -> Array:
        """ŷ for the rows that were fitted."""
        return read_only(self.y - self.residuals)

    @overload
    def predict(self, x: float) -> float: ...
    @overload
    def predict(self, x: TableLike) -> Array: ...
    def predict(self, x: Any) -> Any:
        """ŷ for new rows, or for one number. Named columns are matched by name, in any order."""
        return _shaped_like(x, self._y_scale.undo(self._rows(x) @ self._solution.weights))

    # How close it is

    @property
    def sse(self) -> float:
        """Σe², the sum of squared errors."""
        return self._solution.sse * self._y_scale.unit * self._y_scale.unit

    @property
    def sst(self) -> float:
        """Σ(y − ȳ)², the SSE of always guessing the mean. Without an intercept it is Σy²."""
        return self._working_sst * self._y_scale.unit * self._y_scale.unit

    @property
    def r_squared(self) -> float:
        """1 − SSE/SST. Without an intercept this is the uncentred R², which runs higher."""
        return ratio(self._solution.explained, self._working_sst)

    @property
    def adjusted_r_squared(self) -> float:
        """R² with a penalty for each coefficient."""
        return adjust_r_squared(self.r_squared, self.n - self.has_intercept, self.df_residual)

    @property
    def residual_se(self) -> float:
        """sₑ = √(SSE / degrees of freedom), the estimate of σ."""
        return self._working_se * self._y_scale.unit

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
        return None

    # How sure it is

    @cached_property
    def standard_errors(self) -> Array:
        """How far each coefficient typically lies from the truth: sₑ·√diag (XᵀX)⁻¹."""
        return read_only(self._in_original_units(self._working_errors))

    @cached_property
    def t_values(self) -> Array:
        """Each coefficient, counted in standard errors."""
        if self.is_exact:
            return read_only(np.full(len(self.names), UNDEFINED))
        working = self._uncentre.dot(self._solution.weights)
        working[0] += self._y_scale.origin / self._y_scale.unit
        return read_only(working / self._working_errors)

    @cached_property
    def p_values(self) -> Array:
        """For each coefficient, the chance of so large a t if its true value were 0."""
        return read_only(np.array([t_p_value(t, self.df_residual) for t in self.t_values]))

    @property
    def f_test(self) -> Evidence:
        """The F test of all the features together, against none."""
        noise = ratio(self._solution.sse, self.df_residual)
        f = ratio(self._solution.explained / self.n_features, noise)
        return Evidence(f, f_p_value(f, self.n_features, self.df_residual))

    def critical_t(self, level: float = 0.95) -> float:
        """How many standard errors an interval at this level reaches to each side."""
        level = share(level, "level")
        return t_critical(level, self.df_residual) if self.df_residual else UNDEFINED

    def coefficient_intervals(self, level: float = 0.95) -> Interval[Array]:
        """b ± t·SE for every coefficient."""
        margin = self.critical_t(level) * self.standard_errors
        return Interval(self.coefficients - margin, self.coefficients + margin)

    def terms(self, level: float = 0.95) -> list[Term]:
        """The coefficient table, a row for each coefficient."""
        columns = self.coefficients, self.standard_errors, self.t_values, self.p_values
        rows = np.column_stack([*columns, *self.coefficient_intervals(level)]).tolist()
        return [Term(name, *row) for name, row in zip(self.names, rows, strict=True)]

    def term(self, name: str, level: float = 0.95) -> Term:
        """One row of the coefficient table, by name."""
        if name not in self.names:
            raise DataError(f"no term is called {name}: the fit has {', '.join(self.names)}")
        return self.terms(level)[self.names.index(name)]

    @overload
    def confidence_interval(self, x: float, level: float = ...) -> Interval[float]: ...
    @overload
    def confidence_interval(self, x: TableLike, level: float = ...) -> Interval[Array]: ...
    def confidence_interval(self, x: Any, level: float = 0.95) -> Any:
        """Where the mean of y lies at x: ŷ ± t·sₑ·√h, with h the leverage of x."""
        return self._interval(x, level, own_noise=0)

    @overload
    def prediction_interval(self, x: float, level: float = ...) -> Interval[float]: ...
    @overload
    def prediction_interval(self, x: TableLike, level: float = ...) -> Interval[Array]: ...
    def prediction_interval(self, x: Any, level: float = 0.95) -> Any:
        """Where one new y will fall at x: ŷ ± t·sₑ·√(1 + h). The 1 is that y's own noise."""
        return self._interval(x, level, own_noise=1)

    # Showing it

    def summary(self, level: float = 0.95) -> Summary:
        """The coefficient table and the measures of fit, for a terminal or a notebook."""
        return summarise(self, level)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {self.y_name} on {', '.join(self.names)}; n = {self.n}>"

    def __str__(self) -> str:
        return str(self.summary())

    def _repr_html_(self) -> str:
        return self.summary()._repr_html_()

    # Working units, shared with the diagnostics

    @property
    def _working_sst(self) -> float:
        return self._solution.explained + self._solution.sse

    @property
    def _working_se(self) -> float:
        return math.sqrt(ratio(self._solution.sse, self.df_residual))

    @cached_property
    def _uncentre(self) -> Array:
        return self._design.uncentre()

    @property
    def _sensitivity(self) -> Array:
        """M, for which b = M·Qᵀy and (XᵀX)⁻¹ = M·Mᵀ."""
        return np.asarray(self._uncentre.dot(self._solution.r_inverse))

    @property
    def _working_errors(self) -> Array:
        return np.asarray(self._working_se * np.hypot.reduce(self._sensitivity, axis=1, initial=0))

    @cached_property
    def _orthonormal_columns(self) -> Array:
        """Q, of Z = QR. The hat matrix is QQᵀ, which is n × n and so is never formed."""
        Q = self._design.matrix(self._design.features) @ self._solution.r_inverse
        # Nearly collinear columns leave Q slightly askew, which would hide a leverage of 1.
        return read_only(Q @ np.linalg.inv(np.linalg.cholesky(Q.T @ Q)).T)

    def _in_original_units(self, working: Array) -> Array:
        """Rescale one value for each coefficient."""
        y_power = round(math.log2(self._y_scale.unit))
        shifts = [y_power - power for power in self._design.log2_units]
        if not any(shifts):
            return working
        for name, value, shift in zip(self.names, working, shifts, strict=True):
            if abs(value) > 0 and math.frexp(value)[1] + shift not in _FLOAT_EXPONENTS:
                raise DataError(f"the coefficient of {name} does not fit in a float: change units")
        return np.array(list(map(math.ldexp, working, shifts)))

    def _rows(self, x: Any) -> Array:
        return self._design.matrix(read_new_rows(x, self._design.features))

    def _interval(self, x: Any, level: float, own_noise: float) -> Interval[Any]:
        rows = self._rows(x)
        centre = self._y_scale.undo(rows @ self._solution.weights)
        spread = np.hypot.reduce(rows @ self._solution.r_inverse, axis=1, initial=own_noise)
        margin = self.critical_t(level) * self.residual_se * spread
        return Interval(_shaped_like(x, centre - margin), _shaped_like(x, centre + margin))


def _shaped_like(x: Any, values: Array) -> Any:
    return float(values[0]) if np.isscalar(x) else values
