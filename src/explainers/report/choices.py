"""What the page offers for a table that it has not seen before, and what it shows of it."""

import numpy as np

from explainers.report.analysis import Analysis
from explainers.tables.columns import Kind, usual_kind
from explainers.tables.layout import Layout
from explainers.tables.numbers import is_number

_ROWS_AT_EACH_END = 3
_FEW_VALUES = 8


def offered(layout: Layout) -> list[tuple[int, str, Kind]]:
    """Each column's position, name and kind. One that starts empty may fill further down."""
    return [
        (i + 1, name, usual_kind(cells))
        for i, name in enumerate(layout.names)
        if any(cells := layout.cells(i)) or (layout.header and name != f"column {i + 1}")
    ]


def opening_model(layout: Layout) -> dict[str, object]:
    """The last measurement on the first. A row number, a year or a code makes a poor start."""
    columns = offered(layout)
    if len(columns) < 2:
        raise layout.too_narrow()

    def drawback(position: int, kind: Kind) -> int:
        cells = list(filter(None, layout.cells(position - 1)))
        if kind == "label" or not cells:
            return 3
        counts_rows = cells in ([str(i + start) for i in range(len(cells))] for start in (0, 1))
        is_coarse = len(set(cells)) <= min(_FEW_VALUES, len(cells) / 3) and all(
            map(is_number, cells)
        )
        is_index = counts_rows and (
            len(cells) > _FEW_VALUES or "column" in layout.names[position - 1]
        )
        return 2 if is_index and position == 1 else int(is_coarse)

    drawbacks = {position: drawback(position, kind) for position, _, kind in columns}
    possible = [position for position, _, kind in columns if kind in ("number", "time")]
    if (
        len(possible) == 1
        and columns[-1][2] == "label"
        and len(set(layout.cells(columns[-1][0] - 1))) == 2
    ):
        return {"y": columns[-1][0], "x": possible}
    if not possible:
        return {"y": columns[-1][0], "x": [columns[0][0]]}
    y = min(reversed(possible), key=drawbacks.__getitem__)
    x = min((position for position in drawbacks if position != y), key=drawbacks.__getitem__)
    if drawbacks[x] < 3 and x > y and x in possible:
        x, y = y, x
    return {"y": y, "x": [x]}


def preview(analysis: Analysis) -> list[list[str]]:
    """The first and the last rows, as they were understood. An empty row stands for the rest."""
    columns = [variable.column for variable in (*analysis.x, analysis.y)]
    lines, n = analysis.table.lines, len(analysis.table.lines)
    rows = np.unique(
        np.clip([*range(_ROWS_AT_EACH_END), *range(n - _ROWS_AT_EACH_END, n)], 0, n - 1)
    )
    shown = [[str(lines[i]), *(column.plain(column.values[i]) for column in columns)] for i in rows]
    if n > len(rows):
        shown.insert(_ROWS_AT_EACH_END, [])
    return [["line", *(column.name for column in columns)], *shown]
