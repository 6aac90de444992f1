"""Tables of features: arrays, DataFrames and dictionaries of columns."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from explainers.core.categories import unseen_level
from explainers.core.column import (
    Column,
    as_array,
    read_column,
    read_columns,
    require_same_rows,
    row_labels,
)
from explainers.core.errors import DataError


class NamedColumns(Protocol):
    """A dictionary of columns, a DataFrame or a `Dataset`."""

    def items(self) -> Iterable[tuple[Any, Any]]: ...


TableLike: TypeAlias = ArrayLike | NamedColumns

MOST_FEATURES = 2000


class Features(NamedTuple):
    """Columns with the same rows. `named` says whether the caller chose their names."""

    columns: Sequence[Column]
    named: bool

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    def select(self, rows: Any = slice(None)) -> dict[str, Any]:
        """Some or all rows of every column, by name."""
        return {column.name: column.values[rows] for column in self.columns}


def named_columns(X: Any) -> list[tuple[str, Any]] | None:
    """The columns of a dictionary, a data set, or a pandas or polars frame. Otherwise None."""
    if type(X) is np.ndarray:
        return [(name, X[name]) for name in X.dtype.names] if X.dtype.names else None
    if isinstance(X, Mapping) or (hasattr(X, "items") and hasattr(X, "columns")):
        return [(str(name), values) for name, values in X.items()]
    if hasattr(X, "get_columns"):
        return [(column.name, column) for column in X.get_columns()]
    return None


def read_features(X: Any, argument: str = "X") -> Features:
    """Read one feature or many. Unnamed ones are called x, or x1, x2 and so on."""
    if (given := named_columns(X)) is not None:
        return _read_named(given, argument)
    raw = as_array(X, argument)
    if raw.ndim < 2:
        name = name_of(X)
        column = read_column(X if hasattr(X, "dtype") else raw, name or "x")
        return Features([column], named=name is not None)
    if raw.ndim > 2:
        raise DataError(f"{argument} must be rows by columns, but its shape is {raw.shape}")
    _require_width(raw.shape[1], argument)
    names = ["x"] if raw.shape[1] == 1 else [f"x{j + 1}" for j in range(raw.shape[1])]
    return Features(read_columns(raw, names), named=False)


def require_one_column(features: Features) -> Features:
    if len(features.columns) > 1:
        raise DataError(f"x must be one column, not {len(features.columns)}: see fit_linear")
    return features


def read_target(y: Any, features: Features) -> Column:
    """Read y, and check that its rows pair up with the features'."""
    name = name_of(y)
    target = read_column(y, "y")
    require_same_rows(*features.columns, target)
    return replace(target, name=name) if name else target


def columns_by_name(X: Any, names: list[str]) -> dict[str, Any] | None:
    """These columns of a table, or of one row of a DataFrame. None if X names no columns."""
    given = named_columns(X)
    if given is None and _is_one_row(X, names):
        given = [(str(name), value) for name, value in X.items()]
    if given is None:
        return None
    found = [pair for pair in given if pair[0] in names]
    rows = max((len(v) for _, v in found if np.ndim(v)), default=1)  # One value serves every row.
    found = [(name, [v] * rows if np.isscalar(v) else v) for name, v in found]
    require_distinct(found, "X")
    columns = dict(found)
    if absent := [name for name in names if name not in columns]:
        raise DataError(f"the fit needs a column called {absent[0]}")
    return {name: columns[name] for name in names}


def read_new_rows(X: Any, fitted: Features) -> Features:
    """Read rows to predict for. Columns go by name if both sides have names, else by position."""
    k, given = len(fitted.columns), named_columns(X)
    if given is None and not fitted.named and k > 1 and _is_one_row(X, fitted.names):
        given = [(str(name), value) for name, value in X.items()]
    if given and not fitted.named and not set(fitted.names) <= dict(given).keys():
        features = _read_named([(name, [v] if np.isscalar(v) else v) for name, v in given], "X")
    elif columns := columns_by_name(X, fitted.names):
        features = _read_named(list(columns.items()), "X")
    else:
        raw = as_array(X, "x")
        features = read_features(np.atleast_2d(raw) if k > 1 else np.atleast_1d(raw))
    if len(features.columns) != k:
        raise DataError(
            f"the fit needs one value for each of {', '.join(fitted.names)}, "
            f"but each row has {len(features.columns)}"
        )
    for new, old in zip(features.columns, fitted.columns, strict=True):
        # A level with no column of its own would pass for the baseline.
        if old.levels and (unseen := [v for v in new.levels or () if v not in old.levels]):
            raise unseen_level(f"the category of {old.name}", unseen[0], old.levels)
    return features


def name_of(data: Any) -> str | None:
    name = getattr(data, "name", None)
    return None if name is None else str(name) or None


def require_distinct(given: list[tuple[str, Any]], argument: str) -> None:
    for name, count in Counter(name for name, _ in given).most_common(1):
        if count > 1:
            raise DataError(f"{argument} has {count} columns called {name}")


def _is_one_row(X: Any, names: list[str]) -> bool:
    """A Series is a row if several columns are needed, or if the one is among its labels."""
    if row_labels(X) is None or X.ndim != 1:
        return False
    return len(names) > 1 or names[0] in X.index


def _require_width(width: int, argument: str) -> None:
    if not 1 <= width <= MOST_FEATURES:
        raise DataError(f"{argument} must have 1 to {MOST_FEATURES:,} columns, not {width:,}")


def _read_named(given: list[tuple[Any, Any]], argument: str) -> Features:
    _require_width(len(given), argument)
    require_distinct(given, argument)
    columns = [read_column(values, str(name)) for name, values in given]
    require_same_rows(*columns)
    return Features(columns, named=True)
