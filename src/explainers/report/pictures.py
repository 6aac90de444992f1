"""The four plots as plain data, for matplotlib or the page to draw."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explainers.core.floats import Array
from explainers.diagnostics.assumptions import qq_points
from explainers.diagnostics.influence import leverage
from explainers.report.analysis import Analysis

MOST_POINTS = 1500
_EXTREMES_KEPT = 25
_MOST_MARKED = 3
_CURVE_POINTS = 41


@dataclass(frozen=True)
class Picture:
    """`curve` is x and y, a band is its two edges, and a marked row is its line, x and y."""

    title: str
    x_label: str
    y_label: str
    x: Array
    y: Array
    curve: list[Array] = field(default_factory=list)
    bands: list[list[Array]] = field(default_factory=list)
    marked: list[tuple[int, float, float]] = field(default_factory=list)


def pictures(analysis: Analysis) -> list[Picture]:
    fit, first = analysis.fit, analysis.x[0]
    marked = analysis.examiner.findings.marked[:_MOST_MARKED]

    def scatter(title: str, labels: tuple[str, str], x: Array, y: Array, **drawn: Any) -> Picture:
        shown = _thin(x, y)
        marks = [(int(analysis.table.lines[i]), float(x[i]), float(y[i])) for i in marked]
        return Picture(title, *labels, x[shown], y[shown], marked=marks, **drawn)

    def along_first(x: Array) -> dict[str, Array]:
        """Rows that differ in the first column alone, with the others at their means."""
        return {v.label: x if v is first else np.full(len(x), v.values.mean()) for v in analysis.x}

    grid = np.linspace(first.values.min(), first.values.max(), _CURVE_POINTS)
    intervals = (fit.prediction_interval, fit.confidence_interval) if fit.df_residual else ()
    several = len(analysis.x) > 1
    the_fit = scatter(
        "The fit",
        (
            first.label,
            f"{analysis.y.label}, at the other columns’ means" if several else analysis.y.label,
        ),
        first.values,
        fit.predict(along_first(first.values)) + fit.residuals if several else fit.y,
        curve=[grid, fit.predict(along_first(grid))],
        bands=[list(interval(along_first(grid))) for interval in intervals],
    )
    if fit.is_exact:
        return [the_fit]

    expected, observed = qq_points(fit)
    shown = _thin(expected, observed)
    ends = np.array([fit.fitted.min(), fit.fitted.max()])
    return [
        the_fit,
        scatter(
            "Residuals", ("fitted", "residual"), fit.fitted, fit.residuals, curve=[ends, 0 * ends]
        ),
        Picture(
            "Normal Q-Q",
            "expected if normal",
            "standardised residual",
            expected[shown],
            observed[shown],
            curve=[expected[[0, -1]]] * 2,
        ),
        scatter("Leverage", ("leverage", "residual"), leverage(fit), fit.residuals),
    ]


def _thin(x: Array, y: Array) -> NDArray[np.intp]:
    """An even sample, with the outermost points, which are the ones that a reader looks for."""
    if len(x) <= MOST_POINTS:
        return np.arange(len(x))
    edges = [np.argpartition(v, _EXTREMES_KEPT)[:_EXTREMES_KEPT] for v in (x, -x, y, -y)]
    # Drawn at random, as every tenth row could fall in step with a cycle in the data.
    sample = np.random.RandomState(0).randint(len(x), size=MOST_POINTS - 4 * _EXTREMES_KEPT)
    return np.unique(np.concatenate([*edges, sample]))
