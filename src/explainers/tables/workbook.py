"""A sheet of a workbook, written out as CSV, so that one reader serves both."""

import csv
import io
import re
import zipfile
from datetime import timedelta
from typing import Any

from explainers.core.errors import DataError
from explainers.core.text import listed, one_line, quoted

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_MOST_UNPACKED_BYTES = 2_000_000_000
_MOST_CELLS = 50_000_000


def sheet_as_csv(raw: bytes, sheet: str | int | None) -> tuple[bytes, str, list[str]]:
    """Returns the text, the sheet's name and every sheet's. The default is the first filled one."""
    import python_calamine as calamine  # Not at the top: most tables are text.

    try:
        _refuse_if_vast(raw)
        book = calamine.load_workbook(io.BytesIO(raw))
        names = book.sheet_names
        shown = [
            s.name for s in book.sheets_metadata if s.visible == calamine.SheetVisibleEnum.Visible
        ]
        choices = (
            book.get_sheet_by_name(name, load_merged_cells=False)
            for name in (shown if sheet is None else [_find(sheet, names)])
        )
        chosen = next((choice for choice in choices if choice.height), None)
    except (calamine.CalamineError, zipfile.BadZipFile) as error:
        raise DataError(
            f"this is not a workbook that can be read ({error}): save it as CSV"
        ) from None
    if chosen is None:
        raise DataError("the sheet is empty")
    text, (top, _) = io.StringIO(), chosen.start or (0, 0)
    text.write("\n" * top)  # so that a line's number is its row's
    csv.writer(text, lineterminator="\n").writerows(
        map(_as_text, row) for row in chosen.to_python()
    )
    return text.getvalue().encode(), chosen.name, names


def _find(sheet: str | int, names: list[str]) -> str:
    for name in sorted(names, key=lambda name: name != sheet):
        if name.casefold() == str(sheet).casefold():
            return name
    if str(sheet).isdecimal() and 1 <= int(sheet) <= len(names):
        return names[int(sheet) - 1]
    known = listed(list(map(quoted, names)))
    raise DataError(f"no sheet is called {quoted(str(sheet))}; the sheets are {known}")


def _refuse_if_vast(raw: bytes) -> None:
    """A sheet is read as a full rectangle, so one stray cell far away could exhaust the memory."""
    if not raw.startswith(SIGNATURES[0]):
        return
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        if sum(part.file_size for part in archive.infolist()) > _MOST_UNPACKED_BYTES:
            raise DataError("the workbook unpacks to over 2 GB: save the sheet as CSV")
        for name in filter(re.compile(r"xl/worksheets/[^/]+\.xml").fullmatch, archive.namelist()):
            corner = re.search(rb'<dimension ref="\w+:([A-Z]+)(\d+)', archive.open(name).read(4096))
            if corner and _column_number(corner[1]) * int(corner[2]) > _MOST_CELLS:
                cell = (corner[1] + corner[2]).decode()
                raise DataError(
                    f"a sheet reaches to {cell}, over the limit of {_MOST_CELLS:,} cells"
                )


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def _as_text(cell: Any) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    if isinstance(cell, timedelta):
        return f"-{-cell}" if cell.days < 0 else str(cell)
    return (
        one_line(cell)
        if isinstance(cell, str)
        else "#ERROR"
        if "Error" in type(cell).__name__
        else str(cell)
    )
