"""A fit, written out for people: aligned text in a terminal and a table in a notebook."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

from explainers.core.floats import Array
from explainers.core.results import Term
from explainers.core.text import printable

Row = tuple[str, ...]


@dataclass(frozen=True, repr=False)
class Summary:
    """What `summary` returns. Print it, or leave it as the last line of a notebook cell.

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
        lines = aligned([self.header, *self.rows])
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


def terms_table(terms: list[Term], level: float, statistic: str) -> tuple[Row, tuple[Row, ...]]:
    """The header and the rows of a coefficient table."""
    percent = f"{100 * level:g}%"
    return ("term", "estimate", "SE", statistic, "p", f"{percent} low", f"{percent} high"), tuple(
        (printable(name), *map(figure, (b, se, t)), p_figure(p), figure(low), figure(high))
        for name, b, se, t, p, low, high in terms
    )


def estimates_table(names: Row, estimates: Array) -> tuple[Row, tuple[Row, ...]]:
    return ("term", "estimate"), tuple(
        zip(map(printable, names), map(figure, estimates), strict=True)
    )


def aligned(table: Sequence[Sequence[str]]) -> list[str]:
    """Names to the left, and numbers to the right."""
    first, *widths = (max(map(len, column)) for column in zip(*table, strict=True))
    rows = ([name.ljust(first), *map(str.rjust, cells, widths)] for name, *cells in table)
    return ["  ".join(row).rstrip() for row in rows]


def figure(value: float, digits: int = 6) -> str:
    return "undefined" if math.isnan(value) else f"{value + 0.0:.{digits}g}"  # −0 + 0 is 0


def p_figure(p: float) -> str:
    return "< 1e-300" if p < 1e-300 else figure(p, digits=4)
