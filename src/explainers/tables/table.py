"""The chosen columns of a file, with an account of every line."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explainers.core.errors import DataError
from explainers.core.tags import FIRST_DAY, tagged
from explainers.core.text import listed, numbered, quoted
from explainers.tables.cells import gather
from explainers.tables.column_reader import ColumnReader
from explainers.tables.columns import TableColumn
from explainers.tables.dates import DATE_ORDERS, DateOrder
from explainers.tables.errors import UnclearError
from explainers.tables.layout import find_layout
from explainers.tables.ledger import Fate, Ledger
from explainers.tables.new_rows import read_like
from explainers.tables.numbers import DECIMALS, Decimal
from explainers.tables.spills import refuse_spilt_numbers
from explainers.tables.text import count_lines, open_text
from explainers.tables.totals import TOTALS, Totals, summary_rows


@dataclass(frozen=True, eq=False)
class Table:
    """What `read_table` returns. Index it with a column, named as you asked for it.

    Attributes:
        columns: Each column that was asked for.
        lines: The line of the file on which each row starts.
        dropped: How many rows were left out for an empty or NA cell in one of these columns.
        line_counts: How many lines were data, the header, blank and so on. They add up to the file.
        notes: Everything that was decided about the file, in words.
        is_plain: Whether these columns are ordinary CSV, which any reader would read alike.

    Examples:
        >>> table = read_table(b"x,y\\n1,2\\n\\n2,NA\\n3,5", ["x", "y"])
        >>> table["y"], table.lines, table.line_counts
        (array([2., 5.]), array([2, 5]), {'data': 2, 'header': 1, 'blank': 1, 'missing': 1})
    """

    columns: dict[str | int, TableColumn]
    lines: NDArray[np.int64]
    dropped: int
    line_counts: dict[str, int]
    notes: list[str]
    is_plain: bool = False

    def __getitem__(self, column: str | int) -> NDArray[Any]:
        found = self.columns[column]
        return (
            tagged(found.values, FIRST_DAY, found.first_day)
            if found.kind == "date"
            else found.values
        )

    def items(self) -> list[tuple[str | int, NDArray[Any]]]:
        """Each name with its column, so that the table can be the data of a formula."""
        return [(name, self[name]) for name in self.columns]

    def read_new_rows(
        self, source: str | os.PathLike[str] | bytes, columns: Sequence[str | int]
    ) -> "Table":
        """Read these columns of a second file in the same way, with dates from the same day."""
        text, known = open_text(source), [self.columns[column] for column in columns]
        count = count_lines(text.data)
        values, lines, gaps = read_like(text.data, known)
        read = {
            key: replace(column, values=v)
            for key, column, v in zip(columns, known, values, strict=True)
        }
        counts = {"data": len(lines), "missing": len(gaps), "other": count - len(lines) - len(gaps)}
        notes = [f"{Fate.MISSING.value}: {numbered('line', gaps)}."] if gaps else []
        return Table(read, np.array(lines, dtype=np.int64), len(gaps), counts, notes)


def read_table(
    source: str | os.PathLike[str] | bytes,
    columns: Sequence[str | int],
    *,
    categories: Sequence[str | int] = (),
    decimal: Decimal | None = None,
    dates: DateOrder | None = None,
    header_line: int | None = None,
    separator: str | None = None,
    missing: Sequence[str | float] | str | float = (),
    totals: Totals | None = None,
    sheet: str | int | None = None,
) -> Table:
    """Read columns of numbers, dates, times or labels from a table, as a person saved it.

    Where the file can be read two ways, the error names the setting that settles it.

    Args:
        source: The path or the bytes of a table or a workbook. Up to 500 MB and ten million lines.
        columns: Names, whatever their case and spacing, or positions counted from 1.
        categories: Those of the columns to read as labels, even if they look like numbers.
        decimal: `"point"` or `"comma"`, for a column in which 1,234 could be either.
        dates: `"day-first"` or `"month-first"`, for a file in which 03/04/2025 could be either.
        header_line: The line with the names, or 0 for none.
        separator: `"comma"`, `"semicolon"`, `"tab"`, `"bar"`, `"space"` or the sign itself.
        missing: Codes or words that stand for a missing value, such as -999. `"none"` says that
            a number which only looks like a code is real.
        totals: `"drop"` a row that may be a total of others, or `"keep"` every such row.
        sheet: For a workbook, a sheet's name or its position from 1. By default, the first.

    Raises:
        DataError: If a cell is unlike its column, or can be read two ways. It names the line.

    Examples:
        >>> sheet = "Sales\\nSize;Price\\n1,5;1.200,50 €\\n2;1.900,00 €".encode()
        >>> read_table(sheet, ["size", "price"])["price"]
        array([1200.5, 1900. ])
    """
    settings = (
        ("decimal", decimal, DECIMALS),
        ("dates", dates, DATE_ORDERS),
        ("totals", totals, TOTALS),
    )
    for setting, choice, choices in settings:
        if choice is not None and choice not in choices:
            raise DataError(f"{setting} must be {' or '.join(choices)}, not {choice!r}")
    if isinstance(columns, str) or not columns:
        raise DataError("columns must be a list of one or more names")
    text = open_text(source, sheet)
    data, separator = text.data, text.separator or separator
    decimal = "point" if text.sheet else decimal
    ledger = Ledger(count_lines(data))
    try:
        layout = find_layout(data, columns, header_line, separator)
        positions = list(dict.fromkeys(map(layout.position, columns)))
    except DataError as error:
        if sheet is not None or len(text.sheets) < 2 or isinstance(error, UnclearError):
            raise
        others = {name: f"Read {name}" for name in text.sheets[:10] if name != text.sheet}
        raise UnclearError(f"on the sheet {quoted(text.sheet)}, {error}", "sheet", others) from None
    as_labels = set(map(layout.position, categories))
    if not separator:
        refuse_spilt_numbers(data, layout)

    gathered, padded = gather(data, layout, positions, ledger, as_labels)
    lines = ledger.lines(Fate.DATA)
    if len(lines) == 0:
        raise DataError("the file has no rows under its header")
    markers = [str(marker).strip() for marker in np.array(missing, dtype=object, ndmin=1)]
    reader = ColumnReader(layout, lines, decimal, dates, markers)
    read = [reader.read(p, gathered.pop(0), p in as_labels) for p in positions]

    is_summary = np.zeros(len(lines), dtype=bool)
    if totals != "keep":
        is_summary[summary_rows([cells.column for cells in read], lines, data, layout, totals)] = (
            True
        )
    for cells in read:
        reader.refuse_faults(cells, ~is_summary)
    is_dropped = np.logical_or.reduce([cells.gaps for cells in read]) & ~is_summary
    kept = ~is_dropped & ~is_summary
    if not kept.any():
        raise DataError("no row has a value in every chosen column")
    ledger.record(lines[is_summary], Fate.SUMMARY)
    ledger.record(lines[is_dropped], Fate.MISSING)

    final = {p: cells.column.keeping(kept) for p, cells in zip(positions, read, strict=True)}
    notes = ledger.notes()
    if len(text.sheets) > 1:
        notes.insert(0, f"This is the sheet {quoted(text.sheet)}, of {listed(text.sheets)}.")
    if padded:
        notes.append(f"Too few cells, so the last were taken as empty: {numbered('line', padded)}.")
    for cells, column in zip(read, final.values(), strict=True):
        notes += filter(None, [*cells.notes, column.describe()])
    chosen = {column: final[layout.position(column)] for column in columns}
    counts, header = ledger.counts(), layout.header
    is_plain = (
        text.is_as_saved
        and layout.separator == ","
        and header is not None
        and (header[0], len(header[2])) == (1, len(layout.names))
        and counts.keys() <= {"header", "data", "missing", "blank"}
        and not markers
        and not padded
        and all(column.is_plain for column in final.values())
        and b", " not in data
    )
    return Table(chosen, lines[kept], int(is_dropped.sum()), counts, notes, is_plain)
