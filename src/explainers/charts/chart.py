"""A chart: two axes, and the marks between them."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explainers.charts.marks import Mark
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


@dataclass(frozen=True, eq=False, repr=False)
class Chart:
    """A plot as plain data. `figures.draw` draws one with matplotlib.

    Attributes:
        marks: Dots, lines, bands, bars, segments, rules and labels, the first at the back.
        x: The horizontal axis.
        y: The vertical axis.
        title: What stands above it.
        absence: Why there is nothing to draw, if that is so.

    Examples:
        >>> check(fit_line(*datasets.parabola())).plots[1]
        <Chart: residual against fitted y>
    """

    marks: Sequence[Mark]
    x: Axis = Axis()
    y: Axis = Axis()
    title: str = ""
    absence: str = ""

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
            low, high = axes["x" if name in _ALONG_X else "y"]["domain"]
            decimals = min(300, _DIGITS - 1 - math.floor(math.log10(high - low)))
            return np.round(np.asarray(value, dtype=float), decimals).tolist()

        marks = [
            {"kind": type(mark).__name__.lower()}
            | {
                f.name: plain(f.name, v)
                for f in fields(mark)
                if (v := getattr(mark, f.name)) is not None
            }
            for mark in self.marks
        ]
        return {"title": self.title, **axes, "marks": marks}

    def _axis_data(self, axis: Axis, names: tuple[str, ...]) -> dict[str, Any]:
        limits = axis.limits
        if limits is None:
            found = [getattr(mark, name, None) for mark in self.marks for name in names]
            values = np.hstack(
                [0.0 if not self.marks else [], *(v for v in found if v is not None)]
            )
            low, high = float(np.nanmin(values)), float(np.nanmax(values))
            margin = (high - low or abs(high) or 1) / 20
            limits = low - margin, high + margin
        ticks = {"named": list(axis.ticks.items())} if axis.ticks else {}
        return {"label": axis.label, "domain": list(limits), **ticks}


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
