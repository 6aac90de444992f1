"""Choose the separator: the one under which the header and the rows agree."""

import re
from collections import Counter
from itertools import islice

from explainers.core.errors import DataError
from explainers.tables.columns import is_value
from explainers.tables.errors import UnclearError
from explainers.tables.rows import ONE_COLUMN, SEPARATORS, Row, rows_of, stray_quote

_SAMPLE_ROWS = 200
_SAMPLE_BYTES = 1_000_000
_FEWEST_SAMPLE_ROWS = 30


def sample_rows(data: bytes, separator: str) -> list[Row]:
    """The first rows that are not blank."""
    count = min(_SAMPLE_ROWS, max(_FEWEST_SAMPLE_ROWS, data.count(b"\n", 0, _SAMPLE_BYTES)))
    filled = (row for row in rows_of(data, separator) if "".join(row[2]).strip())
    return [
        (first, last, [c.strip() for c in cells]) for first, last, cells in islice(filled, count)
    ]


def usual_width(rows: list[Row]) -> int:
    """Of the rows with a value in them, so that titles and notes do not outvote a short table."""
    widths = Counter(len(cells) for _, _, cells in rows if any(map(is_value, cells)))
    return max(widths, key=lambda width: (widths[width], width), default=0)


def named_separator(name: str) -> str:
    separator = SEPARATORS.get(name, name.replace("\\t", "\t"))
    if len(separator) != 1 or separator in '"\n\r' or separator.isalnum():
        raise DataError(f"separator must be {', '.join(SEPARATORS)} or one sign, not {name!r}")
    return separator


def find_separator(data: bytes) -> str:
    scores = {
        name: _agreement(sample_rows(data, separator), separator)
        for name, separator in SEPARATORS.items()
        if separator.encode() in data
    }
    best = max(filter(None, scores.values()), default=None)
    whole_lines = sample_rows(data, ONE_COLUMN)
    if not best or (not best[0] and _is_one_column(whole_lines)):
        return ONE_COLUMN
    # Spaces often stand beside the real separator, so they lose a tie.
    tied = [name for name, score in scores.items() if score == best]
    if len(marks := [name for name in tied if name != "space"]) > 1:
        choices = {name: f"By {name}s" for name in marks}
        raise UnclearError("the columns could be parted in more than one way", "separator", choices)
    return SEPARATORS[tied[0]]


def no_values(data: bytes) -> DataError:
    """The error for a file in which no cell is a value. An open quote may be why."""
    for separator in SEPARATORS.values():
        for first, last, cells in sample_rows(data, separator):
            if last > first and re.search(r"\n.*\d", "".join(cells)):
                return stray_quote(first)
    return DataError("found no rows of numbers in columns parted by commas, semicolons or tabs")


def _agreement(rows: list[Row], separator: str) -> tuple[bool, float, float] | None:
    """Whether a header fits, the share of rows that do, and that of digits which land in values."""
    width = usual_width(rows)
    if width < 2:
        return None
    start = next(
        i for i, row in enumerate(rows) if len(row[2]) == width and any(map(is_value, row[2]))
    )
    body = [cells for _, _, cells in rows[start:] if re.search(r"\d", "".join(cells))]
    strays = sum(any(cell != cell.strip(",;|") for cell in cells) for cells in body)
    if not body or (separator == " " and 2 * strays > len(body)):
        return None
    digits = Counter[bool]()
    for cells in body:
        for cell in cells:
            digits[is_value(cell)] += len(re.findall(r"\d", cell[:100]))
    needed = max(2, *(i + 1 for cells in body for i, cell in enumerate(cells[:width]) if cell))

    def fits(cells: list[str]) -> bool:
        """Empty cells at the end of a row may be written out or left off."""
        return len(cells) >= needed and not any(cells[width:])

    named = any(fits(cells) for _, _, cells in rows[:start])
    even = sum(map(fits, body)) / len(body)
    return named, round(even, 1), digits[True] / digits.total()


def _is_one_column(lines: list[Row]) -> bool:
    """Whether each line is one value, such as $1,520, with a name right above or a sign before."""
    values = [i for i, (_, _, [text]) in enumerate(lines) if is_value(text)]
    if not values or len(values) < 0.9 * (len(lines) - values[0]):
        return False
    start, texts = values[0], [lines[i][2][0] for i in values]
    has_name = start > 0 and lines[start - 1][1] + 1 == lines[start][0]
    uneven = len({text.count(",") for text in texts}) > 1
    return has_name or uneven or not all(re.fullmatch(r"[-\d,. ]+", text) for text in texts)
