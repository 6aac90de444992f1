"""Formulas, such as "mass ~ flipper * species". patsy parses them and decides how terms are coded.

A formula is Python, and is run. Never build one from text that came from a file or a link.
"""

import ast
import inspect
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from numbers import Real
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np
import patsy

from explainers.core.categories import Category, is_category, ordered_levels, read_categories
from explainers.core.column import read_column
from explainers.core.errors import DataError
from explainers.core.floats import Array
from explainers.core.text import listed
from explainers.models.spec import Factor, Spec, Variables, levels_of, of_rows, require_usable

_FUNCTIONS = {"np": np, "log": np.log, "exp": np.exp, "sqrt": np.sqrt}


class _AsCategory(NamedTuple):
    """What C(…) returns here. patsy's own would code the rows one at a time, in Python."""

    data: Any
    contrast: Any = None
    levels: Any = None


class Formula:
    def __init__(self, text: str) -> None:
        try:
            self._terms = patsy.ModelDesc.from_formula(text)
            sides = self._terms.lhs_termlist, self._terms.rhs_termlist
            left, right = ([factor for term in side for factor in term.factors] for side in sides)
            self._names = {factor: _names_in(factor.code) for factor in left + right}
        except (patsy.PatsyError, SyntaxError) as error:
            cause = getattr(error, "message", None) or error.args[0]
            raise DataError(f"the formula {text!r} cannot be read: {cause}") from None
        if re.search(
            r"[^\s)]\s*\*\*|\^", re.sub(r"\([^()]*\)", "()", re.sub(r"\w\(.*?\)", "()", text))
        ):
            raise DataError(
                "in a formula, ** crosses terms and ^ is no power: write I(x**2) for a square"
            )
        if len(left) != 1 or not right:
            raise DataError(
                f'a formula needs one y and at least one x, as in "y ~ x", not {text!r}; '
                "a fit's f_test compares it with the mean alone"
            )
        self._y, self._factors = left[0], list(dict.fromkeys(right))
        self.y_name: str = self._y.code
        self.intercept: bool = patsy.INTERCEPT in self._terms.rhs_termlist
        self._environment = patsy.EvalEnvironment(
            [{"C": _AsCategory}, _callers_helpers(), _FUNCTIONS]
        )

    def columns_used(self, available: list[str]) -> list[str]:
        for factor, names in self._names.items():
            if not set(names) & set(available):
                wanted = names[-1] if names else factor.code
                raise DataError(
                    f"no column is called {wanted}: choose from {listed(available, 20)}"
                )
        used = (name for names in self._names.values() for name in names if name in available)
        return list(dict.fromkeys(used))

    def target(self, variables: Variables) -> Array | Category:
        return self._learn(self._y, variables)[1]

    def spec(self, variables: Variables) -> tuple[Spec, Variables]:
        """Also returns the variables of x, among which one used only as C(year) is a category."""
        learnt = {factor: self._learn(factor, variables) for factor in self._factors}
        stand_ins, example = dict[Any, Any](), dict[str, Any]()
        for factor, (expression, values) in learnt.items():
            if isinstance(values, Category):
                require_usable(values, factor.code)
                coding = {"contrast": expression.contrast, "levels": values.levels}
                stand_ins[factor] = patsy.LookupFactor(
                    factor.code, force_categorical=True, **coding
                )
                example[factor.code] = [values.levels[0]]
            else:
                stand_ins[factor], example[factor.code] = (
                    patsy.LookupFactor(factor.code),
                    values[:1],
                )
        terms = [patsy.Term(map(stand_ins.get, term.factors)) for term in self._terms.rhs_termlist]
        try:
            [design] = patsy.design_matrix_builders(
                [terms], lambda: iter([example]), self._environment
            )
        except (patsy.PatsyError, IndexError) as error:
            raise DataError(
                f"the formula's terms cannot be coded: {getattr(error, 'message', error)}"
            ) from None

        expressions = {stand_ins[factor]: expression for factor, (expression, _) in learnt.items()}

        def coded(stand_in: Any, part: Any) -> Factor:
            name, expression = stand_in.name(), expressions[stand_in]
            if contrast := part.contrast_matrices.get(stand_in):
                names = [
                    name + suffix.removesuffix(".0]") + "]" * suffix.endswith(".0]")
                    for suffix in contrast.column_suffixes
                ]
                return Factor(expression, names, contrast.matrix)
            width = design.factor_infos[stand_in].num_columns
            return Factor(
                expression, [f"{name}[{j}]" for j in range(width)] if width > 1 else [name]
            )

        parts = [part for term in design.term_codings.values() for part in term if part.factors]
        used = {name for factor in self._factors for name in self._names[factor]}
        x = {name: values for name, values in variables.items() if name in used}
        for name in x:
            users = [learnt[factor] for factor in self._factors if name in self._names[factor]]
            if all(
                e.is_declared and e.factor.code.startswith((f"C({name})", f"C({name},"))
                for e, _ in users
            ):
                x[name] = users[0][1]
        return Spec([[coded(f, part) for f in part.factors] for part in parts], levels_of(x)), x

    def _learn(self, factor: Any, variables: Variables) -> tuple["_Expression", Array | Category]:
        """Transforms such as center(x) keep what they measure here, to use on new rows."""
        own = tuple(name for name in self._names[factor] if name in variables)
        expression = _Expression(factor, own, {})
        if factor.code in own:
            return expression, variables[factor.code]
        with expression.explaining_errors():
            for step in range(factor.memorize_passes_needed(expression.state, self._environment)):
                factor.memorize_chunk(expression.state, step, expression.namespace(variables))
                factor.memorize_finish(expression.state, step)
        result = expression.run(variables)
        if isinstance(result, _AsCategory) or is_category(result):
            box = result if isinstance(result, _AsCategory) else _AsCategory(result)
            first = variables[own[0]]
            order = first.levels if isinstance(first, Category) else None
            levels = box.levels or ordered_levels(
                set(np.asarray(box.data).tolist()), factor.code, order
            )
            expression = replace(
                expression, levels=levels, contrast=box.contrast, is_declared=box is result
            )
        values = expression.checked(result)
        if not expression.is_declared and _depends_on_other_rows(expression, variables, values):
            expression = replace(expression, only_for=variables[own[0]])
        return expression, values


@dataclass(frozen=True, eq=False)
class _Expression:
    """One factor's code, ready to be run on any rows."""

    factor: Any
    variables: tuple[str, ...]
    state: dict[str, Any]
    levels: list[Any] | None = None
    contrast: Any = None
    is_declared: bool = False
    only_for: Array | Category | None = None
    """The column that it was fitted to, if it would mean something else on any other."""

    def __call__(self, variables: Variables) -> Array | Category:
        if self.factor.code in self.variables:
            return variables[self.factor.code]
        if self.only_for is not None and variables[self.variables[0]] is not self.only_for:
            raise DataError(
                f"{self.factor.code} depends on the other rows, so new ones would change it: "
                "use center(x) or standardize(x), or make the column before fitting"
            )
        return self.checked(self.run(variables))

    def namespace(self, variables: Variables) -> Mapping[str, Any]:
        own = ((name, variables[name]) for name in self.variables)
        return {
            name: np.array(v.levels)[v.codes] if isinstance(v, Category) else v for name, v in own
        }

    def run(self, variables: Variables) -> Any:
        with self.explaining_errors():
            return self.factor.eval(self.state, self.namespace(variables))

    def checked(self, result: Any) -> Array | Category:
        code = self.factor.code
        if self.levels is not None:
            return read_categories(result.data if self.is_declared else result, code, self.levels)
        values = np.asarray(result)
        if values.dtype.kind == "f" and not (finite := np.isfinite(values)).all():
            position = np.argwhere(np.atleast_1d(~finite))[0, 0]
            raise DataError(
                f"{code} is not a finite number for the complete row at position {position}"
            )
        return values.astype(float) if values.ndim == 2 else read_column(values, code).values

    @contextmanager
    def explaining_errors(self) -> Iterator[None]:
        try:
            with np.errstate(all="ignore"):
                yield
        except Exception as error:  # It is the caller's code, so anything can go wrong.
            cause = error.__cause__ or error
            raise DataError(f"{self.factor.code} cannot be worked out: {cause}") from error


def _depends_on_other_rows(
    expression: _Expression, variables: Variables, values: Array | Category
) -> bool:
    """As x - x.mean() does: a few rows alone then come out otherwise than among the rest."""
    whole = values.codes if isinstance(values, Category) else values
    few = min(20, len(whole) // 2)
    for rows in (slice(few), slice(-few, None)):
        try:
            alone = expression(
                of_rows({name: variables[name] for name in expression.variables}, rows)
            )
        except DataError:
            return True
        found = alone.codes if isinstance(alone, Category) else alone
        if found.shape != whole[rows].shape or not np.allclose(
            found, whole[rows], rtol=1e-9, atol=0
        ):
            return True
    return False


def _names_in(code: str) -> list[str]:
    """The bare names in an expression, and those quoted as Q("body mass")."""
    names = []
    for node in ast.walk(ast.parse(code)):
        match node:
            case ast.Name(name) | ast.Call(ast.Name("Q"), [ast.Constant(str(name))]):
                names.append(name)
    return names


def _callers_helpers() -> dict[str, Any]:
    """Their functions, modules and numbers. Not their arrays, which a mistyped name might find."""
    frame = inspect.currentframe()
    while frame and frame.f_globals.get("__name__", "").startswith("explainers."):
        frame = frame.f_back
    names = {**frame.f_globals, **frame.f_locals} if frame else {}
    return {
        name: value
        for name, value in names.items()
        if (callable(value) or isinstance(value, ModuleType | Real | str | list | tuple))
        and name not in ("I", "Q")
    }
