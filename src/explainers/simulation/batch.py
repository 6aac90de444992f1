"""Least squares on many samples at once, for the simulations and the bootstrap.

Columns are indexed by sample, then column, then row, and y by sample, then row. This solves the
normal equations, which is quick and safe here because the columns are always well conditioned.
"""

from functools import cached_property

import numpy as np

from explainers.core.floats import Array
from explainers.models.factorisation import hc3_noise

_SINGULAR = 1e-9


def powers(x: Array, degree: int = 1) -> Array:
    """The columns 1, x, … of each sample."""
    columns = np.ones((len(x), degree + 1, x.shape[1]))
    for power in range(1, degree + 1):
        np.multiply(columns[:, power - 1], x, out=columns[:, power])
    return columns


def solve_each(grams: Array, moments: Array) -> Array:
    """b from XᵀX·b = Xᵀy, for each sample. It is NaN where the columns are collinear.

    Gaussian elimination on whole arrays is far quicker than a library call for each tiny system.
    """
    p = grams.shape[-1]
    table = np.concatenate([grams, moments], axis=-1).transpose(1, 2, 0).copy()
    for j in range(p):
        is_sound = table[j, j] > _SINGULAR * grams[:, j, j]
        pivot = table[j, j:] / np.where(is_sound, table[j, j], np.nan)
        table[:, j:] -= table[:, j, None] * pivot
        table[j, j:] = pivot
    return table[:, p:].transpose(2, 0, 1)


class BatchFit:
    def __init__(self, columns: Array, y: Array, weights: Array | None = None) -> None:
        self.columns, self.y = columns, y
        weighted = columns if weights is None else columns * weights[:, None]
        gram = np.vecdot(weighted[:, :, None], columns[:, None])
        self.coefficients = solve_each(gram, np.vecdot(weighted, y[:, None])[..., None])[..., 0]
        self.residuals: Array = y - np.einsum("sc,scr->sr", self.coefficients, columns)

    @cached_property
    def _inverse(self) -> Array:
        """(XᵀX)⁻¹, without any weights."""
        gram = np.vecdot(self.columns[:, :, None], self.columns[:, None])
        return solve_each(gram, np.broadcast_to(np.eye(gram.shape[1]), gram.shape))

    def residual_se(self, noise: Array | None = None) -> Array:
        e, (_, p, n) = self.residuals if noise is None else noise, self.columns.shape
        return np.asarray(np.sqrt(np.vecdot(e, e) / (n - p)))

    def standard_errors(self, noise: Array | None = None) -> Array:
        """The usual ones, from the residuals or from `noise` in their place."""
        spread = np.sqrt(self._inverse.diagonal(axis1=1, axis2=2))
        return np.asarray(self.residual_se(noise)[:, None] * spread)

    def hc3_standard_errors(self) -> Array:
        pull = np.ascontiguousarray(self._inverse) @ self.columns
        pull *= hc3_noise(self.residuals, np.einsum("scr,scr->sr", pull, self.columns))[:, None]
        return np.asarray(np.sqrt(np.vecdot(pull, pull)))
