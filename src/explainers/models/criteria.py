"""Information criteria, for any model that has a likelihood."""

import math


def akaike(log_likelihood: float, coefficients: int) -> float:
    return 2 * coefficients - 2 * log_likelihood


def bayesian(log_likelihood: float, coefficients: int, rows: int) -> float:
    return math.log(rows) * coefficients - 2 * log_likelihood
