"""The CSV files that a reader takes away."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from numpy.typing import NDArray

from explainers.core.categories import level_name
from explainers.core.floats import blocks
from explainers.diagnostics.influence import cooks_distance, leverage
from explainers.models.fit import Fit
from explainers.report.analysis import Analysis

Columns = Sequence[tuple[str, NDArray[Any]]]


def fitted_rows(analysis: Analysis) -> Columns:
    """Every row that was used, on the scale that was fitted: its line, each x, y and any weight."""
    fit, columns = analysis.fit, [("line", analysis.table.lines)]
    for v in filter(None, (*analysis.x, analysis.y, analysis.weights)):
        columns.append(
            (v.column.name, v.column.written(v.values)) if v.is_date else (v.label, v.values)
        )
    found = [(name, analysis.of_fitted_rows(values)) for name, values in columns]
    found += [("fitted", fit.fitted), ("residual", fit.residuals)]
    if isinstance(fit, Fit):
        found += [("leverage", leverage(fit)), ("cooks_distance", cooks_distance(fit))]
    return found


def as_csv(columns: Columns) -> Iterator[str]:
    """A block of rows at a time, as all at once may not fit."""
    yield _written([[as_text(name) for name, _ in columns]], csv.QUOTE_ALL)
    for rows in blocks(len(columns[0][1]), len(columns)):
        yield _written(zip(*(_cells(values[rows]) for _, values in columns), strict=True))


def as_text(cell: object) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    is_formula = isinstance(cell, str) and cell.startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_formula else level_name(cell)


def _cells(values: NDArray[Any]) -> list[object]:
    if values.dtype.kind == "O":
        return list(map(as_text, values))
    return [cell if cell == cell else None for cell in values.tolist()]


def _written(rows: Iterable[Iterable[object]], quoting: Any = csv.QUOTE_MINIMAL) -> str:
    text = io.StringIO()
    csv.writer(text, quoting=quoting).writerows(rows)
    return text.getvalue()
