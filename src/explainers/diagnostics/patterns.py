"""Search residuals for a bend or a changing spread, along each of several columns in turn."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.polynomial.chebyshev import chebvander

from explainers.core.floats import Array
from explainers.core.results import Evidence
from explainers.diagnostics.residual_space import NEGLIGIBLE, NO_EVIDENCE, ResidualSpace

MOST_GROUPS = 8
_ROWS_A_GROUP = 3
_ROWS_FOR_RANKS = 30
_SORTED_SHARE = 0.85


class Pattern(NamedTuple):
    """The strongest pattern, and its column. The p-value allows for the number searched."""

    evidence: Evidence
    along: str = ""


def numbered_groups(x: Array) -> int:
    """How many groups x holds, if it is a few whole numbers that each repeat. Otherwise 0."""
    if len(np.unique(x[:100])) > MOST_GROUPS:
        return 0
    levels = np.unique(x)
    is_few = 2 < len(levels) <= min(MOST_GROUPS, len(x) / _ROWS_A_GROUP)
    return len(levels) if is_few and (levels == levels.round()).all() else 0


def _bend_columns(x: Array, degree: int) -> Array:
    """A dummy for each of a few groups, or else powers of x to two beyond the model's `degree`."""
    if numbered_groups(x):
        return np.asarray(x[:, None] == np.unique(x)[1:], dtype=float)
    return chebvander(_within_one(x), degree + 2)[:, 2:]


def any_smooth_curve(x: Array, degree: int) -> Array:
    """Columns that take up a bend along x, so that the later tests do not find it again."""
    columns = _bend_columns(x, degree)
    if numbered_groups(x) or len(x) < _ROWS_FOR_RANKS:
        return columns
    return np.column_stack([columns, chebvander(_ranks(x), 4)[:, 1:]])


def find_bend(space: ResidualSpace, columns: Mapping[str, Array], degree: int) -> Pattern:
    def test(x: Array) -> Evidence:
        plain = space.test_of_adding(space.weigh(_bend_columns(x, degree)), robust=True)
        if degree > 1 or numbered_groups(x) or np.abs(x - x.mean()).max() < 3 * x.std():
            return plain
        # The powers of a skewed x rest on its few largest values. Those of its ranks do not.
        by_rank = space.test_of_adding(space.weigh(_parabola(x)), robust=True)
        return _strongest({"": plain, "by rank": by_rank}).evidence

    return _strongest({name: test(x) for name, x in columns.items()})


def find_changing_spread(space: ResidualSpace, columns: Mapping[str, Array]) -> Pattern:
    """Glejser's test, of |e| on a parabola in each column's ranks. It sees a bow tie too."""
    flat = ResidualSpace.around_the_mean(_sizes(space))
    return _strongest({name: flat.test_of_adding(_parabola(x)) for name, x in columns.items()})


def local_spread(space: ResidualSpace, x: Array) -> Array:
    """The size of each row's noise, smoothed along x, as a multiple of the average."""
    sizes, curve = _sizes(space), np.column_stack([_parabola(x), _within_one(x)])
    fitted = sizes - ResidualSpace.around_the_mean(sizes).with_columns(curve).e
    return np.asarray(np.maximum(fitted / sizes.mean(), 0.25))


def is_sorted_by(y: Array, features: Mapping[str, Array]) -> bool:
    """Whether the rows are in the order of y, overall or within groups, and not in a feature's."""

    def steps(values: Array) -> tuple[int, int]:
        up, down = (
            np.count_nonzero(values[1:] > values[:-1]),
            np.count_nonzero(values[1:] < values[:-1]),
        )
        return int(max(up, down)), int(up + down)

    along, moves = steps(y)
    if along < _SORTED_SHARE * moves:
        return False
    own = (steps(x) for x in features.values())
    return not any(with_x >= along and with_x * moves >= along * all_x for with_x, all_x in own)


def _sizes(space: ResidualSpace) -> Array:
    return np.asarray(np.abs(space.e) / np.sqrt(np.maximum(1 - space.leverage, NEGLIGIBLE)))


def _parabola(x: Array) -> Array:
    return chebvander(_ranks(x), 2)[:, 1:]


def _within_one(x: Array) -> Array:
    return np.asarray((x - x.min()) / (np.ptp(x) or 1) * 2 - 1)


def _ranks(x: Array) -> Array:
    """From −1 to 1, with ties sharing their middle rank."""
    _, places, counts = np.unique(x, return_inverse=True, return_counts=True)
    return np.asarray((2 * np.cumsum(counts) - counts)[places] / len(x) - 1)


def _strongest(tests: Mapping[str, Evidence]) -> Pattern:
    run = {name: test for name, test in tests.items() if test.p_value >= 0}
    if not run:
        return Pattern(NO_EVIDENCE)
    name = min(run, key=lambda name: (run[name].p_value, -run[name].statistic))
    return Pattern(Evidence(run[name].statistic, min(1.0, run[name].p_value * len(run))), name)
