"""Standard errors that stay honest when the noise changes size."""

from explainers.core.floats import Array
from explainers.models.fit import Fit, least_squares_only


def robust_standard_errors(fit: Fit) -> Array:
    """HC3 standard errors, in which each row's noise is its own e / (1 − h), not one shared σ.

    They allow for unequal variance, but not for dependence. They are NaN if any row has
    leverage 1, since nothing measures that row's noise. For tests and intervals from them,
    see `errors` in `fit_linear`.

    Examples:
        >>> engel = datasets.engel()
        >>> fit = fit_line(engel["income"], engel["food"])
        >>> print(f"{fit.slope_se:.4f} becomes {robust_standard_errors(fit)[1]:.4f}")
        0.0144 becomes 0.0664
    """
    return least_squares_only(fit).with_errors("hc3").standard_errors
