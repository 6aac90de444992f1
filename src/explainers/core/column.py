"""One column of numbers, checked and copied."""

import math
from dataclasses import dataclass
from decimal import Decimal
from functools import reduce
from itertools import pairwise
from numbers import Real
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from explainers.core.errors import DataError
from explainers.core.floats import EPSILON, Array, blocks, read_only
from explainers.core.tags import LEVELS, tag_of

SMALLEST, LARGEST = 1e-300, 1e300

_NOT_NUMBERS = {
    "c": "holds complex numbers, but regression needs real ones",
    "M": "holds dates: turn them into numbers first, such as days since the first",
    "m": "holds durations: turn them into numbers first, such as seconds",
    "V": "holds records: pass one field at a time",
}


@dataclass(eq=False, slots=True)
class Column:
    """A private copy of finite numbers, with their name, range and any pandas row labels."""

    name: str
    values: Array
    low: float
    high: float
    labels: Any = None
    levels: tuple[Any, ...] | None = None
    """For one of `dummy_columns`, all the categories that it was made from."""

    def __len__(self) -> int:
        return len(self.values)

    @property
    def magnitude(self) -> float:
        """The largest absolute value."""
        return max(-self.low, self.high)

    @property
    def varies(self) -> bool:
        """Whether the values differ by more than rounding does (0.3 against 0.1 + 0.2)."""
        return self.high - self.low > 4 * EPSILON * self.magnitude


def read_column(data: Any, name: str) -> Column:
    """Check and copy a list, array or Series. `name` is what error messages call it."""
    raw, levels = as_array(data, name), None
    require_one_dimension(raw, name)
    if type(data) is not np.ndarray:
        if declared_levels(data) is not None:
            raise DataError(f"{name} is a category, not numbers: fit_linear takes one as an x")
        levels = tag_of(data, LEVELS)
    values = np.empty(len(raw))
    [low], [high] = _copy(_numbers(raw, name)[:, None], values[:, None])
    return _checked(Column(name, read_only(values), low, high, row_labels(data), levels), raw)


def read_columns(raw: NDArray[Any], names: list[str]) -> list[Column]:
    """Check and copy each column of a two-dimensional array."""
    if raw.dtype.kind not in "biuf" or raw.size == 0:
        return list(map(read_column, raw.T, names))
    table = np.empty(raw.shape, order="F")
    lows, highs = _copy(raw, table)
    columns = map(Column, names, read_only(table).T, lows, highs)
    return list(map(_checked, columns, raw.T))


def as_array(data: Any, name: str) -> NDArray[Any]:
    """View data as an array, keeping masked entries visible and numbers among text as numbers."""
    if isinstance(data, np.ma.MaskedArray) and np.ma.is_masked(data):
        return np.where(data.mask, np.array(None), data.data)
    try:
        raw = np.asarray(data)
    except ValueError:
        raise DataError(f"{name} has rows of different lengths") from None
    return np.asarray(data, dtype=object) if raw.dtype.kind in "UST" else raw


def require_one_dimension(raw: NDArray[Any], name: str) -> None:
    """Refuse anything but a flat run of at least one value."""
    if raw.ndim == 0:
        raise DataError(f"{name} must be a list or array, not {type(raw.item()).__name__}")
    if raw.ndim > 1:
        raise DataError(f"{name} must be one-dimensional, but its shape is {raw.shape}")
    if raw.size == 0:
        raise DataError(f"{name} is empty")


def row_labels(data: Any) -> Any:
    """The index of a pandas object, or None for anything else."""
    return data.index if hasattr(data, "iloc") else None


def declared_levels(data: Any) -> list[Any] | None:
    """The levels of a pandas category or a polars enum, in order. None for anything else."""
    levels: Any = getattr(getattr(data, "dtype", None), "categories", None)
    return list(levels) if hasattr(levels, "to_list") else None


def is_missing(value: Any) -> bool:
    """Whether a value is None, NaN, masked, or pandas' NA or NaT."""
    marker = type(value).__name__ in ("NoneType", "NAType", "NaTType", "MaskedConstant")
    return marker or bool(value != value)


def require_same_rows(*columns: Column) -> None:
    """Refuse columns whose rows do not pair up, by count or by pandas label."""
    first = columns[0]
    for other in columns[1:]:
        if len(other) != len(first):
            raise DataError(f"{first.name} has {len(first)} rows but {other.name} has {len(other)}")
    require_same_labels([(column.name, column.labels) for column in columns])


def require_same_labels(named_labels: list[tuple[str, Any]]) -> None:
    """Refuse pandas objects that pair up one way by label and another way by position."""
    labelled = [pair for pair in named_labels if pair[1] is not None]
    for (first, first_labels), (second, second_labels) in pairwise(labelled):
        if not first_labels.equals(second_labels):
            raise DataError(
                f"the row labels of {first} and {second} differ or are in another order: "
                "align them, or use .to_numpy() to pair the rows by position"
            )


def _copy(raw: NDArray[Any], table: Array) -> tuple[list[float], list[float]]:
    """Fill the table, and find each column's range while its rows are still in the cache."""
    lows, highs = [], []
    for rows in blocks(*raw.shape):
        block = table[rows]
        block[:] = raw[rows]
        lows.append(np.minimum.reduce(block))
        highs.append(np.maximum.reduce(block))
    return reduce(np.minimum, lows).tolist(), reduce(np.maximum, highs).tolist()


def _checked(column: Column, raw: NDArray[Any]) -> Column:
    if not -LARGEST <= column.low <= column.high <= LARGEST:  # a NaN fails every comparison
        _refuse_unusable(column.values, column.name)
    if 0 < column.magnitude < SMALLEST:
        raise DataError(f"{column.name} is all within ±{SMALLEST:g} of 0: change its units")
    if raw.dtype.kind in "iuO" and column.magnitude > 2**53:
        _require_digits_kept(raw, column)
    return column


def _numbers(raw: NDArray[Any], name: str) -> NDArray[Any]:
    if raw.dtype.kind in _NOT_NUMBERS:
        raise DataError(f"{name} {_NOT_NUMBERS[raw.dtype.kind]}")
    if raw.dtype.kind == "O":
        return np.array([_as_float(value, name, at) for at, value in enumerate(raw)])
    return raw


def _as_float(value: Any, name: str, position: int) -> float:
    if isinstance(value, Real | Decimal | np.bool_):
        try:
            return float(value)
        except OverflowError:
            return math.inf
    if np.ndim(value) == 0 and is_missing(value):
        return math.nan
    kind = "text" if isinstance(value, str | bytes) else f"a {type(value).__name__}"
    raise DataError(f"{name} has {kind}, not a number, at position {position}: {value!r:.40}")


def _refuse_unusable(values: Array, name: str) -> NoReturn:
    position = int(np.argmin(np.abs(values) <= LARGEST))
    value = values[position]
    if math.isfinite(value):
        problem = f"a value beyond ±{LARGEST:g}"
    else:
        problem = "a missing value" if math.isnan(value) else "an infinite value"
    raise DataError(f"{name} has {problem} at position {position}")


def _require_digits_kept(raw: NDArray[Any], column: Column) -> None:
    """Floats skip whole numbers above 2⁵³, which can blur timestamps counted in nanoseconds."""
    allowed = 1e-9 * (column.high - column.low)
    if EPSILON * column.magnitude <= allowed or raw.min() == raw.max():
        return
    if any(abs(int(a) - int(b)) > allowed for a, b in zip(raw, column.values, strict=True)):
        raise DataError(
            f"{column.name} has whole numbers with more digits than a float can hold: "
            "subtract the smallest from each first"
        )
