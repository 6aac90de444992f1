"""Decide what to do with rows that look like summaries: leave them out, or ask."""

import re
from collections import Counter
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from explainers.core.text import numbered
from explainers.tables.columns import TableColumn, kind_of
from explainers.tables.errors import UnclearError
from explainers.tables.layout import Layout
from explainers.tables.rows import rows_of
from explainers.tables.summaries import SURE, find_summaries

Totals = Literal["drop", "keep"]
TOTALS: tuple[Totals, ...] = ("drop", "keep")

_MOST_COLUMNS = 4  # More add time, and no evidence that is needed.


def summary_rows(
    columns: list[TableColumn],
    lines: NDArray[np.int64],
    data: bytes,
    layout: Layout,
    totals: Totals | None,
) -> list[int]:
    amounts = [c.values for c in columns if c.kind in ("number", "time")][:_MOST_COLUMNS]
    if not amounts:
        return []

    def have_odd_labels(rows: NDArray[np.intp]) -> bool:
        suspects, last = set(lines[rows[:20]].tolist()), lines[rows[:20]].max()
        usual = [
            cells for line, _, cells in layout.sample if line in lines and line not in lines[rows]
        ]
        found = []
        for line, _, cells in rows_of(data, layout.separator):
            if line in suspects:
                found.append(cells)
            if line >= last:
                break
        return len(usual) > 2 and any(_stand_out(found, usual, i) for i in range(len(layout.names)))

    found = []
    for rows, chance, _ in find_summaries(np.array(amounts).T, have_odd_labels):
        if chance >= SURE and totals is None:
            doubt = (
                f"the numbers on {numbered('line', lines[rows])} match a total or a mean of other "
                "rows, but could do so by chance"
            )
            raise UnclearError(doubt, "totals", {"drop": "It is a summary", "keep": "It is data"})
        found += rows
    return found


def _stand_out(suspects: list[list[str]], usual: list[list[str]], column: int) -> bool:
    """Whether a column's cells follow a pattern, or repeat, in all rows but the suspects."""
    own, others = (
        [row[column].strip() for row in rows if column < len(row)] for rows in (suspects, usual)
    )
    if not own or not others or all(kind_of(cell) == "number" for cell in own):
        return False
    forms = set(map(_form, others))
    is_patterned = len(forms) == 1 and not forms & set(map(_form, own))
    repeat = min(Counter(others).values()) > 1 and not set(own) & set(others)
    is_blank = not any(own) and all(others)
    return is_patterned or repeat or is_blank


def _form(cell: str) -> str:
    """One form for "shop A" and "shop B", and another for "Total sales"."""
    return (
        kind
        if (kind := kind_of(cell)) in ("number", "date", "time")
        else re.sub(r"[^\W\d]", "a", re.sub(r"\d+", "9", cell))
    )
