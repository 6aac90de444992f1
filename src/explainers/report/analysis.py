"""From a file and a request to a fitted model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from explainers.core.errors import DataError
from explainers.core.floats import Array
from explainers.core.text import quoted
from explainers.diagnostics.verdicts import Examiner
from explainers.models.fit import Fit
from explainers.models.least_squares import fit_linear, fit_polynomial
from explainers.tables.columns import TableColumn
from explainers.tables.table import Table, read_table


@dataclass(frozen=True)
class Request:
    """Columns are named as `read_table` takes them, and `reading` holds its other settings."""

    y: str | int
    x: Sequence[str | int]
    log: Sequence[str | int] = ()
    degree: int = 1
    reading: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Variable:
    """A column as the model uses it."""

    asked_as: str | int
    column: TableColumn
    logged: bool

    @property
    def is_date(self) -> bool:
        return self.column.kind == "date"

    @property
    def label(self) -> str:
        name = self.column.name
        if self.column.kind in ("date", "time"):
            name += f" ({self.column.unit}s)"
        return f"log({name})" if self.logged else name

    @cached_property
    def values(self) -> Array:
        return np.log(self.column.values) if self.logged else self.column.values


@dataclass(frozen=True, eq=False)
class Analysis:
    request: Request
    table: Table
    y: Variable
    x: list[Variable]

    @cached_property
    def fit(self) -> Fit:
        return self.fit_to(slice(None))

    def fit_to(self, rows: Any) -> Fit:
        features = {variable.label: variable.values[rows] for variable in self.x}
        if self.request.degree == 1:
            return fit_linear(features, self.y.values[rows])
        return fit_polynomial(features, self.y.values[rows], self.request.degree)

    @cached_property
    def examiner(self) -> Examiner:
        dates = [x.values for x in self.x if x.column.kind == "date"]
        quantities = [x.label for x in self.x if x.column.unit]
        time = dates[0] if dates else None
        return Examiner(
            self.fit, self.fit_to, self.table.lines, "line", time, quantities, self.y.logged
        )


def analyse(source: bytes, request: Request) -> Analysis:
    if not request.x:
        raise DataError("choose at least one x column")
    if request.degree != 1 and len(request.x) > 1:
        raise DataError("a polynomial degree needs exactly one x column")
    chosen = [request.y, *request.x]
    table = read_table(source, list(dict.fromkeys([*chosen, *request.log])), **request.reading)

    if len(table.lines) < 2:
        raise DataError("a fit needs two rows, and only one has a value in every chosen column")
    names = [table.columns[column].name for column in chosen]
    logged = {table.columns[column].name for column in request.log}
    if stray := logged - set(names):
        raise DataError(f"cannot take the log of {quoted(min(stray))}: it is neither y nor an x")
    if twice := [name for name in names if names.count(name) > 1]:
        raise DataError(f"{quoted(twice[0])} is chosen twice")
    y, *x = (Variable(c, table.columns[c], table.columns[c].name in logged) for c in chosen)
    if y.is_date:
        raise DataError(f"{quoted(y.column.name)} holds dates, which can be an x but not y")
    for variable in (y, *x):
        if variable.column.kind == "label":
            raise DataError(f"{quoted(variable.column.name)} holds words, not numbers")
        if variable.logged:
            _require_positive(variable, table)
    return Analysis(request, table, y, x)


def _require_positive(variable: Variable, table: Table) -> None:
    name, values = quoted(variable.column.name), variable.column.values
    if variable.is_date:
        raise DataError(f"{name} holds dates, which have no log")
    if (values <= 0).any():
        row = int((values <= 0).argmax())
        raise DataError(
            f"column {name}, line {table.lines[row]}: {values[row]:g} has no log, "
            "which needs values above zero"
        )
