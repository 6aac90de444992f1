"""What a reader takes away: Python that repeats the fit, and the fitted rows."""

import csv
import io
from collections.abc import Iterable, Iterator
from typing import Any

from numpy.typing import NDArray

from explainers.core.floats import blocks
from explainers.diagnostics.influence import cooks_distance, leverage
from explainers.report.analysis import Analysis, Variable
from explainers.tables.dates import as_dates


def python_code(analysis: Analysis, path_code: str, imports: str = "") -> str:
    """`path_code` is Python for the file's path. Names enter the code only through `repr`."""
    request = analysis.request

    def values(variable: Variable) -> str:
        column = f"table[{variable.asked_as!r}]"
        return f"np.log({column})" if variable.logged else column

    variables = [analysis.y, *analysis.x]
    settings = [
        f"{name}={value!r}" for name, value in request.reading.items() if value not in (None, [])
    ]
    reading = [path_code, repr([variable.asked_as for variable in variables]), *settings]
    function = "fit_linear" if request.degree == 1 else "fit_polynomial"
    lines = [
        *([imports] if imports else []),
        *["import numpy as np"] * any(variable.logged for variable in variables),
        f"from explainers import {function}, read_table",
        "",
        "table = read_table(",
        *(f"    {argument}," for argument in reading),
        ")",
        "X = {",
        *(f"    {variable.label!r}: {values(variable)}," for variable in analysis.x),
        "}",
        f"y = {values(analysis.y)}",
        f"fit = {function}(X, y{f', degree={request.degree}' * (request.degree > 1)})",
        "print(fit.summary())",
    ]
    return "\n".join(lines)


def fitted_rows(analysis: Analysis) -> Iterator[str]:
    """A CSV file of every row that was used, on the scale that was fitted, a block at a time."""
    fit = analysis.fit
    columns: list[tuple[str, NDArray[Any]]] = [("line", analysis.table.lines)]
    for variable in (*analysis.x, analysis.y):
        if variable.is_date:
            columns.append(
                (variable.column.name, as_dates(variable.column.first_day + variable.values))
            )
        else:
            columns.append((variable.label, variable.values))
    columns += [
        ("fitted", fit.fitted),
        ("residual", fit.residuals),
        ("leverage", leverage(fit)),
        ("cooks_distance", cooks_distance(fit)),
    ]
    yield _as_csv([[_as_text(name) for name, _ in columns]], csv.QUOTE_ALL)
    for rows in blocks(fit.n, len(columns)):
        yield _as_csv(zip(*(_cells(values[rows]) for _, values in columns), strict=True))


def _cells(values: NDArray[Any]) -> list[object]:
    return [cell if cell == cell else None for cell in values.tolist()]


def _as_csv(rows: Iterable[Iterable[object]], quoting: Any = csv.QUOTE_MINIMAL) -> str:
    text = io.StringIO()
    csv.writer(text, quoting=quoting).writerows(rows)
    return text.getvalue()


def _as_text(name: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{name}" if name.startswith(("=", "+", "-", "@")) else name
