"""Read a gathered column, and tell its missing values from its faults."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from explainers.core.errors import DataError
from explainers.core.text import numbered, quoted
from explainers.tables.columns import TableColumn, read_column, read_labels
from explainers.tables.dates import Calendar, DateOrder
from explainers.tables.errors import CellError
from explainers.tables.layout import Layout
from explainers.tables.missing import is_missing, is_missing_label, suspected_code
from explainers.tables.numbers import Decimal, is_number, proven_decimal, read_numbers

NO_CODES = "none"
_USUAL_GAPS = {"", "NA"}
_FAULTS = {
    "number": "is not a number",
    "date": "is not a date like the others, with any month in English",
    "time": "is not a time like the others",
}


class ReadColumn(NamedTuple):
    """`faults` holds the cells that could not be read, by row. One may yet be a total's label."""

    column: TableColumn
    gaps: NDArray[np.bool_]
    faults: dict[int, str]
    notes: list[str]


@dataclass(frozen=True)
class ColumnReader:
    layout: Layout
    lines: NDArray[np.int64]
    decimal: Decimal | None
    dates: DateOrder | None
    markers: list[str]
    """What the caller says stands for a missing value."""

    def read(self, position: int, gathered: NDArray[Any] | str, as_labels: bool) -> ReadColumn:
        name = self.layout.names[position]
        if self.layout.names.count(name) > 1:
            name = f"{name} (column {position + 1})"
        if isinstance(gathered, str):
            read = self._read_text(name, list(map(str.strip, gathered.split("\0"))), as_labels)
        else:
            proven = "point" in map(proven_decimal, self.layout.cells(position))
            decimal = "point" if proven else self.decimal or self.layout.decimal
            column = TableColumn(name, "number", gathered, decimal=decimal, is_plain=True)
            read = ReadColumn(column, np.isnan(gathered), {}, [])
        read = read._replace(column=replace(read.column, position=position))
        if read.column.kind == "number":
            for marker in filter(is_number, self.markers):
                [code] = read_numbers([marker], read.column.decimal or "point", None).values
                read.gaps[read.column.values == code] = True
            read.column.values[read.gaps] = np.nan
        if read.gaps.all():
            raise DataError(f"column {quoted(name)} is empty in every row, or holds only signs")
        return read

    def refuse_faults(self, read: ReadColumn, is_data: NDArray[np.bool_]) -> None:
        """Every filled cell of a data row counts, even if another column drops that row."""
        column = read.column
        for row, cell in read.faults.items():
            if is_data[row]:
                fault = f"{_FAULTS[column.kind]}; correct it, or make the column a category, "
                fault += "unless it marks a missing value"
                error = CellError(cell, fault, "missing", {cell: f"{quoted(cell)} means missing"})
                raise error.located(column.name, self.lines[row])
        if column.kind != "number":
            return
        filled = is_data & ~read.gaps
        code = suspected_code(column.values if filled.all() else column.values[filled])
        if code is None:
            return
        text, lines = column.text(code), self.lines[filled & (column.values == code)]
        if NO_CODES not in self.markers:
            fault = "lies far outside its column, as a code for a missing value would"
            meanings = {text: f"{text} means missing", NO_CODES: "It is a real value"}
            raise CellError(text, fault, "missing", meanings).located(column.name, lines[0])
        read.notes.append(f"In {column.name}, {text} was taken as real: {numbered('line', lines)}.")

    def _read_text(self, name: str, cells: list[str], as_labels: bool) -> ReadColumn:
        if self.markers:
            markers = {marker.casefold() for marker in self.markers} - {NO_CODES}
            cells = ["" if cell.casefold() in markers else cell for cell in cells]
        try:
            column = (
                read_labels(name, cells)
                if as_labels
                else read_column(
                    name, cells, Calendar(self.dates), self.decimal, self.layout.decimal
                )
            )
        except CellError as error:
            raise error.located(name, self.lines[cells.index(error.cell)]) from None
        if column.kind == "label":
            absent = set(filter(is_missing_label, set(column.values)))
            absent -= {"NA"} if NO_CODES in self.markers else set()  # as in North America
            gaps = np.fromiter(map(absent.__contains__, column.values), bool)
            return ReadColumn(_noting_gaps(column, absent), gaps, {}, [])

        gaps = np.isnan(column.values)
        unread = {row: cells[row] for row in np.flatnonzero(gaps).tolist()}
        absent = set(filter(is_missing, set(unread.values())))
        faults = {row: cell for row, cell in unread.items() if cell not in absent}
        gaps[list(faults)] = False
        return ReadColumn(_noting_gaps(column, absent), gaps, faults, _example(column, cells))


def _noting_gaps(column: TableColumn, markers: set[str]) -> TableColumn:
    return replace(column, is_plain=column.is_plain and markers <= _USUAL_GAPS)


def _example(column: TableColumn, cells: list[str]) -> list[str]:
    """Show how a number was read, if it has a mark that others would read another way."""
    marks = {"point": ",", "comma": ",.", None: ""}[column.decimal]
    for cell, value in zip(cells[:1000], column.values, strict=False):
        if any(mark in cell for mark in marks) and not np.isnan(value):
            return [f"In {column.name}, {quoted(cell)} was read as {value:.15g}."]
    return []
