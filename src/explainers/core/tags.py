"""What an array remembers of how it was made, so that `predict` can hold new rows to the same."""

from collections.abc import Mapping
from typing import Any

import numpy as np

LEVELS = "explainers.levels"
FIRST_DAY = "explainers.first_day"


class Tagged(np.ndarray[Any, Any]):
    """An array with `attrs`, as a Series has. Slices keep them, and arithmetic does not."""

    attrs: Mapping[str, Any] = {}

    def __array_finalize__(self, source: Any) -> None:
        self.attrs = getattr(source, "attrs", {})

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        return array[()] if return_scalar else np.asarray(array)

    def __repr__(self) -> str:
        return repr(np.asarray(self))


def tagged(values: Any, name: str, tag: object) -> Any:
    column: Any = values.view(Tagged) if isinstance(values, np.ndarray) else values
    column.attrs = {name: tag}
    return column


def tag_of(data: Any, name: str) -> Any:
    return getattr(data, "attrs", {}).get(name)
