"""A small table: named columns, and whom to thank for them."""

from collections.abc import ItemsView, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from numpy.typing import NDArray

from explainers.core.errors import DataError


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """Columns of equal length, read by name. `pandas.DataFrame(data.columns)` converts one.

    Attributes:
        title: What the data is.
        credit: Who collected it, and where this copy comes from.
        licence: The terms of use.
        columns: An array for each name, of floats or of text.

    Examples:
        >>> penguins = datasets.penguins()
        >>> len(penguins), penguins["body_mass_g"][:3]
        (342, array([3750., 3800., 3250.]))
        >>> len(penguins.where(penguins["species"] == "Gentoo"))
        123
    """

    title: str
    credit: str
    licence: str
    columns: Mapping[str, NDArray[Any]]

    def __getitem__(self, name: str) -> NDArray[Any]:
        if name not in self.columns:
            raise DataError(f"no column is called {name}: choose from {', '.join(self.columns)}")
        return self.columns[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.columns)

    def __len__(self) -> int:
        return len(next(iter(self.columns.values())))

    def __repr__(self) -> str:
        return f"<{self.title}: {len(self):,} rows of {', '.join(self.columns)}>"

    def items(self) -> ItemsView[str, NDArray[Any]]:
        """Each name with its column, as a dictionary or a DataFrame gives them."""
        return self.columns.items()

    def select(self, *names: str) -> dict[str, NDArray[Any]]:
        """These columns, ready to be the X of `fit_linear`."""
        return {name: self[name] for name in names}

    def where(self, rows: NDArray[Any] | slice) -> "Dataset":
        """The rows picked by a mask, by their positions or by a slice."""
        return replace(self, columns={name: self[name][rows] for name in self.columns})
