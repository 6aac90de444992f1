"""Scoring a model on rows that it has not seen."""

import heapq
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from explainers.core import measures
from explainers.core.categories import read_categories
from explainers.core.column import require_same_labels, row_labels
from explainers.core.errors import DataError
from explainers.core.features import TableLike, read_features, read_target
from explainers.core.floats import Array, read_only
from explainers.core.settings import random_state, share, whole_number
from explainers.models.fit import Fit
from explainers.models.least_squares import fit_linear, fit_polynomial

Rows = NDArray[np.intp]


class Split(NamedTuple):
    """The positions of the rows to fit on, and of the rows to score on.

    Examples:
        >>> x, y = datasets.parabola()
        >>> train, test = train_test_split(len(y))
        >>> fit = fit_polynomial(x[train], y[train], degree=2)
        >>> r_squared(y[test], fit.predict(x[test])) > 0.95
        True
    """

    train: Rows
    test: Rows


def train_test_split(
    n: int, test_share: float = 0.25, *, groups: ArrayLike | None = None, seed: int = 0
) -> Split:
    """Hold out a random share of n rows. Given `groups`, hold out that share of whole groups.

    Examples:
        >>> split = train_test_split(8)
        >>> split.train.tolist(), split.test.tolist()
        ([0, 1, 3, 4, 5, 7], [2, 6])
    """
    codes, order = _shuffled_groups(whole_number(n, "n", 2), groups, seed)
    count = min(max(1, round(share(test_share, "test_share") * len(order))), len(order) - 1)
    return _split(np.isin(codes, order[:count]))


@dataclass(frozen=True, eq=False)
class CrossValidation:
    """Each row's prediction, from a fit that never saw that row. The measures pool all the rows.

    Attributes:
        y: The true values.
        predicted: The held-out predictions.
        fold: Which fold each row was in, counting from 0.

    Examples:
        >>> result = cross_validate(*datasets.parabola(), degree=2)
        >>> len(result.splits), len(result.fold_mse), round(result.r_squared, 2)
        (5, 5, 0.98)
    """

    y: Array
    predicted: Array
    fold: Rows

    @property
    def splits(self) -> list[Split]:
        """The rows of each fold, in the form that scikit-learn's `cv` argument takes."""
        return [_split(self.fold == k) for k in range(self.fold.max() + 1)]

    @property
    def fold_mse(self) -> Array:
        """The MSE of each fold."""
        folds = (self.fold == k for k in range(self.fold.max() + 1))
        return np.array([measures.mse(self.y[rows], self.predicted[rows]) for rows in folds])

    @property
    def mae(self) -> float:
        """The held-out mean absolute error."""
        return measures.mae(self.y, self.predicted)

    @property
    def mse(self) -> float:
        """The held-out mean squared error."""
        return measures.mse(self.y, self.predicted)

    @property
    def rmse(self) -> float:
        """The held-out root mean squared error."""
        return measures.rmse(self.y, self.predicted)

    @property
    def r_squared(self) -> float:
        """The held-out R², which can be below 0."""
        return measures.r_squared(self.y, self.predicted)


def cross_validate(
    X: TableLike,
    y: ArrayLike,
    folds: int = 5,
    *,
    groups: ArrayLike | None = None,
    degree: int | None = None,
    seed: int = 0,
) -> CrossValidation:
    """Deal the rows into folds at random, and predict each fold from a fit to the others.

    A column that a fold's training rows say nothing about, such as the dummy of a held-out
    category, is left out of that fold's fit. Such rows are then predicted as the baseline category.

    Args:
        X: One feature or several.
        y: The target.
        folds: How many folds, from 2 up to the number of rows or groups.
        groups: A label for each row. Rows with one label stay in one fold.
        degree: Fit a polynomial of this degree to the one feature.
        seed: Which random deal to use.

    Examples:
        >>> x, y = datasets.parabola()
        >>> cross_validate(x, y, degree=2).rmse < cross_validate(x, y).rmse
        True
    """
    features = read_features(X)
    target = read_target(y, features)
    model: Callable[..., Fit] = (
        fit_linear if degree is None else partial(fit_polynomial, degree=degree)
    )
    model(X, y)  # a fault in the whole data is the caller's to fix, and no fold may hide it
    codes, order = _shuffled_groups(len(target), groups, seed)
    labels = [(column.name, column.labels) for column in (*features.columns, target)]
    require_same_labels([*labels, ("groups", row_labels(groups))])
    fold = _deal(codes, order, whole_number(folds, "folds", 2, len(order)))

    predicted = np.empty(len(target))
    for k in range(folds):
        train, test = _split(fold == k)
        try:
            fit = _fit_what_is_known(model, features.select(train), target.values[train])
        except DataError as error:
            raise DataError(f"with fold {k + 1} of {folds} held out, {error}") from None
        predicted[test] = fit.predict(features.select(test)) if fit else target.values[train].mean()
    return CrossValidation(target.values, read_only(predicted), fold)


def _fit_what_is_known(model: Callable[..., Fit], X: dict[str, Array], y: Array) -> Fit | None:
    """Fit without the columns that these rows make redundant. None if that is all of them."""
    while X:
        try:
            return model(X, y)
        except DataError as error:
            if error.redundant not in X:
                raise
            del X[error.redundant]
    return None


def _split(held_out: NDArray[np.bool_]) -> Split:
    return Split(np.flatnonzero(~held_out), np.flatnonzero(held_out))


def _shuffled_groups(n: int, groups: ArrayLike | None, seed: int) -> tuple[Rows, Rows]:
    """Each row's group number, and those numbers in random order. With no groups, a row is one."""
    codes = np.arange(n) if groups is None else read_categories(groups, "groups")[1]
    if len(codes) != n:
        raise DataError(f"groups has {len(codes)} labels for {n} rows")
    if codes.max() == 0:
        raise DataError("groups has only one label, so no group can be held out")
    return codes, random_state(seed).permutation(int(codes.max()) + 1)


def _deal(codes: Rows, order: Rows, folds: int) -> Rows:
    """Each row's fold. The largest groups go first, each to the fold that has the fewest rows."""
    sizes = np.bincount(codes)
    fold_of = np.empty_like(order)
    filled = [(0, k) for k in range(folds)]
    for group in order[np.argsort(-sizes[order], kind="stable")].tolist():
        rows, k = filled[0]
        fold_of[group] = k
        heapq.heapreplace(filled, (rows + int(sizes[group]), k))
    return fold_of[codes]
