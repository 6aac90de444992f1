"""A fit drawn over its data."""

import numpy as np
from matplotlib.axes import Axes

from explainers.core.errors import DataError
from explainers.core.floats import Array
from explainers.figures.marks import axes_for, dots
from explainers.figures.style import ERROR, FIT, label
from explainers.models.fit import Fit

_CURVE_POINTS = 101


def plot_fit(
    fit: Fit,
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
    if len(fit.features) == 1:
        [(name, x)] = fit.features.items()
        grid = _grid(x, span)
        curve = fit.predict(grid)
    else:
        name, x = f"fitted {fit.y_name}", fit.fitted
        grid = curve = _grid(x, span)
    ax = axes_for(ax, name, fit.y_name)
    if residuals:
        ax.vlines(x, fit.fitted, fit.y, color=ERROR, linewidth=1, zorder=1)
    dots(ax, x, fit.y)
    ax.plot(grid, curve, color=FIT, linewidth=1.8, zorder=3)
    return ax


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
        prediction: Draw the band for one new y.
        span: The range of x to draw over. By default, that of the data.

    Examples:
        >>> ax = figures.plot_bands(fit_line(*datasets.five_points()))
        >>> [text.get_text() for text in ax.texts]
        ['95% prediction', '95% confidence']
    """
    if len(fit.features) > 1:
        raise DataError(f"bands can be drawn for one feature, but the fit has {len(fit.features)}")
    if fit.df_residual == 0:
        raise DataError(f"the bands are undefined: {fit.undefined_because}")
    [x] = fit.features.values()
    grid = _grid(x, span)
    inner, outer = fit.confidence_interval(grid, level), fit.prediction_interval(grid, level)
    ax = plot_fit(fit, ax, span=span)

    # The labels go in the two corners that the fit leaves empty, and point at their bands.
    rising = fit.predict(grid[-1]) >= fit.predict(grid[0])
    above, below = (25, 75) if rising else (75, 25)
    if prediction:
        ax.fill_between(grid, *outer, color=ERROR, alpha=0.13, linewidth=0, zorder=0.8)
        _name_band(ax, f"{100 * level:g}% prediction", grid[above], outer.high[above], ERROR, 1)
    if confidence:
        ax.fill_between(grid, *inner, color=FIT, alpha=0.25, linewidth=0, zorder=0.9)
        _name_band(ax, f"{100 * level:g}% confidence", grid[below], inner.low[below], FIT, 0)
    return ax


def _grid(x: Array, span: tuple[float, float] | None) -> Array:
    low, high = span or (x.min(), x.max())
    return np.linspace(low, high, _CURVE_POINTS)


def _name_band(ax: Axes, text: str, x: float, edge: float, colour: str, side: int) -> None:
    """Put a label at the top (side 1) or the bottom (side 0), with a thread to the band's edge."""
    ax.margins(y=0.12)
    bottom, top = ax.dataLim.intervaly
    end = top if side else bottom
    ax.plot([x, x], [edge, end], color=colour, linewidth=0.6, zorder=1)
    label(ax, text, (x, end), colour, nudge=(0, 2 if side else -2))
