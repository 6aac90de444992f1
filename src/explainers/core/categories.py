"""Columns of labels, such as species or neighbourhoods."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from explainers.core.column import as_array, is_missing, require_one_dimension
from explainers.core.errors import DataError


def read_categories(data: Any, name: str) -> tuple[list[Any], NDArray[np.intp]]:
    """The different labels in sorted order, and each row's position in that list."""
    raw = as_array(data, name)
    require_one_dimension(raw, name)
    labels = raw.tolist()
    for position, label in enumerate(labels):
        if is_missing(label) or label == "":
            raise DataError(f"{name} has a missing value at position {position}")
    try:
        levels = sorted(set(labels))
    except TypeError:
        raise DataError(f"{name} must hold labels of one kind, such as all text") from None
    code_of = {level: code for code, level in enumerate(levels)}
    return levels, np.array([code_of[label] for label in labels], dtype=np.intp)
