"""The small shapes that results come in."""

import operator
from typing import Any, Generic, NamedTuple, TypeVar, cast

from explainers.core.floats import Array

Bound = TypeVar("Bound", bound=float | Array)


class Interval(NamedTuple, Generic[Bound]):
    """From `low` to `high`: two numbers, or two arrays for a band.

    Examples:
        >>> interval = Interval(2.0, 5.0)
        >>> interval.width, interval.contains(6)
        (3.0, False)
    """

    low: Bound
    high: Bound

    @property
    def width(self) -> Bound:
        """high − low."""
        return cast(Bound, operator.sub(self.high, self.low))

    def contains(self, value: float | Array) -> Any:
        """Whether the value lies inside, ends included. A band gives one answer for each point."""
        return (self.low <= value) & (value <= self.high)


class Evidence(NamedTuple):
    """The outcome of a hypothesis test. Both fields are NaN where the test is undefined.

    Examples:
        >>> test = fit_line(*datasets.five_points()).f_test
        >>> round(test.statistic, 4), round(test.p_value, 4)
        (4.5, 0.124)
    """

    statistic: float
    p_value: float


class Term(NamedTuple):
    """One coefficient, with its standard error, its t test against 0 and its interval.

    Examples:
        >>> slope = fit_line(*datasets.five_points()).term("x")
        >>> round(slope.t, 4), round(slope.low, 4), round(slope.high, 4)
        (2.1213, -0.3001, 1.5001)
    """

    name: str
    estimate: float
    se: float
    t: float
    p_value: float
    low: float
    high: float
