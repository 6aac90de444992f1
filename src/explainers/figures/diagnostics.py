"""Plots that show what a fit has missed."""

import numpy as np
from matplotlib.axes import Axes

from explainers.core.distributions import normal_density
from explainers.core.errors import DataError
from explainers.diagnostics.assumptions import qq_points
from explainers.diagnostics.influence import cooks_distance, leverage, standardised_residuals
from explainers.figures.marks import axes_for, dots, explain_absence
from explainers.figures.style import ERROR, FIT, MUTED, TRUTH, label
from explainers.models.fit import Fit

_INFLUENTIAL = 0.5
_MOST_LABELS = 3


def plot_residuals(fit: Fit, ax: Axes | None = None, *, against: str | None = None) -> Axes:
    """Draw the residuals against ŷ. A sound fit leaves a level, even band around 0.

    Args:
        fit: Any fit.
        ax: The axes to draw on. By default, a new panel.
        against: A feature's name, or "row" for the order of the rows, to use instead of ŷ.

    Examples:
        >>> figures.plot_residuals(fit_line(*datasets.parabola())).get_xlabel()
        'fitted y'
    """
    choices = {"row": np.arange(1.0, fit.n + 1), **fit.features}
    if against is not None and against not in choices:
        raise DataError(f"against must be one of {', '.join(choices)}, not {against!r}")
    ax = axes_for(ax, against or f"fitted {fit.y_name}", "residual")
    ax.axhline(0, color=FIT, linewidth=1.2, zorder=3)
    dots(ax, fit.fitted if against is None else choices[against], fit.residuals, ERROR)
    return ax


def plot_histogram(fit: Fit, ax: Axes | None = None) -> Axes:
    """Draw a histogram of the residuals, under the normal curve that the fit assumes.

    Examples:
        >>> figures.plot_histogram(fit_line(*datasets.noisy_line())).get_ylabel()
        'rows'
    """
    ax = axes_for(ax, "residual", "rows")
    if fit.is_exact:
        return _nothing_to_draw(ax, fit)
    _, edges = np.histogram(fit.residuals, bins=int(np.clip(np.sqrt(fit.n), 5, 40)))
    ax.hist(fit.residuals, edges.tolist(), color=ERROR, alpha=0.55, rwidth=0.92)
    z = np.linspace(-3.5, 3.5, 71)
    rows = fit.n * (edges[1] - edges[0]) / fit.residual_se * normal_density(z)
    ax.plot(z * fit.residual_se, rows, color=TRUTH, linewidth=1.4)
    label(ax, "normal", (z[48] * fit.residual_se, rows[48]), TRUTH, nudge=(6, 6))
    return ax


def plot_qq(fit: Fit, ax: Axes | None = None) -> Axes:
    """Draw the Q-Q plot. Normal errors follow the diagonal, and heavy tails peel away from it.

    Examples:
        >>> figures.plot_qq(fit_line(*datasets.noisy_line())).get_xlabel()
        'expected if normal'
    """
    ax = axes_for(ax, "expected if normal", "standardised residual")
    if fit.is_exact:
        return _nothing_to_draw(ax, fit)
    expected, observed = qq_points(fit)
    ax.plot(expected[[0, -1]], expected[[0, -1]], color=TRUTH, linewidth=1.2, zorder=3)
    dots(ax, expected, observed, ERROR)
    return ax


def plot_leverage(fit: Fit, ax: Axes | None = None) -> Axes:
    """Draw the standardised residuals against leverage, and name the rows that steer the fit.

    Up to three rows with a Cook's distance over 0.5 are named, counting from 1. A row of
    leverage 1 has no residual to draw, so it is marked with a line.

    Examples:
        >>> ax = figures.plot_leverage(fit_line(*datasets.five_points()))
        >>> [text.get_text() for text in ax.texts]
        ['row 1']
    """
    ax = axes_for(ax, "leverage", "standardised residual")
    if fit.is_exact:
        return _nothing_to_draw(ax, fit)
    h, r, distance = leverage(fit), standardised_residuals(fit), cooks_distance(fit)
    ax.axhline(0, color=MUTED, linewidth=0.8)
    dots(ax, h, r)
    for row in np.argsort(-distance)[:_MOST_LABELS]:
        if distance[row] > _INFLUENTIAL:
            dots(ax, h[[row]], r[[row]], ERROR)
            inwards = -6 if h[row] > h.max() / 2 else 6
            label(ax, f"row {row + 1}", (h[row], r[row]), ERROR, nudge=(inwards, 0))
    if len(pinned := np.flatnonzero(h == 1)):
        others = f" and {len(pinned) - 1} more" if len(pinned) > 1 else ""
        ax.axvline(1, color=ERROR, linewidth=1.2, linestyle="--")
        label(ax, f"row {pinned[0] + 1}{others}", (1, 0), ERROR, nudge=(-6, 4))
    ax.set_xlim(0, 1.05 * float(h.max()))
    return ax


def _nothing_to_draw(ax: Axes, fit: Fit) -> Axes:
    return explain_absence(ax, f"Undefined: {fit.undefined_because}.")
