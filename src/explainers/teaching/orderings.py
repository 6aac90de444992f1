"""The shuffle test with nothing left to chance: on a few rows, try every ordering of y."""

import itertools
import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from explainers.core.errors import DataError
from explainers.core.floats import Array
from explainers.diagnostics.influence import slope_pull
from explainers.models.line import fit_line

MOST_ROWS = 9
_TIE = 1e-12


@dataclass(frozen=True, eq=False)
class Orderings:
    """The fits to all n! orderings of y. The first is the real one.

    Attributes:
        orders: A row for each ordering, so that `y[orders[k]]` is its y.
        slopes: Each ordering's slope.
        as_extreme: Whether each slope is at least as far from 0 as the real one.

    Examples:
        >>> orderings = every_ordering(*datasets.five_points())
        >>> len(orderings.slopes), int(orderings.as_extreme.sum())
        (120, 16)
    """

    orders: NDArray[np.intp]
    slopes: Array
    as_extreme: NDArray[np.bool_]

    @property
    def p_value(self) -> float:
        """The share as extreme as the real slope, which is one of them."""
        return float(self.as_extreme.mean())

    @property
    def least_p_value(self) -> float:
        """The p-value that these y would have in their most striking order."""
        return float(_reaching(self.slopes, float(np.abs(self.slopes).max())).mean())


def every_ordering(x: ArrayLike, y: ArrayLike) -> Orderings:
    """Fit a line to every ordering of y. Equal values of y still count as different orderings.

    Raises:
        DataError: If there are more than 9 rows, or as `fit_line` does.

    Examples:
        >>> round(every_ordering(*datasets.five_points()).p_value, 4)
        0.1333
    """
    fit = fit_line(x, y)
    if fit.n > MOST_ROWS:
        raise DataError(
            f"{fit.n:,} rows have too many orderings to try, as {MOST_ROWS} already have "
            f"{math.factorial(MOST_ROWS):,}: use shuffled_slopes"
        )
    orders = np.array(list(itertools.permutations(range(fit.n))))
    slopes = fit.deviation_table.dy[orders] @ slope_pull(fit)
    return Orderings(orders, slopes, _reaching(slopes, abs(slopes[0])))


def _reaching(slopes: Array, size: float) -> NDArray[np.bool_]:
    """Rounding must not split slopes that are equal."""
    sizes = np.abs(slopes)
    return np.asarray(sizes >= size - _TIE * sizes.max())
