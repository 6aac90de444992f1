from math import isclose, sqrt

import numpy as np

from explainers import (
    BandCoverage,
    LineFit,
    Orderings,
    Scenario,
    Simulation,
    datasets,
    every_ordering,
    fit_line,
    rmse,
    shuffled_slopes,
    simulate,
    t_critical,
    t_density,
    t_p_value,
)
from explainers.core.floats import Array
from explainers.figures import ERROR, FIT, MUTED, TRUTH, dots, label, panel
from explainers.site import Example, Figure, Table, Widget, claim

LEVEL, ALPHA = 0.95, 0.05
PERCENTS = (50, 80, 90, 95, 99)
STUDIES, LADDER = 20_000, 40
PLACES = {"min": 0, "max": 6, "step": 0.1}
ROWS = (5, 10, 30, 100, 1000)
HEAD_START, RANDOM_SHUFFLES, REACH = 25, 1000, 5


def values() -> dict[str, object]:
    fit = fit_line(*datasets.five_points())
    critical, normal_critical = fit.critical_t(LEVEL), t_critical(LEVEL, df=1e7)
    claim(abs(fit.slope_t) < critical and fit.p_value > ALPHA, "the slope is not significant")
    claim(fit.slope_interval().contains(0), "the slope's interval holds zero")
    claim(fit.slope_interval().contains(2 * fit.slope), "it holds twice our slope too")
    claim(isclose(fit.f_test.statistic, fit.slope_t**2), "F is t squared")

    orderings = every_ordering(fit.x, fit.y)
    claim(orderings.least_p_value > ALPHA, "no ordering of the five y is significant")
    claim(abs(orderings.p_value - 1 / 8) < 0.01, "about one shuffle in eight is as steep")
    claim(abs(orderings.p_value - fit.p_value) < 0.02, "the shuffles land near the t test")

    birds = datasets.penguins()
    birds = birds.where((birds["species"] == "Adelie") & (birds["sex"] == "female"))
    penguins = fit_line(birds["flipper_length_mm"], birds["body_mass_g"])
    shuffled = shuffled_slopes(penguins.x, penguins.y, shuffles=STUDIES)
    claim(penguins.p_value < ALPHA, "the penguins' slope is significant")
    claim(penguins.r_squared < fit.r_squared / 5, "the penguins' R² is far lower")
    claim(abs(shuffled.p_value - penguins.p_value) < 0.003, "their shuffles match the t test")

    studies = {n: simulate(Scenario(n=n, fixed_x=True), fits=STUDIES) for n in ROWS}
    many = studies[ROWS[-1]].band_coverage(x=5, level=LEVEL)
    claim(many.confidence_of_new < 0.1, "with many rows the confidence band holds few points")

    return {
        "fit": fit,
        "level": LEVEL,
        "alpha": ALPHA,
        "intervals": intervals(fit, studies),
        "studies": STUDIES,
        "sse_in_variances": sse_in_variances(studies[fit.n]),
        "centre_leverage": 1 / fit.n,
        "centre_height": fit.predict(fit.x_mean),
        "rmse": rmse(fit.y, fit.fitted),
        "critical": critical,
        "normal_critical": normal_critical,
        "normal_coverage": 1 - t_p_value(normal_critical, fit.df_residual),
        "critical_values": critical_values(),
        "slope_interval": fit.slope_interval(LEVEL),
        "ladder": ladder(fit),
        "ladder_studies": LADDER,
        "flare": flare(fit),
        "confidence": fit.confidence_interval(fit.x_mean, LEVEL),
        "prediction": fit.prediction_interval(fit.x_mean, LEVEL),
        "by_numpy": Example(by_numpy),
        "many_rows": ROWS[-1],
        "many": many,
        "slope_test": slope_test(fit, orderings, penguins),
        "orderings": len(orderings.slopes),
        "as_extreme": orderings.as_extreme.sum(),
        "exact_p": orderings.p_value,
        "least_p": orderings.least_p_value,
        "different_slopes": len(np.unique(orderings.slopes.round(9))),
        "penguins": penguins,
        "shuffles": STUDIES,
        "shuffled_p": shuffled.p_value,
        "by_statsmodels": Example(by_statsmodels),
        "bands_by_statsmodels": Example(bands_by_statsmodels),
        "intercept": fit.term("intercept"),
    }


def by_numpy() -> None:
    import numpy as np

    from explainers import t_critical

    x = np.array([1, 2, 3, 4, 5])
    y = np.array([2, 4, 5, 4, 5])
    n, x0 = len(x), 3

    b1, b0 = np.polyfit(x, y, 1)
    sse = ((y - b0 - b1 * x) ** 2).sum()
    s_e = np.sqrt(sse / (n - 2))
    sxx = ((x - x.mean()) ** 2).sum()
    h = 1 / n + (x0 - x.mean()) ** 2 / sxx
    t_star = t_critical(0.95, df=n - 2)

    y0 = b0 + b1 * x0
    reach = t_star * s_e * np.array([-1, 1])
    mean = y0 + reach * np.sqrt(h)
    new = y0 + reach * np.sqrt(1 + h)
    print("mean of y", mean.round(4))
    print("new point", new.round(4))


def by_statsmodels() -> None:
    import pandas as pd
    import statsmodels.formula.api as smf

    data = pd.DataFrame()
    data["x"] = [1, 2, 3, 4, 5]
    data["y"] = [2, 4, 5, 4, 5]
    fit = smf.ols("y ~ x", data).fit()
    print(fit.summary(slim=True))


def bands_by_statsmodels() -> None:
    import pandas as pd
    import statsmodels.formula.api as smf

    data = pd.DataFrame()
    data["x"] = [1, 2, 3, 4, 5]
    data["y"] = [2, 4, 5, 4, 5]
    fit = smf.ols("y ~ x", data).fit()

    at = fit.get_prediction({"x": [3]})
    mean = at.conf_int()[0]
    new = at.conf_int(obs=True)[0]
    print("mean of y", mean.round(4))
    print("new point", new.round(4))


def sse_in_variances(studies: Simulation) -> float:
    """The average SSE, as a multiple of the errors' true variance."""
    df = studies.scenario.n - 2
    average = df * float(np.mean(studies.residual_ses**2)) / studies.scenario.noise**2
    claim(isclose(average, df, rel_tol=0.015), "SSE averages n − 2 times the errors' variance")
    too_small = np.mean(studies.residual_ses < studies.scenario.noise)
    claim(too_small > 0.55, "the estimate of the noise is too small more often than not")
    return average


def band_level(studies: Simulation, places: Array, level: float) -> dict[str, object]:
    shares = np.array([studies.band_coverage(x, level) for x in places]).T
    claim(np.abs(shares[:2] - level).max() < 0.015, f"both {level:.0%} bands keep their promise")
    claim(shares[2].max() < level, "the confidence band holds too few new points")
    changes = np.diff((1000 * shares + 1e-6).round().astype(int), prepend=0)
    return {
        "t": round(t_critical(level, studies.scenario.n - 2), 6),
        "coverage": dict(zip(BandCoverage._fields, changes, strict=True)),
    }


def intervals(fit: LineFit, studies: dict[int, Simulation]) -> Widget:
    # Coverage depends on the spacing of x alone, and the scenario's is ours in other units.
    units = fit_line(fit.x, studies[fit.n].scenario.sample()[0])
    claim(isclose(units.r_squared, 1), "the simulated x are spaced as the five points are")
    places = units.predict(np.arange(PLACES["min"], PLACES["max"] + 0.01, PLACES["step"]))
    sizes = {
        str(n): {str(percent): band_level(found, places, percent / 100) for percent in PERCENTS}
        for n, found in studies.items()
    }
    opening = {
        "confidence": fit.confidence_interval(fit.x_mean, LEVEL),
        "prediction": fit.prediction_interval(fit.x_mean, LEVEL),
    }
    held = studies[fit.n].band_coverage(units.predict(fit.x_mean), LEVEL)
    readouts = {
        **{f"{kind}_low": interval.low for kind, interval in opening.items()},
        **{f"{kind}_high": interval.high for kind, interval in opening.items()},
        **{f"held_{name}": share for name, share in held._asdict().items()},
    }
    return Widget(
        "intervals",
        readouts=readouts,
        x=fit.x,
        y=fit.y,
        places=PLACES,
        sizes=sizes,
        level=str(round(100 * LEVEL)),
        studies=STUDIES,
    )


def critical_values() -> Table:
    return Table(
        {
            "Points": (ROWS, ",d"),
            "Degrees of freedom": ([n - 2 for n in ROWS], ",d"),
            "Critical $t^*$": ([t_critical(LEVEL, n - 2) for n in ROWS], ".4f"),
        }
    )


def ladder(fit: LineFit) -> Figure:
    samples = np.random.RandomState(0).normal(fit.fitted, fit.residual_se, (LADDER, fit.n))
    found = [fit_line(fit.x, y).slope_interval(LEVEL) for y in samples]
    held = np.array([interval.contains(fit.slope) for interval in found])
    claim(np.sum(~held) > 1, "some of the intervals fail to cover")

    low, high = np.array(found).T
    study = np.arange(1, LADDER + 1)
    ax = panel("repeat of the study", "slope", height=2.2)
    ax.vlines(study[held], low[held], high[held], color=FIT, alpha=0.6, linewidth=2)
    ax.vlines(study[~held], low[~held], high[~held], color=ERROR, linewidth=2.6)
    ax.axhline(fit.slope, color=TRUTH, linestyle="--", linewidth=1.2)
    label(ax, "true\nslope", (LADDER + 1, fit.slope), TRUTH, nudge=(2, 3))
    ax.set(xlim=(0, LADDER + 8), xticks=range(10, LADDER + 1, 10), yticks=range(-1, 3))
    ax.grid(axis="x", visible=False)
    return Figure((ax, "Intervals of many lengths. Nearly all cross the true slope."))


def flare(fit: LineFit) -> Figure:
    across = np.linspace(0, 6, 21)
    band = fit.confidence_interval(across, LEVEL)
    lift = fit.confidence_interval(fit.x_mean, LEVEL).width / 2
    turn = fit.slope_interval(LEVEL).width / 2
    claim(
        np.allclose(np.hypot(lift, turn * (across - fit.x_mean)), band.width / 2),
        "the two doubts, added as squares, make the confidence band",
    )
    claim(isclose(lift, fit.critical_t() * fit.residual_se / sqrt(fit.n)), "height gives the 1/n")

    ends, panels = across[[0, -1]], []
    for title, shift in (
        ("Doubt about the height", np.array([lift, lift])),
        ("Doubt about the tilt", turn * (ends - fit.x_mean)),
    ):
        ax = panel("x", "y", title, height=2.2)
        ax.fill_between(across, *band, color=FIT, alpha=0.14, linewidth=0)
        for share in np.linspace(-1, 1, 7):
            ax.plot(ends, fit.predict(ends) + share * shift, color=FIT, linewidth=0.7)
        dots(ax, fit.x, fit.y)
        ax.set_yticks([0, 4, 8])
        panels.append(ax)
    label(panels[0], "confidence band", (6, band.low[-1]), MUTED, nudge=(-1, -6))
    return Figure(
        (panels[0], "Parallel lines fill the confidence band at its waist, but not at its ends."),
        (panels[1], "Lines that pivot at the mean point nearly fill the band's ends."),
    )


def slope_test(fit: LineFit, orderings: Orderings, penguins: LineFit) -> Widget:
    def study(fit: LineFit) -> dict[str, object]:
        t = np.unique(np.r_[REACH * np.linspace(0, 1, 28) ** 1.5, abs(fit.slope_t)].round(2))
        curve = {"t": t, "density": t_density(t, fit.df_residual).round(4)}
        x, y = fit.x.astype(int), fit.y.astype(int)
        claim(np.array_equal([x, y], [fit.x, fit.y]), "the measurements are whole numbers")
        test = {"t": fit.slope_t, "p": fit.p_value, "significant": fit.p_value < ALPHA}
        return {"x": x, "y": y, "curve": curve, **test}

    dealt = np.random.RandomState(0).permutation(len(orderings.orders))
    five = {
        **study(fit),
        "label": "Five points",
        "axes": {"x": {"domain": [0, 6], "label": "x"}, "y": {"domain": [0, 8], "label": "y"}},
        "shuffles": len(dealt),
        "orders": orderings.orders[dealt],
        "innerBins": 3,
    }
    birds = {
        **study(penguins),
        "label": f"{penguins.n} penguins",
        "axes": {
            "x": {"domain": [170, 205], "label": "flipper length, mm"},
            "y": {"domain": [2700, 4100], "label": "mass, g", "ticks": [3000, 3500, 4000]},
        },
        "shuffles": RANDOM_SHUFFLES,
        "innerBins": 5,
    }
    extreme = orderings.as_extreme[dealt[:HEAD_START]]
    return Widget(
        "slope-test",
        readouts={"extreme": extreme.sum(), "share": extreme.mean(), "p_value": fit.p_value},
        studies={"five": five, "penguins": birds},
        reach=REACH,
        headStart=HEAD_START,
    )
