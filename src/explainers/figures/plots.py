"""The charts of a fit, drawn with matplotlib."""

from matplotlib.axes import Axes

from explainers.diagnostics.checkup import check
from explainers.diagnostics.fit_charts import bands_chart, fit_chart
from explainers.diagnostics.residual_charts import (
    histogram_chart,
    leverage_chart,
    qq_chart,
    residual_chart,
)
from explainers.figures.drawing import draw
from explainers.models.fit import Fit
from explainers.models.model import Model


def plot_fit(
    fit: Model,
    ax: Axes | None = None,
    *,
    residuals: bool = False,
    span: tuple[float, float] | None = None,
) -> Axes:
    """Draw the points and the fitted line or curve.

    With several features there is no one x, so it draws y against ŷ, around the line y = ŷ.

    Args:
        fit: Any fit.
        ax: The axes to draw on. By default, a new panel.
        residuals: Join each point to its fitted value.
        span: The range of x to draw the fit over. By default, that of the data.

    Examples:
        >>> figures.plot_fit(fit_line(*datasets.five_points()), residuals=True).get_ylabel()
        'y'
    """
    return draw(fit_chart(fit, residuals=residuals, span=span), ax)


def plot_bands(
    fit: Fit,
    ax: Axes | None = None,
    *,
    level: float = 0.95,
    confidence: bool = True,
    prediction: bool = True,
    span: tuple[float, float] | None = None,
) -> Axes:
    """Draw a fit of one feature, with its confidence band and its prediction band.

    Args:
        fit: A line or a polynomial, with more rows than coefficients.
        ax: The axes to draw on. By default, a new panel.
        level: The confidence level of both bands.
        confidence: Draw the band for the mean of y.
        prediction: Draw the band for one new y. A weighted fit has none.
        span: The range of x to draw over. By default, that of the data.

    Examples:
        >>> ax = figures.plot_bands(fit_line(*datasets.five_points()))
        >>> [text.get_text() for text in ax.texts]
        ['95% prediction', '95% confidence']
    """
    ax = draw(bands_chart(fit, level, span, confidence=confidence, prediction=prediction), ax)
    ax.margins(y=0.12)  # room for the labels
    return ax


def plot_residuals(fit: Model, ax: Axes | None = None, *, against: str | None = None) -> Axes:
    """Draw the residuals against ŷ. A sound fit leaves a level, even band around 0.

    Args:
        fit: Any fit.
        ax: The axes to draw on. By default, a new panel.
        against: A feature's name, or "row" for the order of the rows, to use instead of ŷ.

    Examples:
        >>> figures.plot_residuals(fit_line(*datasets.parabola())).get_xlabel()
        'fitted y'
    """
    return draw(residual_chart(fit, against), ax)


def plot_histogram(fit: Fit, ax: Axes | None = None) -> Axes:
    """Draw a histogram of the residuals, under the normal curve that the fit assumes.

    Examples:
        >>> figures.plot_histogram(fit_line(*datasets.noisy_line())).get_ylabel()
        'rows'
    """
    return draw(histogram_chart(fit), ax)


def plot_qq(fit: Fit, ax: Axes | None = None) -> Axes:
    """Draw the Q-Q plot. Normal errors follow the diagonal, and heavy tails peel away from it.

    Examples:
        >>> figures.plot_qq(fit_line(*datasets.noisy_line())).get_xlabel()
        'expected if normal'
    """
    return draw(qq_chart(fit), ax)


def plot_leverage(fit: Fit, ax: Axes | None = None) -> Axes:
    """Draw the standardised residuals against leverage, and mark the rows that `check` does.

    The worst is named, counting from 1. A row of leverage 1 has no residual to draw, so it is
    marked with a line.

    Examples:
        >>> ax = figures.plot_leverage(fit_line(*datasets.five_points()))
        >>> [text.get_text() for text in ax.texts]
        ['row 1']
    """
    return draw(leverage_chart(fit, check(fit).row_names), ax)
