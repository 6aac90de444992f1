"""The marks that a chart is made of. Each is in the data's units, and has a role for its colour."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from numpy.typing import ArrayLike

GROUP_ROLES = tuple(f"group{number}" for number in range(1, 7))
ROLES = ("data", "fit", "truth", "error", "mean", "muted", *GROUP_ROLES)


@dataclass(frozen=True, eq=False)
class Dots:
    """Points. Unless `size` gives their diameter in pixels, they shrink as they crowd."""

    x: ArrayLike
    y: ArrayLike
    role: str = "data"
    size: float | None = None
    opacity: float | None = None


@dataclass(frozen=True, eq=False)
class Line:
    x: ArrayLike
    y: ArrayLike
    role: str = "fit"
    size: float = 1.8
    dashed: bool = False


@dataclass(frozen=True, eq=False)
class Paths:
    """Many separate strokes: `x` and `y` have a list for each."""

    x: Sequence[ArrayLike]
    y: Sequence[ArrayLike]
    role: str = "fit"
    size: float = 1
    opacity: float = 1


@dataclass(frozen=True, eq=False)
class Band:
    """The area between two curves."""

    x: ArrayLike
    low: ArrayLike
    high: ArrayLike
    role: str = "fit"
    opacity: float = 0.25


@dataclass(frozen=True, eq=False)
class Bars:
    """A histogram, with one more of `edges` than of `heights`."""

    edges: ArrayLike
    heights: ArrayLike
    role: str = "fit"
    opacity: float = 0.55


@dataclass(frozen=True, eq=False)
class Segments:
    """An upright stroke at each x."""

    x: ArrayLike
    low: ArrayLike
    high: ArrayLike
    role: str = "error"
    size: float = 1


@dataclass(frozen=True, eq=False)
class Rule:
    """A line across the whole plot: upright at `x`, or level at `y`."""

    x: float | None = None
    y: float | None = None
    role: str = "muted"
    size: float = 1.2
    dashed: bool = False


@dataclass(frozen=True, eq=False)
class Label:
    """A name on the plot itself. `side` and `align` say where the text lies from its point."""

    text: str
    x: float
    y: float
    role: str = "muted"
    side: Literal["above", "middle", "below"] = "above"
    align: Literal["left", "centre", "right"] = "centre"


Mark = Dots | Line | Paths | Band | Bars | Segments | Rule | Label
