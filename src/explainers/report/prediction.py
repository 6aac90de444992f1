"""A prediction at values that a person typed."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from explainers.core.errors import DataError
from explainers.core.text import quoted
from explainers.core.wording import number
from explainers.report.analysis import Analysis, Variable


class Prediction(NamedTuple):
    """In y's own units, even where the model is of its log."""

    value: float
    confidence_interval: tuple[float, float]
    prediction_interval: tuple[float, float]
    text: str


def typical_values(analysis: Analysis) -> list[str]:
    return [
        x.column.text(float(np.quantile(x.column.values, 0.5, method="lower"))) for x in analysis.x
    ]


def predict(analysis: Analysis, typed: Sequence[str]) -> Prediction:
    if len(typed) != len(analysis.x):
        raise DataError(f"a prediction needs one value for each x column, so {len(analysis.x)}")
    at = {x: _read(x, text) for x, text in zip(analysis.x, typed, strict=True)}
    row = {x.label: [math.log(value) if x.logged else value] for x, value in at.items()}
    fit, y = analysis.fit, analysis.y
    with np.errstate(all="ignore"):
        found = np.ravel(
            [fit.predict(row), *fit.confidence_interval(row), *fit.prediction_interval(row)]
        )
        value, low, high, lowest, highest = map(float, np.exp(found) if y.logged else found)

    place = ", ".join(f"{x.column.name} = {x.column.plain(typed)}" for x, typed in at.items())
    text = f"At {place}, the predicted {y.column.name} is {number(value)}."
    if fit.residual_se > 0:
        centre = "median" if y.logged else "mean"
        text += (
            f" With 95% confidence, the {centre} there is between {number(low)} and {number(high)},"
            f" and one new row between {number(lowest)} and {number(highest)}."
        )
    outside = [x for x in analysis.x if not x.values.min() <= row[x.label][0] <= x.values.max()]
    if outside:
        text += f" This is outside the range of {outside[0].column.name} in the data, so be wary."
    return Prediction(value, (low, high), (lowest, highest), text)


def _read(x: Variable, text: str) -> float:
    [value] = x.column.read([text.strip()])
    if x.logged and value <= 0:
        raise DataError(
            f"for {quoted(x.column.name)}, give a number above zero, as its log is taken"
        )
    return float(value)
