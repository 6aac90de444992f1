"""Catch an unquoted 1,044 whose second half has spilt into a spare column."""

import re
from itertools import islice

import numpy as np

from explainers.tables.columns import is_value
from explainers.tables.errors import UnclearError
from explainers.tables.layout import Layout
from explainers.tables.rows import rows_of

_HEAD, _TAIL = re.compile(r"\D{0,4}[1-9]\d{0,2}"), re.compile(r"\d{3}(\.\d+)?\D{0,4}")
_UNDER_A_THOUSAND = re.compile(r"\D{0,4}(\d{1,3})(\.\d+)?\D{0,4}")
_MOST_ROWS = 200


def refuse_spilt_numbers(data: bytes, layout: Layout) -> None:
    """The sign is a last column with digits in just those rows where hundreds drop to units."""
    width = len(layout.names)
    if (
        layout.separator != ","
        or width < 3
        or all(_ends_in_value(row[2], width) for row in layout.sample)
    ):
        return
    whole = [cells for _, _, cells in layout.sample if not _ends_in_value(cells, width)]
    hundreds = {i: size for i in range(width - 1) if (size := _typical_size(whole, i)) >= 100}
    if not hundreds:
        return
    rows = (row for row in rows_of(data, ",") if row[0] >= layout.sample[0][0])
    suspects = list(islice((row for row in rows if _ends_in_value(row[2], width)), _MOST_ROWS))
    for i, size in hundreds.items() if suspects else ():
        all_split = all(
            _HEAD.fullmatch(row[i]) and _TAIL.fullmatch(row[i + 1]) for *_, row in suspects
        )
        if all_split and 10 * _typical_size([cells for *_, cells in suspects], i) < size:
            line, _, cells = suspects[0]
            doubt = (
                f"on line {line}, {cells[i]},{cells[i + 1]} looks like one number that has "
                "spilt into the next column; put it in quotes, unless it is two cells"
            )
            raise UnclearError(doubt, "separator", {"comma": "They are two cells"})


def _typical_size(rows: list[list[str]], column: int) -> float:
    """Of the column's numbers that are under a thousand."""
    found = (_UNDER_A_THOUSAND.fullmatch(cells[column]) for cells in rows if column < len(cells))
    return float(np.median([int(number[1]) for number in found if number] or [0]))


def _ends_in_value(cells: list[str], width: int) -> bool:
    return len(cells) >= width and cells[width - 1][-1:].isdigit() and is_value(cells[width - 1])
