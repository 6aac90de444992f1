"""The report itself: every number and sentence that the command and the page show."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from explainers.core.measures import mae, mse, rmse
from explainers.core.wording import number, p_value
from explainers.diagnostics.verdicts import HOW_TO_READ
from explainers.report.analysis import Analysis
from explainers.report.prediction import predict
from explainers.report.reading import reading

_MEASURES = {
    "mae": "MAE",
    "mse": "MSE",
    "rmse": "RMSE",
    "r_squared": "R²",
    "adjusted_r_squared": "Adjusted R²",
}
_MOST_ROWS_NAMED = 100


def numbers(analysis: Analysis) -> dict[str, Any]:
    fit = analysis.fit
    return {
        "n": fit.n,
        "dropped": analysis.table.dropped,
        "line_counts": analysis.table.line_counts,
        "y": analysis.y.label,
        "names": fit.names,
        "coefficients": fit.coefficients,
        "standard_errors": fit.standard_errors,
        "p_values": fit.p_values,
        "r_squared": fit.r_squared,
        "adjusted_r_squared": fit.adjusted_r_squared,
        **{measure.__name__: measure(fit.y, fit.fitted) for measure in (mae, mse, rmse)},
        "influential_lines": analysis.table.lines[
            analysis.examiner.findings.marked[:_MOST_ROWS_NAMED]
        ],
    }


def report(analysis: Analysis, code: str, at: Sequence[str] | None = None) -> dict[str, Any]:
    found = numbers(analysis)
    terms = [
        [
            name,
            *(number(v, 6) for v in (b, se)),
            number(t),
            p_value(p),
            number(low, 6),
            number(high, 6),
        ]
        for name, b, se, t, p, low, high in analysis.fit.terms()
    ]
    return {
        **found,
        "title": f"{analysis.y.label} on {', '.join(variable.label for variable in analysis.x)}",
        "notes": analysis.table.notes,
        "reading": reading(analysis),
        "coefficient_table": [["term", "estimate", "SE", "t", "p", "95% low", "95% high"], *terms],
        "measures": [[label, number(found[name])] for name, label in _MEASURES.items()],
        "verdicts": analysis.examiner.verdicts(),
        "how_to_read": HOW_TO_READ,
        "prediction": predict(analysis, at) if at else None,
        "code": code,
    }


def plain(value: Any) -> Any:
    """The same data as JSON can hold it, with None for what is not defined."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, dict):
        return {name: plain(member) for name, member in value.items()}
    if isinstance(value, list | tuple):
        return [plain(member) for member in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
