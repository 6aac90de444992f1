"""Small data sets whose line can be fitted with a pencil."""

from itertools import combinations

import numpy as np

from explainers.core.settings import random_state, whole_number
from explainers.models.line import LineFit, fit_line

_POINTS = 5
_ROUND_SXX = (10, 20, 40, 50)
_MOST_PROBLEMS = 10_000


def practice_problems(count: int, seed: int = 0) -> list[LineFit]:
    """Fits of five whole-number points, with whole means and a slope of one decimal at most.

    A longer list from the same seed starts with the same problems.

    Examples:
        >>> [fit] = practice_problems(1)
        >>> fit.x_mean.is_integer(), fit.y_mean.is_integer()
        (True, True)
    """
    count, random = whole_number(count, "count", 1, _MOST_PROBLEMS), random_state(seed)
    spreads = [np.array(x) for x in combinations(range(1, 11), _POINTS) if sum(x) % _POINTS == 0]
    spreads = [x for x in spreads if round(_POINTS * x.var()) in _ROUND_SXX]
    problems: dict[tuple[int, ...], LineFit] = {}
    while len(problems) < count:
        x, y = spreads[random.randint(len(spreads))], random.randint(1, 13, _POINTS)
        if y.sum() % _POINTS == 0 and _is_friendly(fit := fit_line(x, y)):
            problems[(*x, *y)] = fit
    return list(problems.values())


def _is_friendly(fit: LineFit) -> bool:
    # A slope close to R² would let a learner who confused the two be marked right.
    distinct = abs(abs(fit.slope) - fit.r_squared) > 0.05
    return round(10 * fit.sxy) % round(fit.sxx) == 0 and 0.4 < fit.r_squared < 0.98 and distinct
