"""From a file's bytes to its text."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from explainers.core.errors import DataError
from explainers.tables.workbook import SIGNATURES, sheet_as_csv

MOST_BYTES = 500_000_000
MOST_LINES = 10_000_000


def refuse_if_larger(size: int) -> None:
    if size > MOST_BYTES:
        raise DataError(f"the file is over the limit of {MOST_BYTES // 10**6} MB")


class Text(NamedTuple):
    data: bytes
    """In UTF-8, which takes less memory than a string, with every line ending in \\n."""
    is_as_saved: bool = False
    separator: str | None = None
    sheet: str = ""
    sheets: Sequence[str] = ()


def open_text(source: str | os.PathLike[str] | bytes, sheet: str | int | None = None) -> Text:
    refuse_if_larger(len(source) if isinstance(source, bytes) else Path(source).stat().st_size)
    raw = source if isinstance(source, bytes) else Path(source).read_bytes()
    if raw.startswith(SIGNATURES):
        data, name, names = sheet_as_csv(raw, sheet)
        return Text(data, separator="comma", sheet=name, sheets=names)
    if sheet is not None:
        raise DataError("a sheet was named, but this is a text file and not a workbook")
    return _decoded(raw)


def _decoded(raw: bytes) -> Text:
    from bs4.dammit import UnicodeDammit  # Not at the top: the maths loads numpy alone.

    text = UnicodeDammit(raw, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    if text is None or "\0" in text:
        raise DataError("this is not a text table that can be read: save it as CSV in UTF-8")
    if not text or text.isspace():
        raise DataError("the file is empty")
    data = text.encode()
    if is_utf8 := data == raw:
        data = raw  # One copy is enough.
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return Text(data if data.endswith(b"\n") else data + b"\n", is_utf8)


def count_lines(data: bytes) -> int:
    count = data.count(b"\n")
    if count > MOST_LINES:
        raise DataError(f"the file is over the limit of {MOST_LINES:,} lines")
    return count
