"""A second file, of rows to predict for. Its columns and their kinds are already known."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explainers.core.errors import DataError
from explainers.core.text import counted, listed, quoted
from explainers.tables.columns import TableColumn
from explainers.tables.layout import folded, is_comment
from explainers.tables.missing import is_missing, is_missing_label
from explainers.tables.rows import ONE_COLUMN, SEPARATORS, Row, rows_of

_MOST_LINES_ABOVE = 50


def read_like(
    data: bytes, columns: Sequence[TableColumn]
) -> tuple[list[NDArray[Any]], list[int], list[int]]:
    """Returns each column's values, their lines, and the lines with a missing cell."""
    rows, width, positions = _find_names(data, [column.name for column in columns])
    tests = [is_missing_label if column.kind == "label" else is_missing for column in columns]
    cells: list[list[str]] = []
    lines, gaps = list[int](), list[int]()
    for line, _, row in rows:
        if not "".join(row).strip() or (len(row) != width and is_comment(row)):
            continue
        if len(row) < width or any(row[width:]):
            raise DataError(
                f"line {line} has {counted(len(row), 'cell')}, but the header has {width}"
            )
        chosen = [row[position].strip() for position in positions]
        if any(test(cell) for test, cell in zip(tests, chosen, strict=True)):
            gaps.append(line)
        else:
            lines.append(line)
            cells.append(chosen)
    if not cells:
        raise DataError("no row has a value in every x column")
    values = [
        c.read(list(texts), np.array(lines))
        for c, texts in zip(columns, zip(*cells, strict=True), strict=True)
    ]
    return values, lines, gaps


def _find_names(data: bytes, names: list[str]) -> tuple[Iterator[Row], int, list[int]]:
    wanted = list(map(folded, names))
    for separator in (ONE_COLUMN, *SEPARATORS.values()):
        rows = rows_of(data, separator)
        for _, _, cells in islice(rows, _MOST_LINES_ABOVE):
            found = list(map(folded, cells))
            if all(found.count(name) == 1 for name in wanted):
                return rows, len(cells), list(map(found.index, wanted))
    raise DataError(f"no line names each of the columns {listed(list(map(quoted, names)))} once")
