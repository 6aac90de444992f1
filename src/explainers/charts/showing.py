"""Show a chart, wherever the code is running."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from explainers.charts.chart import Axis, Chart
from explainers.charts.marks import Mark

_viewers: list[Callable[[Chart], object]] = []


def plot(*marks: Mark | Chart, x: str = "", y: str = "", title: str = "", alt: str = "") -> None:
    """Draw marks on one pair of axes, labelled `x` and `y`, or draw whole charts.

    In the course's pages the picture appears under the example. Elsewhere matplotlib shows it.

    Examples:
        >>> from explainers.charts import Dots, Line, plot, shown_by
        >>> x, y = datasets.five_points()
        >>> with shown_by(print):
        ...     plot(Dots(x, y), Line(x, fit_line(x, y).fitted), x="size", y="price")
        <Chart: price against size>
    """
    charts = [mark for mark in marks if isinstance(mark, Chart)]
    if loose := [mark for mark in marks if not isinstance(mark, Chart)]:
        charts.append(Chart(loose, Axis(x), Axis(y), title, alt))
    if _viewers:
        for chart in charts:
            _viewers[-1](chart)
    elif charts:
        from explainers.figures.drawing import show  # Not at the top: it loads matplotlib.

        show(charts)


@contextmanager
def shown_by(viewer: Callable[[Chart], object]) -> Iterator[None]:
    _viewers.append(viewer)
    try:
        yield
    finally:
        _viewers.pop()
