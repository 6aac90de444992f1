"""Design matrices: the columns that a model adds up, built in working units."""

import math
from abc import ABC, abstractmethod

import numpy as np

from explainers.core.errors import DataError
from explainers.core.features import Features
from explainers.core.floats import Array
from explainers.core.scaling import Scale, near_the_mean, working_origin

INTERCEPT = "intercept"


class Design(ABC):
    """How features become working columns, and how those columns' weights become coefficients."""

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
    def matrix(self, features: Features) -> Array:
        """The working columns for these rows, with the intercept's column of ones first."""

    @abstractmethod
    def uncentre(self) -> Array:
        """The matrix that turns weights of centred columns into weights of uncentred ones."""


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

    def matrix(self, features: Features) -> Array:
        matrix = np.empty((len(features.columns[0]), len(self.names)), order="F")
        matrix[:, : int(self.intercept)] = 1
        for j, (scale, column) in enumerate(zip(self.scales, features.columns, strict=True)):
            scale.apply(column.values, out=matrix[:, j + self.intercept])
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
        self.scales = [Scale.of(x, near_the_mean(x)) for x in features.columns]
        [name], [scale], powers = features.names, self.scales, range(degree + 1)
        self.names = (INTERCEPT, name, *(f"{name}^{power}" for power in powers[2:]))
        self.noise = [power * scale.reach ** (power - 1) * scale.noise for power in powers]
        self.log2_units = [power * round(math.log2(scale.unit)) for power in powers]

    def matrix(self, features: Features) -> Array:
        u = self.scales[0].apply(features.columns[0].values)
        return np.polynomial.polynomial.polyvander(u, len(self.names) - 1)

    def uncentre(self) -> Array:
        # Column k multiplies out (x − origin)ᵏ by the binomial theorem.
        shift, powers = -self.scales[0].origin / self.scales[0].unit, range(len(self.names))
        return np.array(
            [[math.comb(k, j) * shift ** max(k - j, 0) for k in powers] for j in powers]
        )
