"""What each language's program is written from.

Text from the file enters a program only as a quoted string, and a formula only as an identifier.
"""

import keyword
import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from explainers.report.analysis import Analysis, Variable
from explainers.report.prediction import NewRows

MOST_ROWS_WRITTEN = 200
_RESERVED = {
    "C",
    "I",
    "Q",
    "np",
    "log",
    "NA",
    "NULL",
    "TRUE",
    "FALSE",
    "Inf",
    "NaN",
    "function",
    "repeat",
    "next",
}


@dataclass(frozen=True)
class Recipe:
    analysis: Analysis
    file: str
    shipped: bool = False
    """Whether `file` is one of the library's own tables."""
    new_rows: NewRows | None = None
    new_file: str | None = None

    @property
    def variables(self) -> list[Variable]:
        return list(filter(None, [self.analysis.y, *self.analysis.x, self.analysis.weights]))

    @cached_property
    def names(self) -> dict[Variable, str]:
        """A name for each variable that is an identifier in both Python and R."""
        names: dict[Variable, str] = {}
        for variable in self.variables:
            plain = unicodedata.normalize("NFKD", variable.label).encode("ascii", "ignore").decode()
            name = "_".join(re.findall(r"[A-Za-z0-9]+", plain))[:60] or "column"
            name = f"x{name}" if name[0].isdigit() else name
            while name in _RESERVED or keyword.iskeyword(name) or name in names.values():
                name += "_"
            names[variable] = name
        return names

    def formula(self, category: str = "{}", powers: str = "") -> str:
        """`category` wraps a numbered group, and `powers` is how a higher power is written."""

        def term(x: Variable) -> str:
            is_numbered = x.is_category and not isinstance(x.category.levels[0], str)
            return (category if is_numbered else "{}").format(self.names[x])

        x, degree = self.analysis.x, self.analysis.request.degree
        terms = [*map(term, x), *(f"{term(a)}:{term(b)}" for a, b in self.analysis.interactions)]
        terms += [powers.format(term(x[0]), power) for power in range(2, degree + 1) if powers]
        return f"{self.names[self.analysis.y]} ~ {' + '.join(terms)}"

    def new_values(self) -> dict[Variable, list[Any]]:
        """The first rows to predict for, with dates in days and logs not yet taken."""
        return {
            x: values[:MOST_ROWS_WRITTEN].tolist() for x, values in (self.new_rows or {}).items()
        }

    def prediction_comment(self) -> list[str]:
        if self.new_rows and len(next(iter(self.new_rows.values()))) > MOST_ROWS_WRITTEN:
            return [f"# The first {MOST_ROWS_WRITTEN} rows to predict for."]
        return []
