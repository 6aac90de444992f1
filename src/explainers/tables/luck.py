"""How easily a real row could match the sum or the mean of other rows by luck.

Tables here are arrays of rows, in which NaN stands for a cell with no number.
"""

import math
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from explainers.core.floats import Array

Flags = NDArray[np.bool_]

_SAMPLE_ROWS = 200
_MOST_DECIMALS = 9
_ORDINARY_DISCOUNT = 5  # Most rows that look like their neighbours are data.
_PARTIAL_DISCOUNT = 200  # Half a match can come about in many more ways than a whole one.
_STATISTICS: tuple[Callable[[Array], Any], ...] = (
    *(len, np.sum, np.mean, np.min, np.max, np.ptp, np.median),
    *(partial(spread, ddof=ddof) for spread in (np.std, np.var) for ddof in (0, 1)),
    *(partial(np.quantile, q=share) for share in (0.25, 0.75)),
    lambda values: np.std(values, ddof=1) / len(values) ** 0.5,
)


class Luck(NamedTuple):
    """`partial` says that some cell of the row matches nothing, as a rate in a total would not."""

    chance: float
    partial: bool = False


def last_places(values: Array) -> Array:
    """The size of each value's last written digit: 1 for 250, and 0.01 for 2.45."""
    places = np.full(values.shape, 10.0**-_MOST_DECIMALS)
    for decimals in reversed(range(_MOST_DECIMALS)):
        places[np.abs(values.round(decimals) - values) <= 1e-14 * np.abs(values)] = 10.0**-decimals
    return places


def is_rounded(cells: Array, exact: Array, terms: Any = 0) -> Flags:
    """Whether each cell is `exact`, rounded. A sum of rounded `terms` may be further off."""
    slack = last_places(cells) * (0.5 + np.sqrt(terms) / 4) + 1e-12 * np.abs(cells)
    return np.asarray(np.abs(cells - exact) <= slack * (1 + 1e-9))


def matches(cells: Array, sums: Array, counts: Any) -> tuple[Flags, Flags]:
    """Which cells are the sum, and which the mean."""
    is_sum = is_rounded(cells, sums, counts) & (counts > 0)
    return is_sum, ~is_sum & is_rounded(cells, sums / counts) & (counts > 2)


def luck(run: Array, row: Array) -> Luck:
    """The chance that a real row would come so close to summarising `run`.

    Each matching column multiplies it by the width of its miss, over the spread that the earlier
    columns leave it. So a column that follows from another, as in y = 2x, adds no evidence.
    """
    sums, counts = np.nansum(run, axis=0), np.count_nonzero(~np.isnan(run), axis=0)
    is_sum, is_mean = matches(row, sums, counts)
    is_partial = bool((~is_sum & ~is_mean & ~np.isnan(row)).any())
    if len(run) < 2 or (is_partial and not is_sum.any()):
        return Luck(1.0, is_partial)
    if len(run) > 4:  # In 1, 2, 4, 8, … every row is nearly the sum of those above it.
        for last_two in (run[-2:], run[1::-1]):
            is_sum &= ~(np.abs(last_two * [[4], [2]] - sums) < 0.1 * np.abs(sums)).all(axis=0)
    used = np.flatnonzero(is_sum | is_mean)
    sample = run[:: 1 + len(run) // _SAMPLE_ROWS][:, used]
    cells, means, is_sum = row[used], (sums / counts)[used], is_sum[used]
    sample = np.where(np.isnan(sample), means, sample)

    spreads = np.abs(np.diagonal(np.linalg.qr(sample - means * ~is_sum, mode="r")))
    spreads *= np.sqrt(np.where(is_sum, len(run), 1) / len(sample))[: len(spreads)]
    misses = np.abs(cells - np.where(is_sum, sums[used], means))
    widths = 2 * misses + np.array(list(map(_grid, np.vstack([sample, cells]).T)))
    chance = math.prod(min(1, w / s) for w, s in zip(widths, spreads, strict=False) if s)

    # Any of k + 1 real rows could be the largest, far the largest, or the one with more decimals.
    sizes = (np.abs(cells) / np.abs(sample).max(axis=0))[is_sum & (len(run) > 2)]
    is_finer = last_places(cells) < last_places(sample).min(axis=0)
    oddities = sum(map(np.any, (sizes > 1, sizes > 3, is_finer)))
    chance *= (len(run) + 1.0) ** -int(oddities) if oddities else _ORDINARY_DISCOUNT
    chance *= _PARTIAL_DISCOUNT if is_partial else 1
    return Luck(min(1, chance), is_partial)


def statistics_of(run: Array) -> Array:
    """A row for each figure that might stand under a total: the count, the SD and so on."""
    columns = [column[~np.isnan(column)] for column in run.T]
    return np.array([[f(c) if len(c) > 2 else np.nan for c in columns] for f in _STATISTICS])


def is_one_of(row: Array, figures: Array, terms: int = 0) -> bool:
    """Whether the row's numbers are those of some row of `figures`."""
    filled = ~np.isnan(row)
    return bool(
        filled.any() and is_rounded(row[filled], figures[:, filled], terms).all(axis=1).any()
    )


def _grid(values: Array) -> float:
    """The step that all the values are multiples of: 500, for prices in round figures."""
    place, gaps = float(last_places(values).min()), np.diff(np.unique(values))
    if len(gaps) > 2 and np.allclose(gaps / gaps.min(), (gaps / gaps.min()).round(), 0, 0.05):
        return float(gaps.min())  # such as thirds, which no decimal place shows
    if np.abs(values).max() > 1e15 * place:
        return float(np.abs(values).max()) * 1e-12
    return place * max(1, int(np.gcd.reduce((values / place).round().astype(np.int64))))
