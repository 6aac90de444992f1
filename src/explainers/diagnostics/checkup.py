"""Every check on a fit, in one call."""

from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike, NDArray

from explainers.charts.chart import Chart
from explainers.charts.showing import plot
from explainers.core.column import read_column
from explainers.core.errors import DataError
from explainers.core.floats import Array
from explainers.core.text import printable, wrapped
from explainers.diagnostics.examination import is_alarming
from explainers.diagnostics.fit_charts import effect_chart
from explainers.diagnostics.logistic_verdicts import logistic_verdicts
from explainers.diagnostics.residual_charts import (
    calibration_chart,
    leverage_chart,
    qq_chart,
    residual_chart,
)
from explainers.diagnostics.verdict import HOW_TO_READ, Verdict
from explainers.diagnostics.verdicts import Examiner
from explainers.models.fit import Fit, least_squares_only
from explainers.models.logistic import LogisticFit

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MOST_MARKED = 10


class Checkup:
    """What `check` returns. Print it for the verdicts.

    Examples:
        >>> checkup = check(fit_line([1, 2, 3, 4, 5, 6, 7, 8, 90], [4, 2, 7, 4, 6, 9, 5, 8, 9]))
        >>> checkup.marked_rows, len(checkup.plots)
        (array([8]), 4)
    """

    def __init__(
        self,
        fit: Fit | LogisticFit,
        row_numbers: NDArray[np.int64],
        row_noun: str = "row",
        time: Array | None = None,
    ) -> None:
        self._fit = fit
        self._examiner = (
            Examiner(fit, row_numbers, row_noun, time) if isinstance(fit, Fit) else None
        )

    @cached_property
    def verdicts(self) -> list[Verdict]:
        """One for each check: problems first, and of those the likeliest cause."""
        if self._examiner:
            return self._examiner.verdicts()
        assert isinstance(self._fit, LogisticFit)
        return logistic_verdicts(self._fit)

    @property
    def marked_rows(self) -> NDArray[np.intp]:
        """The positions, among the fitted rows, of those to look at. The worst comes first."""
        return self._examiner.findings.marked if self._examiner else np.arange(0)

    @cached_property
    def plots(self) -> list[Chart]:
        """The fit, then the charts that test it. Over 1,500 rows, they show a sample."""
        fit, examiner, marked = self._fit, self._examiner, self.row_names
        charts = [effect_chart(fit, marked).titled("The fit")]
        if isinstance(fit, LogisticFit):
            return [*charts, calibration_chart(fit).titled("Calibration")]
        if fit.is_exact or not examiner:
            return charts
        # A bend in one of several columns can vanish from a plot against the fitted values.
        test, along = examiner.findings.bend
        is_hidden = is_alarming(test) and along in fit.features and len(fit.features) > 1
        return [
            *charts,
            residual_chart(fit, along if is_hidden else None, marked, thin=True).titled(
                "Residuals"
            ),
            qq_chart(fit, thin=True).titled("Normal Q-Q"),
            leverage_chart(fit, marked, thin=True).titled("Leverage"),
        ]

    @property
    def row_names(self) -> dict[int, str]:
        examiner, rows = self._examiner, self.marked_rows[:_MOST_MARKED]
        return {int(row): examiner.name_rows(np.array([row])) for row in rows} if examiner else {}

    def plot(self) -> None:
        """Show the plots: under the example in the course's pages, and elsewhere by matplotlib."""
        plot(*self.plots)

    def figure(self) -> "Figure":
        """The plots on one matplotlib figure. It needs the `figures` extra."""
        from explainers.figures.drawing import sheet  # Not at the top: it loads matplotlib.

        return sheet(self.plots)

    def __repr__(self) -> str:
        return "\n".join(
            [
                *(wrapped(printable(str(v))) for v in self.verdicts),
                "",
                wrapped(f"{HOW_TO_READ} Its plot() shows them."),
            ]
        )


def check(
    fit: Fit | LogisticFit, *, time: ArrayLike | None = None, lines: ArrayLike | None = None
) -> Checkup:
    """Give a fit the command's verdicts and plots.

    Args:
        fit: Any least-squares fit. A logistic one gets the few checks that apply to it.
        time: Each row's time, as a number. By default, independence is tested in the rows' order.
        lines: Each row's line in its file, to name it by. By default, rows are counted from 1.

    Examples:
        >>> first = check(fit_linear("food ~ income", datasets.engel())).verdicts[0]
        >>> first.assumption, first.status
        ('Constant variance', 'problem')
    """
    complete = (fit if isinstance(fit, LogisticFit) else least_squares_only(fit)).problem.complete
    rows = np.ones(fit.n, dtype=bool) if complete is None else complete

    def of_fitted_rows(values: ArrayLike, name: str) -> Array:
        if np.shape(values) != rows.shape:
            raise DataError(
                f"{name} needs one value for each of the {len(rows):,} rows of the data"
            )
        return read_column(np.asarray(values)[rows], name).values

    numbers = np.flatnonzero(rows) + 1 if lines is None else of_fitted_rows(lines, "lines")
    order = None if time is None else of_fitted_rows(time, "time")
    return Checkup(fit, numbers.astype(np.int64), "row" if lines is None else "line", order)
