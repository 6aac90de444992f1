"""Z = QR, which solves least squares without forming the badly behaved matrix XᵀX."""

import math
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from explainers.core.errors import DataError
from explainers.core.floats import Array, blocks, read_only, unit_near
from explainers.models.design import INTERCEPT, Design

_QR_BLOCK_SIZE = 8192
_ROUNDING = 1e-12


class Factorisation:
    """The QR decomposition of a design's working columns Z.

    Weights enter here and nowhere else: each row is multiplied by the root of its weight.
    """

    def __init__(self, design: Design, r_inverse: Array, root_weights: Array | None = None) -> None:
        self.design, self.r_inverse, self.root_weights = design, r_inverse, root_weights
        self.n, self.p = len(design.features.columns[0]), len(design.names)

    @classmethod
    def of(
        cls, design: Design, v: Array, root_weights: Array | None = None
    ) -> tuple["Factorisation", Array]:
        """Also returns Qᵀv, for a weighted v. Stacking each block's own R gives R sooner."""
        n, p = len(v), len(design.names)
        if n < p:
            raise DataError(f"{p} coefficients need at least {p} rows, but there are only {n}")
        step, triangles = max(_QR_BLOCK_SIZE // (p + 1), 16 * (p + 1)), list[Array]()
        for rows, Z in _weighted_blocks(design, root_weights, step):
            both = np.column_stack([Z, v[rows]])
            whole = len(both) // step * step
            if whole:
                triangles.extend(np.linalg.qr(both[:whole].reshape(-1, step, p + 1), mode="r"))
            triangles.append(both[whole:])
        R = np.asarray(np.linalg.qr(np.vstack(triangles), mode="r"))
        total_weight = n if root_weights is None else float(root_weights @ root_weights)
        return cls(design, _invert(R[:p, :p], design, total_weight), root_weights), R[:p, p]

    def weigh(self, values: Array) -> Array:
        """One value for each row, multiplied by the root of that row's weight."""
        return values if self.root_weights is None else values * self.root_weights

    def blocks(self) -> Iterator[tuple[slice, Array]]:
        """The weighted working columns, a few rows at a time, as all at once may not fit."""
        return _weighted_blocks(self.design, self.root_weights, 1)

    @cached_property
    def Q(self) -> Array:  # noqa: N802
        """Orthonormal columns. The hat matrix is QQᵀ, which is n × n and so is never formed."""
        Q = np.empty((self.n, self.p), order="F")
        for rows, Z in self.blocks():
            Q[rows] = (self.r_inverse.T @ Z.T).T
        # Nearly collinear columns leave Q slightly askew, which would hide a leverage of 1.
        if np.abs((gram := Q.T @ Q) - np.eye(self.p)).max() > _ROUNDING / 20:
            straighten = np.linalg.inv(np.linalg.cholesky(gram)).T
            for rows in blocks(self.n, self.p):
                Q[rows] = Q[rows] @ straighten
        return read_only(Q)

    @cached_property
    def leverage(self) -> Array:
        h = np.einsum("ij,ij->i", self.Q, self.Q)
        h[(h > 1 - _ROUNDING) | (self.n == self.p)] = 1
        return read_only(h)

    def sandwich_root(self, noise: Array) -> Array:
        """C, for which C·Cᵀ is the coefficients' covariance if each row has its own `noise`."""
        if np.isnan(noise).any():
            return np.full_like(self.r_inverse, np.nan)
        unit = unit_near(float(np.abs(noise).max()))
        scores = (self.Q[rows] * (noise[rows, None] / unit) for rows in blocks(self.n, self.p))
        sizes, directions = np.linalg.eigh(sum(block.T @ block for block in scores))
        return np.asarray(self.r_inverse @ directions * np.sqrt(np.maximum(sizes, 0)) * unit)


def hc3_noise(residuals: Array, leverage: Array) -> Array:
    """e / (1 − h): the residual that a row would have if it were left out. NaN at leverage 1."""
    return np.asarray(residuals / np.where(leverage < 1, 1 - leverage, np.nan))


def _weighted_blocks(
    design: Design, root_weights: Array | None, multiple: int
) -> Iterator[tuple[slice, Array]]:
    n, p = len(design.features.columns[0]), len(design.names)
    step = max(1, max(4096, 65_536 // p) // multiple) * multiple
    for rows in blocks(n, size=step):
        Z = design.matrix(design.features, rows)
        yield rows, Z if root_weights is None else Z * root_weights[rows, None]


def _invert(R: Array, design: Design, total_weight: float) -> Array:
    """R⁻¹, unless a column is a mix of the earlier ones, to within rounding."""
    noise = np.array(design.noise) * math.sqrt(total_weight)
    inverse = np.zeros_like(R)
    for j in range(len(R)):
        mix = inverse[:j, :j] @ R[:j, j]  # column j, regressed on the columns before it
        if abs(R[j, j]) <= noise[j] + np.abs(mix) @ noise[:j]:
            shares = np.abs(mix) * np.linalg.norm(R[:, :j], axis=0)
            involved = [
                design.names[i] for i in np.flatnonzero(shares >= 1e-6 * shares.max(initial=0))
            ]
            others = [name for name in involved if name != INTERCEPT] or involved
            raise DataError(
                f"{', '.join(others)} and {design.names[j]} are collinear, so their effects "
                f"cannot be told apart: drop {design.names[j]}",
                redundant=design.names[j],
            )
        inverse[: j + 1, j] = np.append(-mix, 1) / R[j, j]
    return inverse
