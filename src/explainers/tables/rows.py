"""Split text into rows of cells, each with the lines of the file that it covers."""

import csv
import io
from collections.abc import Iterator

from explainers.core.errors import DataError
from explainers.tables.text import MOST_BYTES

Row = tuple[int, int, list[str]]
"""Its first line, its last line, and its cells."""

SEPARATORS = {"tab": "\t", "semicolon": ";", "comma": ",", "bar": "|", "space": " "}
ONE_COLUMN = "\0"
"""A separator that no text holds."""


def rows_of(data: bytes, separator: str) -> Iterator[Row]:
    lines: Iterator[str] = io.TextIOWrapper(io.BytesIO(data), encoding="utf-8")
    if separator == " ":
        lines = (line.replace("\t", " ").strip(" \n") + "\n" for line in lines)
    csv.field_size_limit(max(csv.field_size_limit(), MOST_BYTES))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    first = 1
    for cells in reader:
        last = reader.line_num
        yield first, last, cells
        first = last + 1


def stray_quote(line: int) -> DataError:
    return DataError(
        f'line {line} opens a quote (") that runs on into other rows; close or remove it'
    )
