"""The report as the page asks for it. The build calls this too, for the opening example."""

import json
from dataclasses import asdict
from functools import lru_cache
from importlib.resources import files
from typing import Any

import numpy as np

from explainers.core.errors import DataError
from explainers.report.analysis import Analysis, Request, analyse
from explainers.report.choices import offered, opening_model, preview
from explainers.report.contents import plain, report
from explainers.report.exports import fitted_rows, python_code
from explainers.report.pictures import Picture, pictures
from explainers.report.prediction import predict, typical_values
from explainers.tables.errors import UnclearError
from explainers.tables.layout import Layout, find_layout
from explainers.tables.text import as_utf8

_TABLES = "tables"
_PLOT_DIGITS = 4


def answer(upload: bytes, question: dict[str, Any]) -> dict[str, Any]:
    """Columns are given by position. With no `y`, two are chosen; `shipped` replaces the upload."""
    reply: dict[str, Any] = {"columns": []}
    try:
        source = _source(upload, question)
        layout = _layout(source, question)
        reply["columns"] = offered(layout)
        if not question["y"]:
            question = question | opening_model(layout)
        reply |= {"y": question["y"], "x": question["x"]}
        analysis = _analysis(source, question)
        reply["report"] = _shown(analysis, question.get("shipped"), question.get("file"))
        reply["at"] = at = question.get("at") or typical_values(analysis)
        reply["prediction"] = _prediction(analysis, at)
    except UnclearError as error:
        choices = list(error.choices.items())
        reply |= {"error": error.doubt, "unclear": {"setting": error.setting, "choices": choices}}
    except DataError as error:
        reply["error"] = str(error)
    return reply


def rows(upload: bytes, question: dict[str, Any]) -> str:
    return "".join(fitted_rows(_analysis(_source(upload, question), question)))


def _source(upload: bytes, question: dict[str, Any]) -> bytes:
    if not question.get("shipped"):
        return upload
    return (files("explainers.datasets") / _TABLES / f"{question['shipped']}.csv").read_bytes()


def _layout(source: bytes, question: dict[str, Any]) -> Layout:
    reading = question["reading"]
    return _remembered_layout(source, reading.get("header_line"), reading.get("separator"))


@lru_cache(maxsize=1)
def _remembered_layout(source: bytes, header_line: int | None, separator: str | None) -> Layout:
    return find_layout(as_utf8(source), (), header_line, separator)


def _analysis(source: bytes, question: dict[str, Any]) -> Analysis:
    layout = _layout(source, question)

    def named(position: int) -> str | int:
        """A name reads better in the code, if it can be relied on to find this column."""
        name = layout.names[position - 1] if 0 < position <= len(layout.names) else ""
        return name if name and layout.names.count(name) == 1 and not name.isdecimal() else position

    x, log = ([named(position) for position in question[key]] for key in ("x", "log"))
    fields = [named(question["y"]), x, log, question["degree"], question["reading"]]
    return _remembered(source, json.dumps(fields))


@lru_cache(maxsize=1)
def _remembered(source: bytes, request: str) -> Analysis:
    """So that typing a value to predict at does not read the file again."""
    return analyse(source, Request(*json.loads(request)))


@lru_cache(maxsize=1)
def _shown(analysis: Analysis, shipped: str | None, file: str | None) -> Any:
    if shipped:
        path = f"files('explainers.datasets') / '{_TABLES}/{shipped}.csv'"
        code = python_code(analysis, path, "from importlib.resources import files")
    else:
        code = python_code(analysis, repr(file))
    drawn = [_rounded(picture) for picture in pictures(analysis)]
    labels = [variable.column.name for variable in analysis.x]
    return plain(
        {
            **report(analysis, code),
            "pictures": drawn,
            "x_names": labels,
            "preview": preview(analysis),
        }
    )


def _prediction(analysis: Analysis, at: list[str]) -> str:
    try:
        return predict(analysis, at).text
    except DataError as error:
        return f"No prediction: {error}."


def _rounded(picture: Picture) -> dict[str, Any]:
    """To finer than a pixel, which keeps the opening example small."""

    def rounded(values: Any, like: Any) -> Any:
        return np.round(values, _PLOT_DIGITS - 1 - int(np.floor(np.log10(np.ptp(like) or 1))))

    x, y = picture.x, picture.y
    return asdict(picture) | {
        "x": rounded(x, x),
        "y": rounded(y, y),
        "curve": [rounded(*pair) for pair in zip(picture.curve, (x, y), strict=False)],
        "bands": rounded(picture.bands, y),
    }
