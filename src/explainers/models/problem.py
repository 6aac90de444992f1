"""What is to be fitted. Both (X, y) and (formula, data) become one of these."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from explainers.core.categories import (
    Category,
    is_category,
    missing_rows,
    ordered_levels,
    read_categories,
)
from explainers.core.column import (
    Column,
    as_array,
    declared_levels,
    read_column,
    require_same_rows,
    row_labels,
)
from explainers.core.errors import DataError
from explainers.core.features import (
    Features,
    name_of,
    named_columns,
    read_features,
    read_new_rows,
    read_target,
    require_distinct,
    require_one_column,
)
from explainers.core.floats import Array
from explainers.core.tags import FIRST_DAY, tag_of
from explainers.models.spec import Spec, Variables, main_effects, of_rows, require_paired

_WEIGHTS = "the weights"


class Problem(NamedTuple):
    features: Features
    y: Column
    intercept: bool = True
    degree: int | None = None
    """Set if the model is a polynomial in its one feature."""
    weights: Array | None = None
    spec: Spec | None = None
    """None if the features are the caller's own columns."""
    table: Variables | None = None
    """What the spec was given."""
    classes: tuple[Any, ...] = ()
    """What y's 0 and 1 stand for."""
    complete: NDArray[np.bool_] | None = None
    """Which of the caller's rows were used, if not all."""

    spans_a_constant: bool = False
    """Whether a column for every level of a category stands in for the intercept."""
    first_days: Mapping[str, float] | None = None
    """The day from which each column of dates is counted, if `read_table` made it."""

    @property
    def variables(self) -> Variables:
        return self.table or self.features.select()

    def new_features(self, X: Any) -> Features:
        if self.first_days:
            X = _from_the_same_days(X, self.first_days)
        if self.spec is None:
            return read_new_rows(X, self.features)
        return self.spec.features(self.spec.read(X))

    def of_rows(self, rows: Any) -> "Problem":
        """Some rows of the columns as they were coded. The result predicts from such columns."""
        columns = [
            read_column(column.values[rows], column.name) for column in self.features.columns
        ]
        y = read_column(self.y.values[rows], self.y.name)
        weights = None if self.weights is None else self.weights[rows]
        return Problem(
            Features(columns, named=True),
            y,
            self.intercept,
            self.degree,
            weights,
            classes=self.classes,
        )

    def without(self, name: str) -> "Problem":
        columns = [column for column in self.features.columns if column.name != name]
        return self._replace(features=Features(columns, named=True))


def read_problem(
    X: Any, y: Any, *, intercept: bool = True, weights: Any = None, classify: bool = False
) -> Problem:
    """With `classify`, y is two labels. Otherwise it is numbers."""
    if isinstance(X, str):
        return _from_formula(X, y, intercept, weights, classify)
    given = named_columns(X)
    if given is None and hasattr(X, "__len__") and as_array(X, "X").ndim == 1 and is_category(X):
        given = [(name_of(X) or "x", X)]
    if given and any(is_category(values) for _, values in given):
        require_distinct(given, "X")
        require_paired({**dict(given), "y": y} if np.ndim(y) == 1 else dict(given))
        table = {name: _variable(values, name) for name, values in given}
        problem = from_variables(table, main_effects(table), y, classify=classify)
    else:
        features = read_features(X)
        target, classes = _target(y, features, classify)
        problem = Problem(features, target, classes=classes)
    problem = problem._replace(
        intercept=bool(intercept), first_days=_first_days(given or [("x", X)])
    )
    return problem if weights is None else weighted(problem, weights)


def from_variables(table: Variables, spec: Spec, y: Any, *, classify: bool = False) -> Problem:
    features = spec.features(table)
    target, classes = _target(y, features, classify)
    return Problem(features, target, spec=spec, table=table, classes=classes)


def weighted(problem: Problem, weights: Any) -> Problem:
    """A row of weight 0 says nothing, so it must not count towards the degrees of freedom."""
    column = read_column(weights, "weights")
    require_same_rows(*problem.features.columns, problem.y, column)
    if column.low < 0:
        position = int(column.values.argmin())
        raise DataError(f"weights must not be negative, but position {position} is {column.low:g}")
    if column.high == 0:
        raise DataError("the weights are all 0")
    problem = problem._replace(weights=column.values)
    if column.low > 0:
        return problem
    rows = column.values > 0
    complete = (
        np.ones(len(rows), dtype=bool) if problem.complete is None else problem.complete.copy()
    )
    complete[complete.copy()] = rows
    table = problem.table and of_rows(problem.table, rows)
    kept = problem.of_rows(rows)
    return problem._replace(
        features=problem.features._replace(columns=kept.features.columns),
        y=kept.y,
        weights=kept.weights,
        table=table,
        complete=complete,
    )


def read_line_problem(x: Any, y: Any) -> Problem:
    """For a model that has one column of numbers, and an intercept."""
    if not isinstance(x, str):
        features = require_one_column(read_features(x, "x"))
        first_days = None if type(x) is np.ndarray else _first_days(named_columns(x) or [("x", x)])
        return Problem(features, read_target(y, features), first_days=first_days)
    problem = read_problem(x, y)
    require_one_column(problem.features)
    if not problem.intercept:
        raise DataError("this model always has an intercept: see fit_linear")
    return problem


def _from_formula(text: str, data: Any, intercept: bool, weights: Any, classify: bool) -> Problem:
    from explainers.models.formula import Formula  # Not at the top: patsy loads pandas if it can.

    formula, given = Formula(text), named_columns(data)
    if given is None:
        raise DataError(f"a formula needs a table of named columns, not a {type(data).__name__}")
    if not intercept:
        raise DataError('to leave the intercept out of a formula, end it with "- 1"')
    used = formula.columns_used([name for name, _ in given])
    given = [
        pair
        for pair in given
        if pair[0] in used or (isinstance(weights, str) and pair[0] == weights)
    ]
    require_distinct(given, "the data")
    columns = dict(given)
    if isinstance(weights, str) and weights not in columns:
        raise DataError(f"no column is called {weights}, to take the weights from")
    if weights is not None:
        columns[_WEIGHTS] = columns[weights] if isinstance(weights, str) else weights
    gaps = [missing_rows(values, name) for name, values in columns.items()]
    require_paired(columns)
    complete = ~np.logical_or.reduce(gaps)
    if not complete.any():
        raise DataError(f"no row has a value in every one of {', '.join(columns)}")

    variables = {name: _variable(columns[name], name, complete) for name in used}
    spec, table = formula.spec(variables)
    y = formula.target(variables)
    if isinstance(y, Category) and not classify and not all(isinstance(v, bool) for v in y.levels):
        raise DataError(f"{formula.y_name} holds labels, not numbers: for two, see fit_logistic")
    problem = from_variables(
        table, spec, y if classify or not isinstance(y, Category) else y.labels, classify=classify
    )
    problem.y.name = formula.y_name
    problem = problem._replace(
        intercept=formula.intercept,
        complete=None if complete.all() else complete,
        first_days=_first_days(given),
        spans_a_constant=spec.spans_a_constant,
    )
    return (
        problem
        if weights is None
        else weighted(problem, as_array(columns[_WEIGHTS], "weights")[complete])
    )


def _first_days(given: list[tuple[str, Any]]) -> dict[str, float]:
    return {name: day for name, data in given if (day := tag_of(data, FIRST_DAY)) is not None}


def _from_the_same_days(X: Any, first_days: Mapping[str, float]) -> Any:
    """Each table counts its dates from its own earliest, which would shift a second one's."""

    def recounted(name: str, data: Any) -> Any:
        day = tag_of(data, FIRST_DAY)
        return data + (day - first_days[name]) if day is not None and name in first_days else data

    given = named_columns(X)
    return (
        {name: recounted(name, data) for name, data in given}
        if given
        else recounted(next(iter(first_days)), X)
    )


def _variable(data: Any, name: str, rows: Any = slice(None)) -> Array | Category:
    raw = as_array(data, name)[rows]
    if not is_category(data):
        return read_column(raw, name).values
    order = declared_levels(data)
    levels = None if order is None else ordered_levels(set(raw.tolist()), name, order)
    return read_categories(raw, name, levels)


def _target(y: Any, features: Features, classify: bool) -> tuple[Column, tuple[Any, ...]]:
    if not classify:
        return read_target(y, features), ()
    name = "y" if isinstance(y, Category) else name_of(y) or "y"
    if not isinstance(y, Category) and not is_category(y):
        read_column(y, "y")  # for its faults, such as an infinite value
    levels, codes = y if isinstance(y, Category) else read_categories(y, "y")
    if len(levels) != 2:
        raise DataError(
            f"y must have two different values to be classified, but it has {len(levels):,}"
        )
    target = read_column(codes, name)
    target.labels = row_labels(y)
    require_same_rows(*features.columns, target)
    return target, levels
