from math import isclose

import numpy as np

from explainers import (
    LineFit,
    correlation,
    datasets,
    fit_line,
    fit_linear,
    fit_polynomial,
    mse,
)
from explainers.figures.drawing import dots
from explainers.figures.style import ERROR, FIT, MEAN, MUTED, label, panel
from explainers.site import Example, Figure, claim


def values() -> dict[str, object]:
    five = fit_line(*datasets.five_points())
    return {
        "five": five,
        **bend(),
        **pivot(five),
        **hidden_age(),
        "by_sklearn": Example(by_sklearn),
        "shifted": Example(shifted_predictions),
        **bills(),
        **bands(),
    }


def bend() -> dict[str, object]:
    x, y = datasets.parabola()
    line, curve = fit_line(x, y), fit_polynomial(x, y, 2)
    grid = np.linspace(-3, 3, 40)

    ax = panel("x", "y")
    dots(ax, x[::2], y[::2])
    ax.plot(grid, line.predict(grid), color=MUTED, linestyle="--")
    ax.plot(grid, curve.predict(grid), color=FIT)
    label(ax, "x alone", (0.3, line.predict(0.3)), MUTED, nudge=(3, 5))
    label(ax, "x and x²", (-2.6, curve.predict(-2.6)), FIT, nudge=(8, 4))
    alt = "A straight line cuts across U-shaped points, and a fitted parabola follows them."
    return {"bend": Figure((ax, alt)), "line": line, "curve": curve}


def pivot(fit: LineFit) -> dict[str, object]:
    steeper = 1.0
    moved = fit.y_mean - steeper * fit.x_mean

    def sse(intercept: float) -> float:
        return fit.n * mse(fit.y, intercept + steeper * fit.x)

    claim(sse(moved) < min(sse(moved - 0.01), sse(moved + 0.01)), "that intercept is the best")

    panels = []
    for title, intercept in (("Keep the intercept", fit.intercept), ("Let it follow", moved)):
        ax = panel("x", "y", title)
        ax.axline((0, fit.intercept), slope=fit.slope, color=MUTED, linestyle="--", linewidth=1)
        ax.axline((0, intercept), slope=steeper, color=FIT)
        ax.vlines(fit.x, fit.y, intercept + steeper * fit.x, color=ERROR, linewidth=1)
        dots(ax, fit.x, fit.y)
        ax.plot(fit.x_mean, fit.y_mean, "D", color=MEAN, markersize=5)
        label(ax, "mean point", (fit.x_mean, fit.y_mean), MEAN, nudge=(2, -9))
        ax.set(xlim=(0, 5.5), ylim=(0, 8))
        panels.append(ax)
    return {
        "pivot": Figure(
            (panels[0], "A steeper line with the old intercept passes above the mean point."),
            (panels[1], "The same slope through the mean point leaves smaller residuals."),
        ),
        "steeper": {
            "slope": steeper,
            "intercept": moved,
            "kept_sse": sse(fit.intercept),
            "moved_sse": sse(moved),
        },
    }


def hidden_age() -> dict[str, object]:
    houses = datasets.houses()
    joint = fit_linear(houses.select("size", "age", "door_colour"), houses["price"])
    age, door = joint.term("age"), joint.term("door_colour")
    r_age, r_door = (correlation(houses[term.name], houses["price"]) for term in (age, door))
    claim(abs(r_age) < abs(r_door), "by correlation, age ranks below the door")
    claim(age.p_value < 1e-6 and door.p_value > 0.05, "jointly, age is beyond doubt; the door not")
    return {"ranking": Example(ranking), "age": age}


def ranking() -> None:
    import explainers as ex

    houses = ex.datasets.houses()
    X = houses.select("size", "age", "door_colour")
    y = houses["price"]
    joint = ex.fit_linear(X, y)

    print("             r alone  joint p")
    for name in X:
        r = ex.correlation(X[name], y)
        p = joint.term(name).p_value
        print(f"{name:12} {r:+7.4f} {p:8.3f}")


def by_sklearn() -> None:
    from sklearn import metrics

    for name in dir(metrics):
        if "adjusted" in name or "r2" in name:
            print(name)

    y = [2, 4, 5, 4, 5]
    y_hat = [2.8, 3.4, 4.0, 4.6, 5.2]
    n, k = len(y), 1
    r2 = metrics.r2_score(y, y_hat)
    penalty = (n - 1) / (n - k - 1)
    adjusted = 1 - (1 - r2) * penalty
    print(f"by hand: {adjusted:.4f}")


def shifted_predictions() -> None:
    import explainers as ex

    x, y = ex.datasets.five_points()
    fitted = ex.fit_line(x, y).fitted

    print("too high by    r²     R²")
    for shift in (0, 1, 2):
        y_hat = fitted + shift
        r = ex.correlation(y, y_hat)
        score = ex.r_squared(y, y_hat)
        print(f"{shift:11} {r**2:5.2f} {score:6.2f}")


def bills() -> dict[str, object]:
    birds = datasets.penguins()
    mass, X = birds["body_mass_g"], birds.select("bill_length_mm", "bill_depth_mm")
    both = fit_linear(X, mass).r_squared
    length, depth = (correlation(column, mass) ** 2 for column in X.values())
    claim(not isclose(both, length + depth, abs_tol=0.05), "R² is not the sum of the two r²")
    return {"bills": {"both": both, "length": length, "depth": depth}}


def bands() -> dict[str, object]:
    level, drawn = 0.95, 100
    fit = fit_line(*datasets.noisy_line(200, slope=1, seed=0))
    x, y = datasets.noisy_line(10_000, slope=1, seed=1)
    grid = np.linspace(0, 10, 21)

    panels, held = [], []
    for title, interval, colour in (
        ("Confidence band", fit.confidence_interval, FIT),
        ("Prediction band", fit.prediction_interval, ERROR),
    ):
        ax = panel("x", "y", title)
        ax.fill_between(grid, *interval(grid, level), color=colour, alpha=0.25, linewidth=0)
        ax.plot(grid, fit.predict(grid), color=FIT, linewidth=1)
        dots(ax, x[:drawn], y[:drawn])
        ax.set(ylim=(-5, 17))
        panels.append(ax)
        held.append(np.mean(interval(x, level).contains(y)))
    claim(held[0] < 0.2 and abs(held[1] - level) < 0.02, "only the prediction band holds them")
    return {
        "bands": Figure(
            (panels[0], "A thin band along the line, with most new points outside it."),
            (panels[1], "A wide band around the same line, with nearly all of them inside."),
        ),
        "level": level,
        "rows": fit.n,
        "new": {
            "count": len(x),
            "drawn": drawn,
            "in_confidence": held[0],
            "in_prediction": held[1],
        },
    }
