"""A chart: two axes, and the marks between them."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explainers.charts.marks import ROLES, Mark, Paths
from explainers.core.errors import DataError
from explainers.core.floats import Array

MOST_POINTS = 1500
_EXTREMES_KEPT = 25
_DIGITS = 4  # finer than a pixel
_ALONG_X, _ALONG_Y = ("x", "edges"), ("y", "low", "high", "heights")


@dataclass(frozen=True)
class Axis:
    """Without `limits` it covers the marks, and without `ticks` it is numbered."""

    label: str = ""
    limits: tuple[float, float] | None = None
    ticks: Mapping[float, str] | None = None
    log: bool = False


@dataclass(frozen=True, eq=False, repr=False)
class Chart:
    """A plot as plain data. `figures.draw` draws one with matplotlib.

    Attributes:
        marks: Dots, lines, bands, bars, segments, rules and labels, the first at the back.
        x: The horizontal axis.
        y: The vertical axis.
        title: What stands above it.
        alt: What it shows, for a reader who cannot see it. By default, its title and axes.
        shape: Its width over its height in the page: on a wide screen, and on a phone.
        absence: Why there is nothing to draw, if that is so.

    Examples:
        >>> check(fit_line(*datasets.parabola())).plots[1]
        <Chart: residual against fitted y>
    """

    marks: Sequence[Mark]
    x: Axis = Axis()
    y: Axis = Axis()
    title: str = ""
    alt: str = ""
    shape: tuple[float, float] | None = None
    absence: str = ""

    def __post_init__(self) -> None:
        for mark in self.marks:
            _require_drawable(mark)

    def __repr__(self) -> str:
        return f"<Chart: {self.y.label} against {self.x.label}>"

    def titled(self, title: str) -> "Chart":
        return replace(self, title=title)

    def as_data(self) -> dict[str, Any]:
        # For the page: only what JSON holds, rounded to finer than a pixel.
        axes = {"x": self._axis_data(self.x, _ALONG_X), "y": self._axis_data(self.y, _ALONG_Y)}

        def plain(name: str, value: Any) -> Any:
            if name not in _ALONG_X + _ALONG_Y:
                return value
            axis = axes["x" if name in _ALONG_X else "y"]
            low, high = axis["domain"]
            finest = min(low, high - low) if axis.get("log") else high - low
            decimals = min(300, _DIGITS - 1 - math.floor(math.log10(finest)))
            return (np.round(np.asarray(value, dtype=float), decimals) + 0.0).tolist()

        def described(mark: Mark) -> dict[str, Any]:
            given = {f.name: v for f in fields(mark) if (v := getattr(mark, f.name)) is not None}
            if isinstance(mark, Paths):
                own = {name: [plain(name, path) for path in given.pop(name)] for name in "xy"}
            else:
                own = {name: plain(name, value) for name, value in given.items()}
            return {"kind": type(mark).__name__.lower(), **given, **own}

        against = f"{self.y.label or 'y'} against {self.x.label or 'x'}."
        alt = self.alt or (f"{self.title}: {against}" if self.title else against)
        shape = {"shape": list(self.shape)} if self.shape else {}
        return {
            "title": self.title,
            "alt": alt,
            **shape,
            **axes,
            "marks": list(map(described, self.marks)),
        }

    def _axis_data(self, axis: Axis, names: tuple[str, ...]) -> dict[str, Any]:
        data: dict[str, Any] = {"label": axis.label, "domain": axis.limits}
        if axis.limits is None:
            found = [values for mark in self.marks for values in _coordinates(mark, names)]
            values = np.concatenate([np.empty(0), *found])
            if axis.log and (values <= 0).any():
                raise DataError("a log axis needs values above zero")
            values = np.log(values) if axis.log else values
            low, high = (float(values.min()), float(values.max())) if len(values) else (0, 0)
            margin = (high - low or abs(high) or 1) / 20
            ends = np.array([low - margin, high + margin])
            digits = 3 - math.floor(math.log10(margin))
            domain = (
                [float(f"{end:.6g}") for end in np.exp(ends)]
                if axis.log
                else ends.round(min(300, digits))
            )
            data |= {"domain": domain, "automatic": True}
        data["domain"] = list(map(float, data["domain"]))
        if axis.ticks is not None:
            data["named"] = [[float(at), text] for at, text in axis.ticks.items()]
        return data | ({"log": True} if axis.log else {})


def _coordinates(mark: Mark, names: tuple[str, ...]) -> Iterator[Array]:
    for name in names:
        if (values := getattr(mark, name, None)) is not None:
            for part in values if isinstance(mark, Paths) else [values]:
                yield np.ravel(np.asarray(part, dtype=float))


def _require_drawable(mark: Mark) -> None:
    if not isinstance(mark, Mark):
        raise DataError(
            f"a chart is made of marks, such as Dots(x, y), not a {type(mark).__name__}"
        )
    kind = type(mark).__name__
    if mark.role not in ROLES:
        raise DataError(f"the role of {kind} must be one of {', '.join(ROLES)}, not {mark.role!r}")
    sizes = set()
    for name in _ALONG_X + _ALONG_Y:
        parts = list(_coordinates(mark, (name,)))
        if not all(np.isfinite(part).all() for part in parts):
            raise DataError(f"{kind} has a missing or infinite {name}")
        if parts:
            sizes.add(tuple(len(part) - (name == "edges") for part in parts))
    if len(sizes) > 1:
        raise DataError(f"the arrays of {kind} differ in length")


def rows_to_draw(*columns: Array) -> NDArray[np.intp]:
    """An even sample, with the outermost points, which are the ones that a reader looks for."""
    n = len(columns[0])
    if n <= MOST_POINTS:
        return np.arange(n)
    # Drawn at random, as every tenth row could fall in step with a cycle in the data.
    rows = [
        np.random.RandomState(0).randint(n, size=MOST_POINTS - 2 * _EXTREMES_KEPT * len(columns))
    ]
    for values in columns:
        order = np.argpartition(values, (_EXTREMES_KEPT, n - _EXTREMES_KEPT))
        rows += [order[:_EXTREMES_KEPT], order[-_EXTREMES_KEPT:]]
    return np.unique(np.concatenate(rows))
