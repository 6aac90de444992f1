"""Catch an unquoted 1,044 whose second half has spilt into a spare column."""

import re
from itertools import islice

import numpy as np

from explainers.tables.columns import is_value
from explainers.tables.errors import UnclearError
from explainers.tables.layout import Layout
from explainers.tables.rows import rows_of

_HEAD, _TAIL = re.compile(r"\D{0,4}([1-9]\d{0,2})"), re.compile(r"\d{3}(\.\d+)?\D{0,4}")
_UNDER_A_THOUSAND = re.compile(r"\D{0,4}(\d{1,3})(\.\d+)?\D{0,4}")
_MOST_ROWS = 200


def refuse_spilt_numbers(data: bytes, layout: Layout) -> None:
    """The sign is a last column with digits in just those rows where hundreds drop to units."""
    width = len(layout.names)
    if layout.separator != "," or width < 3 or all(map(is_value, layout.cells(width - 1))):
        return
    if not re.search(rb"\d,\d{3}\b", data):
        return
    whole = [
        cells
        for _, _, cells in layout.sample
        if len(cells) > 1 and not _ends_in_value(cells, width)
    ]
    rows = (row for row in rows_of(data, ",") if row[0] >= layout.sample[0][0])
    suspects = list(islice((row for row in rows if _ends_in_value(row[2], width)), _MOST_ROWS))
    for i in range(width - 1) if suspects else ():
        heads = [
            _TAIL.fullmatch(cells[i + 1]) and _HEAD.fullmatch(cells[i]) for *_, cells in suspects
        ]
        others = [
            found
            for cells in whole
            for c in cells[i : i + 1]
            if (found := _UNDER_A_THOUSAND.fullmatch(c))
        ]
        if all(heads) and others:
            typical = np.median([int(found[1]) for found in others])
            if (
                typical >= 100
                and 10 * np.median([int(head[1]) for head in heads if head]) < typical
            ):
                line, _, cells = suspects[0]
                doubt = (
                    f"on line {line}, {cells[i]},{cells[i + 1]} looks like one number that has "
                    "spilt into the next column; put it in quotes, unless it is two cells"
                )
                raise UnclearError(doubt, "separator", {"comma": "They are two cells"})


def _ends_in_value(cells: list[str], width: int) -> bool:
    return len(cells) >= width and cells[width - 1][-1:].isdigit() and is_value(cells[width - 1])
