"""The straight line, from its sums: b₁ = Sxy / Sxx and b₀ = ȳ − b₁x̄."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from explainers.core.column import Column
from explainers.core.features import TableLike
from explainers.core.floats import Array, blocks
from explainers.core.results import Interval
from explainers.core.scaling import Scale, deviations, working_origin
from explainers.models.design import LinearDesign
from explainers.models.factorisation import Factorisation
from explainers.models.fit import Fit, Solution
from explainers.models.problem import Problem, read_line_problem
from explainers.models.refinement import tolerable_loss

_CLOSE_FIT = 1e-3
_ONES = np.ones(10_000)


def fit_line(x: TableLike, y: TableLike) -> "LineFit":
    """Fit the line ŷ = b₀ + b₁x that has the least sum of squared errors.

    Args:
        x: The feature: a list, an array or a pandas Series. Or a formula with one.
        y: The target, with one value for each x. After a formula, the data.

    Raises:
        DataError: If x does not vary, a value is missing or is not a number, or the rows of x
            and y do not pair up.

    Examples:
        >>> fit = fit_line([1, 2, 3, 4, 5], [2, 4, 5, 4, 5])
        >>> round(fit.slope, 4), round(fit.intercept, 4), round(fit.p_value, 4)
        (0.6, 2.2, 0.124)
    """
    return line_fit(read_line_problem(x, y))


def line_fit(problem: Problem) -> "LineFit":
    return LineFit(
        problem, _solve_line(LinearDesign(problem.features, intercept=True), problem.y), line_fit
    )


def _solve_line(design: LinearDesign, y: Column) -> Solution:
    y_scale = Scale.of(y, working_origin(y, intercept=True))
    [x], [x_scale], n = design.features.columns, design.scales, len(y)

    def points() -> Iterator[tuple[Array, Array]]:
        """x and y in working units, called u and v, a block of rows at a time."""
        for rows in blocks(n, size=len(_ONES)):
            yield x_scale.apply(x.values[rows]), y_scale.apply(y.values[rows])

    sums = [(_total(u), _total(v), u.dot(u), u.dot(v), v.dot(v)) for u, v in points()]
    sum_u, sum_v, sum_uu, sum_uv, sum_vv = map(math.fsum, zip(*sums, strict=True))
    u_mean, v_mean = sum_u / n, sum_v / n
    sxx = sum_uu - n * u_mean * u_mean
    sxy = sum_uv - n * u_mean * v_mean
    sst = sum_vv - n * v_mean * v_mean

    slope = sxy / sxx
    intercept = v_mean - slope * u_mean

    sse = sst - slope * sxy
    if sse < _CLOSE_FIT * sum_vv:  # that subtraction lost its digits, so add up the squares instead
        residuals = (v - slope * u - intercept for u, v in points())
        sse = math.fsum(e.dot(e) for e in residuals)

    r_inverse = np.array([[1 / n**0.5, -u_mean / sxx**0.5], [0, 1 / sxx**0.5]])
    # b₀ = ȳ − b₁x̄ loses digits where the two nearly cancel.
    height, rise = y_scale.origin / y_scale.unit + intercept, slope * x_scale.origin / x_scale.unit
    at_risk = abs(height) + abs(rise) > tolerable_loss(2 * n) * abs(height - rise)
    basis, coefficients = Factorisation(design, r_inverse), np.array([intercept, slope])
    return Solution(basis, y_scale, coefficients, slope * sxy, sse, digits_at_risk=at_risk)


def _total(block: Array) -> float:
    """Σ, as a dot product, which is twice as quick as `sum`."""
    return float(block.dot(_ONES[: len(block)]))


@dataclass(frozen=True, eq=False)
class DeviationTable:
    """The working of a line fit, as a column for each step.

    Attributes:
        x: The feature.
        y: The target.
        dx: x − x̄.
        dy: y − ȳ.
        product: (x − x̄)(y − ȳ), which sums to Sxy.
        dx_squared: (x − x̄)², which sums to Sxx.
        fitted: ŷ.
        residual: e = y − ŷ.
        residual_squared: e², which sums to SSE.

    Examples:
        >>> table = fit_line(*datasets.five_points()).deviation_table
        >>> table.dx, table.dx_squared
        (array([-2., -1.,  0.,  1.,  2.]), array([4., 1., 0., 1., 4.]))
    """

    x: Array
    y: Array
    dx: Array
    dy: Array
    product: Array
    dx_squared: Array
    fitted: Array
    residual: Array
    residual_squared: Array

    @property
    def sums(self) -> dict[str, float]:
        """The bottom row: each column's total, by its name."""
        return {name: float(column.sum()) for name, column in vars(self).items()}


class LineFit(Fit):
    """A fitted line: all that a `Fit` has, and the textbook's names for one feature.

    Examples:
        >>> fit = fit_line(*datasets.five_points())
        >>> fit.x_mean, fit.y_mean, fit.sxy, fit.sxx
        (3.0, 4.0, 6.0, 10.0)
    """

    @property
    def _feature(self) -> Column:
        return self.problem.features.columns[0]

    @property
    def x(self) -> Array:
        """The feature's values."""
        return self._feature.values

    @property
    def x_mean(self) -> float:
        """x̄."""
        return float(self.x.mean())

    @property
    def y_mean(self) -> float:
        """ȳ."""
        return float(self.y.mean())

    @cached_property
    def sxx(self) -> float:
        """Σ(x − x̄)², the spread of x."""
        dx, unit = deviations(self._feature)
        return float(dx @ dx) * unit * unit

    @cached_property
    def sxy(self) -> float:
        """Σ(x − x̄)(y − ȳ), how x and y move together."""
        dx, x_unit = deviations(self._feature)
        dy, y_unit = deviations(self.problem.y)
        return float(dx @ dy) * x_unit * y_unit

    @property
    def slope(self) -> float:
        """b₁, the change in ŷ for one more unit of x."""
        return float(self.coefficients[1])

    @property
    def slope_se(self) -> float:
        """The slope's standard error, sₑ / √Sxx."""
        return float(self.standard_errors[1])

    @property
    def slope_t(self) -> float:
        """The slope, counted in standard errors."""
        return float(self.t_values[1])

    @property
    def p_value(self) -> float:
        """The chance of a slope this far from 0 if the true slope were 0."""
        return self.f_test.p_value  # with one feature, F = t²

    @property
    def correlation(self) -> float:
        """r, which has the slope's sign and whose square is R²."""
        return math.copysign(math.sqrt(self.r_squared), self.working_coefficients[1])

    def slope_interval(self, level: float = 0.95) -> Interval[float]:
        """b₁ ± t·SE."""
        low, high = self.coefficient_intervals(level)
        return Interval(float(low[1]), float(high[1]))

    @property
    def deviation_table(self) -> DeviationTable:
        """The fit worked by hand, row by row."""
        dx = np.multiply(*deviations(self._feature))
        dy = np.multiply(*deviations(self.problem.y))
        e = self.residuals
        with np.errstate(over="ignore"):  # a square past 1e308 is shown as infinite
            return DeviationTable(self.x, self.y, dx, dy, dx * dy, dx**2, self.fitted, e, e**2)
