"""The report as the page asks for it. The build calls this too, for the opening example."""

import json
from functools import lru_cache
from importlib.resources import files
from typing import Any

from explainers.core.errors import DataError
from explainers.report.analysis import Analysis, Request, analyse
from explainers.report.choices import offered, opening_model, preview
from explainers.report.code.languages import programs
from explainers.report.code.recipe import Recipe
from explainers.report.contents import plain, report
from explainers.report.exports import as_csv, fitted_rows
from explainers.report.pictures import pictures
from explainers.report.prediction import predict, predict_file, typed_row, typical_values
from explainers.tables.errors import UnclearError
from explainers.tables.layout import Layout, find_layout
from explainers.tables.text import Text, open_text

Question = dict[str, Any]


def answer(upload: bytes, question: Question) -> dict[str, Any]:
    """Columns are given by position. With no `y`, two are chosen; `shipped` replaces the upload."""
    reply: dict[str, Any] = {"columns": [], "sheet": "", "sheets": []}
    try:
        source = _source(upload, question)
        text = _text(source, question["reading"].get("sheet"))
        reply |= {"sheet": text.sheet, "sheets": text.sheets}
        layout = _layout(source, question)
        reply["columns"] = offered(layout)
        if not question["y"]:
            question = question | opening_model(layout)
        reply |= {"y": question["y"], "x": question["x"]}
        analysis = _analysis(source, question)
        reply["report"] = _shown(analysis)
        reply |= _prediction_and_code(analysis, question)
    except UnclearError as error:
        choices = list(error.choices.items())
        reply |= {"error": error.doubt, "unclear": {"setting": error.setting, "choices": choices}}
    except DataError as error:
        reply["error"] = str(error)
    return reply


def rows(upload: bytes, question: Question) -> str:
    return "".join(as_csv(fitted_rows(_analysis(_source(upload, question), question))))


def predictions(upload: bytes, question: Question, new_rows: bytes) -> dict[str, Any]:
    try:
        found = predict_file(_analysis(_source(upload, question), question), new_rows)
    except DataError as error:
        return {"notes": [f"No predictions: {error}."]}
    saved = f"Saved {len(found.columns[0][1]):,} predicted rows."
    return {"csv": "".join(as_csv(found.columns)), "notes": [saved, *found.notes]}


def _source(upload: bytes, question: Question) -> bytes:
    if not question.get("shipped"):
        return upload
    return (files("explainers.datasets") / "tables" / f"{question['shipped']}.csv").read_bytes()


@lru_cache(maxsize=1)
def _text(source: bytes, sheet: str | None) -> Text:
    return open_text(source, sheet)


def _layout(source: bytes, question: Question) -> Layout:
    return _remembered_layout(
        source, *map(question["reading"].get, ("sheet", "header_line", "separator"))
    )


@lru_cache(maxsize=1)
def _remembered_layout(
    source: bytes, sheet: str | None, header_line: int | None, separator: str | None
) -> Layout:
    text = _text(source, sheet)
    return find_layout(text.data, (), header_line, text.separator or separator)


def _analysis(source: bytes, question: Question) -> Analysis:
    layout = _layout(source, question)

    def named(position: Any) -> Any:
        """A name reads better in the code, if it can be relied on to find this column."""
        if isinstance(position, list):
            return list(map(named, position))
        name = layout.names[position - 1] if 0 < position <= len(layout.names) else ""
        is_reliable = layout.header and layout.names.count(name) == 1 and not name.isdecimal()
        return name if is_reliable and name != f"column {position}" else position

    columns = {
        key: named(question[key])
        for key in ("y", "x", "log", "category", "interact", "weights")
        if question.get(key)
    }
    settings = {
        key: question[key] for key in ("degree", "reading", "robust", "logistic") if key in question
    }
    return _remembered(source, json.dumps({"x": [], **columns, **settings}))


@lru_cache(maxsize=1)
def _remembered(source: bytes, request: str) -> Analysis:
    """So that typing a value to predict at does not read the file again."""
    return analyse(source, Request(**json.loads(request)))


@lru_cache(maxsize=1)
def _shown(analysis: Analysis) -> Any:
    inputs = [
        [x.column.name, list(map(x.column.text, x.category.levels)) if x.is_category else None]
        for x in analysis.x
    ]
    drawn = [chart.as_data() for chart in pictures(analysis)]
    return plain(
        {**report(analysis), "pictures": drawn, "inputs": inputs, "preview": preview(analysis)}
    )


def _prediction_and_code(analysis: Analysis, question: Question) -> dict[str, Any]:
    at, row, shipped = question.get("at") or typical_values(analysis), None, question.get("shipped")
    try:
        text = predict(analysis, typed := typed_row(analysis, at)).text
        row = typed
    except DataError as error:
        text = f"No prediction: {error}."
    file = f"{shipped}.csv" if shipped else question["file"]
    return {
        "at": at,
        "prediction": text,
        "code": programs(Recipe(analysis, file, bool(shipped), row)),
    }
