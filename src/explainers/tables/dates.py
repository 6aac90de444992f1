"""Dates as people write them, read as days since 1970."""

import calendar
import re
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from explainers.core.floats import UNDEFINED, Array
from explainers.tables.errors import CellError

DateOrder = Literal["day-first", "month-first"]
DATE_ORDERS: tuple[DateOrder, ...] = ("day-first", "month-first")

_SECONDS_A_DAY = 86_400
_USUAL_LAST_YEAR = 2068  # As in strptime.
_MONTHS = {"sept": 9} | {
    name.lower(): number
    for names in (calendar.month_name, calendar.month_abbr)
    for number, name in enumerate(names)
}
_DAY, _NAME = r"(?P<day>\d\d?)(?:st|nd|rd|th)?", r"(?P<name>[a-z]{3,9})\.?"
_YEAR, _FULL_YEAR, _QUARTER = r"'?(?P<year>\d{4}|\d\d)", r"(?P<year>\d{4})", "q(?P<quarter>[1-4])"
_TIME = (
    r"(?:,?[ t:](?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d(?:\.\d+)?))?"
    r" ?(?P<half>[ap]m)?)?"
)
_FORMS = [
    re.compile(rf"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?{form}{_TIME}", re.IGNORECASE)
    for form in (
        rf"(?P<first>\d\d?)(?P<mark>[-/.])(?P<next>\d\d?)(?P=mark){_YEAR}",
        rf"{_FULL_YEAR}(?P<mark>[-/.])(?P<month>\d\d?)(?P=mark)(?P<day>\d\d?)",
        rf"{_DAY}\.?[- /]?{_NAME},?[- /]?{_YEAR}",
        rf"{_NAME}[- ]{_DAY},?[- ]{_YEAR}",
        rf"{_NAME}[- /]?{_YEAR}",
        rf"{_FULL_YEAR}[- /]?{_NAME}(?:[- /]{_DAY})?",
        rf"{_FULL_YEAR}(?:[-/]|[- ]?m)(?P<month>\d\d?)",
        rf"(?P<month>\d\d?)[-/]{_FULL_YEAR}",
        rf"{_FULL_YEAR}[- /:]?{_QUARTER}",
        rf"{_QUARTER}[- /]?{_YEAR}",
    )
]
_Parts = dict[str, str]
# Ways to turn a code into one like 20250401, and whether the code has decimals.
_CODES: list[tuple[Callable[[Any], Any], bool]] = [
    (lambda day: day, False),
    (lambda month: 100 * month + 1, False),
    (lambda quarter: quarter // 10 * 10_000 + (quarter % 10 * 3 - 2) * 100 + 1, False),
    (lambda year_dot_month: 10_000 * year_dot_month + 1, True),
    (lambda month_dot_year: month_dot_year % 1 * 1e8 + month_dot_year // 1 * 100 + 1, True),
]
_SPLIT_YEAR = re.compile(r"(\d{4})[-/–](\d\d|\d{4})")


class Calendar(NamedTuple):
    """How a column writes dates. A two-digit year lies in the century that ends in `last_year`."""

    order: DateOrder | None
    last_year: int | None = None


def is_date(cell: str) -> bool:
    if _starting_year(cell):
        return True
    parts = _parse(cell) if len(cell) < 60 and any(map(str.isdigit, cell)) else None
    return any(np.isfinite(_days(parts, order, _USUAL_LAST_YEAR)) for order in DATE_ORDERS)


def read_dates(cells: list[str], given: Calendar) -> tuple[Array, Calendar]:
    """A cell that is no date gives NaN."""
    parsed = {cell: _parse(cell) for cell in dict.fromkeys(cells)}
    years = {cell: year for cell in parsed if (year := _starting_year(cell))}
    if years and all(cell in years for cell, parts in parsed.items() if parts):
        parsed |= {cell: datetime(year, 1, 1) for cell, year in years.items()}
    written = {cell: parts for cell, parts in parsed.items() if isinstance(parts, dict)}
    _refuse_days_without_a_year(written)
    last_year = given.last_year or _last_year([parts["year"] for parts in written.values()])
    orders = (given.order,) if given.order else DATE_ORDERS
    if not any("first" in parts for parts in written.values()):
        orders = orders[:1]
    readings = np.array([[_days(p, order, last_year) for p in parsed.values()] for order in orders])
    faults = np.isnan(readings).sum(axis=1)
    best, differs = int(faults.argmin()), np.abs(readings[0] - readings[-1]) > 0
    if faults[0] == faults[-1] and differs.any():
        cell = list(parsed)[place := int(differs.argmax())]
        dates = (f"{cell} is {date_text(days)}" for days in readings[:, place])
        meanings = dict(zip(orders, dates, strict=True))
        raise CellError(cell, "could have the day or the month first", "dates", meanings)
    days_of = dict(zip(parsed, readings[best].tolist(), strict=True))
    order = orders[best] if faults[0] != faults[-1] else given.order
    return np.fromiter(map(days_of.__getitem__, cells), float), Calendar(order, last_year)


def coded_dates(values: Array) -> Array | None:
    """20250403, 202504, 2025.04 and 4.2025 are numbers too, but a whole column is no accident."""
    filled = ~np.isnan(values)
    for as_day, is_decimal in _CODES:
        if not 1900_00_00 < as_day(values[filled.argmax()]) < 2100_00_00:
            continue
        distinct, places = np.unique(values[filled], return_inverse=True)
        codes = as_day(distinct)
        texts = [f"{code:.0f}" for code in codes]
        is_whole = np.abs(codes - codes.round()).max() < 1e-3 and (
            is_decimal or (distinct % 1 == 0).all()
        )
        if len(codes) < (2 if distinct[0] > 1e7 else 3) or not is_whole:
            continue
        if all(re.fullmatch(r"(19|20)\d{6}", text) and is_date(text) for text in texts):
            days = read_dates(texts, Calendar(None))[0]
            # Decimals can look like months by luck, but not like a run of months.
            if not is_decimal or np.median(np.diff(np.sort(days))) < 100:
                values = values.copy()
                values[filled] = days[places]
                return values
    return None


def date_text(days: float) -> str:
    return str(as_dates(np.array([days]))[0]).replace("T", " ")


def as_dates(days: Array) -> NDArray[np.datetime64]:
    """To the day, the second or the millisecond, whichever keeps them whole."""
    moments = (days * _SECONDS_A_DAY * 1000).round().astype(np.int64).astype("datetime64[ms]")
    coarse = (moments.astype(f"datetime64[{unit}]") for unit in ("D", "s"))
    return next((rounded for rounded in coarse if (rounded == moments).all()), moments)


def _starting_year(cell: str) -> int | None:
    """2004-05 is a financial or a school year, if all the column's cells are like it."""
    found = _SPLIT_YEAR.fullmatch(cell)
    return int(found[1]) if found and int(found[2]) % 100 == (int(found[1]) + 1) % 100 else None


def _parse(cell: str) -> datetime | _Parts | None:
    try:
        return datetime.fromisoformat(cell)
    except ValueError:
        found = next(filter(None, (form.fullmatch(cell) for form in _FORMS)), None)
    return found and {name: text for name, text in found.groupdict().items() if text}


def _last_year(years: list[str]) -> int:
    """Start the century in the widest gap between the two-digit years, so that 69 follows 68."""
    short = sorted({int(year) for year in years if len(year) == 2})
    usual = sorted(_in_full(year, _USUAL_LAST_YEAR) for year in short)
    gaps = np.diff(usual)
    if len(gaps) == 0 or gaps.max() <= 2 * (100 - gaps.sum()):
        return _USUAL_LAST_YEAR
    return usual[gaps.argmax()] + int(gaps.max()) // 2


def _in_full(short_year: int, last_year: int) -> int:
    return last_year - (last_year - short_year) % 100


def _refuse_days_without_a_year(written: dict[str, _Parts]) -> None:
    """Jan-24, Feb-24 are months. Jan-24, Jan-25, Jan-26 may be days."""
    both = {c: p for c, p in written.items() if set(p) == {"name", "year"} and int(p["year"]) < 32}
    names = [parts["name"] for parts in both.values()]
    if len(names) > 2 * len(set(names)) and len(set(names)) < 4:
        raise CellError(next(iter(both)), "could end in a day or in a year; write the year in full")


def _days(parts: datetime | _Parts | None, order: DateOrder, last_year: int) -> float:
    try:
        moment = _moment(parts, order, last_year) if isinstance(parts, dict) else parts
    except ValueError:
        moment = None
    if moment is None:
        return UNDEFINED
    return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp() / _SECONDS_A_DAY


def _moment(part: _Parts, order: DateOrder, last_year: int) -> datetime:
    day, year, hour = int(part.get("day", 1)), int(part["year"]), int(part.get("hour", 0))
    if "first" in part:
        pair = int(part["first"]), int(part["next"])
        day, month = pair if order == "day-first" else pair[::-1]
    elif "quarter" in part:
        month = 3 * int(part["quarter"]) - 2
    else:
        month = _MONTHS.get(part["name"].lower(), 0) if "name" in part else int(part["month"])
    if len(part["year"]) == 2:
        year = _in_full(year, last_year)
    if "half" in part:
        hour = hour % 12 + (12 if part["half"].lower() == "pm" else 0)
    second, microsecond = divmod(round(float(part.get("second", 0)) * 1e6), 10**6)
    return datetime(year, month, day, hour, int(part.get("minute", 0)), second, microsecond)
