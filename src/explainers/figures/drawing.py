"""Draw charts with matplotlib."""

import textwrap
from collections.abc import Callable, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from explainers.charts.chart import Chart
from explainers.charts.marks import Band, Bars, Dots, Label, Line, Mark, Paths, Rule, Segments
from explainers.core.floats import Array
from explainers.figures.style import COLOURS, DATA, INK, MUTED, PAPER, label, panel, style_axes

_MOST_VECTOR_POINTS = 5000
_NUDGES = {"left": -6, "centre": 0, "right": 6, "below": -2, "middle": 0, "above": 2}
_LONGEST_AXIS_LABEL = 45


def draw(chart: Chart, ax: Axes | None = None) -> Axes:
    """Draw a `Chart` on a new panel, or on the given axes, whose own labels are kept.

    Examples:
        >>> figures.draw(check(fit_line(*datasets.parabola())).plots[2]).get_xlabel()
        'expected if normal'
    """
    ax = panel() if ax is None else style_axes(ax)
    for mark in chart.marks:
        _draw_mark(mark, ax)
    for name, drawn, axis in (("x", ax.xaxis, chart.x), ("y", ax.yaxis, chart.y)):
        if not drawn.get_label_text():
            text = textwrap.fill(axis.label, _LONGEST_AXIS_LABEL, max_lines=2, placeholder="…")
            drawn.label.set(text=text, parse_math=False)  # a $ in a column's name is only a $
        if axis.log:
            ax.set(**{f"{name}scale": "log"})
            ax.minorticks_off()
        if axis.ticks is not None:
            drawn.set_ticks(list(axis.ticks), list(axis.ticks.values()), parse_math=False)
        if axis.limits:
            ax.set(**{f"{name}lim": axis.limits})
    size = ax.xaxis.label.get_fontsize()
    if chart.title:
        ax.set_title(
            chart.title, loc="left", color=INK, fontsize=size, fontweight="bold", parse_math=False
        )
    if chart.absence:
        ax.set(xticks=[], yticks=[])
        place = {"ha": "center", "va": "center", "transform": ax.transAxes}
        ax.text(
            0.5,
            0.5,
            textwrap.fill(chart.absence, 36),
            place,
            color=MUTED,
            fontsize=size,
            parse_math=False,
        )
    return ax


def sheet(charts: Sequence[Chart], new_figure: Callable[..., Figure] = Figure) -> Figure:
    columns = min(2, len(charts))
    rows = -(-len(charts) // columns)
    size = (9, 6.5) if rows > 1 else (3 + 3 * columns, 4.25)
    figure = new_figure(figsize=size, dpi=150, layout="constrained", facecolor=PAPER)
    for place, chart in enumerate(charts, start=1):
        draw(chart, figure.add_subplot(rows, columns, place))
    return figure


def show(charts: Sequence[Chart]) -> None:
    from matplotlib import pyplot  # Not at the top: it chooses a window system.

    sheet(charts, pyplot.figure)
    pyplot.show()


def dots(ax: Axes, x: Array, y: Array, colour: str = DATA) -> None:
    """Draw the points, smaller and fainter as they crowd.

    Examples:
        >>> ax = figures.panel("x", "y")
        >>> figures.dots(ax, *datasets.five_points())
        >>> len(ax.collections[0].get_offsets())
        5
    """
    crowding = max(1.0, len(x) / 30)
    ax.scatter(
        x,
        y,
        s=max(3.0, 22 / crowding**0.45),
        alpha=max(0.25, crowding**-0.25),
        color=colour,
        linewidths=0,
        zorder=2,
        rasterized=len(x) > _MOST_VECTOR_POINTS,
    )


def _draw_mark(mark: Mark, ax: Axes) -> None:
    colour = COLOURS[mark.role]
    match mark:
        case Dots(x, y, size=None):
            dots(ax, np.asarray(x), np.asarray(y), colour)
        case Dots(x, y, size=size) if size:
            ax.scatter(
                x,
                y,
                s=size**2 / 2,
                alpha=mark.opacity or min(1, size / 7),
                color=colour,
                linewidths=0,
                zorder=2,
            )
        case Line(x, y):
            ax.plot(x, y, "--" if mark.dashed else "-", color=colour, linewidth=mark.size, zorder=3)
        case Paths(x, y):
            for across, up in zip(x, y, strict=True):
                ax.plot(across, up, color=colour, linewidth=mark.size, alpha=mark.opacity)
        case Band(x, low, high):
            ax.fill_between(x, low, high, color=colour, alpha=mark.opacity, linewidth=0, zorder=0.9)
        case Bars(edges, heights):
            sides = np.asarray(edges).tolist()
            ax.hist(
                sides[:-1], sides, weights=heights, color=colour, alpha=mark.opacity, rwidth=0.92
            )
        case Segments(x, low, high):
            ax.vlines(x, low, high, color=colour, linewidth=mark.size, zorder=1)
        case Rule(x, y):
            rule, at = (ax.axvline, x) if y is None else (ax.axhline, y)
            rule(
                at or 0,
                color=colour,
                linewidth=mark.size,
                linestyle="--" if mark.dashed else "-",
                zorder=3,
            )
        case Label(text, x, y):
            label(ax, text, (x, y), colour, nudge=(_NUDGES[mark.align], _NUDGES[mark.side]))
            ax.texts[-1].set_parse_math(False)
