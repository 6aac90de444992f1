"""Numbers inside sentences and tables."""

import math

NOT_DEFINED = "not defined"


def number(value: float, digits: int = 4) -> str:
    """To `digits` significant figures, with the whole part written out while that is readable."""
    if not math.isfinite(value):
        return NOT_DEFINED if math.isnan(value) else "too large to hold"
    plain = 10**digits - 0.5 <= abs(value) < 1e12
    text = f"{value:,.0f}" if plain else f"{value + 0.0:#,.{digits}g}".rstrip(".")
    return text.replace("-", "−") if value else "0"


def p_value(p: float) -> str:
    return "< 0.0001" if p < 1e-4 else number(p, 2)


def p_phrase(p: float) -> str:
    return f"p {p_value(p)}" if p < 1e-4 else f"p = {p_value(p)}"
