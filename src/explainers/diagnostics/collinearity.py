"""How much the features overlap, and what that costs."""

import numpy as np

from explainers.core.features import TableLike, read_features
from explainers.models.fit import Fit
from explainers.models.least_squares import fit_linear


def vif(X: TableLike) -> dict[str, float]:
    """Each feature's variance inflation factor: 1 / (1 − R²) of that feature on the others.

    A factor of 25 makes a standard error 5 times what unrelated features would give.

    Examples:
        >>> factors = vif(datasets.longley().select("gnp", "year", "armed_forces"))
        >>> round(factors["gnp"]), round(factors["armed_forces"], 1)
        (121, 1.4)
    """
    return inflation_factors(_fit_to_nothing(X))


def inflation_factors(fit: Fit) -> dict[str, float]:
    # The factor is Sxx times the feature's entry on the diagonal of (XᵀX)⁻¹.
    sxx = fit.n * fit._design.matrix(fit._design.features)[:, 1:].var(axis=0)
    diagonal = np.sum(fit._sensitivity[1:] ** 2, axis=1)
    return dict(zip(fit.names[1:], (sxx * diagonal).tolist(), strict=True))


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
    inverse_root = fit._sensitivity / 2.0 ** np.array(fit._design.log2_units)[:, None]
    columns = np.column_stack([np.ones(fit.n), *fit.features.values()])
    root = float(np.linalg.norm(columns, 2)) * float(np.linalg.norm(inverse_root, 2))
    return root * root


def _fit_to_nothing(X: TableLike) -> Fit:
    """(XᵀX)⁻¹ does not depend on y, so any y will do."""
    return fit_linear(X, np.zeros(len(read_features(X).columns[0])))
