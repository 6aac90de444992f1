"""The one look of every figure: a colour for each role, and axes sized for a phone."""

import re
from collections.abc import Sequence
from importlib.resources import files
from typing import SupportsFloat

from matplotlib.axes import Axes
from matplotlib.figure import Figure

_LIGHT_THEME = (files(__package__) / "palette.css").read_text(encoding="utf-8").partition("}")[0]
COLOURS: dict[str, str] = dict(re.findall(r"--(\w+): (#\w+)", _LIGHT_THEME))

PAPER, INK, MUTED, GRID = (COLOURS[role] for role in ("paper", "ink", "muted", "grid"))
DATA, FIT, TRUTH, ERROR, MEAN = (
    COLOURS[role] for role in ("data", "fit", "truth", "error", "mean")
)

_WIDTH_INCHES = 3.4
_TEXT_POINTS = 9


def style_axes(ax: Axes) -> Axes:
    """Give existing axes the course's look, without touching matplotlib's global settings.

    Examples:
        >>> figures.style_axes(panel()).spines["top"].get_visible()
        False
    """
    ax.set_facecolor("none")
    ax.set_prop_cycle(color=[DATA, FIT, ERROR, TRUTH, MEAN])
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines[["left", "bottom"]].set(color=MUTED, linewidth=0.6)
    ax.tick_params(which="both", length=0, pad=4, labelsize=_TEXT_POINTS, colors=MUTED)
    ax.locator_params(nbins=5)
    ax.grid(color=GRID, linewidth=0.6)
    ax.set_axisbelow(True)
    for text in (ax.xaxis.label, ax.yaxis.label):
        text.set(color=MUTED, fontsize=_TEXT_POINTS)
    return ax


def panel(x: str = "", y: str = "", title: str = "", *, height: float = 2.5) -> Axes:
    """Make the axes of a new one-panel figure, with axis labels `x` and `y`.

    Examples:
        >>> panel("size", "price").get_xlabel()
        'size'
    """
    figure = Figure(figsize=(_WIDTH_INCHES, height), layout="constrained", facecolor=PAPER)
    ax = style_axes(figure.add_subplot())
    ax.set(xlabel=x, ylabel=y)
    ax.set_title(title, loc="left", color=INK, fontsize=_TEXT_POINTS, fontweight="bold")
    return ax


def label(
    ax: Axes,
    text: str,
    at: tuple[SupportsFloat, SupportsFloat],
    colour: str = INK,
    *,
    nudge: tuple[float, float] = (0, 6),
) -> None:
    """Name a mark on the plot itself, `nudge` points away from it, in place of a legend.

    Examples:
        >>> ax = panel()
        >>> figures.label(ax, "true line", (3, 4), figures.TRUTH)
        >>> ax.texts[0].get_text()
        'true line'
    """
    right, up = nudge
    ax.annotate(
        text,
        (float(at[0]), float(at[1])),
        xytext=nudge,
        textcoords="offset points",
        color=colour,
        fontsize=_TEXT_POINTS,
        ha="center" if right == 0 else "left" if right > 0 else "right",
        va="center" if up == 0 else "bottom" if up > 0 else "top",
    )


def log_x(ax: Axes, ticks: Sequence[int]) -> None:
    """Put x on a log scale, with `ticks` written as plain numbers and no others.

    Examples:
        >>> ax = panel()
        >>> figures.log_x(ax, [10, 1000])
        >>> [tick.get_text() for tick in ax.get_xticklabels()]
        ['10', '1,000']
    """
    ax.set_xscale("log")
    ax.set_xticks(ticks, [f"{tick:,}" for tick in ticks])
    ax.minorticks_off()
