"""A column's cells as values: numbers, dates, times or labels, whichever most of them are."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from explainers.core.categories import level_name
from explainers.core.errors import DataError
from explainers.core.floats import Array
from explainers.core.text import listed, one_line, quoted
from explainers.tables.clock import clock_text, is_clock, read_clock, unwound
from explainers.tables.dates import Calendar, as_dates, coded_dates, date_text, is_date, read_dates
from explainers.tables.errors import CellError
from explainers.tables.missing import is_missing
from explainers.tables.numbers import DECIMALS, Decimal, is_number, read_numbers

Kind = Literal["number", "date", "time", "label"]

_SAMPLE_CELLS = 200
_PLAIN_NUMBER = re.compile(r"-?[0-9]{1,15}(\.[0-9]+)?")
_EXAMPLES = {
    "number": "a number",
    "date": "a date such as 2025-04-30",
    "time": "a time such as 9:30",
}


@lru_cache(maxsize=4096)
def kind_of(cell: str) -> Kind | None:
    """None for a cell that marks a missing value."""
    cell = cell.strip()
    if is_number(cell):
        return "number"
    if is_missing(cell):
        return None
    return "time" if is_clock(cell) else "date" if is_date(cell) else "label"


def is_value(cell: str) -> bool:
    return kind_of(cell) not in ("label", None)


def usual_kind(cells: list[str]) -> Kind:
    """Labels must be well over half, so that a few slips among numbers are reported as slips."""
    filled = list(filter(None, cells))
    kinds = Counter(filter(None, map(kind_of, filled[:: 1 + len(filled) // _SAMPLE_CELLS])))
    if kinds.pop("label", 0) > 2 * kinds.total():
        return "label"
    return kinds.most_common(1)[0][0] if kinds else "number"


@dataclass(frozen=True, eq=False)
class TableColumn:
    """A column's values, and how it writes them.

    Dates are counted in days since the earliest, which is `first_day` days after 1970 began.
    """

    name: str
    kind: Kind
    values: NDArray[Any]
    unit: str = ""
    decimal: Decimal | None = None
    calendar: Calendar = Calendar(None)  # noqa: RUF009
    first_day: float = 0
    position: int = 0
    is_plain: bool = False
    """Whether pandas and R would read its cells alike."""
    merged: str = ""
    """An example of two spellings that were taken as one label."""

    def keeping(self, rows: NDArray[np.bool_]) -> "TableColumn":
        """These rows alone. Only now, with any totals gone, can a column be judged as a whole."""
        column = self if rows.all() else replace(self, values=self.values[rows])
        if self.kind == "label":
            return column._with_one_spelling()
        is_bare = self.kind == "number" and not self.unit
        if is_bare and (days := coded_dates(column.values)) is not None:
            column = replace(column, kind="date", values=days, unit="day", is_plain=False)
        if column.kind == "date":
            start = float(column.values.min())
            return replace(column, values=column.values - start, first_day=start)
        return replace(column, values=unwound(column.values)) if self.unit == "hour" else column

    def _with_one_spelling(self) -> "TableColumn":
        """Labels that are all numbers become numbers, which sort as people expect."""
        counts = Counter(self.values.tolist())
        spellings = {label.removesuffix(".0") for label in counts}  # 1.1 and 1.10 stay two labels.
        if all(map(_PLAIN_NUMBER.fullmatch, counts)) and len(set(map(float, counts))) == len(
            spellings
        ):
            return replace(self, values=self.values.astype(float).astype(object))
        # "Yes" and "yes" are one answer, but "Aa" and "aa" may be two genotypes.
        commonest = {label.casefold(): label for label, _ in reversed(counts.most_common())}
        if len(commonest) == len(counts) or max(map(len, counts)) < 3:
            return self
        spelling = {label: commonest[label.casefold()] for label in counts}
        other = next(label for label in counts if spelling[label] != label)
        merged = f"{quoted(other)} was read as {quoted(spelling[other])}"
        return replace(
            self, values=_looked_up(spelling, self.values), merged=merged, is_plain=False
        )

    def written(self, values: NDArray[Any]) -> NDArray[Any]:
        """Values for a spreadsheet, with dates as dates."""
        return as_dates(self.first_day + values) if self.kind == "date" else values

    def text(self, value: Any) -> str:
        """A value, written so that `read` gives it back."""
        if self.kind == "date":
            return date_text(self.first_day + value)
        if self.kind == "time":
            return clock_text(value / 60 if self.unit == "minute" else value)
        if self.kind == "number":
            return f"{value:.15g}".replace(".", DECIMALS[self.decimal or "point"])
        return level_name(value)

    def plain(self, value: Any) -> str:
        """A value, written so that no reader could take it two ways."""
        return f"{value:.15g}" if self.kind == "number" else self.text(value)

    def read(self, cells: list[str], lines: NDArray[Any] | None = None) -> NDArray[Any]:
        """Further values, such as ones to predict at, read as the column's own cells were."""
        try:
            values = self._read(cells)
            if self.kind != "label" and np.isnan(values).any():
                cell = cells[int(np.isnan(values).argmax())]
                raise CellError(cell, f"cannot be read; give {_EXAMPLES[self.kind]}")
        except CellError as error:
            line = "" if lines is None else f" on line {lines[cells.index(error.cell)]}"
            raise DataError(
                f"for {quoted(self.name)}{line}, {quoted(error.cell)} {error.fault}"
            ) from None
        return values

    def _read(self, cells: list[str]) -> NDArray[Any]:
        if self.kind == "label":
            known = set(self.values.tolist())
            spelling = {level_name(v).casefold(): v for v in known} | {
                level_name(v): v for v in known
            }
            found = {
                c: spelling.get(_tidy(c), spelling.get(_tidy(c).casefold())) for c in set(cells)
            }
            if unseen := [cell for cell in cells if found[cell] is None]:
                levels = listed([quoted(level_name(level)) for level in sorted(known)])
                raise CellError(unseen[0], f"is not among the levels that were fitted: {levels}")
            return _looked_up(found, cells)
        if self.kind == "date":
            months = [
                f"{c[:4]}-{c[-2:]}" if len(c) in (6, 7) and is_number(c) else c for c in cells
            ]
            return read_dates(months, self.calendar)[0] - self.first_day
        numbers, _, unit, _ = read_numbers(cells, self.decimal, None)
        if unit not in ("", self.unit) and (self.unit or unit == "%"):
            span = f"{self.plain(self.values.min())} to {self.plain(self.values.max())}"
            cell = next(cell for cell in cells if unit in cell)
            raise CellError(cell, f"is not in the unit of the column, which runs from {span}")
        if self.kind == "time":
            # The extra cell tells the reading that 3:45 is in minutes, as this column's were.
            times = read_clock([*cells, "0:00.0" if self.unit == "minute" else ""])[0][:-1]
            return np.where(np.isnan(times), numbers, times)
        return numbers

    def describe(self) -> str:
        if self.kind == "date":
            last = self.text(self.values.max())
            return f"{self.name} holds dates up to {last}, counted in days since {self.text(0)}."
        if self.kind == "time":
            written = "minutes and seconds" if self.unit == "minute" else "hours and minutes"
            span = f"{self.values.min():.6g} to {self.values.max():.6g}"
            return f"{self.name} is read as {written}, and counted in {self.unit}s: {span}."
        if self.merged:
            return f"In {self.name}, {self.merged}: the case of a label does not count."
        if self.unit:
            return f"{self.name} is in {self.unit}; the sign was taken off, and the numbers kept."
        return ""


def read_column(
    name: str, cells: list[str], calendar: Calendar, *decimals: Decimal | None
) -> TableColumn:
    """A cell that is not of the column's kind is NaN. `decimals` are as `read_numbers` takes."""
    values: Array
    match kind := usual_kind(cells):
        case "number":
            values, decimal, unit, is_bare = read_numbers(cells, *decimals)
            return TableColumn(
                name, kind, values, unit, decimal, is_plain=is_bare and decimal == "point"
            )
        case "date":
            values, calendar = read_dates(cells, calendar)
            return TableColumn(name, kind, values, "day", calendar=calendar)
        case "time":
            return TableColumn(name, kind, *read_clock(cells))
    return read_labels(name, cells)


def read_labels(name: str, cells: list[str]) -> TableColumn:
    """Equal labels share one string, so that a long column of them takes little memory."""
    tidied = {cell: _tidy(cell) for cell in set(cells)}
    is_plain = all(cell == label for cell, label in tidied.items())
    return TableColumn(name, "label", _looked_up(tidied, cells), is_plain=is_plain)


def _tidy(label: str) -> str:
    return unicodedata.normalize("NFC", one_line(label))


def _looked_up(meanings: Mapping[str, Any], cells: Iterable[str]) -> NDArray[np.object_]:
    return np.array(list(map(meanings.__getitem__, cells)), dtype=object)
