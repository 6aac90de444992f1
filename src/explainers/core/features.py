"""Tables of features: arrays, DataFrames and dictionaries of columns."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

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


def read_features(X: Any, argument: str = "X") -> Features:
    """Read one feature or many. Unnamed ones are called x, or x1, x2 and so on."""
    if _has_named_columns(X):
        return _read_named(list(X.items()), argument)
    raw = as_array(X, argument)
    if raw.ndim < 2:
        name = _name_of(X)
        return Features(
            [read_column(raw if row_labels(X) is None else X, name or "x")], named=name is not None
        )
    if raw.ndim > 2:
        raise DataError(f"{argument} must be rows by columns, but its shape is {raw.shape}")
    _require_width(raw.shape[1], argument)
    names = ["x"] if raw.shape[1] == 1 else [f"x{j + 1}" for j in range(raw.shape[1])]
    return Features(read_columns(raw, names), named=False)


def read_feature(x: Any) -> Features:
    """Read exactly one feature."""
    features = read_features(x, "x")
    if len(features.columns) > 1:
        raise DataError(f"x must be one column, not {len(features.columns)}: see fit_linear")
    return features


def read_target(y: Any, features: Features) -> Column:
    """Read y, and check that its rows pair up with the features'."""
    name = _name_of(y)
    target = read_column(y, "y")
    require_same_rows(*features.columns, target)
    return replace(target, name=name) if name else target


def read_new_rows(X: Any, fitted: Features) -> Features:
    """Read rows to predict for. Columns go by name if both sides have names, else by position."""
    k = len(fitted.columns)
    if k > 1 and row_labels(X) is not None and X.ndim == 1:  # one row of a DataFrame
        X = dict(X.items())
    if _has_named_columns(X):
        given = [(str(name), _at_least_one_row(values)) for name, values in X.items()]
        if fitted.named or set(fitted.names) <= {name for name, _ in given}:
            given = [pair for name in fitted.names for pair in _columns_called(name, given)]
        features = _read_named(given, "X")
    else:
        raw = as_array(X, "x")
        features = read_features(np.atleast_2d(raw) if k > 1 else np.atleast_1d(raw))
    if len(features.columns) != k:
        raise DataError(
            f"the fit needs one value for each of {', '.join(fitted.names)}, "
            f"but each row has {len(features.columns)}"
        )
    return features


def _has_named_columns(X: Any) -> bool:
    return isinstance(X, Mapping) or (hasattr(X, "items") and hasattr(X, "columns"))


def _name_of(data: Any) -> str | None:
    name = getattr(data, "name", None)
    return None if name is None else str(name)


def _at_least_one_row(values: Any) -> Any:
    return [values] if np.isscalar(values) else values


def _columns_called(name: str, given: list[tuple[str, Any]]) -> list[tuple[str, Any]]:
    found = [pair for pair in given if pair[0] == name]
    if not found:
        raise DataError(f"the fit needs a column called {name}")
    return found


def _require_width(width: int, argument: str) -> None:
    if not 1 <= width <= MOST_FEATURES:
        raise DataError(f"{argument} must have 1 to {MOST_FEATURES:,} columns, not {width:,}")


def _read_named(given: list[tuple[Any, Any]], argument: str) -> Features:
    _require_width(len(given), argument)
    [(commonest, count)] = Counter(str(name) for name, _ in given).most_common(1)
    if count > 1:
        raise DataError(f"{argument} has {count} columns called {commonest}")
    columns = [read_column(values, str(name)) for name, values in given]
    require_same_rows(*columns)
    return Features(columns, named=True)
