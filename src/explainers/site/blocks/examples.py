"""Run a piece of source as a program of its own, so that the listing is all a reader needs."""

import ast
import contextlib
import inspect
import io
import textwrap
from collections.abc import Callable
from typing import NamedTuple

from explainers.site.problems import AuthoringError


class Source(NamedTuple):
    """Code, and where it starts, so that an error in it names the right line."""

    text: str
    file: str
    line: int

    def parse(self) -> ast.Module:
        return ast.parse("\n" * (self.line - 1) + self.text, self.file)


def body_of(function: Callable[[], object]) -> Source:
    lines, first_line = inspect.getsourcelines(function)
    definition = ast.parse(textwrap.dedent("".join(lines))).body[0]
    if not isinstance(definition, ast.FunctionDef) or definition.body[0].lineno == 1:
        raise AuthoringError("an Example takes a function whose body starts on a line of its own")
    start = definition.body[0].lineno - 1
    while lines[start - 1].lstrip().startswith("#"):
        start -= 1
    text = textwrap.dedent("".join(lines[start:])).rstrip()
    return Source(text, function.__code__.co_filename, first_line + start)


def printed_by(source: Source) -> str:
    printed = io.StringIO()
    with contextlib.redirect_stdout(printed):
        exec(compile(source.parse(), source.file, "exec"), {"__name__": "__main__"})
    return printed.getvalue()


def imports_of(source: Source) -> list[str]:
    names: set[str] = set()
    for node in ast.walk(source.parse()):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            names |= {f"{node.module}.{alias.name}" for alias in node.names}
    return sorted(names)
