"""Users' text and long lists, made safe and short enough to print."""

import textwrap
from collections.abc import Sequence
from typing import Any

from numpy.typing import NDArray

_LONGEST_QUOTE = 40
_WIDTH = 88


def printable(text: str) -> str:
    """Keep line breaks and terminal control codes in a name or a cell from acting."""
    return "".join(char if char.isprintable() else " " for char in text)


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def wrapped(text: str) -> str:
    return textwrap.fill(text, _WIDTH, subsequent_indent="  ", break_on_hyphens=False)


def quoted(text: str) -> str:
    shown = one_line(text[: _LONGEST_QUOTE + 1])
    return f'"{shown[:_LONGEST_QUOTE]}…"' if len(text) > _LONGEST_QUOTE else f'"{shown}"'


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def listed(members: Sequence[object] | NDArray[Any], most: int = 8) -> str:
    more = f" and {len(members) - most:,} more" if len(members) > most else ""
    return ", ".join(map(str, members[:most])) + more


def numbered(noun: str, numbers: Sequence[int] | NDArray[Any]) -> str:
    """Such as "line 4", or "lines 4, 7"."""
    return f"{noun} {numbers[0]}" if len(numbers) == 1 else f"{noun}s {listed(numbers)}"
