"""From a file and a request to a fitted model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explainers.core.categories import Category, read_categories
from explainers.core.errors import DataError
from explainers.core.settings import whole_number
from explainers.core.text import counted, quoted
from explainers.diagnostics.checkup import Checkup, check
from explainers.models.fit import Fit
from explainers.models.least_squares import HIGHEST_DEGREE, least_squares
from explainers.models.logistic import LogisticFit, logistic
from explainers.models.problem import from_variables, weighted
from explainers.models.spec import main_effects
from explainers.tables.columns import TableColumn
from explainers.tables.table import Table, read_table

Key = str | int


@dataclass(frozen=True)
class Request:
    """Columns are named as `read_table` takes them, and `reading` holds its other settings."""

    y: Key
    x: Sequence[Key]
    log: Sequence[Key] = ()
    degree: int = 1
    reading: Mapping[str, Any] = field(default_factory=dict)
    category: Sequence[Key] = ()
    interact: Sequence[Sequence[Key]] = ()
    weights: Key | None = None
    robust: bool = False
    logistic: bool = False


@dataclass(frozen=True, eq=False)
class Variable:
    """A column as the model uses it."""

    asked_as: Key
    column: TableColumn
    logged: bool = False

    @property
    def is_date(self) -> bool:
        return self.column.kind == "date"

    @property
    def is_category(self) -> bool:
        return self.column.kind == "label"

    @property
    def label(self) -> str:
        name = self.column.name
        if self.column.kind in ("date", "time"):
            name += f" ({self.column.unit}s)"
        return f"log({name})" if self.logged else name

    @cached_property
    def values(self) -> NDArray[Any]:
        return self.transformed(self.column.values)

    @cached_property
    def category(self) -> Category:
        return read_categories(self.values, self.label)

    def transformed(self, values: NDArray[Any]) -> NDArray[Any]:
        return np.log(values) if self.logged else values


@dataclass(frozen=True, eq=False)
class Analysis:
    request: Request
    table: Table
    y: Variable
    x: list[Variable]
    interactions: list[tuple[Variable, Variable]]
    weights: Variable | None

    @property
    def is_logistic(self) -> bool:
        return self.request.logistic or self.y.is_category

    @cached_property
    def fit(self) -> Fit | LogisticFit:
        """The terms are built from the choices. No formula is, as patsy would run the names."""
        variables = {x.label: x.category if x.is_category else x.values for x in self.x}
        spec = main_effects(variables, [(a.label, b.label) for a, b in self.interactions])
        problem = from_variables(
            variables, spec.in_formula_order(), self.y.values, classify=self.is_logistic
        )
        problem.y.name = self.y.label
        if self.request.degree > 1:
            problem = problem._replace(degree=self.request.degree)
        if self.is_logistic:
            return logistic(problem)
        if self.weights:
            problem = weighted(problem, self.weights.values)
        return least_squares(problem, "hc3" if self.request.robust else "usual")

    @property
    def time(self) -> Variable | None:
        return next((x for x in self.x if x.is_date), None)

    @cached_property
    def checkup(self) -> Checkup:
        return check(self.fit, time=self.time.values if self.time else None, lines=self.table.lines)

    def of_fitted_rows(self, values: NDArray[Any]) -> NDArray[Any]:
        """Without the table's rows of weight 0."""
        complete = self.fit.problem.complete
        return values if complete is None else values[complete]


def analyse(source: bytes, request: Request) -> Analysis:
    if not request.x:
        raise DataError("choose at least one x column")
    whole_number(request.degree, "degree", 1, HIGHEST_DEGREE)
    chosen, paired = [request.y, *request.x], [key for pair in request.interact for key in pair]
    weighing = [] if request.weights is None else [request.weights]
    keys = list(dict.fromkeys([*chosen, *weighing, *request.log, *request.category, *paired]))
    table = read_table(source, keys, categories=request.category, **request.reading)
    if len(table.lines) < 2:
        raise DataError("a fit needs two rows, and only one has a value in every chosen column")

    def names(keys: Sequence[Key]) -> list[str]:
        return [table.columns[key].name for key in keys]

    if twice := [name for name in names(chosen) if names(chosen).count(name) > 1]:
        raise DataError(f"{quoted(twice[0])} is chosen twice")
    if stray := set(names([*request.log, *request.category])) - set(names(chosen)):
        raise DataError(
            f"{quoted(min(stray))} is neither y nor an x, so it cannot be a log or a category"
        )
    y, *x = (
        Variable(key, table.columns[key], table.columns[key].name in names(request.log))
        for key in chosen
    )
    by_name = {variable.column.name: variable for variable in x}
    pairs = {frozenset(names(pair)): names(pair) for pair in request.interact}
    if any(len(pair) != 2 or not pair <= by_name.keys() for pair in pairs):
        raise DataError("an interaction needs two different columns, each of which is an x")
    weights = next((Variable(key, table.columns[key]) for key in weighing), None)
    analysis = Analysis(
        request, table, y, x, [(by_name[a], by_name[b]) for a, b in pairs.values()], weights
    )
    _require_sense(analysis)
    return analysis


def _require_sense(analysis: Analysis) -> None:
    request, y, lines = analysis.request, analysis.y, analysis.table.lines
    if request.degree > 1 and (len(analysis.x) > 1 or analysis.x[0].is_category):
        raise DataError("a polynomial degree needs exactly one x column, of numbers")
    if y.is_date:
        raise DataError(f"{quoted(y.column.name)} holds dates, which can be an x but not y")
    if analysis.is_logistic:
        if (count := len(set(y.column.values.tolist()))) != 2:
            example = quoted(str(y.column.values[0]))
            kind = f"words such as {example}, not numbers, and " if y.is_category else ""
            raise DataError(
                f"{quoted(y.column.name)} holds {kind}{counted(count, 'different value')}; "
                "logistic regression needs exactly two"
            )
        if y.logged or request.robust or analysis.weights:
            raise DataError("a logistic fit takes no weights, robust errors or log of y")
    for variable in (y, *analysis.x):
        if variable.logged:
            _require(variable, lines, "has no log, which needs values above zero", above=0)
    if analysis.weights:
        _require(analysis.weights, lines, "is negative, which no weight can be", above=-5e-324)


def _require(variable: Variable, lines: NDArray[np.int64], fault: str, above: float) -> None:
    name, values = quoted(variable.column.name), variable.column.values
    if variable.is_date or variable.is_category:
        raise DataError(
            f"{name} holds {variable.column.kind}s, and a log or a weight needs numbers"
        )
    if (values <= above).any():
        row = int((values <= above).argmax())
        raise DataError(f"column {name}, line {lines[row]}: {values[row]:g} {fault}")
