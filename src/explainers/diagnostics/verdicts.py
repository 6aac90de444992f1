"""A verdict on each assumption, with its evidence, and the likeliest cause first."""

import math
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from explainers.core.distributions import f_p_value
from explainers.core.errors import DataError
from explainers.core.floats import Array
from explainers.core.results import Evidence
from explainers.core.text import numbered
from explainers.core.wording import number, p_phrase
from explainers.diagnostics.collinearity import inflation_factors
from explainers.diagnostics.examination import (
    ALARM_P,
    FEWEST_SPARE_ROWS,
    FITTED,
    Findings,
    examine,
    is_alarming,
)
from explainers.diagnostics.influence import cooks_distance, leverage
from explainers.diagnostics.patterns import numbered_groups
from explainers.diagnostics.robust import robust_standard_errors
from explainers.models.fit import Fit

Status = Literal["problem", "slight", "cannot tell", "no sign of trouble"]

HOW_TO_READ = (
    f"Several tests run at once, so each raises the alarm only at p under {ALARM_P}, not the usual "
    "0.05. That keeps false alarms to about one sound table in twenty or fewer. No test sees every "
    "pattern, so look at the plots whatever the verdicts say."
)

# With enough rows, any flaw is significant. These are the largest statistics, for each row, that
# are too small to matter. Jarque and Bera's reaches n/24 at a skew of a half, which is still mild.
_SMALL_F, _SMALL_JARQUE_BERA = 0.005, 1 / 24
_HIGH_VIF = 10
_ASSUMPTIONS = "course/assumptions/#"
_CATEGORIES = "course/several-features/#a-category-becomes-columns"


class Verdict(NamedTuple):
    """What one check found.

    Attributes:
        assumption: What was checked.
        status: "problem", "slight", "cannot tell" or "no sign of trouble".
        evidence: The test and its result, in words.
        advice: What to do about it, unless an earlier verdict should be seen to first.
        chapter: The address, within the course's site, of the page that explains it.

    Examples:
        >>> first = check(fit_line(*datasets.parabola())).verdicts[0]
        >>> first.assumption, first.status
        ('Linearity', 'problem')
    """

    assumption: str
    status: Status
    evidence: str
    advice: str
    chapter: str


@dataclass(frozen=True, eq=False)
class Examiner:
    """Words the findings about one fit. A file's report knows more of its rows than a fit does."""

    fit: Fit
    refit: Callable[[Any], Fit]
    row_numbers: NDArray[np.int64]
    row_noun: str = "row"
    time: Array | None = None
    """Each row's date or time, if the rows need not be in order."""
    quantities: Collection[str] = ()
    """Columns that are known not to be numbered groups."""
    y_is_logged: bool = False

    @cached_property
    def findings(self) -> Findings:
        return examine(self.fit, self.time)

    def verdicts(self) -> list[Verdict]:
        tests = [self._linearity(), self._independence(), self._constant_variance()]
        found = [*self._kinds(), *tests, self._influence(), self._normality(), *self._overlap()]
        found.sort(key=lambda v: (v.status != "problem", not v.assumption.startswith("Kind")))
        # Mending the model's form changes every residual, so other advice can wait.
        if found[0].status == "problem" and found[0].assumption.startswith(("Kind", "Linearity")):
            found[1:] = [verdict._replace(advice="") for verdict in found[1:]]
        return found

    def name_rows(self, rows: NDArray[np.intp]) -> str:
        return numbered(self.row_noun, self.row_numbers[rows])

    @cached_property
    def _y_has_two_values(self) -> bool:
        y = self.fit.y
        is_testable = self.fit.df_residual >= FEWEST_SPARE_ROWS and y.min() < y.max()
        return bool(is_testable and ((y == y.min()) | (y == y.max())).all())

    def _kinds(self) -> list[Verdict]:
        fit, bend, found = self.fit, self.findings.bend, []
        if self._y_has_two_values:
            evidence = f"{fit.y_name} has only two values, so it is a yes or a no, not a quantity."
            advice = "A line can predict beyond both. Logistic regression is the model for this."
            chapter = "course/least-squares/#a-near-miss-counts"
            found.append(Verdict("Kind of y", "problem", evidence, advice, chapter))
        for name, x in fit.features.items():
            if name not in self.quantities and (count := numbered_groups(x)):
                is_cause = bend.along == name and is_alarming(bend.evidence)
                evidence = (
                    f"{name} is {count} whole numbers that repeat, and may only number groups."
                )
                evidence += " Their means do not lie on the fit." if is_cause else ""
                advice = "If so, a slope means nothing: fit it as a category."
                status: Status = "problem" if is_cause else "cannot tell"
                found.append(Verdict("Kind of x", status, evidence, advice, _CATEGORIES))
        return found

    def _judge(
        self, assumption: str, test: Evidence, found: str, advice: str, small: float = _SMALL_F
    ) -> Verdict:
        chapter = _ASSUMPTIONS + assumption.lower().replace(" ", "-")
        if math.isnan(test.p_value):
            return Verdict(assumption, "cannot tell", self._why_not(), "", chapter)
        side = "under" if is_alarming(test) else "above"
        evidence = f"{found}: {p_phrase(test.p_value)}, {side} the alarm level of {ALARM_P}."
        if self.findings.steering:
            evidence += " The influential rows were set aside."
        if not is_alarming(test):
            return Verdict(assumption, "no sign of trouble", evidence, "", chapter)
        rows = self.fit.n if assumption == "Independence" else self.findings.rows_searched
        if test.statistic < small * rows:
            advice = "With this many rows even a small flaw shows."
            return Verdict(assumption, "slight", evidence, advice, chapter)
        return Verdict(assumption, "problem", evidence, advice, chapter)

    def _why_not(self) -> str:
        too_few = "there are too few rows, or too few different values of x"
        return f"No test is possible: {self.fit.undefined_because or too_few}."

    def _linearity(self) -> Verdict:
        (test, along), rho = self.findings.bend, self.findings.neighbour_correlation
        found = f"Test for a bend in {along if is_alarming(test) else 'the residuals'}"
        if along == FITTED:
            advice = "Predictions are off in places. Try the log of y, or an interaction."
        else:
            advice = f"Predictions are off in places. Try a square or a log of {along}."
        verdict = self._judge("Linearity", test, found, advice)
        # Errors that echo their neighbours wander, and make an F too large by about this much.
        if is_alarming(test) and is_alarming(self.findings.dependence) and 0 < rho < 1:
            deflated = test.statistic * (1 - rho) / (1 + rho)
            if f_p_value(deflated, 2, self.fit.df_residual) >= ALARM_P:
                return _unknown(
                    verdict, f"There is a bend in {along}, but dependent errors wander."
                )
        return verdict

    def _independence(self) -> Verdict:
        order = "time order" if self.time is not None else f"the order of the {self.row_noun}s"
        rho = number(self.findings.neighbour_correlation, 2)
        found = f"In {order}, neighbouring residuals correlate at {rho}; Breusch-Godfrey test"
        advice = (
            "If the order is time or place, or the rows come in groups, do not trust the intervals "
            "and p-values."
        )
        verdict = self._judge("Independence", self.findings.dependence, found, advice)
        if self.findings.sorted_by_y:
            why = (
                f"The rows are sorted by {self.fit.y_name}, which makes neighbouring residuals "
                "alike even in sound data. Put them in the order that they were collected."
            )
            return _unknown(verdict, why)
        return verdict

    def _constant_variance(self) -> Verdict:
        fit, (test, along) = self.fit, self.findings.spread
        found = "Glejser test for a changing spread"
        advice = "The intervals have the wrong width."
        if is_alarming(test):
            found += f" along {along}"
            j = fit.names.index(along) if along in fit.names else int(fit.has_intercept)
            if math.isfinite(robust := robust_standard_errors(fit)[j]):
                advice += (
                    f" The robust (HC3) standard error of {fit.names[j]} is {number(robust)}, "
                    f"against {number(fit.standard_errors[j])}."
                )
            is_high = fit.fitted > np.median(fit.fitted)
            sizes = np.abs(fit.residuals)
            widens = is_high.any() and sizes[is_high].mean() > 1.3 * sizes[~is_high].mean()
            if widens and not self.y_is_logged and fit.y.min() > 0:
                advice += " The spread grows with y, so try the log of y."
        verdict = self._judge("Constant variance", test, found, advice)
        if self._y_has_two_values:
            return _unknown(verdict, "With two values of y, the spread follows from the mean.")
        return verdict

    def _normality(self) -> Verdict:
        advice = (
            "The residuals are skewed, or their tails are not a bell curve's. The fit stands, but "
            "prediction intervals are unreliable, and with few rows so are the p-values."
        )
        test = self.findings.normality
        verdict = self._judge("Normality", test, "Jarque-Bera test", advice, _SMALL_JARQUE_BERA)
        if self._y_has_two_values:
            return _unknown(verdict, "With two values of y, the errors cannot be normal.")
        if is_alarming(test) and is_alarming(self.findings.spread.evidence):
            return _unknown(verdict, "The tails are heavy, but a changing spread alone does that.")
        return verdict

    def _influence(self) -> Verdict:
        name, chapter = "Influential rows", "course/least-squares/#which-points-steer-the-line"
        fit, rows, distances = self.fit, self.findings.marked, cooks_distance(self.fit)
        if (fit.df_residual < FEWEST_SPARE_ROWS or fit.is_exact) and not self.findings.steering:
            return Verdict(name, "cannot tell", self._why_not(), "", chapter)
        first = rows[:1] if len(rows) else np.nanargmax(distances, keepdims=True)
        measures = f"leverage {number(leverage(fit)[first[0]], 2)}"
        if math.isfinite(distance := distances[first[0]]):
            measures += f" and Cook's distance {number(distance, 2)}"
        if len(rows) == 0:
            evidence = f"The strongest is {self.name_rows(first)}, with {measures}."
            if is_alarming(self.findings.bend.evidence) and distance > 1:
                return Verdict(name, "cannot tell", f"{evidence} The bend may be why.", "", chapter)
            return Verdict(name, "no sign of trouble", evidence, "", chapter)

        evidence = f"Look at {self.name_rows(rows)}. {self._with_and_without(rows)}"
        evidence += f" {self.name_rows(first).capitalize()} has {measures}."
        if self.findings.steering:
            advice = "Check for a typing mistake. If there is none, report both fits."
            return Verdict(name, "problem", evidence, advice, chapter)
        return Verdict(name, "slight", evidence, "", chapter)

    def _with_and_without(self, rows: NDArray[np.intp]) -> str:
        fit, them = self.fit, "it" if len(rows) == 1 else "them"
        try:
            rest = self.refit(np.delete(np.arange(fit.n), rows)).coefficients
        except DataError:
            return f"Without {them}, there is no slope to find."
        start = int(fit.has_intercept)
        moves = np.abs(rest - fit.coefficients) / np.maximum(fit.standard_errors, 1e-300)
        j = start + int(moves[start:].argmax())
        term = "The slope" if fit.n_features == 1 else f"The coefficient of {fit.names[j]}"
        return (
            f"{term} is {number(fit.coefficients[j])} with {them}, and {number(rest[j])} without."
        )

    def _overlap(self) -> list[Verdict]:
        if len(self.fit.features) < 2 or not self.fit.has_intercept:
            return []
        factors = inflation_factors(self.fit)
        worst = max(factors, key=lambda name: factors[name])
        evidence = (
            f"The largest VIF is {number(factors[worst], 3)}, for {worst}; "
            f"the alarm level is {_HIGH_VIF}."
        )
        name, chapter = "Separate features", _ASSUMPTIONS + "multicollinearity"
        if factors[worst] < _HIGH_VIF:
            return [Verdict(name, "no sign of trouble", evidence, "", chapter)]
        advice = (
            "The columns overlap, so single coefficients are unsteady. Predictions suffer less."
        )
        return [Verdict(name, "problem", evidence, advice, chapter)]


def _unknown(verdict: Verdict, why: str) -> Verdict:
    return verdict._replace(status="cannot tell", evidence=why, advice="")
