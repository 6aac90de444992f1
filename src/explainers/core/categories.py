"""Columns of labels, such as species or neighbourhoods."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from explainers.core.column import as_array, declared_levels, is_missing, require_one_dimension
from explainers.core.errors import DataError
from explainers.core.text import listed, quoted


class Category(NamedTuple):
    """The different labels, and each row's position among them."""

    levels: tuple[Any, ...]
    codes: NDArray[np.intp]

    @property
    def labels(self) -> NDArray[np.object_]:
        return np.array(self.levels, dtype=object)[self.codes]

    def of_rows(self, rows: Any) -> "Category":
        return Category(self.levels, self.codes[rows])


def is_category(data: Any) -> bool:
    """Whether a column is all text, all booleans, or a pandas category."""
    if declared_levels(data) is not None:
        return True
    raw = as_array(data, "a column")
    if raw.dtype.kind != "O" or raw.ndim != 1:
        return raw.dtype.kind == "b"
    first = next((value for value in raw if np.ndim(value) or not is_missing(value)), None)
    if not isinstance(first, str | bool | np.bool_):
        return False
    return all(isinstance(v, type(first)) or is_missing(v) for v in set(raw.tolist()))


def missing_rows(data: Any, name: str) -> NDArray[np.bool_]:
    raw = as_array(data, name)
    require_one_dimension(raw, name)
    if raw.dtype.kind != "O":
        return np.asarray(raw != raw)
    cells = raw.tolist()
    absent = {cell for cell in set(cells) if _is_blank(cell)}
    if not absent:
        return np.zeros(len(raw), dtype=bool)
    return np.fromiter(map(absent.__contains__, cells), bool, len(cells))


def read_categories(data: Any, name: str, levels: Sequence[Any] | None = None) -> Category:
    """Without `levels`, they are the labels in sorted order, or in a pandas category's own."""
    raw = as_array(data, name)
    require_one_dimension(raw, name)
    labels = raw.tolist()
    present = set(labels)
    if any(map(_is_blank, present)):
        position = int(missing_rows(raw, name).argmax())
        raise DataError(f"{name} has a missing value at position {position}")
    if levels is None:
        levels = ordered_levels(present, name, declared_levels(data))
    code_of = {level: code for code, level in enumerate(levels)}
    if unseen := present - code_of.keys():
        raise unseen_level(name, next(label for label in labels if label in unseen), levels)
    return Category(tuple(levels), np.fromiter(map(code_of.__getitem__, labels), np.intp, len(raw)))


def ordered_levels(present: set[Any], name: str, order: Sequence[Any] | None) -> list[Any]:
    if order is not None and present <= set(order):
        return [level for level in order if level in present]
    try:
        return sorted(present)
    except TypeError:
        raise DataError(f"{name} must hold labels of one kind, such as all text") from None


def unseen_level(name: str, label: Any, levels: Sequence[Any]) -> DataError:
    known = listed([quoted(level_name(level)) for level in levels])
    return DataError(f"{name} has no level {quoted(level_name(label))}: its levels are {known}")


def level_name(level: Any) -> str:
    """A year that was stored as a float is still called 2008."""
    is_whole = isinstance(level, float) and level.is_integer()
    return str(int(level) if is_whole else level)


def _is_blank(label: Any) -> bool:
    return is_missing(label) or label == ""
