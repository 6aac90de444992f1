"""What slopes look like when x and y are unrelated: shuffle y, and fit again."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from explainers.core.errors import DataError
from explainers.core.floats import Array, blocks, length, read_only
from explainers.core.scaling import deviations
from explainers.core.settings import random_state, repeats
from explainers.models.line import fit_line

_TIE = 1e-12


@dataclass(frozen=True, eq=False)
class Shuffles:
    """The fits to shuffled copies of y.

    Attributes:
        slopes: Each shuffle's slope.
        t_values: Each slope in its own standard errors, to set beside Student's t curve. A shuffle
            that happens to fit exactly has an infinite one.
        as_extreme: How many slopes are at least as far from 0 as the real one.

    Examples:
        >>> shuffles = shuffled_slopes(*datasets.noisy_line(), shuffles=999)
        >>> shuffles.as_extreme, shuffles.p_value
        (0, 0.001)
    """

    slopes: Array
    t_values: Array
    as_extreme: int

    @property
    def p_value(self) -> float:
        """The share as extreme as the real slope. The real order counts too, so it is never 0."""
        return (self.as_extreme + 1) / (len(self.slopes) + 1)


def shuffled_slopes(x: ArrayLike, y: ArrayLike, shuffles: int = 1000, seed: int = 0) -> Shuffles:
    """Break any link between x and y by shuffling y, many times, and fit a line to each shuffle.

    Raises:
        DataError: If y does not vary, there are under 3 rows, or as `fit_line` does.

    Examples:
        >>> round(shuffled_slopes(*datasets.five_points(), shuffles=20_000).p_value, 1)
        0.1
    """
    fit = fit_line(x, y)
    if fit.df_residual == 0 or math.isnan(fit.correlation):
        raise DataError(f"shuffling shows nothing here: {fit.undefined_because}")
    shuffles, random = repeats(shuffles, "shuffles", rows_each=fit.n), random_state(seed)
    (dx, x_unit), (dy, y_unit) = (
        deviations(*fit.problem.features.columns),
        deviations(fit.problem.y),
    )

    sxy = [
        dy[random.uniform(size=(run.stop - run.start, fit.n)).argsort()] @ dx
        for run in blocks(shuffles, fit.n)
    ]
    r = np.concatenate(sxy) / (length(dx) * length(dy))
    with np.errstate(divide="ignore"):
        t = r * np.sqrt(fit.df_residual / np.where(1 - r**2 < _TIE, 0, 1 - r**2))
    sd_ratio = (length(dy) * y_unit) / (length(dx) * x_unit)
    if not 0 < sd_ratio < math.inf:
        raise DataError("the slopes do not fit in a float: change units")
    as_extreme = int(np.sum(np.abs(r) >= abs(fit.correlation) - _TIE))
    return Shuffles(read_only(r * sd_ratio), read_only(t), as_extreme)
