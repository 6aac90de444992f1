"""What the formulas need to know about floating-point numbers."""

import math
import sys
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.floating[Any]]

EPSILON = sys.float_info.epsilon
UNDEFINED = math.nan

_BLOCK_SIZE = 65_536


def unit_near(size: float) -> float:
    """A unit in which powers of `size` stay in range: 1 if that will do, or a power of two.

    Dividing by a power of two rounds nothing, so the choice never changes an answer.
    """
    exponent = math.frexp(size)[1]
    return 1.0 if abs(exponent) <= 20 else 2.0 ** max(exponent, -1000)


def length(vector: Array) -> float:
    """√Σv², right even where the squares themselves would overflow or vanish."""
    unit = unit_near(float(np.abs(vector).max()))
    return math.sqrt(np.sum((vector / unit) ** 2)) * unit


def ratio(top: float, bottom: float) -> float:
    """top / bottom, or undefined where bottom is 0."""
    return top / bottom if bottom else UNDEFINED


def blocks(n: int, width: int = 1, size: int = _BLOCK_SIZE) -> Iterator[slice]:
    """Cut n rows of `width` numbers into runs of about `size` numbers, which stay in the cache."""
    step = max(1, size // width)
    return (slice(start, min(start + step, n)) for start in range(0, n, step))


def read_only(array: Array) -> Array:
    """Lock an array that a result keeps, so that it cannot be changed by accident."""
    array.flags.writeable = False
    return array
