"""Standard errors that stay honest when the noise changes size."""

import numpy as np

from explainers.core.floats import Array
from explainers.diagnostics.influence import free_share
from explainers.models.fit import Fit


def robust_standard_errors(fit: Fit) -> Array:
    """HC3 standard errors, in which each row's noise is its own e / (1 − h), not one shared σ.

    They allow for unequal variance, but not for dependence. They are NaN if any row has
    leverage 1, since nothing measures that row's noise.

    Examples:
        >>> engel = datasets.engel()
        >>> fit = fit_line(engel["income"], engel["food"])
        >>> print(f"{fit.slope_se:.4f} becomes {robust_standard_errors(fit)[1]:.4f}")
        0.0144 becomes 0.0664
    """
    pull = fit._orthonormal_columns @ fit._sensitivity.T  # ∂b/∂y, for each row and coefficient
    noise = fit.residuals / fit._y_scale.unit / free_share(fit)
    return fit._in_original_units(np.hypot.reduce(pull * noise[:, None], axis=0, initial=0))
