"""What the coefficients say, in the columns' own names."""

import math

import numpy as np

from explainers.core.results import Term
from explainers.core.wording import number
from explainers.report.analysis import Analysis, Variable

_DAYS_A_YEAR = 365.25
_ONE_PERCENT = math.log(1.01)


def reading(analysis: Analysis) -> list[str]:
    fit = analysis.fit
    if analysis.request.degree > 1:
        sentences = [_curve(analysis)]
    else:
        sentences = [
            _slope(analysis, x, term) for x, term in zip(analysis.x, fit.terms()[1:], strict=True)
        ]
    if fit.undefined_because:
        return [*sentences, f"Some results are not defined: {fit.undefined_because}."]
    share = f"The model accounts for {fit.r_squared:.1%} of the variation in {analysis.y.label}."
    return [*sentences, f"{share} That is an association, which alone does not show a cause."]


def _slope(analysis: Analysis, x: Variable, term: Term) -> str:
    name, step = x.column.name, 1.0
    cause = f"each extra unit of {name}"
    if x.logged:
        cause, step = f"a 1% rise in {name}", _ONE_PERCENT
    elif x.column.kind in ("date", "time"):
        cause = f"each {x.column.unit} later in {name}"
    if len(analysis.x) > 1:
        cause = f"with the other columns held fixed, {cause}"

    def change(coefficient: float, over: float = step) -> str:
        if not analysis.y.logged:
            return _signed(coefficient * over)
        return f"{_signed(100 * math.expm1(min(coefficient * over, 700)))}%"

    text = f"{cause[0].upper()}{cause[1:]} goes with a change of {change(term.estimate)}"
    if analysis.y.column.kind == "time" and not analysis.y.logged:
        text += f" {analysis.y.column.unit}s"
    text += f" in {analysis.y.column.name}"
    if term.se > 0:
        text += f" (95% interval {change(term.low)} to {change(term.high)})"
    text += "."
    if x.is_date and x.values.max() > _DAYS_A_YEAR:
        text += f" That is {change(term.estimate, _DAYS_A_YEAR)} a year."
    if term.se > 0 and term.low < 0 < term.high:
        text += " The interval includes zero, so these rows do not settle even the direction."
    return text


def _curve(analysis: Analysis) -> str:
    [x] = analysis.x
    at = np.quantile(x.values, [0.1, 0.5, 0.9])
    nudge = np.ptp(x.values) * 1e-5
    slopes = (analysis.fit.predict(at + nudge) - analysis.fit.predict(at - nudge)) / (2 * nudge)
    places = ", ".join(f"{_signed(s)} at {number(v)}" for s, v in zip(slopes, at, strict=True))
    return f"A curve has no single slope. That of {analysis.y.label} on {x.label} is {places}."


def _signed(value: float) -> str:
    return ("+" if value > 0 else "") + number(value)
