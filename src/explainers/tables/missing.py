"""Cells that hold no value: markers such as NA, and codes such as -999."""

import re

import numpy as np

from explainers.core.floats import Array

# A spreadsheet's errors are # and capitals in every language: #DIV/0!, #WERT!, #¡VALOR!
_NO_LABEL = re.compile(
    r"|(?i:<?n[./]?a\.?>?|na[nt]|null|\\n)|\.|\?|#[¡¿]?[^\W\d_a-z][^\sa-z]+|Err:\d+"
)
_NO_NUMBER = re.compile(r"(?i:none)|[\W_]+")
_CODE = re.compile(
    r"-?(9{2,}[6-9]?|8{2,}|7{2,}|6{3,})(\.9+)?|-9(\.9+)?|9\.99+|-10*|-999\.25|-?[\d.]+e\+[23]\d"
)
_FEWEST_OTHERS = 4
_MOST_CODES = 4


def is_missing_label(cell: str) -> bool:
    """Among labels, "None" and "-" may well be categories."""
    return _NO_LABEL.fullmatch(cell) is not None


def is_missing(cell: str) -> bool:
    return is_missing_label(cell) or _NO_NUMBER.fullmatch(cell) is not None


def suspected_code(values: Array) -> float | None:
    """A value such as -999 that lies beyond the rest by over twice their range, if one does."""
    rest, codes = values, list[float]()
    while len(rest) >= _FEWEST_OTHERS and len(codes) <= _MOST_CODES:
        low, high = float(rest.min()), float(rest.max())
        far = [code for code in codes if max(low - code, code - high) > 2 * (high - low) > 0]
        if far:
            return far[0]
        ends = [end for end in (low, high) if _CODE.fullmatch(f"{end:.15g}")]
        if not ends:
            break
        codes.append(max(ends, key=abs))
        rest = rest[~np.equal(rest, codes[-1])]
    return None
