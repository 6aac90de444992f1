"""Numbers as people write them: 1234.5, 1.234,5, $1,234.50, $(12), 12-, 45 %.

A column is judged by the shapes of its cells, with each digit replaced by 9. A million cells have
only a few shapes, so the careful reading costs almost nothing.
"""

import re
from collections import defaultdict
from functools import lru_cache
from itertools import compress
from typing import Literal, NamedTuple

import numpy as np

from explainers.core.floats import Array
from explainers.tables.errors import CellError

Decimal = Literal["point", "comma"]
DECIMALS: dict[Decimal, str] = {"point": ".", "comma": ","}

_TO_SHAPE = str.maketrans("012345678", "999999999")
_GROUPING = "'’ \u00a0\u202f\u2009"
_DIGITS = {
    decimal: re.compile(
        rf"(?:9+|9{{1,3}}([{group}{_GROUPING}])(?:999?\1)*999)(?:[{mark}]9*)?|[{mark}]9+"
    )
    for (decimal, mark), group in zip(DECIMALS.items(), ",.", strict=True)
}
_UNIT = re.compile(
    r"%|[A-Z]{0,2}[$¢-¥฿\u20a0-\u20c0]|USD|EUR|GBP|CHF|JPY|CAD|AUD|INR|SEK|NOK|DKK|kr\.?|zł|Kč"
)
_CELL = re.compile(
    rf"([^9]*?)([.,]?9(?:[9.,{_GROUPING}]*[9.,])?)([eED][-+]?9+)?([^9]*)", flags=re.DOTALL
)
# What may stand around the digits besides a unit. Exporters write '5 or ="5" to keep it as text.
_SIGNS = {
    "#": 1,
    "+#": 1,
    "'#": 1,
    '="#"': 1,
    "-#": -1,
    "'-#": -1,
    '="-#"': -1,
    "#-": -1,
    "(#)": -1,
}
_BARE = re.compile(r"-?9*\.?9*([eE][-+]?9+)?")
_LONGEST_NUMBER = 400


class _Shape(NamedTuple):
    decimals: frozenset[Decimal]
    unit: str
    sign: int
    digits: slice


@lru_cache(maxsize=4096)
def _read_shape(shape: str) -> _Shape | None:
    cell = _CELL.fullmatch(shape) if len(shape) < _LONGEST_NUMBER else None
    around = f"{cell[1]}#{cell[4]}" if cell else shape[:_LONGEST_NUMBER]
    unit = found[0] if (found := _UNIT.search(around)) else ""
    signs = re.sub("[−–—]", "-", "".join(around.replace(unit, "", 1).split()))
    if not cell:  # Accountants write nought as $ -.
        is_nought = unit and signs == "-"
        return _Shape(frozenset(DECIMALS), unit, 0, slice(0)) if is_nought else None
    # Nobody groups thousands in scientific notation, and 5,- is a price with no cents.
    digits = cell[2] + "9" if cell[3] else cell[2]
    sign = 1 if signs == "#-" and digits[-1] in ".," else _SIGNS.get(signs)
    decimals = frozenset(d for d in DECIMALS if _DIGITS[d].fullmatch(digits))
    if not decimals or not sign or (cell[3] or "").startswith("D9"):
        return None
    return _Shape(decimals, unit, sign, slice(cell.start(2), cell.start(4)))


def is_number(cell: str) -> bool:
    return len(cell) < _LONGEST_NUMBER and _read_shape(cell.translate(_TO_SHAPE)) is not None


def proven_decimal(cell: str) -> Decimal | None:
    """The decimal mark, if this cell is a number under only one."""
    shape = _read_shape(cell.translate(_TO_SHAPE)) if is_number(cell) else None
    if shape and len(shape.decimals) == 2:
        return _leading_zero(cell)
    return shape and min(shape.decimals)


class Numbers(NamedTuple):
    """NaN stands for a cell that is no number. `decimal` is None if nothing showed the mark."""

    values: Array
    decimal: Decimal | None
    unit: str
    is_bare: bool
    """Whether each number is just its digits, with a point and perhaps a minus."""


def read_numbers(cells: list[str], given: Decimal | None, elsewhere: Decimal | None) -> Numbers:
    """The decimal mark is the one that the cells prove, else `given`, else that `elsewhere`."""
    joined = "\0".join(cells)
    shapes = joined.translate(_TO_SHAPE).split("\0")
    known = {text: shape for text in dict.fromkeys(shapes) if (shape := _read_shape(text))}
    possible, units = frozenset(DECIMALS), set[str]()
    for text, shape in known.items():
        units.add(shape.unit)
        if not shape.decimals & possible:
            fault = f"is not written with a decimal {min(possible)}, as the cells above it are"
            raise CellError(cells[shapes.index(text)], fault)
        if len(units - {""}) > 1 or units >= {"", "%"}:
            fault = "is not in the same unit as the cells above it"
            raise CellError(cells[shapes.index(text)], fault)
        possible &= shape.decimals

    settled = min(possible) if len(possible) == 1 else _leading_zero(joined) or given
    decimal = settled or elsewhere
    values = _convert(cells, shapes, known, decimal or "point")
    marked = {text for text, shape in known.items() if re.search("[.,]", text[shape.digits])}
    if marked and not settled:
        is_marked = np.fromiter(map(marked.__contains__, shapes), bool, len(shapes))
        if not elsewhere or _dwarfed(values[is_marked], values[~is_marked]):
            raise _unclear_mark(cells[int(is_marked.argmax())])
    if np.isinf(values).any():
        raise CellError(cells[int(np.isinf(values).argmax())], "is too large a number")
    return Numbers(values, decimal, max(units, default=""), all(map(_BARE.fullmatch, known)))


def _convert(cells: list[str], shapes: list[str], known: dict[str, _Shape], mark: Decimal) -> Array:
    sign_of = defaultdict(
        lambda: np.nan, {text: float(shape.sign) for text, shape in known.items()}
    )
    values = np.fromiter(map(sign_of.__getitem__, shapes), float, len(shapes))
    has_digits = np.abs(values) == 1
    if not has_digits.all():
        cells, shapes = (list(compress(both, has_digits.tolist())) for both in (cells, shapes))
    if not all(map(_BARE.fullmatch, known)):
        place_of = {text: shape.digits for text, shape in known.items()}
        cells = list(map(str.__getitem__, cells, map(place_of.__getitem__, shapes)))
    digits = "\n".join(cells)
    for grouping in _GROUPING + ("," if mark == "point" else "."):
        digits = digits.replace(grouping, "")
    plain = digits.replace(",", ".").replace("D", "e")
    values[has_digits] *= np.abs(np.fromstring(plain, sep="\n"))
    return values


def _dwarfed(marked: Array, others: Array) -> bool:
    """Whether cells such as 1.044 stand among ones such as 936, as counts of thousands would."""
    others = np.abs(others[~np.isnan(others)])
    return bool(len(others) and 10 * np.median(np.abs(marked)) < others.max() < 1000)


def _unclear_mark(cell: str) -> CellError:
    meanings = {
        decimal: f"{cell} is {read_numbers([cell], decimal, None).values[0]:.15g}"
        for decimal in DECIMALS
    }
    return CellError(
        cell, "could have a decimal mark or a thousands separator", "decimal", meanings
    )


def _leading_zero(text: str) -> Decimal | None:
    """0,125 cannot be a count of thousands."""
    found = re.search(r"(?<![\d.,])0([.,])\d", text)
    return found and ("point" if found[1] == "." else "comma")
