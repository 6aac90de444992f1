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
from explainers.core.measures import adjust_r_squared
from explainers.figures import DATA, ERROR, FIT, MEAN, MUTED, label, panel, plot_squares
from explainers.site import Example, Figure, Table, Widget, claim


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
        **junk_columns(),
        **penalties(fit),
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
    import sklearn.metrics as sk

    import explainers as ex

    x, y = ex.datasets.five_points()
    y_hat = ex.fit_line(x, y).fitted

    print("           explainers  sklearn")
    for ours, theirs in [
        (ex.mae, sk.mean_absolute_error),
        (ex.mse, sk.mean_squared_error),
        (ex.rmse, sk.root_mean_squared_error),
        (ex.r_squared, sk.r2_score),
    ]:
        name, a = ours.__name__, ours(y, y_hat)
        b = theirs(y, y_hat)
        print(f"{name:10} {a:10.4f} {b:8.4f}")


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
        (panels[0], "A level line at the mean of y, with large squares on its misses."),
        (panels[1], "The least-squares line, with smaller squares on its misses."),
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


def penalties(fit: LineFit) -> dict[str, object]:
    def penalty(n: int, k: int) -> float:
        return 1 - adjust_r_squared(0, n - 1, n - k - 1)

    sizes = [fit.n, 15, 100, 1000]
    columns = {
        f"k = {k}": ([penalty(n, k) if n > k + 1 else "too few rows" for n in sizes], ".3f")
        for k in (1, 3, 10)
    }
    return {
        "total_df": fit.n - 1,
        "residual_df": fit.df_residual,
        "penalty": penalty(fit.n, fit.n_features),
        "penalties": Table({"Rows, n": (sizes, ",d"), **columns}),
    }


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

    def column(fit: LineFit) -> tuple[list[float], str]:
        r = correlation(fit.x, fit.y)
        rescaled = r * float(fit.y.std() / fit.x.std())
        claim(isclose(rescaled, fit.slope), "the slope is r, rescaled")
        claim(isclose(r**2, fit.r_squared), "with one feature, R² is r squared")
        return [r, rescaled, fit.slope, r**2, fit.r_squared], ".6f"

    bills = fit_linear(birds.select("bill_length_mm", "bill_depth_mm"), mass)
    with_predictions = correlation(mass, bills.fitted) ** 2
    claim(isclose(with_predictions, bills.r_squared), "R² is the squared correlation of y with ŷ")
    names = ["correlation r", "r × (SD of y) / (SD of x)", "slope b₁", "r²", "R²"]
    table = Table({"Quantity": names, "Five points": column(five), "Penguins": column(penguins)})
    return {
        "penguins": penguins,
        "identities": table,
        "bills": bills,
        "with_predictions": with_predictions,
        "with_length": correlation(mass, birds["bill_length_mm"]) ** 2,
        "with_depth": correlation(mass, birds["bill_depth_mm"]) ** 2,
    }
