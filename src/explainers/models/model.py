"""What every fitted model has, and what those with standard errors add."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cached_property
from typing import Any, Self, overload

import numpy as np

from explainers.core.distributions import t_critical, t_p_value
from explainers.core.errors import DataError
from explainers.core.features import TableLike
from explainers.core.floats import UNDEFINED, Array, blocks, read_only
from explainers.core.results import Interval, Term
from explainers.core.scaling import Scale
from explainers.core.settings import share
from explainers.core.text import counted, printable
from explainers.models.design import Design
from explainers.models.problem import Problem
from explainers.models.summary import Summary, estimates_table, terms_table


class Model(ABC):
    """What every fitting function returns, whatever else it adds.

    Attributes:
        y: The values that were fitted.
        y_name: What y is called.
        names: What each coefficient is called, the intercept first.
        has_intercept: Whether the model has an intercept.
        n: The number of rows that were fitted.
        n_features: k, the number of coefficients besides the intercept.

    Examples:
        >>> fit = fit_linear("body_mass_g ~ sex", datasets.penguins())
        >>> fit.names, fit.levels, fit.dropped
        (('intercept', 'sex[T.male]'), {'sex': ('female', 'male')}, 9)
        >>> fit.predict({"sex": ["male"]}).round()
        array([4546.])
    """

    method: str

    def __init__(
        self,
        problem: Problem,
        design: Design,
        y_scale: Scale,
        working: Array,
        fitter: Callable[[Problem], Self],
    ) -> None:
        """`working` holds the coefficients of the design's working columns, for y in its own."""
        self.problem, self.design, self.y_scale = problem, design, y_scale
        self.working_coefficients, self._fitter = working, fitter
        self.y: Array = problem.y.values
        self.y_name: str = problem.y.name
        self.names: tuple[str, ...] = design.names
        self.has_intercept: bool = design.intercept
        self.n: int = len(self.y)
        self.n_features: int = len(self.names) - self.has_intercept

    @property
    def features(self) -> dict[str, Array]:
        """The columns that were fitted, by name, with each category as its dummy columns."""
        return self.problem.features.select()

    @property
    def levels(self) -> dict[str, tuple[Any, ...]]:
        """The labels of each category among the features."""
        known = self.problem.spec.levels if self.problem.spec else {}
        return {name: tuple(levels) for name, levels in known.items() if levels is not None}

    @property
    def dropped(self) -> int:
        """How many rows were left out, for a missing value in a formula or for a weight of 0."""
        return 0 if self.problem.complete is None else len(self.problem.complete) - self.n

    @cached_property
    def coefficients(self) -> Array:
        """b₀, b₁, …, with the intercept first if there is one."""
        return read_only(self.from_working(self.working_coefficients))

    @property
    def intercept(self) -> float:
        """b₀, which is 0 if the model has none."""
        return float(self.coefficients[0]) if self.has_intercept else 0.0

    @cached_property
    def residuals(self) -> Array:
        """e = y − ŷ."""
        return read_only((self.y_scale.apply(self.y) - self._working_fit()) * self.y_scale.unit)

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
        return shaped_like(x, self._response(self._rows(x) @ self.working_coefficients))

    def summary(self, level: float = 0.95) -> Summary:
        """The coefficient table and the measures of fit, for a terminal or a notebook."""
        title = f"{self.method} of {printable(self.y_name)}, on {self.n:,} rows"
        notes = self._notes()
        if self.dropped:
            cause = "a missing value" + (
                "" if self.problem.weights is None else " or a weight of 0"
            )
            notes.append(f"{counted(self.dropped, 'row')} dropped for {cause}")
        return Summary(title, *self._table(level), tuple(notes))

    def refit(self, rows: Any) -> Self:
        # The same model, on some of its rows. It predicts from columns like those of `features`.
        return self._fitter(self.problem.of_rows(rows))

    def refit_identifiable(self, rows: Any) -> Self | None:
        # Without the columns that these rows make redundant. None if that is all of them.
        problem = self.problem.of_rows(rows)
        while problem.features.columns:
            try:
                return self._fitter(problem)
            except DataError as error:
                if error.redundant not in problem.features.names:
                    raise
                problem = problem.without(error.redundant)
        return None

    def from_working(self, working: Array) -> Array:
        # Coefficients in the caller's units, from one set of working ones or from a row of each.
        coefficients = self.design.in_original_units(
            working.dot(self._uncentre.T), self.y_scale.unit
        )
        coefficients[..., 0] += self.y_scale.origin
        return coefficients

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {self.y_name} on {', '.join(self.names)}; n = {self.n}>"

    def __str__(self) -> str:
        return str(self.summary())

    def _repr_html_(self) -> str:
        return self.summary()._repr_html_()

    @abstractmethod
    def _notes(self) -> list[str]:
        """The lines under the summary's table."""

    def _table(self, level: float) -> tuple[tuple[str, ...], tuple[tuple[str, ...], ...]]:
        return estimates_table(self.names, self.coefficients)

    @cached_property
    def _uncentre(self) -> Array:
        return self.design.uncentre()

    def _working_fit(self) -> Array:
        features, width = self.design.features, len(self.names)
        parts = (self.design.matrix(features, rows) for rows in blocks(self.n, width))
        return np.concatenate([Z @ self.working_coefficients for Z in parts])

    def _rows(self, x: Any) -> Array:
        return self.design.matrix(self.problem.new_features(x))

    def _response(self, working: Array) -> Array:
        return self.y_scale.undo(working)


class ModelWithErrors(Model):
    """A model whose coefficients have standard errors, and so tests and intervals.

    Least squares uses Student's t. Huber and logistic fits use the normal curve, and call it z.

    Examples:
        >>> fit = fit_line(*datasets.five_points())
        >>> fit.covariance.round(2)
        array([[ 0.88, -0.24],
               [-0.24,  0.08]])
    """

    _degrees_of_freedom: float = math.inf

    @property
    @abstractmethod
    def _covariance_root(self) -> Array:
        """C, for which C·Cᵀ is the covariance of the working coefficients."""

    @cached_property
    def standard_errors(self) -> Array:
        """How far each coefficient typically lies from the truth."""
        return read_only(self.design.in_original_units(self._working_errors, self.y_scale.unit))

    @property
    def covariance(self) -> Array:
        """The coefficients' covariance matrix, whose diagonal is the squared standard errors."""
        root = self._uncentre @ self._covariance_root
        columns = self.design.in_original_units(root.T, self.y_scale.unit)
        with np.errstate(over="ignore"):  # a variance past 1e308 is shown as infinite
            return columns.T @ columns

    @cached_property
    def t_values(self) -> Array:
        """Each coefficient, counted in standard errors."""
        errors = self._working_errors
        if not errors.all():
            return read_only(np.full(len(self.names), UNDEFINED))
        working = self._uncentre.dot(self.working_coefficients)
        working[0] += self.y_scale.origin / self.y_scale.unit
        return read_only(working / errors)

    @cached_property
    def p_values(self) -> Array:
        """For each coefficient, the chance of so large a t if its true value were 0."""
        return read_only(np.array([t_p_value(t, self._degrees_of_freedom) for t in self.t_values]))

    def critical_t(self, level: float = 0.95) -> float:
        """How many standard errors an interval at this level reaches to each side."""
        level, df = share(level, "level"), self._degrees_of_freedom
        return t_critical(level, df) if df else UNDEFINED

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
        """Where the mean of y lies at x: ŷ ± t·SE(ŷ)."""
        return self._interval(x, level, own_noise=0)

    def _interval(self, x: Any, level: float, own_noise: float | Array) -> Interval[Any]:
        rows = self._rows(x)
        spread = np.hypot(
            np.hypot.reduce(rows @ self._covariance_root, axis=1, initial=0), own_noise
        )
        centre, margin = rows @ self.working_coefficients, self.critical_t(level) * spread
        return Interval(*(shaped_like(x, self._response(centre + way * margin)) for way in (-1, 1)))

    @property
    def _working_errors(self) -> Array:
        root = self._uncentre.dot(self._covariance_root)
        return np.asarray(np.hypot.reduce(root, axis=1, initial=0))

    def _table(self, level: float) -> tuple[tuple[str, ...], tuple[tuple[str, ...], ...]]:
        return terms_table(
            self.terms(level), level, "z" if self._degrees_of_freedom == math.inf else "t"
        )


def shaped_like(x: Any, values: Array) -> Any:
    return float(values[0]) if np.isscalar(x) else values
