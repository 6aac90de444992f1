"""Power laws, y = a·xᵇ, which are straight lines on log-log axes."""

from dataclasses import dataclass, field
from typing import Any, overload

import numpy as np

from explainers.core.column import Column
from explainers.core.errors import DataError
from explainers.core.features import TableLike
from explainers.core.floats import Array
from explainers.core.results import Interval
from explainers.core.settings import positive
from explainers.models.line import LineFit, fit_line
from explainers.models.model import shaped_like
from explainers.models.problem import Problem, read_line_problem


@dataclass(frozen=True)
class PowerLaw:
    """A fitted power law.

    Attributes:
        line: The fit of log₁₀ y on log₁₀ x, which has the standard errors, R² and residuals.

    Examples:
        >>> law = fit_power_law([1, 4, 9, 16], [3, 6, 9, 12])
        >>> round(law.predict(100), 6), round(law.factor(4), 6)
        (30.0, 2.0)
    """

    line: LineFit
    _problem: Problem = field(repr=False)

    @property
    def exponent(self) -> float:
        """b, the slope on log-log axes."""
        return self.line.slope

    @property
    def prefactor(self) -> float:
        """a, the value of y at x = 1."""
        return float(_undo_log(self.line.intercept))

    def factor(self, times: float) -> float:
        """What y is multiplied by when x is multiplied by `times`."""
        return float(_undo_log(self.exponent * np.log10(positive(times, "times"))))

    @overload
    def predict(self, x: float) -> float: ...
    @overload
    def predict(self, x: TableLike) -> Array: ...
    def predict(self, x: Any) -> Any:
        """a·xᵇ. With normal errors in the logs, this is the median of y and not its mean."""
        return _undo_log(self.line.predict(self._log_of_new(x)))

    @overload
    def prediction_interval(self, x: float, level: float = ...) -> Interval[float]: ...
    @overload
    def prediction_interval(self, x: TableLike, level: float = ...) -> Interval[Array]: ...
    def prediction_interval(self, x: Any, level: float = 0.95) -> Any:
        """Where one new y will fall at x, if the law holds there."""
        return Interval(*map(_undo_log, self.line.prediction_interval(self._log_of_new(x), level)))

    def _log_of_new(self, x: Any) -> Any:
        return shaped_like(x, _log(self._problem.new_features(x).columns[0]))


def fit_power_law(x: TableLike, y: TableLike) -> PowerLaw:
    """Fit y = a·xᵇ as the line log y = log a + b·log x. A formula such as "y ~ x" takes no logs.

    Raises:
        DataError: If any value is 0 or below, or as `fit_line` does.

    Examples:
        >>> law = fit_power_law([1, 4, 9, 16], [3, 6, 9, 12])
        >>> round(law.prefactor, 6), round(law.exponent, 6)
        (3.0, 0.5)
    """
    problem = read_line_problem(x, y)
    return PowerLaw(fit_line(_log(problem.features.columns[0]), _log(problem.y)), problem)


def _log(column: Column) -> Array:
    if column.low <= 0:
        position = int(np.argmax(column.values <= 0))
        raise DataError(
            f"{column.name} is {column.values[position]:g} at position {position}, "
            "but only positive values have a logarithm"
        )
    # Values that differ only by rounding must not come out of the logarithm looking different.
    return np.log10(column.values if column.varies else np.full(len(column), column.low))


def _undo_log(logs: Any) -> Any:
    with np.errstate(over="ignore"):  # a bound past 1e308 is shown as infinite
        values = np.power(10.0, logs)
    return float(values) if np.isscalar(logs) else values
