"""A spec turns a table into a model's columns. It is learnt once, and `predict` reuses it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np

from explainers.core.categories import Category, level_name, read_categories
from explainers.core.column import as_array, read_column, require_same_labels, row_labels
from explainers.core.errors import DataError
from explainers.core.features import MOST_FEATURES, Features, columns_by_name
from explainers.core.floats import Array
from explainers.core.text import quoted

MOST_CELLS = 100_000_000
_ID_LEVELS, _ID_SHARE = 10, 0.6

Variables = dict[str, Array | Category]
"""The columns of a table that a model uses, checked, before any is transformed or coded."""


class Factor(NamedTuple):
    """One ingredient of a term: numbers, or a category with a row of `coding` for each level."""

    evaluate: Callable[[Variables], Array | Category]
    names: Sequence[str]
    coding: Array | None = None

    def columns(self, variables: Variables) -> list[Array]:
        values = self.evaluate(variables)
        if isinstance(values, Category):
            assert self.coding is not None
            return [column[values.codes] for column in self.coding.T]
        return list(values.reshape(len(values), -1).T)


@dataclass(frozen=True, eq=False)
class Spec:
    """Each term is a product of factors. `levels` has every variable, with None for numbers."""

    terms: Sequence[Sequence[Factor]]
    levels: Mapping[str, Sequence[Any] | None]

    @property
    def spans_a_constant(self) -> bool:
        """Whether some term has a column for every level, so that its columns add up to 1."""
        return any(
            all(f.coding is not None and f.coding.shape[0] == f.coding.shape[1] for f in term)
            for term in self.terms
        )

    def in_formula_order(self) -> "Spec":
        """As patsy orders them: the categories, then each number followed by its interactions."""
        numbers = [frozenset(f.names[0] for f in term if f.coding is None) for term in self.terms]
        first = {
            group: place for place, group in enumerate(dict.fromkeys([frozenset[str](), *numbers]))
        }
        order = sorted(range(len(numbers)), key=lambda i: first[numbers[i]])
        return Spec([self.terms[i] for i in order], self.levels)

    def features(self, variables: Variables) -> Features:
        rows, width = row_count(variables), sum(map(_width, self.terms))
        if not 1 <= width <= MOST_FEATURES:
            raise DataError(f"the model must have 1 to {MOST_FEATURES:,} columns, not {width:,}")
        if rows * width > MOST_CELLS:
            raise DataError(
                f"{rows:,} rows of {width:,} columns are over the limit of {MOST_CELLS:,} cells"
            )
        columns = []
        for first, *others in self.terms:
            named = list(zip(first.names, first.columns(variables), strict=True))
            for factor in others:  # The first factor varies fastest, as in R and statsmodels.
                parts = zip(factor.names, factor.columns(variables), strict=True)
                with np.errstate(over="ignore"):  # An infinite product is refused below, by name.
                    named = [(f"{a}:{b}", u * v) for b, v in parts for a, u in named]
            columns += [read_column(values, name) for name, values in named]
        return Features(columns, named=True)

    def read(self, data: Any) -> Variables:
        """New rows, with each category in the levels that were fitted."""
        given = columns_by_name(data, list(self.levels))
        if given is None and len(self.levels) > 1:
            raise DataError(f"give a table with columns called {', '.join(self.levels)}")
        if given is None:
            given = {next(iter(self.levels)): [data] if np.isscalar(data) else data}
        require_paired(given)
        return {
            name: read_column(given[name], name).values
            if levels is None
            else read_categories(given[name], name, levels)
            for name, levels in self.levels.items()
        }


def main_effects(variables: Variables, interactions: Sequence[tuple[str, str]] = ()) -> Spec:
    """A term for each variable, and one for each pair. No name is ever evaluated."""
    factors = {name: _factor(name, values) for name, values in variables.items()}
    terms = [[factor] for factor in factors.values()]
    return Spec(terms + [[factors[a], factors[b]] for a, b in interactions], levels_of(variables))


def levels_of(variables: Variables) -> dict[str, Sequence[Any] | None]:
    return {name: v.levels if isinstance(v, Category) else None for name, v in variables.items()}


def of_rows(variables: Variables, rows: Any) -> Variables:
    return {
        n: v.of_rows(rows) if isinstance(v, Category) else v[rows] for n, v in variables.items()
    }


def row_count(variables: Variables) -> int:
    first = next(iter(variables.values()))
    return len(first.codes if isinstance(first, Category) else first)


def require_paired(columns: Mapping[str, Any]) -> None:
    """Refuse raw columns whose rows do not pair up, by count or by pandas label."""
    lengths = {
        name: len(as_array(data, name)) if np.ndim(data) else 1 for name, data in columns.items()
    }
    first, *others = lengths
    for name in others:
        if lengths[name] != lengths[first]:
            raise DataError(f"{first} has {lengths[first]} rows but {name} has {lengths[name]}")
    require_same_labels([(name, row_labels(data)) for name, data in columns.items()])


def require_usable(category: Category, name: str) -> None:
    count, rows = len(category.levels), len(category.codes)
    if count < 2:
        raise DataError(f"{name} does not vary: every row is {level_name(category.levels[0])}")
    example = quoted(level_name(category.levels[0]))
    if count == rows > 2 or count > max(_ID_LEVELS, _ID_SHARE * rows) or count > MOST_FEATURES:
        raise DataError(
            f"{name} has {count:,} different labels in {rows:,} rows, so it looks like an ID or "
            f"free text, not a category: leave it out. If {example} is a number or a "
            "date, write it more plainly"
        )


def dummy_name(variable: str, level: Any) -> str:
    """As in statsmodels. T is for treatment coding, which compares a level with the baseline."""
    return f"{variable}[T.{level_name(level)}]"


def _factor(name: str, values: Array | Category) -> Factor:
    if not isinstance(values, Category):
        return Factor(itemgetter(name), [name])
    require_usable(values, name)
    is_flag = all(isinstance(level, bool) for level in values.levels)
    names = [name] if is_flag else list(map(partial(dummy_name, name), values.levels[1:]))
    return Factor(itemgetter(name), names, np.eye(len(values.levels))[:, 1:])


def _width(term: Sequence[Factor]) -> int:
    return int(np.prod([len(factor.names) for factor in term], dtype=float))
