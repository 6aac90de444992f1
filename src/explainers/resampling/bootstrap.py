"""The bootstrap: fit again to rows drawn with replacement, and see how much the fit varies."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from explainers.core.errors import DataError
from explainers.core.floats import Array, blocks, read_only, unit_near
from explainers.core.results import Interval
from explainers.core.settings import random_state, repeats, share
from explainers.core.text import counted, printable
from explainers.models.fit import Fit
from explainers.models.model import ModelWithErrors
from explainers.models.summary import Summary, figure
from explainers.simulation.batch import solve_each

Resample = Literal["rows", "residuals"]

_MOST_PRODUCTS = 4_000_000
_MOST_ROWS_FOR_HALVES = 4096
_BLOCK_SIZE = 32_768


@dataclass(frozen=True, eq=False, repr=False)
class Bootstrap:
    """What `bootstrap` returns. Print it for a table.

    Attributes:
        fit: The fit that was resampled.
        draws: A row of coefficients for each resample.
        skipped: How many resamples had no fit, as when one lacks a whole category.
        resample: What was drawn.

    Examples:
        >>> result = bootstrap(fit_line(*datasets.noisy_line()), draws=500)
        >>> result.draws.shape, bool(result.coefficient_intervals().contains(2.5)[1])
        ((500, 2), True)
    """

    fit: ModelWithErrors
    draws: Array
    skipped: int
    resample: Resample

    @property
    def standard_errors(self) -> Array:
        """The standard deviation of each coefficient's draws."""
        units = np.array([unit_near(size) for size in np.abs(self.draws).max(axis=0)])
        return np.asarray((self.draws / units).std(axis=0, ddof=1) * units)

    def coefficient_intervals(self, level: float = 0.95) -> Interval[Array]:
        """The middle of each coefficient's draws. With few rows, these run too narrow."""
        tail = (1 - share(level, "level")) / 2
        return Interval(*np.quantile(self.draws, [tail, 1 - tail], axis=0))

    def summary(self, level: float = 0.95) -> Summary:
        """Each coefficient, with its bootstrap standard error and interval."""
        columns = self.fit.coefficients, self.standard_errors, *self.coefficient_intervals(level)
        rows = zip(map(printable, self.fit.names), *(map(figure, c) for c in columns), strict=True)
        notes = ["Intervals are percentiles of the draws"]
        if self.skipped:
            notes.append(f"{counted(self.skipped, 'more resample')} had no fit")
        drawn = f"{len(self.draws):,} resamples of the {self.resample}"
        return Summary(
            f"Bootstrap of {printable(self.fit.y_name)}: {drawn}",
            ("term", "estimate", "SE", f"{100 * level:g}% low", f"{100 * level:g}% high"),
            tuple(rows),
            tuple(notes),
        )

    def __repr__(self) -> str:
        return repr(self.summary())

    def _repr_html_(self) -> str:
        return self.summary()._repr_html_()


def bootstrap(
    fit: ModelWithErrors, draws: int = 2000, *, resample: Resample = "rows", seed: int = 0
) -> Bootstrap:
    """Fit the same model to many resamples of its data. The rows must be independent.

    Args:
        fit: A least-squares, Huber or logistic fit.
        draws: How many resamples: up to a million, and up to a billion rows in all.
        resample: `"rows"` allows for unequal variance. `"residuals"` keeps x as it is and assumes
            equal variance; it needs a least-squares fit.
        seed: Which random draws to use.

    Raises:
        DataError: If the fit is penalised or exact, or most resamples have no fit.

    Examples:
        >>> fit = fit_linear("food ~ income", datasets.engel())
        >>> print(f"{fit.standard_errors[1]:.3f}, {bootstrap(fit).standard_errors[1]:.2f}")
        0.014, 0.05
    """
    if not isinstance(fit, ModelWithErrors):
        raise DataError(
            "bootstrap needs a least-squares, Huber or logistic fit; a penalty would bias it"
        )
    if resample != "rows" and (resample != "residuals" or not isinstance(fit, Fit)):
        raise DataError(
            f'resample must be "rows", or "residuals" for least squares, not {resample!r}'
        )
    if isinstance(fit, Fit) and fit.is_exact:
        raise DataError(f"resampling shows nothing here: {fit.undefined_because}")
    draws, random = repeats(draws, "draws", rows_each=fit.n), random_state(seed)
    picks = (
        _picks(random, run.stop - run.start, fit.n) for run in blocks(draws, fit.n, _BLOCK_SIZE)
    )
    if isinstance(fit, Fit):
        found = _least_squares_draws(fit, picks, resample)
    else:
        found = np.array([_refitted(fit, rows) for block in picks for rows in block])
    kept = found[~np.isnan(found[:, 0])]
    if 2 * len(kept) < draws or len(kept) < 2:
        raise DataError(
            "most resamples have no fit: there are too few rows, or some category is too rare"
        )
    return Bootstrap(fit, read_only(kept), draws - len(kept), resample)


def _picks(random: "np.random.RandomState", count: int, n: int) -> NDArray[np.integer[Any]]:
    """Drawing is most of the cost, so for few rows each 32 random bits give two picks."""
    if n > _MOST_ROWS_FOR_HALVES:
        return random.randint(n, size=(count, n))
    words = random.randint(2**32, size=(count * n + 1) // 2, dtype=np.uint32)
    picks = words.astype("<u4", copy=False).view("<u2")[: count * n] // np.uint16(2**16 // n)
    spare = np.flatnonzero(picks >= n)  # n does not divide 2¹⁶, so a few are drawn again.
    picks[spare] = random.randint(n, size=len(spare))
    return np.reshape(picks, (count, n))


def _refitted(fit: ModelWithErrors, rows: NDArray[np.integer[Any]]) -> Array:
    with suppress(DataError):
        return fit.refit(rows).coefficients
    return np.full(len(fit.names), np.nan)


def _least_squares_draws(
    fit: Fit, picks: Iterator[NDArray[np.integer[Any]]], resample: Resample
) -> Array:
    """A resample's fit is the fit plus a fit to the residuals, on the orthonormal columns Q."""
    basis = fit.factorisation
    Q, (n, p), e = basis.Q, basis.Q.shape, basis.weigh(fit.residuals / fit.y_scale.unit)
    if resample == "residuals":
        # Residuals run smaller than the errors that they stand for.
        errors = (e - e.mean()) * (n / (n - p)) ** 0.5
        shifts = np.vstack([errors[rows] @ Q for rows in picks])
    else:
        both = np.column_stack([Q, e])
        is_narrow = n * p * p <= _MOST_PRODUCTS
        products = (Q[:, :, None] * both[:, None]).reshape(n, -1) if is_narrow else both

        def sums(rows: NDArray[np.integer[Any]]) -> Array:
            places = (rows + np.arange(0, rows.size, n)[:, None]).ravel()
            counts = np.zeros(rows.shape)
            np.add.at(counts.ravel(), places, 1.0)
            return np.asarray(counts @ products if is_narrow else (Q.T * counts[:, None]) @ both)

        parts = []
        while batch := list(map(sums, islice(picks, max(1, n // (p * p))))):
            table = np.concatenate(batch).reshape(-1, p, p + 1)
            parts.append(solve_each(table[..., :p], table[..., p:])[..., 0])
        shifts = np.vstack(parts)
    return fit.from_working(fit.working_coefficients + shifts @ basis.r_inverse.T)
