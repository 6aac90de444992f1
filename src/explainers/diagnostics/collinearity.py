"""How much the features overlap, and what that costs."""

import numpy as np

from explainers.core.column import as_array
from explainers.core.features import TableLike, named_columns
from explainers.models.fit import Fit
from explainers.models.least_squares import fit_linear
from explainers.models.logistic import LogisticFit


def vif(X: TableLike) -> dict[str, float]:
    """Each feature's variance inflation factor: 1 / (1 − R²) of that feature on the others.

    A factor of 25 makes a standard error 5 times what unrelated features would give.

    Examples:
        >>> factors = vif(datasets.longley().select("gnp", "year", "armed_forces"))
        >>> round(factors["gnp"]), round(factors["armed_forces"], 1)
        (121, 1.4)
    """
    return inflation_factors(_fit_to_nothing(X))


def inflation_factors(fit: Fit | LogisticFit) -> dict[str, float]:
    """A factor is Sxx times the feature's entry on the diagonal of (XᵀX)⁻¹. Both come from R."""
    r_inverse = fit.factorisation.r_inverse
    sxx = np.sum(np.linalg.inv(r_inverse)[1:, 1:] ** 2, axis=0)
    return dict(
        zip(fit.names[1:], (sxx * np.sum(r_inverse[1:] ** 2, axis=1)).tolist(), strict=True)
    )


def condition_number(X: TableLike) -> float:
    """The largest eigenvalue of XᵀX over the smallest, with a column of ones added to X.

    It is 1 where the MSE is a round bowl, and large where it is a narrow valley that gradient
    descent crawls along. statsmodels prints its square root, the condition number of X itself.

    Examples:
        >>> x, _ = datasets.five_points()
        >>> round(condition_number(x), 2), round(condition_number(standardise(x)), 2)
        (69.99, 1.0)
    """
    fit = _fit_to_nothing(X)
    # The smallest eigenvalue is lost in rounding, so use the largest of the inverse.
    units = 2.0 ** np.array(fit.design.log2_units)[:, None]
    inverse_root = fit.design.uncentre() @ fit.factorisation.r_inverse / units
    columns = np.column_stack([np.ones(fit.n), *fit.features.values()])
    root = float(np.linalg.norm(columns, 2)) * float(np.linalg.norm(inverse_root, 2))
    return root * root


def _fit_to_nothing(X: TableLike) -> Fit:
    """(XᵀX)⁻¹ does not depend on y, so any y will do."""
    given = named_columns(X)
    return fit_linear(X, np.zeros(as_array(given[0][1] if given else X, "X").shape[:1]))
