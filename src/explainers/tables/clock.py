"""Times of day and durations: 9:30, 2:15 pm, 26:05:30, 1 day, 2:00:00."""

import re

import numpy as np

from explainers.core.floats import UNDEFINED, Array

_CLOCK = re.compile(
    r"(?P<minus>-)?(?:(?P<days>\d{1,6}) days?,? )?(?P<hours>\d{1,6})"
    r"(?::(?P<minutes>[0-5]\d)(?::(?P<seconds>[0-5]\d))?(?P<part>[.,]\d{1,9})?|(?= ?[ap]))"
    r"\s?(?:(?P<half>[ap])\.?m\.?)?",
    re.IGNORECASE,
)


def is_clock(cell: str) -> bool:
    return _CLOCK.fullmatch(cell) is not None


def read_clock(cells: list[str]) -> tuple[Array, str]:
    """The times, with NaN for a cell that is none, and their unit: hour or minute."""
    found = {cell: time for cell in set(cells) if (time := _CLOCK.fullmatch(cell))}
    # Only seconds have decimals, so 3:45.2 is in minutes. Then 3:45 beside it is too.
    in_minutes = any(time["part"] and not time["seconds"] for time in found.values())
    amounts = {cell: _amount(time) for cell, time in found.items()}
    # So is 58:30 beside 1:00:30, as in a race that some finish within the hour.
    short, long = (
        [amounts[c] for c in found if bool(found[c]["seconds"]) == has] for has in (False, True)
    )
    in_minutes |= bool(short and long) and 3 * max(long) < min(short) <= max(short) < 60
    if in_minutes:
        amounts |= {cell: 60 * amounts[cell] for cell, time in found.items() if time["seconds"]}
    values = np.array([amounts.get(cell, UNDEFINED) for cell in cells])
    return values, "minute" if in_minutes else "hour"


def unwound(hours: Array) -> Array:
    """Carry on counting where a steady run of times passes midnight, or noon on a 12-hour clock."""
    filled = np.flatnonzero(~np.isnan(hours))
    steps = np.diff(hours[filled])
    if len(steps) < 3 or np.count_nonzero(steps < 0) != 1 or hours[filled[-1]] >= hours[filled[0]]:
        return hours
    for turn in (12, 24):
        if np.nanmax(hours) < turn + 1 and 0 < steps.min() + turn <= 2 * steps.max():
            return np.where(np.arange(len(hours)) > filled[steps.argmin()], hours + turn, hours)
    return hours


def clock_text(amount: float) -> str:
    minutes, seconds = divmod(round(abs(amount) * 3600), 60)
    text = f"{'-' if amount < 0 else ''}{minutes // 60}:{minutes % 60:02}"
    return f"{text}:{seconds:02}" if seconds else text


def _amount(time: re.Match[str]) -> float:
    days, hours, minutes, seconds = (
        int(time[name] or 0) for name in ("days", "hours", "minutes", "seconds")
    )
    if time["half"]:
        hours = hours % 12 + (12 if time["half"].lower() == "p" else 0)
    part = float((time["part"] or "0").replace(",", ".")) / (3600 if time["seconds"] else 60)
    amount = 24 * days + hours + minutes / 60 + seconds / 3600 + part
    return -amount if time["minus"] else amount
