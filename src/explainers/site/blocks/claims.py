"""Statements in words ("doubles", "never falls") that a script checks against its numbers."""

import traceback
from typing import NamedTuple


class FalseClaim(NamedTuple):
    file: str
    line: int | None
    statement: str


false_claims: list[FalseClaim] = []


def claim(holds: object, statement: str) -> None:
    """Fail the page unless `holds` is true.

    The script runs on, so that the same test run also shows which numbers moved.
    """
    if not holds:
        caller = traceback.extract_stack(limit=2)[0]
        false_claims.append(FalseClaim(caller.filename, caller.lineno, statement))
