"""Gather the cells of the chosen columns, and give every other line its reason."""

import io
import re
import warnings
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from explainers.core.errors import DataError
from explainers.core.text import counted
from explainers.tables.columns import is_value, kind_of
from explainers.tables.layout import Layout, is_comment
from explainers.tables.ledger import Fate, Ledger
from explainers.tables.missing import is_missing_label
from explainers.tables.numbers import proven_decimal
from explainers.tables.rows import rows_of, stray_quote

_BATCH_CELLS = 100_000
_PLAIN_NUMBER = re.compile(r"[-+]?[\d.]+([eE][-+]?\d+)?")


class Cells(NamedTuple):
    """A column is an array of numbers, or its cells' text joined by nulls, which is compact."""

    columns: list[NDArray[Any] | str]
    padded: list[int]
    """The lines that had too few cells."""


def gather(
    data: bytes, layout: Layout, positions: list[int], ledger: Ledger, as_text: set[int]
) -> Cells:
    first_line, header = layout.sample[0][0], layout.header
    for first, last, cells in rows_of(data, layout.separator):
        if first >= first_line:
            break
        above = Fate.DESCRIPTION if header and first > header[0] else Fate.TITLE
        fate = Fate.HEADER if header and first == header[0] else above
        ledger.record(first, fate if "".join(cells).strip() else Fate.BLANK)
        ledger.record(np.arange(first, last) + 1, Fate.CONTINUED)
    plain = _read_if_plain(data, layout, positions, ledger, as_text)
    return Cells(plain, []) if plain else _read_row_by_row(data, layout, positions, ledger)


def _read_if_plain(
    data: bytes, layout: Layout, positions: list[int], ledger: Ledger, as_text: set[int]
) -> list[NDArray[Any] | str] | None:
    """numpy reads five times as fast, but only where every line is a full row of plain numbers."""
    types = {p: "O" if p in as_text else _plain_type(layout.cells(p)) for p in positions}
    first_line, separator = layout.sample[0][0], layout.separator
    body = sum(map(len, islice(io.BytesIO(data), first_line - 1)))
    # numpy would take a comment for a row, and keep the quotes of a cell that starts with a space.
    is_tricky = any(
        data.find(mark[-1], body) >= 0 and data.find(mark, body) >= 0 for mark in (b"\n#", b' "')
    )
    if is_tricky or set(types.values()) == {"O"}:
        return None
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("error")  # Older numpy only warns that 1.044 is no integer.
            table = np.loadtxt(
                io.BytesIO(data),
                [(str(i), types.get(i, "U1")) for i in range(len(layout.names))],
                comments=None,
                delimiter=None if separator == " " else separator,
                skiprows=first_line - 1,
                encoding="utf-8",
                quotechar='"',
                ndmin=1,
            )
    except (ValueError, Warning):
        return None
    after = first_line + len(table)
    if not data.endswith(b"\n" * (len(ledger) - after + 2)):
        return None  # A blank line or a quoted line break stands among the rows.
    columns = [
        "\0".join(table[str(p)]) if types[p] == "O" else table[str(p)].astype(float)
        for p in positions
    ]
    if any(not isinstance(column, str) and np.isinf(column).any() for column in columns):
        return None
    ledger.record(np.arange(after, len(ledger) + 1), Fate.BLANK)
    return columns


def _plain_type(cells: list[str]) -> str:
    if not all(map(_PLAIN_NUMBER.fullmatch, cells)):
        return "O"
    if "point" in map(proven_decimal, cells):
        return "f8"
    return "O" if "." in "".join(cells) else "i8"


def _read_row_by_row(data: bytes, layout: Layout, positions: list[int], ledger: Ledger) -> Cells:
    width, first_line, probe = (
        len(layout.names),
        layout.sample[0][0],
        max(layout.measured, default=0),
    )
    has_digit, name = re.compile("[0-9]").search, layout.names[probe]
    batches: list[list[str]] = []
    flat: list[str] = []
    padded: list[int] = []
    wordy: list[int] = []  # Footnotes, unless more data follows them.

    def pack() -> None:
        if flat:
            batches.append(["\0".join(flat[i :: len(positions)]) for i in range(len(positions))])
            flat.clear()

    for line, last, cells in rows_of(data, layout.separator):
        if line < first_line:
            continue
        if last > line:
            _refuse_swallowed_rows(line, cells, layout)
            ledger.record(np.arange(line, last) + 1, Fate.CONTINUED)
        # Nearly every line is an ordinary row, so one quick look spares it the careful one.
        if (
            len(cells) != width
            or not has_digit(cells[probe])
            or cells[probe] == name
            or "#" in cells[0]
        ):
            if fate := _fate(cells, layout):
                ledger.record(line, fate)
                if fate is Fate.NOTE and sum(map(bool, map(str.strip, cells))) > 1:
                    wordy.append(line)
                continue
            if len(cells) != width:
                _refuse_uneven_row(line, cells, layout)
            if len(cells) < width:
                padded.append(line)
                cells += [""] * (width - len(cells))
        if wordy:
            raise DataError(
                f"line {wordy[0]} has words where the rows around it have numbers; "
                "if a second table starts there, save each in a file of its own"
            )
        for position in positions:
            flat.append(cells[position])
        if len(flat) > _BATCH_CELLS:
            pack()
    pack()
    return Cells(["\0".join(pieces) for pieces in zip(*batches, strict=True)], padded)


def _fate(cells: list[str], layout: Layout) -> Fate | None:
    """Why a line is not a row of data, or None if it is one."""
    if not "".join(cells).strip():
        return Fate.BLANK
    if is_comment(cells, layout.measured):
        return Fate.COMMENT
    if layout.header and [cell.strip() for cell in cells] == layout.header[2]:
        return Fate.REPEATED_HEADER
    is_full = len(cells) == len(layout.names)
    if any(is_value(cells[i]) for i in layout.measured if i < len(cells)):
        # "Adapted from Smith, 2020" has a value, but is no row.
        return Fate.NOTE if not is_full and not _looks_like_a_row(cells, layout) else None
    has_words = any(kind_of(cells[i]) == "label" for i in layout.measured if i < len(cells))
    return Fate.NOTE if has_words or not is_full else None


def _looks_like_a_row(cells: list[str], layout: Layout) -> bool:
    has_words = any(kind_of(cells[i]) == "label" for i in layout.measured if i < len(cells))
    return not has_words or sum(map(is_value, cells)) >= len(layout.measured)


def _refuse_uneven_row(line: int, cells: list[str], layout: Layout) -> None:
    width = len(layout.names)
    if layout.separator == " ":
        advice = "write NA for an empty cell, and put quotes around one that holds a space"
    elif "".join(cells[width:]).strip():
        advice = "if a cell holds the separator, as 1,5 may, put it in quotes"
    else:
        return
    fault = f"line {line} has {counted(len(cells), 'cell')}, but the table has {width} columns"
    raise DataError(f"{fault}; {advice}")


def _refuse_swallowed_rows(line: int, cells: list[str], layout: Layout) -> None:
    """A quoted cell may hold line breaks, unless its lines are themselves rows of this table."""
    width, separator = len(layout.names), layout.separator

    def is_row(text: str) -> bool:
        parts = text.split(None if separator == " " else separator)
        values = {i for i, part in enumerate(parts) if is_value(part)}
        marked = {i for i, part in enumerate(parts) if len(part) > 1 and is_missing_label(part)}
        return len(parts) == width and values <= set(layout.measured) <= values | marked

    first, *later = separator.join(cells).split("\n", 100)
    starts_as_row = is_row(first) or len(cells) != width
    if starts_as_row and any(map(is_row, later[:99])):
        raise stray_quote(line)
