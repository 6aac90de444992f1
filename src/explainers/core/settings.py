"""Checks on the single numbers that steer a function: counts, levels and sizes."""

import math
from numbers import Integral, Real
from typing import Any

import numpy as np

from explainers.core.errors import DataError


def whole_number(value: Any, name: str, low: int, high: float = math.inf) -> int:
    """Require a whole number from `low` to `high`."""
    if not isinstance(value, Integral) or not low <= int(value) <= high:
        allowed = f"of at least {low}" if high == math.inf else f"from {low} to {high:,}"
        raise DataError(f"{name} must be a whole number {allowed}, not {value!r}")
    return int(value)


def repeats(value: Any, name: str, *, rows_each: int) -> int:
    """Require a number of simulated samples: at most a million, and a billion rows in all."""
    return whole_number(value, name, 2, min(10**6, 10**9 // rows_each))


def number(value: Any, name: str, low: float = -math.inf, high: float = math.inf) -> float:
    """Require a finite number from `low` to `high`."""
    if not isinstance(value, (float, int, Real)) or not math.isfinite(value):
        raise DataError(f"{name} must be a finite number, not {value!r}")
    if not low <= float(value) <= high:
        allowed = f"at least {low:g}" if high == math.inf else f"from {low:g} to {high:g}"
        raise DataError(f"{name} must be {allowed}, not {value!r}")
    return float(value)


def positive(value: Any, name: str) -> float:
    """Require a finite number above 0."""
    if number(value, name) <= 0:
        raise DataError(f"{name} must be above 0, not {value!r}")
    return float(value)


def share(value: Any, name: str) -> float:
    """Require a number strictly between 0 and 1, such as a confidence level."""
    if not 0 < number(value, name) < 1:
        raise DataError(
            f"{name} must lie between 0 and 1 (a share, not a percentage), not {value!r}"
        )
    return float(value)


def random_state(seed: Any) -> "np.random.RandomState":
    """A seeded source of draws, whose stream is the same in every version of numpy."""
    return np.random.RandomState(whole_number(seed, "seed", 0, 2**32 - 1))
