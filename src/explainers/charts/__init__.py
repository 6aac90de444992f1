"""Plots as plain data, which the page and matplotlib both draw."""

from explainers.charts.chart import Axis, Chart
from explainers.charts.marks import Band, Bars, Dots, Label, Line, Mark, Paths, Rule, Segments
from explainers.charts.showing import plot, shown_by

__all__ = [
    "Axis",
    "Band",
    "Bars",
    "Chart",
    "Dots",
    "Label",
    "Line",
    "Mark",
    "Paths",
    "Rule",
    "Segments",
    "plot",
    "shown_by",
]
