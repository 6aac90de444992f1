"""What became of each line of a file."""

from enum import Enum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explainers.core.text import counted, numbered


class Fate(Enum):
    """Its value is the note that lists such lines."""

    DATA = "data"
    HEADER = "header"
    BLANK = "blank"
    CONTINUED = "Part of a quoted cell that starts higher up"
    TITLE = "Left out as a title, above the table"
    DESCRIPTION = "Left out as units or a description of the columns"
    REPEATED_HEADER = "Left out as the header again"
    COMMENT = "Left out as a comment"
    NOTE = "Left out as a heading or a footnote, with no numbers"
    SUMMARY = "Left out as a total, a mean or another summary of other rows"
    MISSING = "Dropped for an empty or NA cell"


_CODES = {fate: code for code, fate in enumerate(Fate)}
_UNLISTED = (Fate.DATA, Fate.HEADER, Fate.BLANK)


class Ledger:
    """Each line has exactly one fate, so the counts add up to the file. All start as data."""

    def __init__(self, line_count: int) -> None:
        self._codes = np.zeros(line_count, dtype=np.uint8)

    def __len__(self) -> int:
        return len(self._codes)

    def record(self, lines: int | NDArray[Any], fate: Fate) -> None:
        self._codes[lines - 1] = _CODES[fate]

    def lines(self, fate: Fate) -> NDArray[np.int64]:
        return np.flatnonzero(self._codes == _CODES[fate]).astype(np.int64) + 1

    def counts(self) -> dict[str, int]:
        found = {fate: int(np.count_nonzero(self._codes == _CODES[fate])) for fate in Fate}
        return {fate.name.lower(): count for fate, count in found.items() if count}

    def notes(self) -> list[str]:
        counts, header = self.counts(), self.lines(Fate.HEADER)
        parts = [f"{counts.pop('data'):,} of data"]
        parts.append(f"the header on line {header[0]}" if counts.pop("header", 0) else "no header")
        if blank := counts.pop("blank", 0):
            parts.append(f"{blank:,} blank")
        if counts:
            parts.append(f"{sum(counts.values()):,} more")
        return [
            f"The file has {counted(len(self), 'line')}: {', '.join(parts[:-1])} and {parts[-1]}.",
            *(
                f"{fate.value}: {numbered('line', self.lines(fate))}."
                for fate in Fate
                if fate not in _UNLISTED and fate.name.lower() in counts
            ),
        ]
