"""From a file's bytes to its text."""

from explainers.core.errors import DataError

MOST_BYTES = 500_000_000
MOST_LINES = 10_000_000
_SPREADSHEET_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def refuse_if_larger(size: int) -> None:
    if size > MOST_BYTES:
        raise DataError(f"the file is over the limit of {MOST_BYTES // 10**6} MB")


def as_utf8(raw: bytes) -> bytes:
    """The file in UTF-8, which takes less memory than a string, with every line ending in \\n."""
    from bs4.dammit import UnicodeDammit  # Not at the top: the maths loads numpy alone.

    refuse_if_larger(len(raw))
    if raw.startswith(_SPREADSHEET_SIGNATURES):
        raise DataError(
            "this is a spreadsheet workbook (such as .xlsx) or an archive, not text: "
            "open it, choose Save As, pick CSV, and use that file"
        )
    text = UnicodeDammit(raw, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    if text is None or "\0" in text:
        raise DataError("this is not a text table that can be read: save it as CSV in UTF-8")
    if not text or text.isspace():
        raise DataError("the file is empty")
    data = text.encode()
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return data if data.endswith(b"\n") else data + b"\n"


def count_lines(data: bytes) -> int:
    count = data.count(b"\n")
    if count > MOST_LINES:
        raise DataError(f"the file is over the limit of {MOST_LINES:,} lines")
    return count
