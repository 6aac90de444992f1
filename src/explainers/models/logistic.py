"""Logistic regression: the log-odds of a yes are a linear function of the features."""

import math
from functools import cached_property
from typing import Any

import numpy as np

from explainers.core.categories import level_name
from explainers.core.errors import DataError
from explainers.core.features import TableLike
from explainers.core.floats import Array, length, read_only
from explainers.core.scaling import Scale
from explainers.core.text import listed, printable
from explainers.models.criteria import akaike, bayesian
from explainers.models.design import INTERCEPT, design_of
from explainers.models.factorisation import Factorisation
from explainers.models.model import ModelWithErrors
from explainers.models.problem import Problem, read_problem
from explainers.models.reweighting import reweighted_steps, weighted_gram
from explainers.models.summary import figure

_LOG_ODDS = Scale(origin=0, unit=1, reach=1, noise=0)
_TOLERANCE = 1e-7  # The next of Newton's steps would be about the square of this.
_PATIENT_ROUNDS = 8


class LogisticFit(ModelWithErrors):
    """What `fit_logistic` returns: a `ModelWithErrors`, whose coefficients are in log-odds.

    `predict`, `fitted` and `confidence_interval` give probabilities, and `y` is 0 or 1.

    Attributes:
        classes: The two values of y. The probability is that of the second.

    Examples:
        >>> fit = fit_logistic("sex ~ I(body_mass_g / 1000)", datasets.penguins())
        >>> fit.classes, round(fit.log_likelihood, 3)
        (('female', 'male'), -198.322)
    """

    method = "Logistic fit"

    def __init__(self, problem: Problem, basis: Factorisation, working: Array) -> None:
        super().__init__(problem, basis.design, _LOG_ODDS, working, logistic)
        self.factorisation = basis
        self.classes: tuple[Any, ...] = problem.classes

    @cached_property
    def log_odds(self) -> Array:
        """log(p / (1 − p)) for the rows that were fitted."""
        return read_only(self._working_fit())

    @cached_property
    def fitted(self) -> Array:
        return read_only(probability(self.log_odds))

    @cached_property
    def residuals(self) -> Array:
        return read_only(self.y - self.fitted)

    @property
    def odds_ratios(self) -> Array:
        """eᵇ: what one more unit of each column multiplies the odds by. It is no ratio of risks."""
        with np.errstate(over="ignore"):
            return np.exp(self.coefficients)

    @cached_property
    def log_likelihood(self) -> float:
        """The sum of the logs of the probabilities given to what happened."""
        return -float(np.logaddexp(0, (1 - 2 * self.y) * self.log_odds).sum())

    @property
    def log_loss(self) -> float:
        """Minus the log-likelihood, for each row."""
        return -self.log_likelihood / self.n

    @property
    def pseudo_r_squared(self) -> float:
        """McFadden's: the share of the log loss of a constant guess that the features remove."""
        rate = float(self.y.mean())
        return 1 + self.log_loss / (rate * math.log(rate) + (1 - rate) * math.log1p(-rate))

    @property
    def aic(self) -> float:
        """2p − 2·log-likelihood; lower is better."""
        return akaike(self.log_likelihood, len(self.names))

    @property
    def bic(self) -> float:
        """p·log n − 2·log-likelihood."""
        return bayesian(self.log_likelihood, len(self.names), self.n)

    @cached_property
    def _covariance_root(self) -> Array:
        information = weighted_gram(self.factorisation.Q, self.fitted * probability(-self.log_odds))
        return self.factorisation.r_inverse @ np.linalg.inv(np.linalg.cholesky(information)).T

    def _response(self, working: Array) -> Array:
        return probability(working)

    def _notes(self) -> list[str]:
        no, yes = (printable(level_name(level)) for level in self.classes)
        return [
            f"Coefficients are log-odds of {yes} against {no}",
            f"Log-likelihood {figure(self.log_likelihood)}",
            f"Pseudo-R² {figure(self.pseudo_r_squared)}",
        ]


def fit_logistic(X: TableLike, y: TableLike) -> LogisticFit:
    """Fit the probability of one of two outcomes, by maximum likelihood.

    Args:
        X: The features, as `fit_linear` takes them, or a formula.
        y: Two values, of any kind. The later in sorted order, such as 1 or "yes", is the one
            modelled. After a formula, the data.

    Raises:
        DataError: If y does not have two values, if the features separate them, so that no finite
            fit exists, or as `fit_linear` does.

    Examples:
        >>> fit = fit_logistic("sex ~ body_mass_g", datasets.penguins())
        >>> round(fit.predict(5000), 2)
        0.74
    """
    return logistic(read_problem(X, y, classify=True))


def logistic(problem: Problem) -> LogisticFit:
    y = problem.y
    if not y.varies:
        raise DataError(f"{y.name} does not vary, so there is nothing to classify")
    basis, _ = Factorisation.of(design_of(problem), y.values)
    Q, signs = basis.Q, 2 * y.values - 1

    def linearise(log_odds: Array) -> tuple[Array, Array]:
        wrong = probability(-signs * log_odds)  # Keeps its digits where the right one rounds to 1.
        return wrong * (1 - wrong), signs * wrong

    steps = reweighted_steps(Q, np.zeros(basis.p), linearise, "the logistic fit")
    for round_number, (coefficients, step) in enumerate(steps):
        if length(step) <= _TOLERANCE * max(1, length(coefficients) / 10):
            break
        if round_number >= _PATIENT_ROUNDS:
            _refuse_separation(basis, signs, (coefficients, step), y.name)
    return LogisticFit(problem, basis, basis.r_inverse @ coefficients)


def probability(log_odds: Array) -> Array:
    with np.errstate(over="ignore"):
        return np.asarray(1 / (1 + np.exp(-log_odds)))


def _refuse_separation(
    basis: Factorisation, signs: Array, directions: tuple[Array, ...], y: str
) -> None:
    """If going on in some direction makes no row less likely, the likelihood has no peak."""
    for direction in directions:
        gains = signs * (basis.Q @ direction)
        if gains.min() >= -1e-10 * gains.max():
            design = basis.design
            sizes = np.abs(basis.r_inverse @ direction) * design.matrix(design.features).std(axis=0)
            names = [
                n
                for n, s in zip(design.names, sizes, strict=True)
                if s > 1e-6 * sizes.max() and n != INTERCEPT
            ]
            raise DataError(
                f"the two classes of {y} are separated by {listed(names)}: in some or all rows it "
                "predicts them without error, so no finite fit exists"
            )
