"""The two reasons why a simulated SD of slopes differs from σ / √(n · Var x)."""

import math

import numpy as np

from explainers.core.settings import whole_number

_erf = np.vectorize(math.erf, otypes=[float])


def simulation_noise(fits: int) -> float:
    """How far the SD of this many normal values typically strays, as a share of the true SD.

    Examples:
        >>> round(simulation_noise(500), 3)
        0.032
    """
    return 1 / math.sqrt(2 * (whole_number(fits, "fits", 2, 10**9) - 1))


def redrawn_x_excess(n: int) -> float:
    """The share by which the slope's true SD exceeds the formula, when uniform x is drawn anew.

    The true variance is σ²·E[1/Sxx], where the formula has σ²/(n · Var x). The mean is found by
    integration, because for large n the excess is too small for a simulation to measure.

    Args:
        n: The rows in each sample, from 5 to 100,000.

    Examples:
        >>> round(redrawn_x_excess(10), 2), round(redrawn_x_excess(200), 3)
        (0.12, 0.005)
    """
    n = whole_number(n, "n", 5, 100_000)
    # 1/Sxx = ∫ exp(−t·Sxx) dt, and exp(−t·Sxx) = √(n/π) ∫ ∏ exp(−(√t·xᵢ − u)²) du. The rows are
    # independent, so the mean of that product is the nth power of one row's, with x from 0 to 1.
    log_t = np.linspace(-18, 14, 81) - math.log(n / 12)
    root_t, margin = np.exp(log_t / 2), 6 / math.sqrt(n)
    u = np.linspace(-margin, root_t + margin, 300)
    one_row = math.sqrt(math.pi) / (2 * root_t) * (_erf(u) + _erf(root_t - u))
    mean_exponential = math.sqrt(n / math.pi) * np.trapezoid(one_row**n, u, axis=0)
    mean_inverse_sxx = np.trapezoid(mean_exponential * root_t**2, log_t)
    return math.sqrt(mean_inverse_sxx * n / 12) - 1
