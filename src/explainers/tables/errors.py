"""What can go wrong with a table, in words that say where."""

from collections.abc import Mapping
from typing import Any

from explainers.core.errors import DataError
from explainers.core.text import quoted


class UnclearError(DataError):
    """The file can be read two ways. `choices` holds each value of `setting` with its meaning."""

    def __init__(self, doubt: str, setting: str, choices: Mapping[Any, str]) -> None:
        remedies = " or ".join(f"{setting}={choice!r}" for choice in choices)
        super().__init__(f"{doubt}; pass {remedies}")
        self.doubt, self.setting, self.choices = doubt, setting, choices


class CellError(Exception):
    """A fault in one of a column's cells, with the setting that would settle it, if any would."""

    def __init__(
        self, cell: str, fault: str, setting: str = "", choices: Mapping[Any, str] = {}
    ) -> None:
        super().__init__(fault)
        self.cell, self.fault, self.setting, self.choices = cell, fault, setting, choices

    def located(self, column: str, line: int) -> DataError:
        message = f"column {quoted(column)}, line {line}: {quoted(self.cell)} {self.fault}"
        if self.setting:
            return UnclearError(message, self.setting, self.choices)
        return DataError(message)
