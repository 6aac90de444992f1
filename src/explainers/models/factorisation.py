"""Least squares by QR decomposition, which never forms the badly behaved matrix XᵀX."""

import math
from typing import NamedTuple

import numpy as np

from explainers.core.column import Column
from explainers.core.errors import DataError
from explainers.core.floats import Array, blocks
from explainers.core.scaling import COARSEST_ROUNDING, Scale
from explainers.models.design import INTERCEPT, Design

_QR_BLOCK_SIZE = 8192


class Solution(NamedTuple):
    """A least-squares answer, in working units."""

    weights: Array
    """The coefficients of the working columns Z."""
    r_inverse: Array
    """R⁻¹, where Z = QR. So ZR⁻¹ has orthonormal columns, and (ZᵀZ)⁻¹ = R⁻¹R⁻ᵀ."""
    explained: float
    """SST − SSE, found without that subtraction."""
    sse: float


def solve(design: Design, y: Column, y_scale: Scale) -> Solution:
    """Find the weights that minimise SSE."""
    n, p = len(y), len(design.names)
    if n < p:
        raise DataError(f"{p} coefficients need at least {p} rows, but there are only {n}")
    Z, v = design.matrix(design.features), y_scale.apply(y.values)
    triangle = _triangle(Z, v)
    R, projection = triangle[:p, :p], triangle[:p, p]
    r_inverse = _inverse(R, design, n)
    weights = np.linalg.solve(R, projection)
    # Fitting the residuals once more recovers the last digits.
    weights += r_inverse @ (r_inverse.T @ (Z.T @ (v - Z @ weights)))
    e, beyond_mean = v - Z @ weights, projection[int(design.intercept) :]
    return Solution(weights, r_inverse, float(beyond_mean @ beyond_mean), float(e @ e))


def without_rounding_noise(solution: Solution, design: Design, y: Column, scale: Scale) -> Solution:
    """Report as 0 whatever is only the rounding of floats, so that nothing is inferred from it."""
    if design.intercept and not y.varies:
        return solution._replace(weights=np.zeros_like(solution.weights), explained=0.0, sse=0.0)
    noise = scale.noise + np.abs(solution.weights).dot(design.noise)
    noise = min(noise, COARSEST_ROUNDING * scale.reach)
    if len(y) == len(design.names) or math.sqrt(solution.sse / len(y)) <= noise:
        return solution._replace(sse=0.0)
    return solution


def _triangle(Z: Array, v: Array) -> Array:
    """R of [Z v]. Stacking the triangles of blocks of rows gives the same R, sooner."""
    n, width = len(v), Z.shape[1] + 1
    runs = blocks(n, width, size=max(_QR_BLOCK_SIZE, 16 * width**2))
    parts = [np.linalg.qr(np.column_stack([Z[rows], v[rows]]), mode="r") for rows in runs]
    return np.asarray(np.linalg.qr(np.vstack(parts), mode="r"))


def _inverse(R: Array, design: Design, n: int) -> Array:
    """R⁻¹, unless a column is a mix of the earlier ones, to within rounding."""
    noise = np.array(design.noise) * math.sqrt(n)
    inverse = np.zeros_like(R)
    for j in range(len(R)):
        mix = inverse[:j, :j] @ R[:j, j]  # column j, regressed on the columns before it
        if abs(R[j, j]) <= noise[j] + np.abs(mix) @ noise[:j]:
            shares = np.abs(mix) * np.linalg.norm(R[:, :j], axis=0)
            involved = [design.names[i] for i in np.flatnonzero(shares >= 1e-6 * shares.max())]
            others = [name for name in involved if name != INTERCEPT] or involved
            raise DataError(
                f"{', '.join(others)} and {design.names[j]} are collinear, so their effects "
                f"cannot be told apart: drop {design.names[j]}",
                redundant=design.names[j],
            )
        inverse[: j + 1, j] = np.append(-mix, 1) / R[j, j]
    return inverse
