"""Scoring a model on rows that it has not seen."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from explainers.core import measures
from explainers.core.column import as_array, require_same_labels, row_labels
from explainers.core.errors import DataError
from explainers.core.features import TableLike, named_columns
from explainers.core.floats import UNDEFINED, Array, read_only
from explainers.core.folds import Rows, assign_folds, shuffled_groups
from explainers.core.settings import share, whole_number
from explainers.models.huber import fit_huber
from explainers.models.least_squares import fit_linear, fit_polynomial
from explainers.models.line import fit_line
from explainers.models.logistic import LogisticFit, fit_logistic
from explainers.models.model import Model
from explainers.models.penalised import fit_lasso, fit_ridge
from explainers.models.problem import Problem, read_problem

_OWN_MODELS = (fit_line, fit_linear, fit_polynomial, fit_huber, fit_ridge, fit_lasso, fit_logistic)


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
    codes, order = shuffled_groups(whole_number(n, "n", 2), groups, seed)
    count = min(max(1, round(share(test_share, "test_share") * len(order))), len(order) - 1)
    return _split(np.isin(codes, order[:count]))


@dataclass(frozen=True, eq=False, repr=False)
class CrossValidation:
    """Each row's prediction, from a fit that never saw that row. The measures pool all the rows.

    Attributes:
        y: The true values.
        predicted: The held-out predictions.
        fold: Which fold each row was in, counting from 0.
        classifies: Whether y is 0 or 1, and the predictions are probabilities.

    Examples:
        >>> result = cross_validate(*datasets.parabola(), degree=2)
        >>> len(result.splits), len(result.fold_mse), round(result.r_squared, 2)
        (5, 5, 0.98)
    """

    y: Array
    predicted: Array
    fold: Rows
    classifies: bool = False

    def __repr__(self) -> str:
        scores = f"RMSE {self.rmse:.4g}, R² {self.r_squared:.4g}".replace("nan", "undefined")
        if self.classifies:
            scores = f"log loss {self.log_loss:.4g}, accuracy {self.accuracy:.1%}"
        return f"<CrossValidation of {len(self.y):,} rows in {self.fold.max() + 1} folds: {scores}>"

    @property
    def log_loss(self) -> float:
        """For a logistic model, the mean of −log of the probability given to what happened."""
        if not self.classifies:
            return UNDEFINED
        with np.errstate(divide="ignore"):
            return -float(np.log(np.where(self.y == 1, self.predicted, 1 - self.predicted)).mean())

    @property
    def accuracy(self) -> float:
        """For a logistic model, the share of rows whose likelier class was the right one."""
        return float(np.mean((self.predicted > 0.5) == self.y)) if self.classifies else UNDEFINED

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
    X: TableLike | Model,
    y: TableLike | None = None,
    folds: int = 5,
    *,
    model: Callable[[Any, Any], Any] = fit_linear,
    groups: ArrayLike | None = None,
    degree: int | None = None,
    seed: int = 0,
) -> CrossValidation:
    """Deal the rows into folds at random, and predict each fold from a fit to the others.

    A column that a fold's training rows say nothing about, such as the dummy of a held-out
    category, is left out of that fold's fit. Such rows are then predicted as the baseline category.

    Args:
        X: One feature or several, or a formula. Or a fit, whose own model is then scored.
        y: The target. After a formula, the data.
        folds: How many folds, from 2 up to the number of rows or groups.
        model: Any function of X and y whose result can `predict`, such as `fit_lasso` or
            `partial(fit_ridge, penalty=1)`. Each fold is scaled, and its penalty chosen, afresh.
        groups: A label for each row. Rows with one label stay in one fold.
        degree: Fit a polynomial of this degree to the one feature.
        seed: Which random deal to use.

    Examples:
        >>> x, y = datasets.parabola()
        >>> cross_validate(x, y, degree=2).rmse < cross_validate(x, y).rmse
        True
        >>> cross_validate("sex ~ body_mass_g", datasets.penguins(), model=fit_logistic)
        <CrossValidation of 333 rows in 5 folds: log loss 0.6017, accuracy 60.4%>
    """
    if degree is not None:
        if model is not fit_linear:
            raise DataError("give either a degree or a model, not both")
        model = partial(fit_polynomial, degree=degree)
    if not callable(model):
        raise DataError("model must be a function of X and y, such as fit_ridge")
    if isinstance(X, Model) != (y is None):
        raise DataError("give X and y, a formula and its data, or a fit alone")
    # A fault in the whole data is the caller's to fix, and no fold may hide it.
    whole = X if isinstance(X, Model) else model(X, y)
    classify, is_own = isinstance(whole, LogisticFit), getattr(model, "func", model) in _OWN_MODELS
    problem = whole.problem if is_own else read_problem(X, y, classify=classify)
    if groups is not None:
        given = named_columns(y) if isinstance(X, str) else None
        rows = given[0][1] if given else y
        labels = [(column.name, column.labels) for column in problem.features.columns]
        require_same_labels([*labels, ("y", row_labels(rows)), ("groups", row_labels(groups))])
        if problem.complete is not None and np.shape(groups) == problem.complete.shape:
            groups = as_array(groups, "groups")[problem.complete]
    target = problem.y.values
    fold = assign_folds(len(target), folds, groups, seed)

    predicted = np.empty(len(target))
    for k in range(folds):
        train, test = _split(fold == k)
        try:
            if is_own:
                fit = whole.refit_identifiable(train)
                predicted[test] = (
                    fit.predict(problem.features.select(test)) if fit else target[train].mean()
                )
            else:
                predicted[test] = _predict_by_calling(model, X, y, problem, train, test)
        except DataError as error:
            raise DataError(f"with fold {k + 1} of {folds} held out, {error}") from None
    return CrossValidation(target, read_only(predicted), fold, classify)


def _predict_by_calling(
    model: Callable[[Any, Any], Any], X: Any, y: Any, problem: Problem, train: Rows, test: Rows
) -> Any:
    """Another's function may choose or scale columns, so it must see only the training rows."""
    if problem.complete is not None:
        train, test = (np.flatnonzero(problem.complete)[rows] for rows in (train, test))
    if isinstance(X, str):
        return model(X, _take(y, train)).predict(_take(y, test))
    return model(_take(X, train), _take(y, train)).predict(_take(X, test))


def _take(data: Any, rows: Rows) -> Any:
    if hasattr(data, "iloc"):
        return data.iloc[rows]
    if given := named_columns(data):
        return {name: _take(values, rows) for name, values in given}
    return np.asarray(data)[rows]


def _split(held_out: NDArray[np.bool_]) -> Split:
    return Split(np.flatnonzero(~held_out), np.flatnonzero(held_out))
