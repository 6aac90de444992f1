from math import isclose, pi, sqrt

import numpy as np

from explainers import (
    LineFit,
    correlation,
    datasets,
    fit_line,
    fit_linear,
    mae,
    mse,
    r_squared,
    rmse,
)
from explainers.core.floats import Array
from explainers.figures import DATA, ERROR, FIT, MEAN, MUTED, label, panel, plot_squares
from explainers.site import Example, Figure, Table, Widget, claim, show


def values() -> dict[str, object]:
    x, y = datasets.five_points()
    fit = fit_line(x, y)
    claim(np.abs(fit.residuals).min() > 0.1, "the line passes through none of its points")
    return {
        "fit": fit,
        "baseline": baseline(fit),
        "mae": mae(y, fit.fitted),
        "mse": mse(y, fit.fitted),
        "rmse": rmse(y, fit.fitted),
        "by_numpy": Example(by_numpy),
        "beside_sklearn": Example(beside_sklearn),
        "r_squared": r_squared_widget(),
        **held_out(fit),
        "absolute_sum": np.abs(fit.residuals).sum(),
        "left_over": fit.sse / fit.sst,
        "total_df": fit.n - 1,
        "residual_df": fit.df_residual,
        "penalty": (fit.n - 1) / fit.df_residual,
        "split": split(fit),
        "pair": unequal_pair(),
        "r": correlation(x, y),
        "ratio": rmse(y, fit.fitted) / mae(y, fit.fitted),
        **one_outlier(),
        "correlation": Example(correlation_by_numpy),
        **identities(fit),
    }


def by_numpy() -> None:
    import numpy as np

    y = np.array([2, 4, 5, 4, 5])
    e = y - np.array([2.8, 3.4, 4, 4.6, 5.2])
    n, k = len(y), 1
    sse = (e**2).sum()
    sst = ((y - y.mean()) ** 2).sum()
    penalty = (n - 1) / (n - k - 1)

    mae = np.abs(e).mean()
    mse = sse / n
    rmse = np.sqrt(mse)
    r2 = 1 - sse / sst
    adjusted = 1 - sse / sst * penalty

    print(f"MAE         {mae:.4f}")
    print(f"MSE         {mse:.4f}")
    print(f"RMSE        {rmse:.4f}")
    print(f"R²          {r2:.4f}")
    print(f"adjusted R² {adjusted:.4f}")


def beside_sklearn() -> None:
    from sklearn import linear_model, metrics

    X = [[1], [2], [3], [4], [5]]
    y = [2, 4, 5, 4, 5]
    model = linear_model.LinearRegression()
    y_hat = model.fit(X, y).predict(X)

    for score in [
        metrics.mean_absolute_error,
        metrics.mean_squared_error,
        metrics.root_mean_squared_error,
        metrics.r2_score,
    ]:
        name = score.__name__
        value = score(y, y_hat)
        print(f"{name:24}{value:.4f}")


def correlation_by_numpy() -> None:
    import numpy as np

    x = np.array([1, 2, 3, 4, 5])
    y = np.array([2, 4, 5, 4, 5])
    r = np.corrcoef(x, y)[0, 1]

    print(f"r = {r:.6f}, r² = {r**2:.6f}")
    for ddof in (0, 1):
        sx = x.std(ddof=ddof)
        sy = y.std(ddof=ddof)
        b1 = r * sy / sx
        print(f"ddof={ddof}: slope {b1:.6f}")


def baseline(fit: LineFit) -> Figure:
    panels = []
    for title, slope, line_colour, square_colour in (
        ("Guess the mean", 0, MEAN, MEAN),
        ("Use the line", fit.slope, FIT, ERROR),
    ):
        ax = panel("x", "y", title)
        plot_squares(ax, fit.x, fit.y, fit.y_mean + slope * (fit.x - fit.x_mean), square_colour)
        ax.axline((fit.x_mean, fit.y_mean), slope=slope, color=line_colour)
        ax.scatter(fit.x, fit.y, s=18, color=DATA, zorder=3)
        ax.set(xlim=(-0.3, 6.3), ylim=(1.5, 6))
        panels.append(ax)
    return Figure(
        (panels[0], "A level line at the mean of y, with a large square for each point."),
        (panels[1], "The least-squares line, with smaller squares on its residuals."),
    )


def r_squared_widget() -> Widget:
    x = np.linspace(0.5, 9.5, 16).round(1)
    trend, scatter = (4 + 1.2 * x).round(2), 2
    # Residuals have no trend of their own, so the slider changes the scatter and nothing else.
    errors = fit_line(x, np.random.RandomState(12).normal(size=x.size)).residuals.round(4)
    fit = fit_line(x, trend + scatter * errors)
    claim(isclose(fit.slope, 1.2, abs_tol=1e-3), "scatter leaves the trend as it was")
    readouts = {
        "sse": fit.sse,
        "sst": fit.sst,
        "r_squared": fit.r_squared,
        "explained": fit.r_squared,
        "left_over": 1 - fit.r_squared,
    }
    return Widget("r-squared", readouts=readouts, x=x, trend=trend, errors=errors, scatter=scatter)


def held_out(fit: LineFit) -> dict[str, object]:
    early, x, y = fit_line(fit.x[:3], fit.y[:3]), fit.x[3:], fit.y[3:]
    predicted = early.predict(x)
    claim(r_squared(y, predicted) < 0, "on the held-out points the line is worse than their mean")
    weak = (datasets.noisy_line(40, slope=0.3, noise=3, seed=seed) for seed in range(200))
    scores = [r_squared(v[30:], fit_line(u[:30], v[:30]).predict(u[30:])) for u, v in weak]
    claim(np.mean(np.array(scores) < 0) > 0.3, "a weak trend often scores below zero on new rows")

    ax = panel("x", "y")
    ax.axline((0, early.intercept), slope=early.slope, color=FIT)
    ax.vlines(x, y, predicted, color=ERROR, linewidth=1)
    ax.hlines(y.mean(), 3.6, 5.4, color=MEAN, linestyle="--", linewidth=1)
    ax.scatter(early.x, early.y, s=18, color=DATA, zorder=3)
    ax.scatter(x, y, s=18, color=ERROR, zorder=3)
    label(ax, "training", (early.x[1], early.y[1]), DATA, nudge=(-5, 5))
    label(ax, "held out", (x[0], y[0]), ERROR, nudge=(0, -6))
    label(ax, "their mean", (5.4, y.mean()), MEAN, nudge=(3, 0))
    ax.set(xlim=(0, 7), ylim=(0, 9))
    alt = "A line fitted to three points passes far above the two held-out points."
    return {
        "held_out": Figure((ax, alt)),
        "early": early,
        "held_out_sse": len(y) * mse(y, predicted),
        "held_out_sst": fit_line(x, y).sst,
        "held_out_r_squared": r_squared(y, predicted),
    }


def split(fit: LineFit) -> dict[str, object]:
    whole, explained = fit.y - fit.y_mean, fit.fitted - fit.y_mean
    ssr, products = explained @ explained, explained * fit.residuals
    claim(isclose(fit.sst, ssr + fit.sse), "SST = SSR + SSE")
    claim(abs(products.sum()) < 1e-12 and products.min() < 0, "the products cancel")
    through_origin = fit.x * (fit.x @ fit.y) / (fit.x @ fit.x)
    its_parts = ((through_origin - fit.y_mean) ** 2 + (fit.y - through_origin) ** 2).sum()
    claim(not isclose(its_parts, fit.sst), "the identity fails without an intercept")

    def column(parts: Array, total: str) -> list[str]:
        return [*(show(part, ".1f") for part in parts), f"{total} {show(parts @ parts, '.1f')}"]

    columns = {
        "x": [*(show(x, ".0f") for x in fit.x), "Sum of squares"],
        "Mean to point": column(whole, "SST"),
        "Mean to line": column(explained, "SSR"),
        "Line to point": column(fit.residuals, "SSE"),
    }
    return {
        "ssr": ssr,
        "picture": two_steps(fit),
        "table": Table(columns),
        "whole": -whole[0],
        "explained": -explained[0],
        "residual": -fit.residuals[0],
        "whole_squared": whole[0] ** 2,
        "parts_squared": explained[0] ** 2 + fit.residuals[0] ** 2,
        "products": products,
    }


def two_steps(fit: LineFit) -> Figure:
    x, y, on_line, mean = fit.x[0], fit.y[0], fit.fitted[0], fit.y_mean
    ax = panel("x", "y")
    ax.axhline(mean, color=MEAN, linestyle="--", linewidth=1)
    ax.plot(fit.x, fit.fitted, color=FIT, linewidth=1.2)
    upper, lower = (mean + on_line) / 2, (on_line + y) / 2
    for name, at, ends, colour, height, nudge in (
        ("mean to line", x, (mean, on_line), FIT, upper, -5),
        ("line to point", x, (on_line, y), ERROR, lower, -5),
        ("mean to point", x + 0.15, (mean, y), MEAN, lower, 5),
    ):
        ax.vlines(at, *ends, color=colour, linewidth=2.5)
        label(ax, name, (at, height), colour, nudge=(nudge, 0))
    ax.scatter(fit.x, fit.y, s=18, color=DATA, zorder=3)
    ax.set(xlim=(-1.4, 5.4), ylim=(1.5, 5.5), xticks=fit.x)
    return Figure((ax, "The drop from the mean to the first point, cut in two at the fitted line."))


def unequal_pair() -> dict[str, object]:
    sizes, zeros = [1, 3], [0, 0]
    return {"sizes": sizes, **{score.__name__: score(sizes, zeros) for score in (mae, mse, rmse)}}


def one_outlier() -> dict[str, object]:
    count, largest, normal_ratio = 100, 20, sqrt(pi / 2)
    many = np.random.RandomState(0).normal(size=200_000)
    settled = rmse(many, 0 * many) / mae(many, 0 * many)
    claim(isclose(settled, normal_ratio, abs_tol=0.005), "normal errors give a ratio of √(π/2)")

    sizes, zeros = np.arange(largest + 1), np.zeros(count)
    errors = [np.append(many[: count - 1], size) for size in sizes]
    maes, rmses = (np.array([measure(e, zeros) for e in errors]) for measure in (mae, rmse))
    claim(np.ptp(rmses) > 5 * np.ptp(maes), "RMSE moves far more than MAE")

    ax = panel("size of the one error, in standard deviations")
    for name, heights, colour in (("RMSE", rmses, ERROR), ("MAE", maes, MUTED)):
        ax.plot(sizes, heights, color=colour)
        label(ax, name, (sizes[-3], heights[-3]), colour, nudge=(-1, 4))
    ax.set(ylim=(0, 2.5), xticks=sizes[::5])
    alt = "As one error grows, RMSE curves upward while MAE rises only slightly."
    return {
        "outlier": Figure((ax, alt)),
        "normal_ratio": normal_ratio,
        "error_count": count,
        "outlier_size": largest,
        "ratios": rmses / maes,
    }


def identities(five: LineFit) -> dict[str, object]:
    birds = datasets.penguins()
    mass = birds["body_mass_g"]
    penguins = fit_line(birds["flipper_length_mm"], mass)

    def column(fit: LineFit, digits: str) -> tuple[list[float], str]:
        r = correlation(fit.x, fit.y)
        rescaled = r * float(fit.y.std() / fit.x.std())
        claim(isclose(rescaled, fit.slope), "the slope is r, rescaled")
        claim(isclose(r**2, fit.r_squared), "with one feature, R² is r squared")
        return [r, rescaled, fit.slope, r**2, fit.r_squared], digits

    bills = fit_linear(birds.select("bill_length_mm", "bill_depth_mm"), mass)
    with_predictions = correlation(mass, bills.fitted) ** 2
    claim(isclose(with_predictions, bills.r_squared), "R² is the squared correlation of y with ŷ")
    names = ["correlation r", "r × (SD of y) / (SD of x)", "slope b₁", "r²", "R²"]
    columns = {"Five points": column(five, ".6f"), "Penguins": column(penguins, ".2f")}
    return {
        "penguins": penguins,
        "identities": Table({"Quantity": names, **columns}),
        "bills": bills,
        "with_predictions": with_predictions,
        "with_length": correlation(mass, birds["bill_length_mm"]) ** 2,
        "with_depth": correlation(mass, birds["bill_depth_mm"]) ** 2,
    }
