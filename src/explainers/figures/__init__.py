"""Plots in the course's style. Each takes a fit and optional axes, and returns the axes.

They need matplotlib, which `import explainers` alone does not load.
"""

from explainers.figures.drawing import dots, draw
from explainers.figures.plots import (
    plot_bands,
    plot_fit,
    plot_histogram,
    plot_leverage,
    plot_qq,
    plot_residuals,
)
from explainers.figures.squares import plot_squares
from explainers.figures.style import (
    DATA,
    ERROR,
    FIT,
    GRID,
    INK,
    MEAN,
    MUTED,
    PAPER,
    TRUTH,
    label,
    log_x,
    panel,
    style_axes,
)

__all__ = [
    "DATA",
    "ERROR",
    "FIT",
    "GRID",
    "INK",
    "MEAN",
    "MUTED",
    "PAPER",
    "TRUTH",
    "dots",
    "draw",
    "label",
    "log_x",
    "panel",
    "plot_bands",
    "plot_fit",
    "plot_histogram",
    "plot_leverage",
    "plot_qq",
    "plot_residuals",
    "plot_squares",
    "style_axes",
]
