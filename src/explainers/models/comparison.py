"""Is a larger model worth its extra columns?"""

from dataclasses import dataclass

import numpy as np

from explainers.core.distributions import f_p_value
from explainers.core.errors import DataError
from explainers.core.floats import Array, length, ratio
from explainers.core.text import listed, printable
from explainers.models.fit import Fit
from explainers.models.summary import Summary, figure, p_figure

_OUTSIDE = 1e-7  # the share of a column's length that may lie outside the larger model


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    """What `compare` returns. Print it for the ANOVA table.

    Attributes:
        small: The fit with fewer coefficients.
        large: The fit with more.
        statistic: The partial F.
        p_value: The chance of so large an F if the extra columns had no effect.

    Examples:
        >>> houses = datasets.houses()
        >>> compare(fit_linear("price ~ size", houses), fit_linear("price ~ size + age", houses))
        Two nested fits of price, on 120 rows
        <BLANKLINE>
        model  coefficients  df left          SSE      AIC      BIC        F          p
        small             2      118  5.99269e+10  2748.01  2753.59
        large             3      117  3.99811e+10  2701.45  2709.81  58.3693  6.552e-12
        <BLANKLINE>
        The large one adds age
    """

    small: Fit
    large: Fit
    statistic: float
    p_value: float

    def summary(self) -> Summary:
        """The ANOVA table, with each fit's AIC and BIC."""

        def row(name: str, fit: Fit, *test: str) -> tuple[str, ...]:
            counts = str(len(fit.names)), str(fit.df_residual)
            return name, *counts, *map(figure, (fit.sse, fit.aic, fit.bic)), *test

        small, large = self.small, self.large
        added = [printable(name) for name in large.names if name not in small.names]
        notes = [f"The large one adds {listed(added)}"]
        if large.errors == "hc3":
            notes.append("F is Wald's, from robust (HC3) standard errors")
        if large.undefined_because:
            notes.append(f"Some results are undefined: {printable(large.undefined_because)}.")
        return Summary(
            f"Two nested fits of {printable(large.y_name)}, on {large.n:,} rows",
            ("model", "coefficients", "df left", "SSE", "AIC", "BIC", "F", "p"),
            (
                row("small", small, "", ""),
                row("large", large, figure(self.statistic), p_figure(self.p_value)),
            ),
            tuple(notes),
        )

    def __repr__(self) -> str:
        return repr(self.summary())

    def _repr_html_(self) -> str:
        return self.summary()._repr_html_()


def compare(small: Fit, large: Fit) -> Comparison:
    """Test whether a least-squares fit's extra columns explain more than chance would.

    The two may come in either order. If the larger has HC3 standard errors, the test uses them.

    Raises:
        DataError: If the fits differ in their rows, their y or their weights, or if the smaller is
            not a special case of the larger.

    Examples:
        >>> penguins = datasets.penguins()
        >>> one_line = fit_linear("body_mass_g ~ flipper_length_mm", penguins)
        >>> parallel = fit_linear("body_mass_g ~ flipper_length_mm + species", penguins)
        >>> round(compare(one_line, parallel).statistic, 3)
        18.393
    """
    if not isinstance(small, Fit) or not isinstance(large, Fit):
        raise DataError("compare needs two least-squares fits; for others, use cross_validate")
    small, large = sorted((small, large), key=lambda fit: len(fit.names))
    _require_same_rows(small, large)
    within = _coordinates(small, large)
    extra = small.df_residual - large.df_residual
    if extra == 0:
        raise DataError("the two models are the same, so neither is nested inside the other")
    if large.errors == "hc3":
        return Comparison(small, large, *large.wald_test(within))
    gain = ratio(length(small.weighted_residuals - large.weighted_residuals), large.residual_se)
    return Comparison(
        small, large, gain * gain / extra, f_p_value(gain * gain / extra, extra, large.df_residual)
    )


def _require_same_rows(small: Fit, large: Fit) -> None:
    if small.n != large.n:
        raise DataError(
            f"the models were fitted to different rows, {small.n:,} and {large.n:,}: "
            "drop the rows that either lacks, and fit both again"
        )
    if not np.array_equal(small.y, large.y):
        raise DataError("the models were fitted to different rows, or to different values of y")
    first, second = (
        np.ones(fit.n) if fit.weights is None else fit.weights for fit in (small, large)
    )
    if not np.array_equal(first, second):
        raise DataError("the models have different weights")


def _coordinates(small: Fit, large: Fit) -> Array:
    """The small model's columns in terms of the large one's, however either was coded."""
    inner, outer = small.factorisation.Q, large.factorisation.Q
    within = outer.T @ inner
    outside = np.linalg.norm(inner - outer @ within, axis=0) > _OUTSIDE
    if outside.any():
        raise DataError(
            f"the models are not nested: {small.names[outside.argmax()]} is in one, and the other "
            "cannot express it; compare their aic, or use cross_validate"
        )
    return np.asarray(within)
