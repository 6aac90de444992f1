from math import isclose

import numpy as np
from numpy.polynomial import Polynomial

from explainers import (
    Descent,
    LineFit,
    condition_number,
    datasets,
    fit_line,
    gradient_descent,
    mse,
    stability_limit,
    standardise,
)
from explainers.figures import ERROR, FIT, MUTED, label, panel
from explainers.site import Example, Figure, Table, Widget, claim

CLOSE = 0.001
RATE, LONG = 0.05, 1000
UNDER, OVER = 0.084, 0.085
MOST_ON_THE_MAP = 500
TIMID_RATE, TIMID_STEPS = 0.01, 30
RESCALE = 100


def values() -> dict[str, object]:
    x, y = datasets.five_points()
    fit, limit, condition = fit_line(x, y), stability_limit(x), condition_number(x)
    steepest = 2 / limit
    gentlest = steepest / condition

    walk = gradient_descent(x, y, RATE, LONG)
    claim(np.allclose(walk.coefficients, [fit.intercept, fit.slope]), "descent finds the formula")
    claim(walk.mse[1] < walk.mse[0] / 10, "the loss falls off a cliff")
    strides = np.linalg.norm(np.diff(walk.path, axis=0), axis=1)
    claim(bool((np.diff(strides) < 0).all()), "the steps shrink although the rate does not")

    under, over = (gradient_descent(x, y, rate, MOST_ON_THE_MAP) for rate in (UNDER, OVER))
    claim(over.mse[-1] > 1e5, "just over the limit, descent diverges")
    claim(arrival(under) > arrival(walk), "just under the limit is slower than a moderate rate")

    z = standardise(x)
    leap = gradient_descent(z, y, stability_limit(z) / 2, 1)
    claim(isclose(leap.mse[1], leap.least_mse), "on a round bowl one step is enough")
    claim(isclose(leap.least_mse, walk.least_mse), "standardising leaves the least MSE alone")
    claim(isclose(condition_number(z), 1), "standardising makes the bowl round")
    claim(stability_limit(RESCALE * x) < RATE, "larger units make the old rate diverge")

    timid = gradient_descent(x, y, TIMID_RATE, TIMID_STEPS)
    return {
        "fit": fit,
        "descent_path": descent_path(fit),
        "close": CLOSE,
        "rate": RATE,
        "walk": {"first": walk.path[1], "mse": walk.mse[:2], "arrival": arrival(walk)},
        "sums": {"y": y.sum(), "xy": x @ y},
        "gradient": (walk.path[0] - walk.path[1]) / RATE,
        "steps": first_steps(walk),
        "by_numpy": Example(by_numpy),
        "descent_line": descent_line(),
        "two_grounds": two_grounds(),
        "four_rates": four_rates(fit),
        "limit": limit,
        "steepest": steepest,
        "gentlest": gentlest,
        "under": {"rate": UNDER, "mse": under.mse[-1], "arrival": arrival(under)},
        "over": {"rate": OVER, "mse": over.mse[-1], "steps": over.steps},
        "condition": condition,
        "progress": RATE * gentlest,
        "best_progress": limit * gentlest,
        "factors": {"under": 1 - UNDER * steepest, "over": 1 - OVER * steepest},
        "convergence": convergence(fit),
        "standardised": {
            "condition": condition_number(z),
            "limit": stability_limit(z),
            "rate": leap.rate,
            "arrival": arrival(gradient_descent(z, y, RATE, LONG)),
        },
        "one_step": Example(one_step),
        "by_scikit_learn": Example(by_scikit_learn),
        "timid": {
            "rate": TIMID_RATE,
            "steps": TIMID_STEPS,
            "fallen": 1 - timid.mse[-1] / timid.mse[0],
            "last_gain": 1 - timid.mse[-1] / timid.mse[-2],
            "intercept": timid.coefficients[0],
        },
        "rescale": RESCALE,
        "rescaled_limit": stability_limit(RESCALE * x),
    }


def arrival(descent: Descent) -> int:
    step = descent.steps_to_within(CLOSE)
    claim(step is not None, f"descent at a rate of {descent.rate} converges")
    return step or 0


def by_numpy() -> None:
    import numpy as np

    x = np.array([1, 2, 3, 4, 5])
    y = np.array([2, 4, 5, 4, 5])

    b0, b1, rate = 0.0, 0.0, 0.05
    for _ in range(1000):
        e = y - (b0 + b1 * x)
        b0 += rate * 2 * e.mean()
        b1 += rate * 2 * (x * e).mean()

    print(f"intercept {b0:.4f}")
    print(f"slope     {b1:.4f}")


def one_step() -> None:
    import numpy as np

    from explainers import gradient_descent

    x = np.array([1, 2, 3, 4, 5])
    y = np.array([2, 4, 5, 4, 5])

    z = (x - x.mean()) / x.std()
    run = gradient_descent(z, y, 0.5, steps=1)
    c0, c1 = run.coefficients

    b1 = c1 / x.std()  # back to x's units
    b0 = c0 - b1 * x.mean()
    print(f"intercept {b0:.4f}")
    print(f"slope     {b1:.4f}")


def by_scikit_learn() -> None:
    from sklearn import linear_model as lm
    from sklearn import preprocessing as pre
    from sklearn.pipeline import make_pipeline

    X = [[1], [2], [3], [4], [5]]
    y = [2, 4, 5, 4, 5]

    descent = lm.SGDRegressor(
        penalty=None,  # plain least squares
        max_iter=2000,  # passes over rows
        tol=None,  # never stop early
        random_state=0,
    )
    scale = pre.StandardScaler()
    model = make_pipeline(scale, descent)
    model.fit(X, y)

    at_0, at_1 = model.predict([[0], [1]])
    print(f"intercept {at_0:.2f}")
    print(f"slope     {at_1 - at_0:.2f}")


def first_steps(walk: Descent) -> Table:
    steps = [0, 1, 2, 3, 10, 100, walk.steps]
    intercepts, slopes = walk.path[steps].T
    return Table(
        {
            "Step": steps,
            "Intercept": (intercepts, ".4f"),
            "Slope": (slopes, ".4f"),
            "MSE": (walk.mse[steps], ".4f"),
        }
    )


def descent_path(fit: LineFit) -> Widget:
    start, rate, iterations = {"intercept": -3.6, "slope": 0.8}, 0.081, 200
    descent = gradient_descent(fit.x, fit.y, rate, iterations, list(start.values()))
    claim(arrival(descent) < iterations, "the opening path reaches the bottom")
    intercept, slope = descent.coefficients
    readouts = {
        "iteration": descent.steps,
        "intercept": intercept,
        "slope": slope,
        "mse": descent.mse[-1],
        "sse": fit.n * descent.mse[-1],
    }
    settings = {"start": start, "rate": rate, "iterations": iterations}
    return Widget("descent-path", readouts=readouts, x=fit.x, y=fit.y, **settings)


def descent_line() -> Widget:
    random = np.random.RandomState(8)
    x, errors = random.uniform(0, 5, 100).round(2), random.normal(size=100).round(2)
    truth, noise, points = {"intercept": 5, "slope": 0.8}, 0.8, 30
    rate, iterations = 0.03, 500
    y = truth["intercept"] + truth["slope"] * x + noise * errors
    fit = fit_line(x[:points], y[:points])
    descent = gradient_descent(fit.x, fit.y, rate, iterations)
    claim(descent.path[5, 1] > 2 * fit.slope, "the line first comes in too steep")
    claim(arrival(descent) < iterations, "the line ends on the least-squares line")
    intercept, slope = descent.coefficients
    readouts = {
        "intercept": intercept,
        "slope": slope,
        "best_intercept": fit.intercept,
        "best_slope": fit.slope,
    }
    sample = {"x": x, "errors": errors, "truth": truth, "noise": noise, "points": points}
    return Widget("descent-line", readouts=readouts, **sample, rate=rate, iterations=iterations)


def roll_down(loss: Polynomial, start: float) -> float:
    for _ in range(LONG):
        start -= TIMID_RATE * float(loss.deriv()(start))
    return start


def two_grounds() -> Figure:
    bowl, dips = Polynomial([0, 0, 1]), Polynomial([1, 0.3, -2, 0, 1])
    grid, starts, chord = np.linspace(-1.6, 1.6, 41), np.array([-1.5, 1.5]), np.array([-1.3, 0.7])
    panels = []
    for title, loss, alt in (
        ("Convex", bowl, "A chord lies above a bowl. Two descents end at its one bottom."),
        ("Not convex", dips, "A chord cuts through a hump. Two descents end in different dips."),
    ):
        ends = np.array([roll_down(loss, start) for start in starts])
        claim((np.ptp(ends) < 1e-6) == (loss is bowl), "only on the bowl do both ends meet")
        ax = panel("coefficient", "loss", title, height=1.7)
        ax.plot(grid, loss(grid), color=MUTED, linewidth=1)
        ax.plot(chord, loss(chord), "--", color=ERROR, linewidth=1.2)
        ax.plot(starts, loss(starts), "o", color=FIT, markersize=5, fillstyle="none")
        ax.plot(ends, loss(ends), "o", color=FIT, markersize=5)
        ax.set(xticks=[], yticks=[])
        panels.append((ax, alt))
    return Figure(*panels)


def four_rates(fit: LineFit) -> Figure:
    # With x centred and the intercept at the mean of y, descent only turns the line.
    centred = fit.x - fit.x_mean
    curvature = 2 / stability_limit(centred)
    slopes = fit.slope + np.linspace(-1.1, 1.1, 23)
    bowl = [mse(fit.y, fit.y_mean + slope * centred) for slope in slopes]
    panels = []
    for title, product, away, steps, alt in (
        ("Creeps", 0.3, 1, 6, "Short steps creep down one side of a parabola."),
        ("Lands", 1, 1, 1, "One step lands at the bottom of the parabola."),
        ("Zigzags", 1.8, 1, 6, "Steps cross the parabola from side to side, lower each time."),
        ("Diverges", 2.2, 0.5, 4, "Steps cross the parabola from side to side, higher each time."),
    ):
        start = [fit.y_mean, fit.slope - away]
        descent = gradient_descent(centred, fit.y, product / curvature, steps, start)
        gaps = descent.path[:, 1] - fit.slope
        claim(np.allclose(gaps[1:], (1 - product) * gaps[:-1]), "each step scales the gap")
        colour = ERROR if descent.diverged else FIT
        ax = panel("slope", "MSE", f"{title}: ηλ = {product}", height=1.7)
        ax.plot(slopes, bowl, color=MUTED, linewidth=1)
        ax.plot(descent.path[:, 1], descent.mse, "o-", color=colour, markersize=4, linewidth=1.2)
        label(ax, "start", (start[1], descent.mse[0]), colour, nudge=(-5, -2))
        ax.set(xticks=[], yticks=[], xlim=(fit.slope - 1.45, fit.slope + 1.25))
        panels.append((ax, alt))
    return Figure(*panels)


def convergence(fit: LineFit) -> Widget:
    iterations = 250
    descent = gradient_descent(fit.x, fit.y, RATE, iterations)
    readouts = {
        "mse": descent.mse[-1],
        "least_mse": descent.least_mse,
        "arrival": arrival(descent),
        "condition": condition_number(fit.x),
    }
    columns = {"x": fit.x, "standardised": standardise(fit.x), "y": fit.y}
    power = round(np.log10(RATE), 2)
    return Widget("convergence", readouts=readouts, **columns, power=power, iterations=iterations)
