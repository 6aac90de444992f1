from dataclasses import asdict
from math import isclose

import numpy as np

from explainers import (
    LineFit,
    cooks_distance,
    datasets,
    fit_line,
    fit_linear,
    leverage,
    mse,
    slope_pull,
)
from explainers.figures import DATA, ERROR, FIT, MUTED, TRUTH, label, panel, plot_squares
from explainers.site import Example, Figure, Table, Widget, claim

LIFT, SHIFT, DROP = 3, 10, 5
FAR_OUT = 12
SAMPLES, SQUEEZE = 30, 8


def values() -> dict[str, object]:
    x, y = datasets.five_points()
    fit = fit_line(x, y)
    lifted, shifted = fit_line(x, y + LIFT * (x == fit.x_mean)), fit_line(x, y + SHIFT)
    claim(isclose(lifted.slope, fit.slope), "lifting the middle point leaves the slope alone")
    claim(isclose(shifted.slope, fit.slope), "shifting every y leaves the slope alone")
    claim(isclose(shifted.sse, fit.sse), "shifting every y leaves SSE alone")
    claim(isclose(fit.predict(fit.x_mean), fit.y_mean), "the line passes through the mean point")

    def with_point(at: float) -> LineFit:
        return fit_line([*x, at], [*y, fit.predict(at) - DROP])

    central, far = with_point(fit.x_mean), with_point(FAR_OUT)
    claim(isclose(central.slope, fit.slope), "a central outlier leaves the slope alone")
    claim(abs(far.residuals[-1]) < abs(central.residuals[-1]) / 4, "a far outlier hides itself")
    high = fit_line([*x, 4], [*y, 14])
    claim(high.slope > 2 * fit.slope, "a wild point near the middle more than doubles the slope")

    return {
        "fit": fit,
        "workbench": workbench(fit),
        "bowl": bowl(fit),
        "by_numpy": Example(by_numpy),
        **penguins(),
        "by_formula": Example(by_formula),
        "ols_fit": ols_fit(),
        "origin_at_mean": fit_linear(x, y, intercept=False).predict(fit.x_mean),
        "spread": spread(),
        "samples": SAMPLES,
        "squeeze": SQUEEZE,
        "constant_column": Example(constant_column),
        "lift": LIFT,
        "lifted": lifted,
        "pull": slope_pull(fit),
        "leverages": leverage(fit),
        "pull_and_leverage": pull_and_leverage(fit),
        "leverage": leverage_widget(fit, far),
        "drop": DROP,
        "central": central,
        "far": far,
        "high": {"x": high.x[-1], "y": high.y[-1], "slope": high.slope},
        "shift": SHIFT,
        "shifted": shifted,
    }


def by_numpy() -> None:
    import numpy as np

    x = np.array([1, 2, 3, 4, 5])
    y = np.array([2, 4, 5, 4, 5])

    dx, dy = x - x.mean(), y - y.mean()
    b1 = (dx * dy).sum() / (dx**2).sum()
    b0 = y.mean() - b1 * x.mean()
    e = y - (b0 + b1 * x)

    print(f"slope     {b1:.4f}")
    print(f"intercept {b0:.4f}")
    print(f"SSE       {(e**2).sum():.4f}")


def by_formula() -> None:
    import pandas as pd
    import statsmodels.formula.api as smf

    from explainers import datasets

    birds = datasets.penguins()
    df = pd.DataFrame()
    df["flipper"] = birds["flipper_length_mm"]
    df["mass"] = birds["body_mass_g"]

    model = smf.ols("mass ~ flipper", df)
    fit = model.fit()
    print(fit.params.round(1).to_string())


def penguins() -> dict[str, object]:
    birds = datasets.penguins()
    fit = fit_line(birds["flipper_length_mm"], birds["body_mass_g"])
    ends, flipper, step, chick = [fit.x.min(), fit.x.max()], 200, 10, 100
    claim(fit.predict(chick) < 0, "the line gives a short-flippered bird a negative mass")

    ax = panel("flipper length (mm)", "body mass (g)")
    ax.plot(fit.x, fit.y, "o", color=DATA, markersize=3, markeredgewidth=0, alpha=0.5)
    ax.plot(ends, fit.predict(ends), color=FIT)
    alt = "Penguins with longer flippers are heavier, and scatter around a rising line."
    return {
        "penguin_line": Figure((ax, alt)),
        "penguins": {
            "n": fit.n,
            "credit": birds.credit,
            "licence": birds.licence,
            "slope": fit.slope,
            "shortest": ends[0],
            "longest": ends[1],
            "step": step,
            "per_step": round(step * fit.slope, -2),
            "flipper": flipper,
            "mass": round(fit.predict(flipper), -2),
            "chick": chick,
            "chick_mass": round(fit.predict(chick), -2),
        },
    }


def constant_column() -> None:
    from explainers import DataError, fit_line

    try:
        fit_line([0.1, 0.1, 0.1], [1, 2, 4])
    except DataError as error:
        print(error)


def workbench(fit: LineFit) -> Widget:
    names = ("x_mean", "y_mean", "sxy", "sxx", "slope", "intercept", "sse", "r_squared")
    readouts = {
        **{name: getattr(fit, name) for name in names},
        "table": asdict(fit.deviation_table),
        "sums": fit.deviation_table.sums,
        "line_intercept": fit.intercept,
        "line_steepness": fit.slope,
    }
    return Widget("workbench", readouts=readouts, x=fit.x, y=fit.y)


def bowl(fit: LineFit) -> Figure:
    def turned(slope: float) -> np.ndarray:
        return fit.y_mean + slope * (fit.x - fit.x_mean)

    def sse(slope: float) -> float:
        return fit.n * mse(fit.y, turned(slope))

    steep = fit.slope + 0.8
    picture = panel("x", "y", "A line that is too steep")
    plot_squares(picture, fit.x, fit.y, turned(steep))
    picture.axline((fit.x_mean, fit.y_mean), slope=steep, color=ERROR)
    picture.axline((0, fit.intercept), slope=fit.slope, color=FIT, linewidth=1, linestyle="--")
    picture.scatter(fit.x, fit.y, s=18, color=DATA, zorder=3)
    label(picture, "best", (8, fit.predict(8)), FIT, nudge=(4, -4))
    picture.set(xlim=(-0.5, 9.5), ylim=(0.5, 7.5))

    slopes = fit.slope + np.linspace(-1, 1, 41)
    areas = [sse(slope) for slope in slopes]
    claim(isclose(min(areas), fit.sse), "no other slope has a smaller SSE")
    curve = panel("slope", "SSE", "The area at every slope")
    curve.plot(slopes, areas, color=MUTED)
    for slope, name, colour, nudge in (
        (fit.slope, "best", FIT, (0, 8)),
        (steep, "too steep", ERROR, (-8, 0)),
    ):
        curve.scatter(slope, sse(slope), color=colour, zorder=3)
        label(curve, name, (slope, sse(slope)), colour, nudge=nudge)
    curve.set_ylim(bottom=0)
    return Figure(
        (picture, "A steep line through the five points, with large squares on its residuals."),
        (curve, "SSE against slope is a parabola, lowest at the least-squares slope."),
    )


def ols_fit() -> Widget:
    x = np.linspace(0.2, 9.8, 25).round(1)
    errors = np.random.RandomState(3).normal(size=x.size).round(3)
    slope, intercept, noise = 0.8, 2, 3
    fit = fit_line(x, intercept + slope * x + noise * errors)
    readouts = {"slope": fit.slope, "intercept": fit.intercept, "r_squared": fit.r_squared}
    truth = {"slope": slope, "intercept": intercept, "noise": noise}
    return Widget("ols-fit", readouts=readouts, x=x, errors=errors, **truth)


def spread() -> Figure:
    noise = np.random.RandomState(1).normal(0, 1, (SAMPLES, 10))
    panels, wobbles = [], []
    for title, reach in (("x spread out", 4.0), ("x huddled together", 4 / SQUEEZE)):
        x = 5 + np.linspace(-reach, reach, noise.shape[1])
        fits = [fit_line(x, 2 + 0.6 * x + errors) for errors in noise]
        wobbles.append(np.std([fit.slope for fit in fits]))
        ax = panel("x", "y", title)
        for fit in fits:
            ax.plot([0, 10], fit.predict([0, 10]), color=FIT, alpha=0.25, linewidth=0.7)
        ax.plot([0, 10], [2, 8], color=TRUTH, linestyle="--")
        ax.scatter(x, fits[0].y, s=12, color=DATA, zorder=3)
        ax.set(xlim=(0, 10), ylim=(-2, 12))
        panels.append(ax)
    label(panels[0], "true line", (7, 8), TRUTH)
    claim(isclose(wobbles[1] / wobbles[0], SQUEEZE), "the slopes vary in step with the squeeze")
    return Figure(
        (panels[0], "With x spread out, the fitted lines form a narrow bundle."),
        (panels[1], "With x huddled together, the fitted lines fan out widely."),
    )


def pull_and_leverage(fit: LineFit) -> Table:
    raised = [fit_line(fit.x, fit.y + step) for step in np.eye(fit.n)]
    turns = [each.slope - fit.slope for each in raised]
    rises = [each.fitted[i] - fit.fitted[i] for i, each in enumerate(raised)]
    claim(np.allclose(turns, slope_pull(fit)), "raising a point turns the line by its pull")
    claim(np.allclose(rises, leverage(fit)), "and lifts the line there by its leverage")
    return Table(
        {
            "Point at x": (fit.x, ".0f"),
            "From the mean": (fit.x - fit.x_mean, ".0f"),
            "Pull": (slope_pull(fit), ".1f"),
            "Leverage": (leverage(fit), ".1f"),
        }
    )


def leverage_widget(fit: LineFit, far: LineFit) -> Widget:
    places = [
        {"name": name, "x": at, "y": round(fit.predict(at) - drop, 1)}
        for name, at, drop in (
            ("Far, off the line", FAR_OUT, DROP),
            ("Far, on the line", FAR_OUT, 0),
            ("Central, off the line", fit.x_mean, DROP),
        )
    ]
    readouts = {
        "slope_without": fit.slope,
        "slope": far.slope,
        "leverage": leverage(far)[-1],
        "cooks_distance": cooks_distance(far)[-1],
    }
    return Widget("leverage", readouts=readouts, x=fit.x, y=fit.y, places=places)
