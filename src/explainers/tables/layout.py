"""Work out a table's header, its column names and where its rows start, from its first lines."""

import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from explainers.core.errors import DataError
from explainers.core.text import counted, listed, one_line, quoted
from explainers.tables.columns import is_value, kind_of
from explainers.tables.errors import UnclearError
from explainers.tables.missing import is_missing_label
from explainers.tables.numbers import Decimal, proven_decimal
from explainers.tables.rows import ONE_COLUMN, Row
from explainers.tables.separator import (
    find_separator,
    named_separator,
    no_values,
    sample_rows,
    usual_width,
)

_MOST_NAMES_LISTED = 20


@dataclass(frozen=True)
class Layout:
    separator: str
    names: list[str]
    measured: list[int]
    """The columns that mostly hold values."""
    header: Row | None
    sample: list[Row]
    """The first rows of data."""
    decimal: Decimal | None
    """The mark that the file as a whole points to, if it points to one."""

    def cells(self, position: int) -> list[str]:
        return [cells[position] for _, _, cells in self.sample if position < len(cells)]

    def position(self, wanted: str | int) -> int:
        """Find a column by name, whatever its case and spacing, or by counting from 1."""
        if isinstance(wanted, str):
            for spell in (one_line, folded):
                found = [i for i, name in enumerate(self.names) if spell(name) == spell(wanted)]
                if len(found) > 1:
                    places = " or ".join(str(i + 1) for i in found[:_MOST_NAMES_LISTED])
                    raise DataError(f"several columns are called {quoted(wanted)}; say {places}")
                if found:
                    return found[0]
        if str(wanted).isdecimal() and 1 <= int(wanted) <= len(self.names):
            return int(wanted) - 1
        if self.separator == ONE_COLUMN:
            raise self.too_narrow()
        known = f"the columns are {listed(list(map(quoted, self.names)), _MOST_NAMES_LISTED)}"
        if self.header is None:
            known = f"the file has no header, so count its columns from 1 to {len(self.names)}"
        raise DataError(f"no column is called {quoted(str(wanted))}; {known}")

    def too_narrow(self) -> DataError:
        fault = f"two columns are needed, and the file has only one, {quoted(self.names[0])}"
        if split := next((cell for cell in self.cells(0) if "," in cell), None):
            doubt = f"{fault}, unless {quoted(split)} is two cells"
            return UnclearError(doubt, "separator", {"comma": "Commas part the columns"})
        return DataError(fault)


def find_layout(
    data: bytes,
    wanted: Sequence[str | int] = (),
    header_line: int | None = None,
    separator: str | None = None,
) -> Layout:
    """`header_line` overrides the search for a header; 0 says that there is none."""
    separator = named_separator(separator) if separator else find_separator(data)
    rows = sample_rows(data, separator)
    width = usual_width(rows)
    if not width:
        return _labels_only(data, wanted, header_line, separator)
    measured = _measured_columns(rows, width)
    filled = [0 if is_comment(cells, measured) else _count(cells, measured) for *_, cells in rows]
    start = filled.index(max(filled))

    top = [_uncommented(row, width) for row in rows[:start]]
    if header_line is None:
        header = _named_row([*top, *rows[start:]], wanted, width) or _wordiest(top, measured, width)
    else:
        header = next((row for row in [*top, *rows[start:]] if row[0] == header_line), None)
        if header_line and not header:
            raise DataError(f"line {header_line} is blank, or too far down to be the header")

    def is_data(index: int) -> bool:
        """Above the first full row, only a row with a value, or with no words, is."""
        line, _, cells = rows[index]
        if header:
            wordless = not _words(cells, measured) and len(cells) >= width and not is_comment(cells)
            return line > header[0] and bool(filled[index] or wordless)
        return index >= start or bool(
            filled[index] and len(cells) > 1 and not _words(cells, measured)
        )

    first = next(filter(is_data, range(len(rows))), None)
    if first is None:
        raise DataError("the file has no rows under its header")
    sample = rows[first:]
    titles = _titles(header, sample, data, separator) if header else [""] * width
    if titles is None:
        if header and (header_line or not wanted or not all(map(_is_position, wanted))):
            raise _misaligned(header, width)
        header, titles = None, [""] * width
    if header is None and header_line is None and _could_be_names(sample, measured):
        line = sample[0][0]
        choices = {line: "It holds names", 0: "It holds data"}
        raise UnclearError(f"line {line} could hold the names, or data", "header_line", choices)
    names = _names(titles)
    if not (measured := [i for i in measured if i < len(names)]):
        raise no_values(data)
    return Layout(separator, names, measured, header, sample, _decimal(sample, measured, separator))


def _labels_only(
    data: bytes, wanted: Sequence[str | int], header_line: int | None, separator: str
) -> Layout:
    """With no value to tell a row from a header, that has the names asked for, or comes first."""
    for mark in "\t;,|" if separator == ONE_COLUMN else separator:
        rows = sample_rows(data, mark)
        width = len(rows[-1][2])
        even = [row for row in rows if len(row[2]) == width]
        if width > 1 and len(even) > max(3, 0.8 * len(rows)):
            given = next((row for row in rows if row[0] == header_line), None)
            header = (
                given if header_line is not None else _named_row(even, wanted, width) or even[0]
            )
            titles = header[2] if header else [""] * width
            sample = [row for row in rows if not header or row[0] > header[0]]
            if sample:
                return Layout(mark, _names(titles), [], header, sample, None)
    raise no_values(data)


def _names(titles: list[str]) -> list[str]:
    return [one_line(title) or f"column {i}" for i, title in enumerate(titles, start=1)]


def is_comment(cells: list[str], measured: Sequence[int] = ()) -> bool:
    """A label such as #1 or #ff0000 starts a row that has all its values."""
    start = cells[0].strip()
    if not start.startswith("#") or is_missing_label(start):
        return False
    return start.startswith("# ") or not measured or _count(cells, measured) < len(measured)


def _measured_columns(rows: list[Row], width: int) -> list[int]:
    body = [cells for _, _, cells in rows if len(cells) >= width and any(map(is_value, cells))]
    values = [sum(is_value(cells[i]) for cells in body) for i in range(width)]
    mostly = [i for i in range(width) if values[i] > sum(_words(cells, [i]) for cells in body)]
    return mostly or [i for i in range(width) if values[i]]


def _count(cells: list[str], columns: Sequence[int]) -> int:
    return sum(i < len(cells) and is_value(cells[i]) for i in columns)


def _words(cells: list[str], columns: Sequence[int]) -> int:
    return sum(i < len(cells) and kind_of(cells[i]) == "label" for i in columns)


def _uncommented(row: Row, width: int) -> Row:
    """numpy writes its header as a comment. A bare # may also be the name of a column."""
    first, last, [start, *rest] = row
    if not start.startswith("#") or (start == "#" and len(rest) < width):
        return row
    return first, last, [start.lstrip("# "), *rest] if start.strip("# ") else rest or [""]


def _is_position(column: str | int) -> bool:
    return str(column).isdecimal()


def _named_row(rows: list[Row], wanted: Sequence[str | int], width: int) -> Row | None:
    """The first row that holds every name asked for. This finds columns called 2019 and 2020."""
    names = {folded(str(n)) for n in wanted if not (_is_position(n) and int(n) <= width)}
    candidates = rows[:1] if all(map(str.isdecimal, names)) and is_value(rows[0][2][-1]) else rows
    return next((row for row in candidates if names and names <= set(map(folded, row[2]))), None)


def _wordiest(top: list[Row], measured: list[int], width: int) -> Row | None:
    """Names stand under any titles, which are sparse or set apart, and over any units."""

    def merit(index: int) -> tuple[object, ...]:
        cells, block = top[index][2], top[index][0] - index
        return len(cells) == width, len({cells[i] for i in measured if _words(cells, [i])}), block

    named = [
        i
        for i, (_, _, cells) in enumerate(top)
        if _words(cells, measured) and sum(map(bool, cells)) >= min(2, width)
    ]
    return top[max(named, key=merit)] if named else None


def _titles(header: Row, sample: list[Row], data: bytes, separator: str) -> list[str] | None:
    """A title for each column, or None if the header's cells do not line up with the rows'."""
    titles, width = header[2], usual_width(sample)
    body = [cells for _, _, cells in sample if any(map(is_value, cells))]
    if 2 * sum(any(cells[len(titles) :]) for cells in body) <= len(body):
        widest = width if separator == " " else max(map(len, body), default=0)
        return None if any(titles[widest:]) else titles
    # R quotes its row labels, and pandas indents the names past them. Neither names that column.
    lines = list(islice(io.BytesIO(data), sample[0][0]))
    labelled = lines[-1].startswith(b'"') or lines[header[0] - 1].startswith((b"  ", b"\t"))
    distinct = len({cells[0] for cells in body}) == len(body)
    return ["", *titles] if len(titles) == width - 1 and labelled and distinct else None


def _misaligned(header: Row, width: int) -> UnclearError:
    doubt = (
        f"line {header[0]} has {counted(len(header[2]), 'name')}, but the rows have {width} cells, "
        "so the names do not line up; mend the file, or choose the columns by position"
    )
    return UnclearError(doubt, "header_line", {0: "Number the columns"})


def _could_be_names(sample: list[Row], measured: list[int]) -> bool:
    """Whether a first row of values, such as 2019 and 2020, is unlike the rows under it."""
    top, *body = (cells for _, _, cells in sample)
    columns = [i for i in measured if i < len(top)]

    def is_unlike(i: int) -> bool:
        below = [cells[i] for cells in body if i < len(cells) and is_value(cells[i])]
        if kind_of(top[i]) not in map(kind_of, below):
            return True
        if not top[i].isdecimal():
            return False
        whole = np.array([float(cell) for cell in below if cell.isdecimal()])
        if len(whole) == 0:
            return True
        is_lone_year = 1800 < int(top[i]) < 2100 and not 1800 < whole.min() <= whole.max() < 2100
        return is_lone_year or abs(float(top[i]) - np.median(whole)) > 3 * np.ptp(whole)

    rising = [top[i].zfill(20) for i in columns] == sorted({top[i].zfill(20) for i in columns})
    return len(body) > 2 and len(columns) > 1 and rising and all(map(is_unlike, columns))


def _decimal(rows: list[Row], measured: list[int], separator: str) -> Decimal | None:
    cells = [cells[i] for _, _, cells in rows for i in measured if i < len(cells)]
    if seen := set(filter(None, map(proven_decimal, cells))):
        return seen.pop() if len(seen) == 1 else None
    # Those who write decimal commas do not part their columns with commas.
    return "point" if separator == "," and not any("," in cell for cell in cells) else None


def folded(name: str) -> str:
    return re.sub(r"[\s_]+", "", one_line(name[:1000]).casefold())
