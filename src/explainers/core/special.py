"""The beta function and the incomplete beta function, which numpy does not have."""

import math
from itertools import count

from explainers.core.floats import EPSILON

_STIRLING_FROM = 20
_BOTH_HUGE_FROM = 1000


def log_beta(a: float, b: float) -> float:
    """log B(a, b) = log Γ(a) + log Γ(b) − log Γ(a + b)."""
    small, big = sorted((a, b))
    if big < _STIRLING_FROM:
        return math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)
    # log Γ(big) and log Γ(a + b) are huge and nearly equal, so subtract them on paper instead.
    difference = small - (big - 0.5) * math.log1p(small / big) - small * math.log(a + b)
    return math.lgamma(small) + difference + _stirling_error(big) - _stirling_error(a + b)


def incomplete_beta(a: float, b: float, *, odds_against: float) -> float:
    """The area under the Beta(a, b) curve left of x, where `odds_against` is (1 − x) / x.

    The odds give both x and 1 − x to full precision, which x alone cannot.
    """
    if odds_against <= 0:
        return 1.0
    if odds_against == math.inf:
        return 0.0
    x, y = 1 / (1 + odds_against), odds_against / (1 + odds_against)
    if min(a, b) < _BOTH_HUGE_FROM:
        log_x, log_y = -math.log1p(odds_against), -math.log1p(1 / odds_against)
        height = math.exp(a * log_x + b * log_y - log_beta(a, b))
    else:
        height = _height_from_peak(a, b, x, y)
    # The fraction is quick well left of the mean. Elsewhere, find the area on the other side.
    if a * y - b * x >= min(1.5, a * y / 2):
        return height / _continued_fraction(a, b, x, y)
    return 1 - height / _continued_fraction(b, a, y, x)


def _height_from_peak(a: float, b: float, x: float, y: float) -> float:
    """xᵃyᵇ / B(a, b) as a share of its peak, since its three logarithms would nearly cancel."""
    gap = a * y - b * x
    if not -b < gap < a:
        return 0.0
    errors = _stirling_error(a + b) - _stirling_error(a) - _stirling_error(b)
    peak = math.sqrt(a * b / (a + b) / math.tau) * math.exp(errors)
    return peak * math.exp(a * math.log1p(-gap / a) + b * math.log1p(gap / b))


def _stirling_error(z: float) -> float:
    """What Stirling's formula leaves out of log Γ(z)."""
    w = 1 / (z * z)
    return (1 / 12 - w * (1 / 360 - w * (1 / 1260 - w / 1680))) / z


def _continued_fraction(a: float, b: float, x: float, y: float) -> float:
    """xᵃyᵇ / (B(a, b) · area), evaluated term by term with Lentz's method.

    This form of the fraction takes y = 1 − x as given, so nothing cancels when a is huge.
    """
    gap = a * y - b * x + 1
    value = upper = a * gap / (a + 1)
    lower = 0.0
    for m in count(1):
        middle = a + 2 * m - 1
        shared = m * (b - m) * x / middle
        numerator = (a + m - 1) * (a + b + m - 1) * shared * x / middle
        denominator = m + shared + (a + m) * (gap + m * (1 + y)) / (middle + 2)
        lower = 1 / (denominator + numerator * lower)
        upper = denominator + numerator / upper
        value *= upper * lower
        if not abs(upper * lower - 1) > 4 * EPSILON:
            break
    return value
