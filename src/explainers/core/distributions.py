"""Student's t, Fisher's F and the normal distribution, on the standard library alone.

The t and F tails are both areas under a beta distribution, so one function does the work.
"""

import math
from functools import lru_cache
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike

from explainers.core.floats import EPSILON, UNDEFINED, Array
from explainers.core.settings import number, positive, share
from explainers.core.special import incomplete_beta, log_beta


def normal_density(x: ArrayLike, mean: float = 0, sd: float = 1) -> Array:
    """The height of the bell curve at x.

    Examples:
        >>> normal_density([0, 1]).round(4)
        array([0.3989, 0.242 ])
    """
    z = (np.asarray(x, dtype=float) - mean) / positive(sd, "sd")
    return np.asarray(np.exp(-(z**2) / 2) / (sd * math.sqrt(2 * math.pi)))


def t_density(t: ArrayLike, df: float) -> Array:
    """The height of Student's t curve with `df` degrees of freedom.

    Examples:
        >>> t_density([0, 2], df=3).round(4)
        array([0.3676, 0.0675])
    """
    df = number(df, "df", 1)
    log_height = -(df + 1) / 2 * np.log1p(np.asarray(t, dtype=float) ** 2 / df)
    return np.asarray(np.exp(log_height - log_beta(df / 2, 0.5)) / math.sqrt(df))


def t_p_value(t: float, df: float) -> float:
    """The chance of a t at least this far from 0, on either side. Infinite `df` gives the normal.

    Examples:
        >>> round(t_p_value(2.1213, df=3), 4)
        0.124
    """
    t = float(t)
    if df == math.inf:
        return math.erfc(abs(t) / math.sqrt(2))
    return f_p_value(t * t, 1, df)


def f_p_value(f: float, df_model: float, df_residual: float) -> float:
    """The chance of an F at least this large.

    Examples:
        >>> round(f_p_value(4.5, 1, 3), 4)
        0.124
    """
    if math.isnan(f):
        return UNDEFINED
    top, bottom = number(df_model, "df", 1), number(df_residual, "df", 1)
    return incomplete_beta(bottom / 2, top / 2, odds_against=top * float(f) / bottom)


def t_critical(level: float, df: float) -> float:
    """The t that leaves a share `level` of the curve between −t and t.

    Examples:
        >>> round(t_critical(0.95, df=3), 4)
        3.1824
    """
    if df == math.inf:
        return -NormalDist().inv_cdf((1 - share(level, "level")) / 2)
    return _t_with_tails(1 - share(level, "level"), number(df, "df", 1))


@lru_cache(maxsize=256)
def _t_with_tails(area: float, df: float) -> float:
    # The normal's value is too low and the tail is convex, so Newton's steps never overshoot.
    t, step = -NormalDist().inv_cdf(area / 2), math.inf
    while step > 8 * EPSILON * t:
        step = (t_p_value(t, df) - area) / (2 * float(t_density(t, df)))
        t += step
    return t
