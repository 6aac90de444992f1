"""Ways to turn a variable into columns that a fit can use."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from explainers.core.categories import read_categories
from explainers.core.column import read_column, row_labels
from explainers.core.errors import DataError
from explainers.core.features import MOST_FEATURES
from explainers.core.floats import Array
from explainers.core.scaling import deviations
from explainers.core.tags import LEVELS, tagged


def standardise(x: ArrayLike) -> Array:
    """(x − x̄) / SD, which has mean 0 and variance 1. The SD divides by n, not by n − 1.

    Examples:
        >>> standardise([1, 2, 3, 4, 5]).round(2)
        array([-1.41, -0.71,  0.  ,  0.71,  1.41])
    """
    column = read_column(x, "x")
    if not column.varies:
        raise DataError("x does not vary, so it has no spread to divide by")
    dx, _ = deviations(column)
    return dx / float(np.sqrt(np.mean(dx**2)))


def dummy_columns(
    labels: ArrayLike,
    *,
    baseline: Any = None,
    prefix: str = "",
    levels: Sequence[Any] | None = None,
) -> dict[str, Array]:
    """A column of 0s and 1s for each category but one, whose part the intercept plays.

    The fitting functions do this by themselves for a column of text. This shows the working.

    Args:
        labels: Each row's category. A pandas Series gives Series, with the same index.
        baseline: The category to leave out. By default it is the first in sorted order.
        prefix: Text to put before each column's name.
        levels: All the categories, for new rows that lack some. Any other label is an error.

    Examples:
        >>> dummy_columns(["red", "blue", "green", "red"])
        {'green': array([0., 0., 1., 0.]), 'red': array([1., 0., 0., 1.])}
    """
    levels, codes = read_categories(labels, "labels", levels)
    if not 2 <= len(levels) <= MOST_FEATURES:
        raise DataError(f"labels must have 2 to {MOST_FEATURES:,} categories, not {len(levels):,}")
    if baseline is None:
        baseline = levels[0]
    if baseline not in levels:
        raise DataError(f"the baseline {baseline!r} is not one of the labels")

    def dummy(code: int) -> Any:
        values, index = (codes == code).astype(float), row_labels(labels)
        like: Any = type(labels)
        return tagged(values if index is None else like(values, index=index), LEVELS, levels)

    return {
        f"{prefix}{level}": dummy(code) for code, level in enumerate(levels) if level != baseline
    }
