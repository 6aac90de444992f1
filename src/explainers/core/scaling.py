"""Working units, in which every column lies around 0 and is of an ordinary size.

Timestamps, or lengths in nanometres, would otherwise lose their digits or overflow when squared.
"""

from typing import NamedTuple

import numpy as np

from explainers.core.column import Column
from explainers.core.floats import EPSILON, Array, unit_near

COARSEST_ROUNDING = 1e-6
"""No difference larger than this share of a column's spread is put down to rounding."""

_ARITHMETIC_ERROR = 8 * EPSILON
_SAMPLE_SIZE = 1000
_LONG = 50_000


class Scale(NamedTuple):
    """A change of units: (value − origin) / unit."""

    origin: float
    unit: float
    reach: float
    """The largest absolute value, in working units."""
    noise: float
    """How much of a value may be rounding error, in working units."""

    @classmethod
    def of(cls, column: Column, origin: float) -> "Scale":
        """Choose working units for a column, measured from `origin`."""
        reach = max(column.high - origin, origin - column.low) or column.magnitude
        unit = unit_near(reach)
        rounding = min(EPSILON * (column.magnitude / unit), COARSEST_ROUNDING * (reach / unit))
        return cls(origin, unit, reach / unit, rounding + _ARITHMETIC_ERROR * (reach / unit))

    def apply(self, values: Array, out: Array | None = None) -> Array:
        """From the caller's units to working units."""
        if self.origin == 0 and self.unit == 1 and out is None:
            return values
        scaled: Array = np.subtract(values, self.origin, out=out)
        if self.unit != 1:
            scaled /= self.unit
        return scaled

    def undo(self, scaled: Array) -> Array:
        """From working units to the caller's."""
        return scaled * self.unit + self.origin


def deviations(column: Column) -> tuple[Array, float]:
    """value − mean in working units, and the size of that unit. All 0 for a constant column."""
    scale = Scale.of(column, near_the_mean(column))
    scaled = scale.apply(column.values)
    return (scaled - scaled.mean()) * column.varies, scale.unit


def near_the_mean(column: Column) -> float:
    """Near is enough: the intercept takes up the rest, which rounding would leave in any case."""
    sample = _sample(column)
    return float(sample.sum()) / len(sample) if column.varies else column.low


def working_origin(column: Column, *, intercept: bool) -> float:
    """Where to measure a column from. Only a model with an intercept can undo a shift."""
    if not intercept:
        return 0.0
    mean = near_the_mean(column)
    # Shifting a long column takes time, and saves no digits if it lies around 0 already.
    if len(column) > _LONG and abs(mean) < 4 * np.abs(_sample(column) - mean).mean():
        return 0.0
    return mean


def _sample(column: Column) -> Array:
    return column.values[:: 1 + len(column) // _SAMPLE_SIZE]
