"""A fit reduced to what its diagnostics need, so that rows can be left out and columns added."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from explainers.core.distributions import f_p_value
from explainers.core.floats import UNDEFINED, Array, length
from explainers.core.results import Evidence

NO_EVIDENCE = Evidence(UNDEFINED, UNDEFINED)
NEGLIGIBLE = 1e-8


@dataclass(frozen=True, eq=False)
class ResidualSpace:
    """Orthonormal columns `Q` that span the model, and the residuals `e` that they leave."""

    Q: Array
    e: Array
    root_weights: Array | None = None
    """What each row of both has been multiplied by."""

    @classmethod
    def around_the_mean(cls, values: Array) -> "ResidualSpace":
        constant = np.full((len(values), 1), 1 / math.sqrt(len(values)))
        deviations = values - values.mean()
        return cls(constant, deviations * (length(deviations) > NEGLIGIBLE * length(values)))

    @property
    def df(self) -> int:
        return int(self.Q.shape[0] - self.Q.shape[1])

    @cached_property
    def leverage(self) -> Array:
        return np.asarray(np.einsum("ij,ij->i", self.Q, self.Q))

    def of_rows(self, rows: Any) -> "ResidualSpace":
        """The same model, fitted to these rows alone."""
        e, roots = self.e[rows], None if self.root_weights is None else self.root_weights[rows]
        return ResidualSpace(np.empty((len(e), 0)), e, roots).with_columns(self.Q[rows])

    def weigh(self, columns: Array) -> Array:
        """Further columns of the model, weighted as its own are."""
        return columns if self.root_weights is None else columns * self.root_weights[:, None]

    def with_columns(self, columns: Array) -> "ResidualSpace":
        new = self._new_directions(columns)
        e = self.e - new @ (new.T @ self.e)
        e *= length(e) > NEGLIGIBLE * length(self.e)
        return ResidualSpace(np.hstack([self.Q, new]), e, self.root_weights)

    def test_of_adding(self, columns: Array, *, robust: bool = False) -> Evidence:
        """The F test of whether further columns explain some of the residuals.

        A `robust` test takes the smaller of the usual F and the one from HC2 standard errors, so
        that a few noisy rows of high leverage cannot pass for a pattern.
        """
        new = self._new_directions(columns)
        df_extra, df_left = new.shape[1], self.df - new.shape[1]
        if df_extra == 0 or df_left < 1 or not self.e.any():
            return NO_EVIDENCE
        gains = new.T @ self.e
        left = self.e - new @ gains
        explained, unexplained = length(gains) ** 2, length(left) ** 2
        if unexplained <= NEGLIGIBLE**2 * explained:
            return Evidence(math.inf, 0.0)
        f = (explained / df_extra) / (unexplained / df_left)
        if robust:
            free = np.maximum(1 - self.leverage - np.einsum("ij,ij->i", new, new), NEGLIGIBLE)
            scores = new * (left / np.sqrt(free))[:, None]
            f = min(f, float(gains @ np.linalg.pinv(scores.T @ scores) @ gains) / df_extra)
        return Evidence(f, f_p_value(f, df_extra, df_left))

    def _new_directions(self, columns: Array) -> Array:
        beyond = columns - self.Q @ (self.Q.T @ columns)
        directions, sizes, _ = np.linalg.svd(beyond, full_matrices=False)
        return np.asarray(directions[:, sizes > NEGLIGIBLE * np.linalg.norm(columns)])
