from math import isclose

import numpy as np
from matplotlib.axes import Axes

from explainers import Fit, datasets, fit_line, fit_linear, fit_polynomial, mse
from explainers.core.floats import Array
from explainers.core.measures import adjust_r_squared
from explainers.figures import DATA, ERROR, FIT, MEAN, MUTED, dots, label, panel, plot_fit
from explainers.site import Example, Figure, Table, Widget, cited, claim

X_RANGE = (-3, 3)
HOURS_A_DAY = 24


def values() -> dict[str, object]:
    x, y = datasets.parabola()
    fits = line, square, cube = [fit_polynomial(x, y, degree) for degree in (1, 2, 3)]
    truth = fit_polynomial(*datasets.parabola(noise=0), degree=2).coefficients.round(9)
    claim(np.allclose(square.coefficients, truth, atol=0.05), "the fit is close to the truth")
    claim(f"{square.r_squared:.4f}" == f"{cube.r_squared:.4f}", "the last two R² print alike")
    claim(cube.r_squared > square.r_squared, "the cube raises R²")
    claim(cube.adjusted_r_squared < square.adjusted_r_squared, "the cube lowers adjusted R²")
    check_one_useless_column(x, square)
    claim(abs(cube.t_values[3]) < 1, "the cube's coefficient is within a standard error of zero")
    scores = {
        "Columns": ["x", "x, x²", "x, x², x³"],
        "R²": ([fit.r_squared for fit in fits], ".6f"),
        "Adjusted R²": ([fit.adjusted_r_squared for fit in fits], ".6f"),
    }
    return {
        "line": line,
        "square": square,
        "cube": cube,
        "truth": truth,
        "bend": bend(line, square),
        "recipe": recipe(square),
        "by_numpy": Example(by_numpy),
        "case": worked_case(square),
        "scores": Table(scores),
        **junk_columns(),
        "penalties": penalties(),
        "by_statsmodels": Example(by_statsmodels),
        **logarithm(),
        **product(),
        **cycle(),
        **polynomial(truth),
    }


def by_numpy() -> None:
    import numpy as np

    from explainers import datasets

    x, y = datasets.parabola()
    columns = [np.ones_like(x)]  # for b0
    for power in (1, 2, 3):
        columns.append(x**power)
        X = np.column_stack(columns)
        b = np.linalg.lstsq(X, y)[0]
        e = y - X @ b
        r2 = 1 - (e**2).mean() / y.var()
        print(f"up to x^{power}: R² {r2:.4f}")
        print(*(f"{v:8.4f}" for v in b[1:]))


def by_statsmodels() -> None:
    import pandas as pd
    import statsmodels.formula.api as smf

    from explainers import datasets

    x, y = datasets.parabola()
    data = pd.DataFrame({"x": x, "y": y})
    formula = "y ~ x + I(x**2) + I(x**3)"
    fit = smf.ols(formula, data).fit()

    table = fit.params.to_frame("b")
    table["SE"] = fit.bse
    table["t"] = fit.tvalues
    print(table.round(3).round({"t": 1}))
    adjusted = fit.rsquared_adj
    print(f"adjusted R² {adjusted:.6f}")


def worked_case(square: Fit) -> dict[str, object]:
    x = 2
    terms = square.coefficients * [1, x, x**2]
    claim(isclose(terms.round(2).sum(), terms.sum().round(2)), "the terms add up as shown")
    return {"x": x, "squared": x**2, "terms": terms, "prediction": terms.sum()}


def check_one_useless_column(x: Array, square: Fit) -> None:
    useless = np.random.RandomState(0).normal(size=(500, len(x)))
    padded = [fit_linear(np.column_stack([x, x**2, z]), square.y) for z in useless]
    rises = [fit.adjusted_r_squared > square.adjusted_r_squared for fit in padded]
    claim(abs(np.mean(rises) - 1 / 3) < 0.06, "junk raises adjusted R² one time in three")
    claim(rises == [abs(fit.t_values[-1]) > 1 for fit in padded], "it rises just when |t| > 1")


def junk_columns() -> dict[str, object]:
    rows, samples, counts = 30, 200, range(0, 21, 4)
    scores = np.empty((samples, len(counts), 2))
    for seed in range(samples):
        x, y = datasets.noisy_line(rows, slope=1, noise=3, seed=seed)
        junk = np.random.RandomState(samples + seed).normal(size=(rows, counts[-1]))
        fits = [fit_linear(np.column_stack([x, junk[:, :count]]), y) for count in counts]
        scores[seed] = [(fit.r_squared, fit.adjusted_r_squared) for fit in fits]
    claim((np.diff(scores[:, :, 0]) >= 0).all(), "training R² never falls as columns are added")
    plain, adjusted = scores.mean(axis=0).T
    claim(np.ptp(adjusted) < 0.03, "on average, junk columns leave adjusted R² where it was")

    ax = panel("columns of pure noise added")
    for name, heights, colour, nudge in (
        ("R²", plain, ERROR, (0, 7)),
        ("adjusted R²", adjusted, FIT, (0, -7)),
    ):
        ax.plot(counts, heights, color=colour, marker="o", markersize=3)
        label(ax, name, (counts[-2], heights[-2]), colour, nudge=nudge)
    ax.set(ylim=(0, 1), xticks=counts)
    alt = "R² climbs steadily as noise columns are added, while adjusted R² stays level."
    return {
        "junk": Figure((ax, alt)),
        "junk_rows": rows,
        "junk_samples": samples,
        "junk_r_squared": plain,
    }


def penalties() -> Table:
    def penalty(n: int, k: int) -> float:
        return 1 - adjust_r_squared(0, n - 1, n - k - 1)

    sizes = [5, 15, 100, 1000]
    columns = {
        f"k = {k}": ([penalty(n, k) if n > k + 1 else "too few rows" for n in sizes], ".3f")
        for k in (1, 3, 10)
    }
    return Table({"Rows, n": (sizes, ",d"), **columns})


def titled(columns: str, fit: Fit, x: str = "x", y: str = "y") -> Axes:
    return panel(x, y, f"Given {columns}: R² = {fit.r_squared:.2f}", height=2.2)


def bend(line: Fit, square: Fit) -> Figure:
    return Figure(
        (plot_fit(line, titled("x", line)), "A straight line cuts across a U of points."),
        (plot_fit(square, titled("x and x²", square)), "A parabola follows the same points."),
    )


def recipe(square: Fit) -> Figure:
    grid = np.linspace(*X_RANGE, 25)
    columns, scaled = panel("x", title="Three fixed shapes"), panel("x", title="Scaled and added")
    ones = cited("1", because="the name of the constant column")
    for power, (name, colour) in enumerate(((ones, MUTED), ("x", MEAN), ("x²", ERROR))):
        for ax, weight in ((columns, 1), (scaled, square.coefficients[power])):
            heights = weight * grid**power
            ax.plot(grid, heights, color=colour, linewidth=1.2)
            text = name if ax is columns else f"{weight:.2f}{name * bool(power)}".replace("-", "−")
            label(ax, text, (grid[-1], heights[-1]), colour, nudge=(3, 0))
    scaled.plot(grid, square.predict(grid), color=FIT, linewidth=2.4)
    label(scaled, "their sum, ŷ", (grid[2], square.predict(grid[2])), FIT, nudge=(7, 0))
    scaled.set_ylim(-13, 35)
    for ax in (columns, scaled):
        ax.set(xlim=(-3.2, 4.6), xticks=[-2, 0, 2])
    return Figure(
        (columns, "A level line, a sloping line and a parabola: the ones, x and x squared."),
        (
            scaled,
            "Each shape multiplied by its coefficient, and the fitted curve that they sum to.",
        ),
    )


def logarithm() -> dict[str, object]:
    random, n = np.random.RandomState(1), 40
    hours = np.geomspace(1, 100, n)
    speed = 15 + 10 * np.log(hours) + random.normal(0, 2.5, n)
    plain, logged = fit_line(hours, speed), fit_line(np.log(hours), speed)
    claim(logged.r_squared > plain.r_squared + 0.15, "log x fits far better than x")
    claim(
        plain.residuals[[0, -1]].max() < 0 < plain.residuals[n // 2],
        "the line is too high at both ends, and too low between",
    )

    names = "hours of practice, x", "words a minute"
    before, after = plot_fit(plain, titled("x", plain, *names)), titled("log x", logged, *names)
    dots(after, hours, speed)
    after.plot(hours, logged.fitted, color=FIT, linewidth=1.8)
    after.set_ylim(before.get_ylim())
    return {
        "logarithm": Figure(
            (before, "A straight line cuts across points that climb steeply and then flatten."),
            (after, "A logarithmic curve follows them."),
        ),
        "logged": logged,
        "log_two": np.log(2),
        "per_doubling": logged.slope * np.log(2),
    }


def product() -> dict[str, object]:
    random, lamps = np.random.RandomState(2), {"dim": 2, "bright": 10}
    water, light = np.tile(np.linspace(0, 5, 16), 2), np.repeat(list(lamps.values()), 16)
    growth = 2 + 0.4 * water * light + random.normal(0, 1, water.size)
    apart = fit_linear(np.column_stack([water, light]), growth)
    together = fit_linear(np.column_stack([water, light, water * light]), growth)
    _, of_water, _, of_product = together.coefficients
    slopes = {name: of_water + of_product * level for name, level in lamps.items()}
    claim(slopes["bright"] > 3 * slopes["dim"], "water does far more good in bright light")

    def draw(columns: str, fit: Fit) -> Axes:
        ax = titled(columns, fit, "water", "growth")
        for (name, level), colour in zip(lamps.items(), (DATA, ERROR), strict=True):
            rows = light == level
            ax.scatter(water[rows], growth[rows], s=14, color=colour, linewidths=0)
            ax.plot(water[rows], fit.fitted[rows], color=FIT, linewidth=1.8)
            label(ax, name, (water[-1], growth[rows][-1]), colour, nudge=(5, 0))
        ax.set(xlim=(-0.2, 6.2), ylim=(-4, 25), xticks=range(6))
        return ax

    return {
        "product": Figure(
            (
                draw("water and light", apart),
                "Two parallel lines cut across two groups of points that fan apart.",
            ),
            (
                draw("the product too", together),
                "Two lines with different slopes follow the groups.",
            ),
        ),
        "water_slopes": slopes,
    }


def cycle() -> dict[str, object]:
    def angle(hour: Array) -> Array:
        return 2 * np.pi * hour / HOURS_A_DAY

    hour = np.arange(2.0 * HOURS_A_DAY + 1)
    errors = np.random.RandomState(3).normal(0, 0.8, hour.size)
    temperature = 14 + 5 * np.cos(angle(hour - 16)) + errors
    plain, sine = fit_line(hour, temperature), fit_line(np.sin(angle(hour)), temperature)
    wave = fit_linear(np.column_stack([np.sin(angle(hour)), np.cos(angle(hour))]), temperature)
    claim(plain.r_squared < sine.r_squared < wave.r_squared, "a sine helps, and a cosine too")
    claim(12 < wave.fitted[:HOURS_A_DAY].argmax() < 18, "the fitted wave peaks in the afternoon")

    names = "hours since midnight", "temperature, °C"
    before = plot_fit(plain, titled("the hour", plain, *names))
    after = titled("sine and cosine", wave, *names)
    dots(after, hour, temperature)
    after.plot(hour, wave.fitted, color=FIT, linewidth=1.8)
    for ax in (before, after):
        ax.set_xticks(hour[::12])
    return {
        "cycle": Figure(
            (before, "A straight line runs through two days of rising and falling temperatures."),
            (after, "A wave follows both days."),
        ),
        "day": HOURS_A_DAY,
        "sine": sine,
        "wave": wave,
    }


def polynomial(truth: Array) -> dict[str, object]:
    points, most_points, held_out, noise, seed, highest = 20, 100, 200, 2, 52, 15
    # The page makes these same draws for itself, so none of them is shipped.
    x, y = datasets.parabola(most_points + held_out, noise, seed)

    def scores(degree: int, n: int = points) -> dict[str, float]:
        fit = fit_polynomial(x[:n], y[:n], degree)
        return {
            "features": fit.n_features,
            "training": mse(fit.y, fit.fitted),
            "held_out": mse(y[most_points:], fit.predict(x[most_points:])),
        }

    by_degree = [scores(degree) for degree in range(1, highest + 1)]
    training, unseen = ([each[name] for each in by_degree] for name in ("training", "held_out"))
    best, wild, fed = by_degree[1], by_degree[-1], scores(highest, most_points)
    claim(min(training[0], unseen[0]) > 5 * noise**2, "a straight line does badly on both sets")
    claim((np.diff(training) <= 0).all(), "training MSE never rises with the degree")
    claim(min(unseen) == best["held_out"], "held-out MSE is least at the true degree")
    claim(isclose(best["held_out"], noise**2, rel_tol=0.2), "the best held-out MSE is near σ²")
    claim(wild["training"] < noise**2 / 2, "the highest degree's training MSE is well below σ²")
    claim(fed["held_out"] < 2 * best["held_out"], "more points tame the highest degree")
    claim(scores(highest, highest + 1)["training"] < 1e-9, "a coefficient a point hits them all")
    wild_errors = y[most_points:] - fit_polynomial(x[:points], y[:points], highest).predict(
        x[most_points:]
    )
    to_nearest = np.abs(x[most_points:, None] - x[:points]).min(axis=1)
    claim(
        to_nearest[np.abs(wild_errors).argmax()] > np.median(to_nearest),
        "the worst prediction error lies away from the training points",
    )
    others = (datasets.parabola(points + held_out, noise, other) for other in range(100))
    their_errors = [
        mse(v[points:], fit_polynomial(u[:points], v[:points], highest).predict(u[points:]))
        for u, v in others
    ]
    claim(np.median(their_errors) > 10 * wild["held_out"], "most samples go wrong by far more")
    widget = Widget(
        "polynomial",
        readouts=best,
        truth=truth,
        xRange=X_RANGE,
        seed=seed,
        mostPoints=most_points,
        heldOut=held_out,
        highestDegree=highest,
        degree=best["features"],
        noise=noise,
        points=points,
    )
    return {
        "polynomial": widget,
        "points": points,
        "most_points": most_points,
        "held_out": held_out,
        "noise": noise,
        "noise_variance": noise**2,
        "highest": highest,
        "just_enough": highest + 1,
        "best": best,
        "wild": wild,
        "fed": fed,
    }
