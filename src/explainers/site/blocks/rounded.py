"""Short, stable descriptions of the data behind a figure or a widget, for its pin."""

import hashlib
import math
from collections.abc import Iterator

import numpy as np

_SIGNIFICANT_DIGITS = 6
_MOST_LISTED = 12
# Below this, a value is taken for rounding noise around zero, which differs between machines.
_NOISE = 1e-12


def describe(name: str, data: object) -> Iterator[str]:
    """Yield one line for each number, text or list of numbers found in JSON-like `data`."""
    if isinstance(data, dict):
        for key, member in data.items():
            yield from describe(f"{name}.{key}" if name else key, member)
    elif isinstance(data, list) and (numbers := _as_numbers(data)) is not None:
        yield f"{name}: {_summarise(numbers)}"
    elif isinstance(data, list):
        for index, member in enumerate(data):
            yield from describe(f"{name}.{index}", member)
    elif isinstance(data, float):
        yield f"{name}: {_summarise(np.array([data]))}"
    else:
        yield f"{name}: {data!r}"


def _as_numbers(data: list[object]) -> np.ndarray | None:
    members = np.array(data, dtype=object).ravel()
    if all(isinstance(member, int | float | None) for member in members):
        return members.astype(float)
    return None


def _summarise(numbers: np.ndarray) -> str:
    finite = np.isfinite(numbers)
    largest = float(np.abs(numbers[finite]).max(initial=0))
    magnitude = math.floor(math.log10(largest * (1 + 1e-9))) if largest > _NOISE else 0
    places = _SIGNIFICANT_DIGITS - 1 - magnitude
    # The first rounding settles ties the same way on every machine; adding zero drops a −0.
    steps = np.round(np.round(numbers * 10.0**places, 4)) + 0.0

    def spell(step: float) -> str:
        return f"{step / 10.0**places:.{_SIGNIFICANT_DIGITS}g}"

    if steps.size <= _MOST_LISTED or not finite.any():
        return " ".join(map(spell, steps))
    digest = hashlib.sha256(" ".join(map(str, steps.tolist())).encode()).hexdigest()[:8]
    low, high = steps[finite].min(), steps[finite].max()
    return f"{steps.size} values from {spell(low)} to {spell(high)}, digest {digest}"
