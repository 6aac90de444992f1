"""The report, laid out for a terminal."""

import textwrap
from typing import Any

from explainers.core.categories import level_name
from explainers.core.text import wrapped
from explainers.models.summary import aligned, figure
from explainers.report.prediction import Predictions

_LANGUAGES = {"python": "in Python", "statsmodels": "with statsmodels", "r": "in R"}


def as_text(report: dict[str, Any], language: str, predictions: list[str]) -> str:
    counts = f"{report['n']:,} rows used, {report['dropped']:,} dropped."
    sections = [
        [wrapped(report["title"]), counts, *map(wrapped, report["notes"])],
        list(map(wrapped, report["reading"])),
        aligned(report["coefficient_table"]),
        aligned(report["measures"]),
        [wrapped(str(verdict)) for verdict in report["verdicts"]],
        [wrapped(f"{report['how_to_read']} --plot plots.png saves them.")],
        [wrapped(report["prediction"].text)] if report["prediction"] else [],
        predictions,
        [f"To repeat this {_LANGUAGES[language]}:", textwrap.indent(report["code"], "    ")],
    ]
    return "\n\n".join("\n".join(lines) for lines in sections if lines)


def prediction_table(predictions: Predictions) -> list[str]:
    columns = [
        [name, *map(figure if values.dtype.kind == "f" else level_name, values.tolist())]
        for name, values in predictions.columns
    ]
    return aligned(list(zip(*columns, strict=True)))
