"""What the plots have in common."""

import textwrap

from matplotlib.axes import Axes

from explainers.core.floats import Array
from explainers.figures.style import DATA, MUTED, panel, style_axes

_MOST_VECTOR_POINTS = 5000


def axes_for(ax: Axes | None, x: str, y: str) -> Axes:
    """A new panel, or the given axes in the course's style. Labels already set are kept."""
    ax = panel() if ax is None else style_axes(ax)
    for axis, name in ((ax.xaxis, x), (ax.yaxis, y)):
        if not axis.get_label_text():
            axis.label.set(text=name, parse_math=False)  # a $ in a column's name is only a $
    return ax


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


def explain_absence(ax: Axes, message: str) -> Axes:
    """Say in words why there is nothing to draw."""
    ax.set(xticks=[], yticks=[])
    words = textwrap.fill(message, 36)
    size = ax.xaxis.label.get_fontsize()
    place = {"ha": "center", "va": "center", "transform": ax.transAxes}
    ax.text(0.5, 0.5, words, place, color=MUTED, fontsize=size, parse_math=False)
    return ax
