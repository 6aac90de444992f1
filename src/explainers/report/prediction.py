"""Predictions, at values that a person typed or at the rows of a second file."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from explainers.core.errors import DataError
from explainers.core.floats import Array
from explainers.core.text import numbered, quoted
from explainers.core.wording import number
from explainers.models.fit import Fit
from explainers.report.analysis import Analysis, Variable
from explainers.report.reading import outcome

NewRows = dict[Variable, NDArray[Any]]
"""Each x's values, before any log is taken."""


class Prediction(NamedTuple):
    """In y's own units, even where the model is of its log. A logistic fit gives a probability."""

    value: float
    confidence_interval: tuple[float, float]
    prediction_interval: tuple[float, float]
    text: str


class Predictions(NamedTuple):
    """Named columns, with a row for each line of the file that has every x."""

    columns: list[tuple[str, NDArray[Any]]]
    notes: list[str]
    rows: NewRows


def typical_values(analysis: Analysis) -> list[str]:
    def typical(x: Variable) -> Any:
        if x.is_category:
            return x.category.levels[np.bincount(x.category.codes).argmax()]
        return np.quantile(x.column.values, 0.5, method="lower")

    return [x.column.text(typical(x)) for x in analysis.x]


def typed_row(analysis: Analysis, typed: Sequence[str]) -> NewRows:
    if len(typed) != len(analysis.x):
        raise DataError(f"a prediction needs one value for each x column, so {len(analysis.x)}")
    return {x: x.column.read([text.strip()]) for x, text in zip(analysis.x, typed, strict=True)}


def predict(analysis: Analysis, row: NewRows) -> Prediction:
    value, low, high, lowest, highest = (float(column[0]) for column in _figures(analysis, row))
    place = ", ".join(f"{x.column.name} = {x.column.plain(at[0])}" for x, at in row.items())
    what, centre = f"predicted {analysis.y.column.name}", "median" if analysis.y.logged else "mean"
    if analysis.is_logistic:
        what, centre = f"chance that {outcome(analysis)}", "chance"
    text = f"At {place}, the {what} is {number(value)}."
    if low < high:
        text += (
            f" With 95% confidence, the {centre} there is between {number(low)} and {number(high)}"
        )
        text += (
            f", and one new row between {number(lowest)} and {number(highest)}."
            if lowest < highest
            else "."
        )
    if analysis.request.robust and lowest < highest:
        text += " The range for one new row still assumes the same spread everywhere."
    if low < high and analysis.checkup.verdicts[0].status == "problem":
        text += " A check found a problem with the fit, so these may not hold."
    if analysis.weights:
        text += " How far one new row may lie depends on its weight."
    if outside := [x for x, at in row.items() if _is_outside(x, at)[0]]:
        text += f" This is outside the range of {outside[0].column.name} in the data, so be wary."
    return Prediction(value, (low, high), (lowest, highest), text)


def predict_file(analysis: Analysis, source: bytes) -> Predictions:
    try:
        new = analysis.table.read_new_rows(source, [x.asked_as for x in analysis.x])
        rows = {x: new[x.asked_as] for x in analysis.x}
        figures = _figures(analysis, rows)
    except DataError as error:
        raise DataError(f"in the rows to predict for, {error}") from None
    names = [
        "probability" if analysis.is_logistic else "predicted",
        "95% low",
        "95% high",
        "new row low",
        "new row high",
    ]
    columns = [
        ("line", new.lines),
        *((x.column.name, x.column.written(v)) for x, v in rows.items()),
    ]
    columns += [pair for pair in zip(names, figures, strict=True) if not np.isnan(pair[1]).all()]
    outside = new.lines[np.logical_or.reduce([_is_outside(x, v) for x, v in rows.items()])]
    wary = (
        [f"Outside the range of the data, so be wary: {numbered('line', outside)}."]
        if len(outside)
        else []
    )
    return Predictions(columns, [*new.notes, *wary], rows)


def _figures(analysis: Analysis, rows: NewRows) -> list[Array]:
    """ŷ, then the two ends of each interval."""
    for x, values in rows.items():
        if x.logged and values.min() <= 0:
            raise DataError(
                f"for {quoted(x.column.name)}, give a number above zero, as its log is taken"
            )
    fit, table = analysis.fit, {x.label: x.transformed(values) for x, values in rows.items()}
    with np.errstate(all="ignore"):
        found = [fit.predict(table), *fit.confidence_interval(table)]
        has_noise = isinstance(fit, Fit) and fit.weights is None
        found += (
            fit.prediction_interval(table)
            if isinstance(fit, Fit) and has_noise
            else [found[0] * np.nan] * 2
        )
        return list(np.exp(found) if analysis.y.logged else found)


def _is_outside(x: Variable, values: NDArray[Any]) -> NDArray[np.bool_]:
    if x.is_category:
        return np.zeros(len(values), dtype=bool)
    return np.asarray((values < x.column.values.min()) | (values > x.column.values.max()))
