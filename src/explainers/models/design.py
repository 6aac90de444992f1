"""Design matrices: the columns that a model adds up, built in working units."""

import math
from abc import ABC, abstractmethod

import numpy as np

from explainers.core.errors import DataError
from explainers.core.features import Features
from explainers.core.floats import Array
from explainers.core.scaling import Scale, near_the_mean, working_origin
from explainers.models.problem import Problem

INTERCEPT = "intercept"
_ALL = slice(None)
_FLOAT_EXPONENTS = range(-1040, 1001)  # room for 10 digits below, and for an interval above


class Design(ABC):
    """How features become working columns, and how their coefficients become the caller's."""

    scales: list[Scale]
    """The working units of each feature."""
    names: tuple[str, ...]
    """What each coefficient is called."""
    noise: list[float]
    """The rounding noise in each working column."""
    log2_units: list[int]
    """The size of each term's working unit, as a power of two."""

    def __init__(self, features: Features, *, intercept: bool) -> None:
        for column in features.columns:
            name = column.name
            if column.magnitude == 0 or (intercept and not column.varies):
                raise DataError(f"{name} does not vary, so it has no slope to find", redundant=name)
            if intercept and name == INTERCEPT:
                raise DataError(f"a column is called {name}, which is b₀'s name: rename it")
        self.features, self.intercept = features, intercept

    @abstractmethod
    def matrix(self, features: Features, rows: slice = _ALL) -> Array:
        """The working columns for these rows, with the intercept's column of ones first."""

    @abstractmethod
    def uncentre(self) -> Array:
        """The matrix that turns coefficients of centred columns into those of uncentred ones."""

    def in_original_units(self, working: Array, y_unit: float) -> Array:
        """Rescale values whose last axis has one for each coefficient."""
        y_power = round(math.log2(y_unit))
        shifts = [y_power - power for power in self.log2_units]
        if not any(shifts):
            return working
        sizes = np.abs(working).reshape(-1, len(shifts)).max(axis=0)
        for name, size, shift in zip(self.names, sizes, shifts, strict=True):
            if size > 0 and math.frexp(size)[1] + shift not in _FLOAT_EXPONENTS:
                raise DataError(f"the coefficient of {name} does not fit in a float: change units")
        return np.ldexp(working, np.array(shifts, dtype=np.int32))


class LinearDesign(Design):
    """One column for each feature."""

    def __init__(self, features: Features, *, intercept: bool) -> None:
        super().__init__(features, intercept=intercept)
        self.scales = [
            Scale.of(x, working_origin(x, intercept=intercept)) for x in features.columns
        ]
        self.names = (INTERCEPT,) * intercept + tuple(features.names)
        self.noise = [0.0] * intercept + [scale.noise for scale in self.scales]
        self.log2_units = [0] * intercept + [round(math.log2(s.unit)) for s in self.scales]

    def matrix(self, features: Features, rows: slice = _ALL) -> Array:
        matrix = np.empty((len(features.columns[0].values[rows]), len(self.names)), order="F")
        matrix[:, : int(self.intercept)] = 1
        for j, (scale, column) in enumerate(zip(self.scales, features.columns, strict=True)):
            scale.apply(column.values[rows], out=matrix[:, j + self.intercept])
        return matrix

    def uncentre(self) -> Array:
        matrix = np.eye(len(self.names))
        if self.intercept:  # b₀ = ȳ − b₁x̄₁ − b₂x̄₂ − …
            matrix[0, 1:] = [-scale.origin / scale.unit for scale in self.scales]
        return matrix


class PolynomialDesign(Design):
    """The powers of one feature. Centring x first keeps them from looking alike."""

    def __init__(self, features: Features, degree: int) -> None:
        super().__init__(features, intercept=True)
        [column] = features.columns
        if (different := len(np.unique(column.values))) <= degree:
            raise DataError(
                f"degree {degree} needs {degree + 1} different values of {column.name}, "
                f"but there are only {different}"
            )
        self.scales = [Scale.of(x, near_the_mean(x)) for x in features.columns]
        [name], [scale], powers = features.names, self.scales, range(degree + 1)
        self.names = (INTERCEPT, name, *(f"{name}^{power}" for power in powers[2:]))
        self.noise = [power * scale.reach ** (power - 1) * scale.noise for power in powers]
        self.log2_units = [power * round(math.log2(scale.unit)) for power in powers]

    def matrix(self, features: Features, rows: slice = _ALL) -> Array:
        u = self.scales[0].apply(features.columns[0].values[rows])
        return np.polynomial.polynomial.polyvander(u, len(self.names) - 1)

    def uncentre(self) -> Array:
        # Column k multiplies out (x − origin)ᵏ by the binomial theorem.
        shift, powers = -self.scales[0].origin / self.scales[0].unit, range(len(self.names))
        return np.array(
            [[math.comb(k, j) * shift ** max(k - j, 0) for k in powers] for j in powers]
        )


def design_of(problem: Problem) -> Design:
    if problem.degree:
        return PolynomialDesign(problem.features, problem.degree)
    return LinearDesign(problem.features, intercept=problem.intercept)
