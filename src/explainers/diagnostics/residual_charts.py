"""Charts that show what a fit has missed. With `thin`, a long table is drawn from a sample."""

from collections.abc import Mapping

import numpy as np

from explainers.charts.chart import Axis, Chart, rows_to_draw
from explainers.charts.marks import Bars, Dots, Label, Line, Mark, Rule, Segments
from explainers.core.distributions import normal_density
from explainers.core.errors import DataError
from explainers.core.floats import Array
from explainers.diagnostics.assumptions import normal_scores
from explainers.diagnostics.influence import leverage, standardised_residuals
from explainers.models.fit import Fit, least_squares_only
from explainers.models.logistic import LogisticFit
from explainers.models.model import Model

Marked = Mapping[int, str]
"""The rows to pick out, each with its name."""

_CALIBRATION_BINS = 10


def scatter(x: Array, y: Array, marked: Marked, *, thin: bool, role: str = "data") -> list[Mark]:
    shown = rows_to_draw(x, y) if thin else np.arange(len(x))
    shown = shown[~np.isnan(y[shown])]
    return [
        Dots(x[shown], y[shown], role),
        *picked_out(x[list(marked)], y[list(marked)], marked, x),
    ]


def picked_out(x: Array, y: Array, marked: Marked, every_x: Array) -> list[Mark]:
    """Ring the marked rows, and name the first. More names would only pile up."""
    drawn = [i for i in range(len(marked)) if not np.isnan(y[i])]
    if not drawn:
        return []
    first, middle = drawn[0], (every_x.min() + every_x.max()) / 2
    name, is_right = list(marked.values())[first], x[first] > middle
    label = Label(name, x[first], y[first], "error", "middle", "left" if is_right else "right")
    return [Dots(x[drawn], y[drawn], "error", size=8), label]


def residual_chart(
    fit: Model, against: str | None = None, marked: Marked | None = None, *, thin: bool = False
) -> Chart:
    choices = {"row": np.arange(1.0, fit.n + 1), **fit.features} if against else {}
    if against is not None and against not in choices:
        raise DataError(f"against must be one of {', '.join(choices)}, not {against!r}")
    e, name = fit.residuals, "residual"
    if isinstance(fit, Fit) and fit.weights is not None:
        e, name = fit.weighted_residuals, "weighted residual"
    x = fit.fitted if against is None else choices[against]
    dots = scatter(x, e, marked or {}, thin=thin, role="data" if marked else "error")
    return Chart(
        [Rule(y=0, role="fit"), *dots], Axis(against or f"fitted {fit.y_name}"), Axis(name)
    )


def histogram_chart(fit: Fit) -> Chart:
    axes = Axis("residual"), Axis("rows")
    if least_squares_only(fit).is_exact:
        return _undefined(fit, *axes)
    counts, edges = np.histogram(fit.weighted_residuals, bins=int(np.clip(np.sqrt(fit.n), 5, 40)))
    z = np.linspace(-3.5, 3.5, 71)
    e, rows = (
        z * fit.residual_se,
        fit.n * (edges[1] - edges[0]) / fit.residual_se * normal_density(z),
    )
    name = Label("normal", e[48], rows[48], "truth", align="right")
    return Chart([Bars(edges, counts, "error"), Line(e, rows, "truth", 1.4), name], *axes)


def qq_chart(fit: Fit, *, thin: bool = False) -> Chart:
    axes = Axis("expected if normal"), Axis("standardised residual")
    if least_squares_only(fit).is_exact:
        return _undefined(fit, *axes)
    residuals = standardised_residuals(fit)
    observed = np.sort(residuals[~np.isnan(residuals)])
    shown = rows_to_draw(observed) if thin else np.arange(len(observed))
    expected = normal_scores(shown, len(observed))
    diagonal = Line(expected[[0, -1]], expected[[0, -1]], "truth", 1.2)
    return Chart([diagonal, Dots(expected, observed[shown], "error")], *axes)


def leverage_chart(fit: Fit, marked: Marked, *, thin: bool = False) -> Chart:
    h = leverage(fit)
    axes = Axis("leverage", (0, 1.05 * float(h.max()))), Axis("standardised residual")
    if fit.is_exact:
        return _undefined(fit, *axes)
    marks = [Rule(y=0, size=0.8), *scatter(h, standardised_residuals(fit), marked, thin=thin)]
    if h.max() == 1:  # The fit passes through such a row, so it has no residual to draw.
        name = next((name for row, name in marked.items() if h[row] == 1), "leverage 1")
        marks += [Rule(x=1, role="error", dashed=True), Label(name, 1, 0, "error", align="left")]
    return Chart(marks, *axes)


def calibration_chart(fit: LogisticFit) -> Chart:
    """Rows in tenths by their fitted probability, each with what happened and its 95% range."""
    bins = int(np.clip(fit.n // 10, 2, _CALIBRATION_BINS))
    edges = np.unique(np.quantile(fit.fitted, np.arange(1, bins) / bins))
    place = np.searchsorted(edges, fit.fitted)
    counts = np.bincount(place)
    fitted, seen = (
        np.bincount(place, v)[counts > 0] / counts[counts > 0] for v in (fit.fitted, fit.y)
    )
    margin = 2 * np.sqrt(fitted * (1 - fitted) / counts[counts > 0])
    chance = Segments(
        fitted, np.maximum(fitted - margin, 0), np.minimum(fitted + margin, 1), "muted"
    )
    marks: list[Mark] = [Line([0, 1], [0, 1], "truth", 1.2), chance, Dots(fitted, seen)]
    return Chart(marks, Axis("fitted probability"), Axis("share observed, and its range by chance"))


def _undefined(fit: Fit, x: Axis, y: Axis) -> Chart:
    return Chart([], Axis(x.label), y, absence=f"Undefined: {fit.undefined_because}.")
