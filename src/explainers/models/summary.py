"""A fit, written out for people: aligned text in a terminal and a table in a notebook."""

import math
from dataclasses import dataclass
from html import escape
from typing import TYPE_CHECKING

from explainers.core.text import printable

if TYPE_CHECKING:
    from explainers.models.fit import Fit


@dataclass(frozen=True, repr=False)
class Summary:
    """What `Fit.summary` returns. Print it, or leave it as the last line of a notebook cell.

    Examples:
        >>> print(fit_line(*datasets.five_points()).summary())
        Least squares fit of y, on 5 rows
        <BLANKLINE>
        term       estimate        SE        t       p    95% low  95% high
        intercept       2.2  0.938083  2.34521  0.1007  -0.785399    5.1854
        x               0.6  0.282843  2.12132   0.124  -0.300132   1.50013
        <BLANKLINE>
        R² 0.6, adjusted 0.466667
        Residual SE 0.894427 on 3 degrees of freedom
        F 4.5, p 0.124
    """

    title: str
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    notes: tuple[str, ...]

    def __repr__(self) -> str:
        table = [self.header, *self.rows]
        first, *widths = (max(map(len, column)) for column in zip(*table, strict=True))
        lines = [
            "  ".join([name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in table
        ]
        return "\n".join([self.title, "", *lines, "", *self.notes])

    def _repr_html_(self) -> str:
        head = "".join(f'<th scope="col">{escape(cell)}</th>' for cell in self.header)
        body = "".join(
            f'<tr><th scope="row">{escape(name)}</th>'
            + "".join(f"<td>{escape(cell)}</td>" for cell in cells)
            + "</tr>"
            for name, *cells in self.rows
        )
        # The classes stop a notebook from typesetting a name such as "$ in, $ out" as maths.
        return (
            f'<div class="tex2jax_ignore mathjax_ignore"><table><caption>{escape(self.title)}'
            f"</caption><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
            f"<p>{'<br>'.join(map(escape, self.notes))}</p></div>"
        )


def summarise(fit: "Fit", level: float) -> Summary:
    """Write out a fit, with intervals at this level."""
    rows = tuple(
        (printable(name), *map(_number, (b, se, t)), _p_value(p), _number(low), _number(high))
        for name, b, se, t, p, low, high in fit.terms(level)
    )
    percent = f"{100 * level:g}%"
    r_squared = "R²" if fit.has_intercept else "Uncentred R² (no intercept)"
    degrees = "degree" if fit.df_residual == 1 else "degrees"
    notes = [
        f"{r_squared} {_number(fit.r_squared)}, adjusted {_number(fit.adjusted_r_squared)}",
        f"Residual SE {_number(fit.residual_se)} on {fit.df_residual:,} {degrees} of freedom",
        f"F {_number(fit.f_test.statistic)}, p {_p_value(fit.f_test.p_value)}",
    ]
    if fit.undefined_because:
        notes.append(f"Some results are undefined: {printable(fit.undefined_because)}.")
    return Summary(
        title=f"Least squares fit of {printable(fit.y_name)}, on {fit.n:,} rows",
        header=("term", "estimate", "SE", "t", "p", f"{percent} low", f"{percent} high"),
        rows=rows,
        notes=tuple(notes),
    )


def _number(value: float, digits: int = 6) -> str:
    return "undefined" if math.isnan(value) else f"{value + 0.0:.{digits}g}"  # −0 + 0 is 0


def _p_value(p: float) -> str:
    return "< 1e-300" if p < 1e-300 else _number(p, digits=4)
