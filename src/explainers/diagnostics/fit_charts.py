"""Charts of a fit over its data."""

from typing import Any

import numpy as np

from explainers.charts.chart import Axis, Chart, rows_to_draw
from explainers.charts.marks import GROUP_ROLES, Band, Dots, Label, Line, Mark, Segments
from explainers.core.categories import Category, level_name
from explainers.core.errors import DataError
from explainers.core.floats import Array
from explainers.diagnostics.residual_charts import Marked, picked_out
from explainers.models.fit import Fit, least_squares_only
from explainers.models.logistic import LogisticFit
from explainers.models.model import Model, ModelWithErrors

Span = tuple[float, float] | None

_CURVE_POINTS, _PAGE_CURVE_POINTS = 101, 41
_MOST_NAMED_LEVELS, _LEVEL_CHARACTERS = 8, 40


def fit_chart(fit: Model, *, residuals: bool = False, span: Span = None) -> Chart:
    if only := _only_variable(fit):
        name, x = only
        grid = _grid(x, span)
        curve = fit.predict(grid)
    else:
        name, x = f"fitted {fit.y_name}", fit.fitted
        grid = curve = _grid(x, span)
    sticks = [Segments(x, fit.fitted, fit.y)] if residuals else []
    return Chart([*sticks, Dots(x, fit.y), Line(grid, curve)], Axis(name), Axis(fit.y_name))


def bands_chart(fit: Fit, level: float, span: Span, *, confidence: bool, prediction: bool) -> Chart:
    only = _only_variable(least_squares_only(fit))
    if not only:
        raise DataError(f"bands can be drawn for one feature, but the fit has {len(fit.features)}")
    if fit.df_residual == 0:
        raise DataError(f"the bands are undefined: {fit.undefined_because}")
    chart, grid = fit_chart(fit, span=span), _grid(only[1], span)
    bands = _bands(fit, grid, grid, level, confidence=confidence, prediction=prediction)
    heights = np.hstack(
        [fit.y, fit.predict(grid), *(edge for b in bands for edge in (b.low, b.high))]
    )

    # The labels go in the two corners that the fit leaves empty, with a thread to their bands.
    above, below = (25, 75) if fit.predict(grid[-1]) >= fit.predict(grid[0]) else (75, 25)
    marks = list(chart.marks)
    for band in bands:
        is_outer = band.role == "error"
        place, end = (above, heights.max()) if is_outer else (below, heights.min())
        edge = np.asarray(band.high if is_outer else band.low)[place]
        name = f"{100 * level:g}% {'prediction' if is_outer else 'confidence'}"
        label = Label(name, grid[place], end, band.role, "above" if is_outer else "below")
        marks += [band, Line([grid[place]] * 2, [edge, end], band.role, 0.6), label]
    return Chart(marks, chart.x, chart.y)


def effect_chart(fit: ModelWithErrors, marked: Marked) -> Chart:
    """y along the first numeric variable, in a colour for each group, with the rest held still."""
    variables = fit.problem.variables
    categories = {name: v for name, v in variables.items() if isinstance(v, Category)}
    numeric = [name for name in variables if name not in categories]
    along = (numeric or list(categories))[0]
    few = (name for name, v in categories.items() if len(v.levels) <= len(GROUP_ROLES))
    group = next((name for name in few if name != along), None)
    typical = {
        name: v.levels[np.bincount(v.codes).argmax()] if isinstance(v, Category) else v.mean()
        for name, v in variables.items()
    }

    def table(x: Array, codes: Any) -> dict[str, Any]:
        own = {
            along: Category(categories[along].levels, x.round().astype(int)).labels
            if not numeric
            else x
        }
        if group:
            own[group] = Category(categories[group].levels, np.broadcast_to(codes, len(x))).labels
        return {name: [value] * len(x) for name, value in typical.items()} | own

    main = variables[along]
    every_x = main.codes.astype(float) if isinstance(main, Category) else main
    rows = np.concatenate([list(marked), rows_to_draw(every_x, fit.residuals)]).astype(int)
    x, y = every_x[rows], fit.y[rows]
    codes = categories[group].codes if group else np.zeros(fit.n, dtype=int)
    is_adjusted = len(variables) > 1 + bool(group)
    jitter = np.random.RandomState(0).uniform(-1, 1, len(rows))
    if isinstance(fit, LogisticFit):
        y = y + 0.03 * jitter
    elif is_adjusted:
        y = fit.predict(table(x, codes[rows])) + fit.residuals[rows]

    roles = GROUP_ROLES[: len(categories[group].levels)] if group else ("fit",)
    width = 0.7 / len(roles)  # of each group's strip, where x is a category
    offsets = (np.arange(len(roles)) - (len(roles) - 1) / 2) * width
    if not numeric:
        x = x + offsets[codes[rows]] + 0.35 * width * jitter[::-1]
    back: list[Mark] = []
    front: list[Mark] = []
    ends = []
    for code, role in enumerate(roles):
        own = np.flatnonzero(codes[rows] == code)
        own, spread = own[own >= len(marked)], every_x[codes == code]
        back.append(Dots(x[own], y[own], role if group else "data", None if len(rows) < 100 else 4))
        grid = _grid(spread, None, _PAGE_CURVE_POINTS) if numeric else np.unique(spread)
        curve = fit.predict(table(grid, code))
        if numeric:
            back[:0] = _bands(fit, grid, table(grid, code), 0.95, prediction=not group, role=role)
            front.append(Line(grid, curve, role))
        else:
            grid = grid + offsets[code]
            means = zip(grid, curve, strict=True)
            front += [
                Line([at - width / 2, at + width / 2], [mean] * 2, role, 2.5) for at, mean in means
            ]
        ends.append((grid[-1], curve[-1]))
    if group:
        # A logistic fit's points fill the top and the bottom, so its key goes between them.
        heights = 0.1 + 0.75 * y if isinstance(fit, LogisticFit) else y
        front += _group_labels(group, categories[group], ends, roles, x, heights)
    front += picked_out(x[: len(marked)], y[: len(marked)], marked, x)

    y_label = fit.y_name
    if isinstance(fit, LogisticFit):
        y_label = f"chance that {fit.y_name} is {level_name(fit.classes[1])}"
    y_axis = Axis(f"{y_label}, others held still" if is_adjusted else y_label)
    return Chart(
        [*back, *front], Axis(along) if numeric else _level_axis(along, categories[along]), y_axis
    )


def _bands(
    fit: ModelWithErrors,
    grid: Array,
    rows: Any,
    level: float,
    *,
    confidence: bool = True,
    prediction: bool = True,
    role: str = "fit",
) -> list[Band]:
    bands = []
    if prediction and isinstance(fit, Fit) and fit.weights is None:
        low, high = fit.prediction_interval(rows, level)
        bands.append(Band(grid, low, high, "error", 0.13))
    if confidence:
        low, high = fit.confidence_interval(rows, level)
        bands.append(Band(grid, low, high, role))
    return [band for band in bands if np.isfinite(band.low).all()]


def _group_labels(
    name: str,
    group: Category,
    ends: list[tuple[float, float]],
    roles: tuple[str, ...],
    x: Array,
    y: Array,
) -> list[Label]:
    """A key in the top corner that the lines leave empty, in the order of their heights."""
    is_rising = (
        np.corrcoef(np.append(x, x.max() + 1), np.append(y, y.mean()))[0, 1] > 0
        if y.std()
        else True
    )
    order = sorted(range(len(roles)), key=lambda code: -ends[code][1])
    at, step = float(x.min() if is_rising else x.max()), 0.075 * float(np.ptp(y) or 1)
    return [
        Label(
            _key_text(name, group.levels[code]),
            at,
            y.max() - place * step,
            roles[code],
            "middle",
            "right" if is_rising else "left",
        )
        for place, code in enumerate(order)
    ]


def _key_text(name: str, level: object) -> str:
    """A word explains itself, and a number does not."""
    return (level if isinstance(level, str) else f"{name} {level_name(level)}")[:_LEVEL_CHARACTERS]


def _level_axis(name: str, category: Category) -> Axis:
    count = len(category.levels)
    named = range(0, count, -(-count // _MOST_NAMED_LEVELS))
    room = _LEVEL_CHARACTERS // len(named)
    names = {float(code): level_name(category.levels[code]) for code in named}
    ticks = {
        code: text if len(text) <= room else text[: room - 1] + "…" for code, text in names.items()
    }
    return Axis(name, (-0.5, count - 0.5), ticks)


def _only_variable(fit: Model) -> tuple[str, Array] | None:
    (name, x), *others = fit.problem.variables.items()
    return None if others or isinstance(x, Category) else (name, x)


def _grid(x: Array, span: Span, points: int = _CURVE_POINTS) -> Array:
    low, high = span or (x.min(), x.max())
    return np.linspace(low, high, points)
