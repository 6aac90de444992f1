"""The fit's charts, with an axis of dates written as dates."""

from dataclasses import replace

import numpy as np

from explainers.charts.chart import Axis, Chart
from explainers.report.analysis import Analysis, Variable

_MOST_TICKS = 4
_UNITS = {
    "Y": (1, 2, 5, 10, 20, 50, 100, 200, 500, 5000),
    "M": (1, 2, 3, 6),
    "D": (1, 2, 7, 14),
    "m": (1, 5, 15, 60, 180, 720),
    "s": (1, 15),
}


def pictures(analysis: Analysis) -> list[Chart]:
    dates = {x.label: x for x in analysis.x if x.is_date}
    return [
        replace(chart, x=_date_axis(dates[chart.x.label])) if chart.x.label in dates else chart
        for chart in analysis.checkup.plots
    ]


def _date_axis(x: Variable) -> Axis:
    """The finest round step that needs only a few ticks."""
    start, end = x.column.written(np.array([0, x.values.max()])).astype("datetime64[ms]")
    for unit, steps in reversed(_UNITS.items()):
        first, last = (
            int(moment.astype(f"datetime64[{unit}]").astype(np.int64)) for moment in (start, end)
        )
        if step := next((step for step in steps if last - first <= _MOST_TICKS * step), None):
            break
    epoch = 1970 if unit == "Y" else 0  # so that the years are round ones
    counts = [count for count in range(first, last + 1) if (count + epoch) % (step or 1) == 0]
    ticks = np.array(counts, dtype=np.int64).astype(f"datetime64[{unit}]")
    days = (ticks.astype("datetime64[ms]") - start) / np.timedelta64(1, "D")
    names = [text[5:].replace("T", " ") if "T" in text else text for text in ticks.astype(str)]
    return Axis(
        x.column.name,
        ticks={day: name for day, name in zip(days.tolist(), names, strict=True) if day >= 0},
    )
