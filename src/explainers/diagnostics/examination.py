"""Run every check on a fit, each allowing for what the others found.

One fault sets off many tests: a far row looks like a bend, a bend like dependence, and a funnel
like outliers. So a finding stands only if it is still there once the others are accounted for.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from explainers.core.distributions import t_critical
from explainers.core.floats import Array, length
from explainers.core.results import Evidence
from explainers.diagnostics.assumptions import jarque_bera, lag_test, residual_space
from explainers.diagnostics.far_rows import Rows, deletion, far_rows
from explainers.diagnostics.influence import cooks_distance, leverage
from explainers.diagnostics.patterns import (
    Pattern,
    any_smooth_curve,
    find_bend,
    find_changing_spread,
    is_sorted_by,
    local_spread,
)
from explainers.diagnostics.residual_space import NO_EVIDENCE, ResidualSpace
from explainers.models.fit import Fit
from explainers.models.model import Model

ALARM_P = 0.005
"""Five tests run at once, so each is strict enough to keep false alarms rare overall."""
FEWEST_SPARE_ROWS = 5
NOTABLE_COOK, STEERING_COOK = 1, 20
FITTED = "the fitted values"

_OVERTURNING_COOK = 4
_HINT_P, _GROSS_T = 0.03, 10
_HIGH_LEVERAGE = 0.9
_MOST_ROWS_SEARCHED, _MOST_CELLS_SEARCHED = 50_000, 500_000
_MOST_BENDS = 3
_FEW_ROWS, _INFLATED_SE = 5, 1.25


class Findings(NamedTuple):
    marked: Rows = np.arange(0)
    """The rows to look at, the worst first."""
    steering: bool = False
    """Whether they change the fit enough to matter. If so, the tests were run without them."""
    bend: Pattern = Pattern(NO_EVIDENCE)
    spread: Pattern = Pattern(NO_EVIDENCE)
    dependence: Evidence = NO_EVIDENCE
    neighbour_correlation: float = 0
    sorted_by_y: bool = False
    normality: Evidence = NO_EVIDENCE
    rows_searched: int = 0
    """For a bend, a changing spread and normality, which need no more than a large sample."""


def examine(fit: Fit, time: Array | None = None) -> Findings:
    """`time` puts the rows in order, if they are not in it already."""
    if fit.is_exact:
        return Findings()
    if fit.df_residual < FEWEST_SPARE_ROWS:
        return Findings(_notable(fit), bool((cooks_distance(fit) > STEERING_COOK).any()))
    straight = model = _Model.of(fit)
    alone, far = _steering_alone(fit), far_rows(model.space, ALARM_P)

    bend = latest = model.search(_Model.bend, np.union1d(far, alone))
    for _ in range(_MOST_BENDS):
        if not is_alarming(latest.evidence):
            break
        model = model.curved_along(latest.along)
        far = far_rows(model.space, ALARM_P) if model.has_rows_to_spare else far[:0]
        alone = alone[np.isin(alone, far)]  # The far end of a curve is no stray row.
        latest = model.search(_Model.bend, far)

    spread = model.search(_Model.spread, np.union1d(far, alone))
    if is_alarming(spread.evidence):
        far = model.far_for_their_place(far, spread.along)
    steering = len(alone) > 0 or (len(far) > 0 and _changes_the_fit(straight.space, far, fit))
    marked = np.concatenate([alone, far[~np.isin(far, alone)]])
    aside = marked if steering else marked[:0]
    if is_alarming(bend.evidence) and is_alarming(spread.evidence):
        # Setting the widest rows of a funnel aside can leave a bend that was never there.
        bend = straight.search(_Model.bend, aside)

    sorted_by_y = time is None and is_sorted_by(fit.y, fit.features)
    in_order = _in_order(model.space, aside, time)
    return Findings(
        marked if len(marked) or is_alarming(bend.evidence) else _notable(fit),
        steering,
        bend,
        spread,
        NO_EVIDENCE if sorted_by_y else lag_test(in_order),
        float(in_order.e[1:] @ in_order.e[:-1]) / (length(in_order.e) ** 2 or 1),
        sorted_by_y,
        model.search(_Model.normality, aside).evidence,
        len(model.sample),
    )


def rows_to_search(fit: Model) -> Rows:
    p = len(fit.names)
    size = max(min(_MOST_ROWS_SEARCHED, _MOST_CELLS_SEARCHED // p), 10 * p)
    return np.sort(np.random.default_rng(0).choice(fit.n, min(fit.n, size), replace=False))


def is_alarming(test: Evidence) -> bool:
    return test.p_value < ALARM_P


@dataclass(frozen=True)
class _Model:
    """The fit, with whatever has been allowed for so far."""

    space: ResidualSpace
    columns: dict[str, Array]
    degree: int
    sample: Rows

    @classmethod
    def of(cls, fit: Fit) -> "_Model":
        columns = dict(fit.features)
        degree = fit.problem.degree or 1
        if len(columns) > 1:
            columns[FITTED] = fit.fitted
        return cls(residual_space(fit), columns, degree, rows_to_search(fit))

    @property
    def has_rows_to_spare(self) -> bool:
        return self.space.df >= FEWEST_SPARE_ROWS and bool(self.space.e.any())

    def without(self, rows: Rows) -> "_Model":
        kept = self.sample[~np.isin(self.sample, rows)]
        columns = {name: x[kept] for name, x in self.columns.items()}
        return _Model(self.space.of_rows(kept), columns, self.degree, kept)

    def search(self, test: Callable[["_Model"], Pattern], aside: Rows) -> Pattern:
        """Test without the far rows. If a hint remains, they may be the pattern's own extremes."""
        found = test(self.without(aside))
        is_hint = len(aside) > 0 and ALARM_P <= found.evidence.p_value < _HINT_P
        if is_hint and np.abs(deletion(self.space, aside).t).max() < _GROSS_T:
            with_them = test(self.without(aside[:0]))
            return with_them if is_alarming(with_them.evidence) else found
        return found

    def bend(self) -> Pattern:
        return find_bend(self.space, self.columns, self.degree)

    def spread(self) -> Pattern:
        return find_changing_spread(self.space, self.columns)

    def normality(self) -> Pattern:
        return Pattern(jarque_bera(self.space.e) if self.space.df > 1 else NO_EVIDENCE)

    def curved_along(self, name: str) -> "_Model":
        curve = any_smooth_curve(self.columns[name], self.degree)
        return replace(self, space=self.space.with_columns(self.space.weigh(curve)))

    def far_for_their_place(self, rows: Rows, along: str) -> Rows:
        """Those of the far rows that are far even for the size of the noise where they lie."""
        if len(rows) == 0:
            return rows
        rest = self.without(rows)
        x, first = np.unique(rest.columns[along], return_index=True)
        widths = local_spread(rest.space, rest.columns[along])[first]
        bar = t_critical(1 - ALARM_P / len(self.space.e), self.space.df)
        bars = bar * np.interp(self.columns[along][rows], x, widths)
        return rows[np.abs(deletion(self.space, rows).t) > bars]


def _in_order(space: ResidualSpace, aside: Rows, time: Array | None) -> ResidualSpace:
    if len(aside):
        e = space.e - space.Q @ deletion(space, aside).shift
        e[aside] = 0
        space = ResidualSpace(space.Q, e - space.Q @ (space.Q.T @ e))
    if time is None or (time[1:] > time[:-1]).all():
        return space
    # Ties go in a random order, as the file may have them sorted by y.
    shuffled = np.random.RandomState(0).permutation(len(time))
    order = shuffled[np.argsort(time[shuffled])]
    return ResidualSpace(space.Q[order], space.e[order])


def _steering_alone(fit: Fit) -> Rows:
    """Rows that set a slope by themselves, even if the others are too few to call them wrong."""
    distances = cooks_distance(fit)
    pinned = leverage(fit) == 1
    # With dummy columns, such a row is usually just the only one of its category.
    if pinned.any() and len(fit.features) > 1:
        pinned &= not any(np.isin(x, (0, 1)).all() for x in fit.features.values())
    steers = (distances > STEERING_COOK) | pinned
    space, start = residual_space(fit), int(fit.has_intercept)
    for row in np.flatnonzero(distances > _OVERTURNING_COOK):
        # Such a row counts too if it halves, doubles or reverses the trend.
        y = fit.y if fit.weights is None else fit.y * np.sqrt(fit.weights)
        trend = (space.Q.T @ y)[start:] / length(fit.weighted_residuals)
        shift = deletion(space, np.array([row])).shift[start:]
        steers[row] |= 2 * length(shift) > max(length(trend), length(trend + shift))
    rows = np.flatnonzero(steers)
    return rows[np.argsort(-np.nan_to_num(distances[rows], nan=np.inf), kind="stable")]


def _notable(fit: Fit) -> Rows:
    distances = np.nan_to_num(cooks_distance(fit))
    rows = np.flatnonzero((distances > NOTABLE_COOK) | (leverage(fit) > _HIGH_LEVERAGE))
    return rows[np.argsort(-distances[rows], kind="stable")]


def _changes_the_fit(space: ResidualSpace, rows: Rows, fit: Fit) -> bool:
    """Whether the slopes move by a standard error, or a few rows widen every interval."""
    shift, se, _ = deletion(space, rows)
    moved = length(shift[int(fit.has_intercept) :]) / math.sqrt(fit.n_features)
    inflated = length(space.e) / math.sqrt(space.df) > _INFLATED_SE * se
    return moved > se or (inflated and len(rows) <= _FEW_ROWS)
