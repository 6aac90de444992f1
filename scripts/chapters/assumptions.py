from math import sqrt

import numpy as np
import statsmodels.api as sm
from numpy.typing import ArrayLike

from explainers import (
    Attempts,
    Scenario,
    Trial,
    clues,
    datasets,
    diagnose,
    durbin_watson,
    fit_line,
    fit_linear,
    fit_polynomial,
    leverage,
    robust_standard_errors,
    simulate,
    slope_pull,
    try_remedy,
)
from explainers.datasets.generated import X_RANGE
from explainers.figures import DATA, ERROR, FIT, panel, plot_fit
from explainers.simulation.scenario import Violation
from explainers.site import Example, Figure, Table, Widget, claim

ROWS, MANY_ROWS, SAMPLES, DRAWN = 50, 500, 2000, 40
SEED = 17  # one whose first few intervals, the ones drawn, miss about as often as the rest
LEVEL, STRICT_LEVEL, SLOPE = 0.95, 0.999, 1
MIDDLE, RIGHT_END = sum(X_RANGE) / 2, X_RANGE[1]
NOISE = 3 * sqrt(LEVEL * (1 - LEVEL) / SAMPLES)
SEVERITIES = np.linspace(0, 1, 11).round(1)
REMEDIES: dict[Violation, str] = {
    "dependent": "subtract the carry-over",
    "curved": "fit a parabola",
    "funnel": "robust standard errors",
    "heavy tails": "give wild points less weight",
    "outlier": "give wild points less weight",
}
# How far the axis of the stack of intervals runs to each side of the truth.
REACHES = {"slope": 1.1, "height": 6.5}
UNITS_IN_REACH = 100


def world(violation: Violation, severity: float = 1, rows: int = ROWS) -> Scenario:
    return Scenario(rows, slope=SLOPE, fixed_x=True, violation=violation, severity=severity)


def values() -> dict[str, object]:
    trials = {
        violation: [try_remedy(world(violation, s), SAMPLES, SEED, LEVEL) for s in SEVERITIES]
        for violation in REMEDIES
    }
    worst = {violation: series[-1] for violation, series in trials.items()}
    return {
        "level": LEVEL,
        "rows": ROWS,
        "samples": SAMPLES,
        "slope": SLOPE,
        "violations": widget(trials),
        "by_numpy": Example(by_numpy),
        **impacts(worst),
        **more_rows(worst["dependent"]),
        "mice": mice(),
        "far": far_outlier(),
        "blurred": noise_in_x(),
        "thousands": heavy_tails_in_thousands_of_rows(),
        **mauna_loa(),
        **engel(),
        "robust_by_numpy": Example(robust_by_numpy),
        "by_statsmodels": Example(by_statsmodels),
        "rivals": rivals(),
    }


def by_numpy() -> None:
    import numpy as np

    from explainers import fit_line

    random = np.random.RandomState(0)
    x, tries = np.linspace(0, 10, 50), 500

    for carry in (0.0, 0.5, 0.9):
        hits = 0
        for _ in range(tries):
            eps = random.normal(size=50)
            for i in range(1, 50):
                eps[i] += carry * eps[i - 1]
            fit = fit_line(x, x + eps)
            low, high = fit.slope_interval()
            hits += low <= 1 <= high
        share = hits / tries
        print(f"carry {carry}: {share:.0%}")


def robust_by_numpy() -> None:
    import numpy as np

    from explainers import datasets, fit_line

    homes = datasets.engel()
    x, y = homes["income"], homes["food"]
    e, n = fit_line(x, y).residuals, len(x)
    dx = x - x.mean()
    pull = dx / (dx @ dx)
    h = 1 / n + dx * pull  # leverage

    # One noise for all rows, or one each.
    shared = np.sqrt(e @ e / (n - 2))
    own = e / (1 - h)
    usual = np.linalg.norm(pull * shared)
    robust = np.linalg.norm(pull * own)
    print(f"usual:  {usual:.3f}")
    print(f"robust: {robust:.3f}")


def by_statsmodels() -> None:
    import pandas as pd
    import statsmodels.formula.api as smf

    from explainers import datasets

    homes = datasets.engel()
    data = pd.DataFrame(dict(homes.items()))
    model = "food ~ income"
    w = 1 / data["income"] ** 2
    ols = smf.ols(model, data)
    wls = smf.wls(model, data, weights=w)

    for name, fit in [
        ("usual", ols.fit()),
        ("robust", ols.fit(cov_type="HC3")),
        ("weighted", wls.fit()),
    ]:
        b1 = fit.params["income"]
        se = fit.bse["income"]
        print(f"{name:8} {b1:.2f}", end="")
        print(f"  SE {se:.3f}")


def rivals() -> dict[str, object]:
    """Exact standard errors of rules that multiply each y by a fixed number and add up."""
    five = fit_line(*datasets.five_points())
    ends = np.array([-1, 0, 0, 0, 1]) / np.ptp(five.x)
    by_ends, least = np.linalg.norm(ends), np.linalg.norm(slope_pull(five))
    claim(least < by_ends, "least squares beats joining the two end points")

    x, y = world("funnel").sample(SEED)
    noise = world("funnel").error_sd(x)
    ordinary = np.linalg.norm(slope_pull(fit_line(x, y)) * noise)
    # Fitting each row of the identity gives the multiplier of that row's y.
    multipliers = np.polyfit(x, np.eye(ROWS), 1, w=1 / noise)[0]
    weighted = np.linalg.norm(multipliers * noise)
    claim(weighted < ordinary, "in a funnel, the true weights beat ordinary least squares")
    return {"ends": by_ends, "least_squares": least, "ordinary": ordinary, "weighted": weighted}


def steps(by_severity: ArrayLike) -> object:
    """A row for each item: its first whole number, then the changes, which compress far better."""
    return np.diff(np.asarray(by_severity).astype(int), axis=0, prepend=0).T


def outcome(attempts: Attempts) -> dict[str, object]:
    return {
        "coverage": attempts.coverage,
        "bias": round(attempts.coefficients[:, 1].mean() - SLOPE, 6),
        "width": round(attempts.intervals.width.mean(), 6),
    }


def method(series: list[Attempts], reach: float) -> dict[str, object]:
    ends = np.array([np.subtract(one.intervals, one.truth)[:, :DRAWN] for one in series])
    claim(np.abs(ends).max() < reach, "no interval runs off the plot")
    ends *= UNITS_IN_REACH / reach
    for one in series:
        drawn_share = one.intervals.contains(one.truth)[:DRAWN].mean()
        claim(abs(drawn_share - one.coverage) < 0.15, "the intervals drawn are typical of the rest")
    # No end is rounded onto the truth, which would turn a near miss into a hit.
    ends = np.sign(ends) * np.maximum(1, np.abs(ends).round())
    return {
        "outcomes": [
            {**outcome(one), "offCentre": one.off_centre, "fit": one.coefficients[0].round(3)}
            for one in series
        ],
        "low": steps(ends[:, 0]),
        "high": steps(ends[:, 1]),
    }


def widget(trials: dict[Violation, list[Trial]]) -> Widget:
    x, violations = trials["dependent"][0].x, {}
    for violation, series in trials.items():
        target = "height" if violation == "curved" else "slope"
        reach = REACHES[target]
        y = np.array([trial.y for trial in series])
        truths = [
            fit_polynomial(x - MIDDLE, world(violation, s).true_mean(x), 2) for s in SEVERITIES
        ]
        violations[violation] = {
            "target": target,
            "remedy": REMEDIES[violation],
            "unit": reach / UNITS_IN_REACH,
            "reach": reach,
            "yDomain": [np.floor(y.min(initial=0) - 2), np.ceil(y.max() + 1)],
            "y": steps((10 * y).round()),
            "truth": [truth.coefficients.round(3) + 0.0 for truth in truths],
            "usual": method([trial.usual for trial in series], reach),
            "remedied": method([trial.remedied for trial in series], reach),
        }
    return Widget(
        "violations",
        readouts=outcome(trials["dependent"][0].usual),
        x=x.round(2),
        middle=MIDDLE,
        level=LEVEL,
        noise=round(NOISE, 4),
        severities=SEVERITIES,
        violations=violations,
    )


def impacts(worst: dict[Violation, Trial]) -> dict[str, object]:
    names: dict[Violation, str] = {
        "none": "None",
        "curved": "Curved",
        "dependent": "Drifting",
        "funnel": "Funnel",
        "heavy tails": "Heavy tails",
        "outlier": "Outlier",
    }
    runs = {violation: simulate(world(violation), SAMPLES, SEED) for violation in names}
    new_points = {name: run.band_coverage(RIGHT_END).prediction for name, run in runs.items()}
    drifting, curved, funnel, heavy, outlier = (worst[violation] for violation in REMEDIES)

    def keeps_promise(attempts: Attempts) -> bool:
        return abs(attempts.coverage - LEVEL) < NOISE

    claim(
        not any(trial.usual.off_centre for trial in (drifting, funnel, heavy)),
        "drift, a funnel and heavy tails leave the slope unbiased",
    )
    claim(curved.usual.off_centre and keeps_promise(curved.remedied), "x² cures the curve")
    claim(runs["curved"].coverage() > LEVEL, "a symmetric curve spares the best line's slope")
    claim(
        drifting.usual.coverage < 0.5 < drifting.remedied.coverage < LEVEL - 0.1,
        "drift makes most intervals miss, and its remedy is no cure",
    )
    claim(
        drifting.usual.margins.mean() < runs["none"].slope_intervals().width.mean() / 2,
        "drift narrows the intervals",
    )
    claim(runs["dependent"].sd > 2 * runs["none"].sd, "drift makes the slope vary more")
    claim(0.8 < funnel.usual.coverage < 0.9, "a funnel costs the slope's interval a little")
    claim(keeps_promise(funnel.remedied), "robust standard errors cure the funnel")
    claim(keeps_promise(heavy.usual), "heavy tails cost the slope's interval nothing")
    claim(keeps_promise(heavy.remedied), "Huber's narrower intervals keep the promise")
    claim(heavy.remedied.margins.mean() < heavy.usual.margins.mean(), "Huber narrows the intervals")
    claim(new_points["funnel"] < funnel.usual.coverage, "a funnel costs predictions more")
    claim(outlier.usual.off_centre, "the outlier biases the slope")
    claim(abs(outlier.remedied.estimates.mean() - SLOPE) < 0.05, "Huber removes most of that bias")
    rare_misses = 1 - runs["heavy tails"].band_coverage(MIDDLE, STRICT_LEVEL).prediction
    claim(rare_misses > 10 * (1 - STRICT_LEVEL), "heavy tails break a promise about rare events")
    claim(abs(new_points["heavy tails"] - LEVEL) < 0.02, "but the usual range is about right")

    spread = world("funnel").error_sd(np.array([0.0, RIGHT_END]))
    long_drift = fit_line(*world("dependent", rows=100_000).sample())
    return {
        "impacts": Table(
            {
                "Violation": list(names.values()),
                "Slope bias": ([run.bias for run in runs.values()], "+.2f"),
                "Slope": ([run.coverage() for run in runs.values()], ".0%"),
                "Height": ([run.band_coverage(MIDDLE).confidence for run in runs.values()], ".0%"),
                "New point": (list(new_points.values()), ".0%"),
            }
        ),
        **{
            name: {"usual": outcome(trial.usual), "remedied": outcome(trial.remedied)}
            for name, trial in zip(
                ("drifting", "curved", "funnel", "heavy", "outlier"), worst.values(), strict=True
            )
        },
        "carry_over": clues(long_drift).neighbour_correlation,
        "fan": spread[1] / spread[0],
        "funnel_new_point": new_points["funnel"],
        "heavy_new_point": new_points["heavy tails"],
        "end_leverage": leverage(fit_line(outlier.x, outlier.y))[-1],
        "rare_promise": 1 - STRICT_LEVEL,
        "rare_misses": rare_misses,
    }


def more_rows(few: Trial) -> dict[str, object]:
    many = try_remedy(world("dependent", rows=MANY_ROWS), SAMPLES, SEED, LEVEL)
    claim(abs(many.usual.coverage - few.usual.coverage) < 0.05, "more rows leave coverage as low")
    claim(many.remedied.coverage > few.remedied.coverage + 0.2, "more rows help the remedy")
    return {
        "many_rows": MANY_ROWS,
        "many": {"usual": many.usual.coverage, "remedied": many.remedied.coverage},
    }


def mice() -> dict[str, object]:
    """Weights in grams, from mice that differ far more than one mouse does from day to day."""
    count, days, gain = 6, 30, 0.2
    mouse, day = np.divmod(np.arange(count * days), days)
    random = np.random.RandomState(SEED)
    builds = random.normal(0, 2, (SAMPLES, count))[:, mouse]
    rates = random.normal(0, gain / 2, (SAMPLES, count))[:, mouse]
    errors = builds + random.normal(0, 0.5, builds.shape)

    def study(x: np.ndarray, errors: np.ndarray) -> tuple[float, float]:
        """The intervals' coverage, and the usual standard error over the true one."""
        fits = [fit_line(x, gain * x + each) for each in errors]
        hits = [fit.slope_interval(LEVEL).contains(gain) for fit in fits]
        true_se = np.std([fit.slope for fit in fits])
        return float(np.mean(hits)), float(np.mean([fit.slope_se for fit in fits]) / true_se)

    between, _ = study(mouse, errors)
    within, excess = study(day, errors)
    own_rates, _ = study(day, errors + rates * day)
    claim(between < 0.5, "with x varying between mice, the interval is far too narrow")
    claim(within > 0.999 and excess > 2, "with x varying within mice, it is too wide")
    claim(own_rates < LEVEL - 0.1, "unless each mouse has a slope of its own")
    return {"rows": len(day), "between": between, "excess": excess, "own_rates": own_rates}


def far_outlier() -> dict[str, object]:
    five, far_out, drop = fit_line(*datasets.five_points()), 12, 5  # as in the first chapter
    six = fit_line([*five.x, far_out], [*five.y, five.predict(far_out) - drop])
    huber = sm.RLM(six.y, sm.add_constant(six.x), M=sm.robust.norms.HuberT()).fit()
    claim(six.slope - 0.05 < huber.params[1] < six.slope < five.slope, "Huber does slightly worse")
    claim(huber.weights[-1] == 1, "it gives the far point full weight")
    claim(np.sum(huber.weights < 1) == 1, "and discounts a sound one")
    return {
        "leverage": leverage(six)[-1],
        "without": five.slope,
        "least_squares": six.slope,
        "huber": huber.params[1],
    }


def noise_in_x() -> dict[str, object]:
    x, blur, error = np.random.RandomState(SEED).normal(size=(3, 100_000))
    fit = fit_line(x + blur, SLOPE * x + error)
    claim(abs(fit.slope - SLOPE / 2) < 0.01, "noise as large as the spread of x halves the slope")
    claim(diagnose(fit) == "none", "and the residuals show nothing")
    return {"rows": fit.n, "slope": fit.slope}


def heavy_tails_in_thousands_of_rows() -> dict[str, object]:
    rows = 2000
    run = simulate(world("heavy tails", rows=rows), SAMPLES, SEED)
    misses = 1 - run.band_coverage(MIDDLE, STRICT_LEVEL).prediction
    claim(misses > 10 * (1 - STRICT_LEVEL), "more rows do not mend a range for rare events")
    claim(abs(run.coverage() - LEVEL) < NOISE, "while the slope's interval holds")
    return {"rows": rows, "misses": misses}


def mauna_loa() -> dict[str, object]:
    air, every = datasets.co2(), 6
    year, co2 = air["year"], air["co2"]
    line, since = fit_line(year, co2), year - year.mean()
    turn = 2 * np.pi * year
    richer = fit_linear(np.column_stack([since, since**2, np.sin(turn), np.cos(turn)]), co2)
    claim(
        durbin_watson(line) < durbin_watson(richer) < 0.5, "more columns leave the errors dependent"
    )
    claim(clues(line).bend > 0.3, "the line's residuals bend")

    data, flat = panel("year", "CO₂, parts per million"), panel("year", "residual")
    data.plot(year[::every], co2[::every], color=DATA, linewidth=0.8)
    data.plot(year[[0, -1]], line.fitted[[0, -1]], color=FIT, linewidth=1.8)
    flat.axhline(0, color=FIT, linewidth=1.2)
    flat.plot(year[::every], line.residuals[::every], color=ERROR, linewidth=0.8)
    return {
        "mauna_loa": Figure(
            (data, "Carbon dioxide climbs in a yearly zigzag, close to a straight line."),
            (flat, "The residuals trace a wide U, with a wave for every year."),
        ),
        "air": {
            "weeks": line.n,
            "every": every,
            "slope": line.slope,
            "margin": line.slope_interval().width / 2,
            "r_squared": line.r_squared,
            "durbin_watson": durbin_watson(line),
            "richer_durbin_watson": durbin_watson(richer),
        },
    }


def engel() -> dict[str, object]:
    homes = datasets.engel()
    income, food = homes["income"], homes["food"]
    line, logs = fit_line(income, food), fit_line(np.log(income), np.log(food))
    others = income < income.max()
    rest = fit_line(income[others], food[others])
    robust, robust_rest = (robust_standard_errors(fit)[1] for fit in (line, rest))
    spread, log_spread = clues(line).spread_ratio, clues(logs).spread_ratio
    claim(rest.slope_se < robust_rest < 0.6 * robust, "one household makes much of the robust SE")
    richest = np.argmax(income)
    claim(
        richest == np.argmax(leverage(line)) == np.argmax(np.abs(line.residuals)),
        "the richest household has the highest leverage and the largest residual",
    )
    claim(1 < log_spread < spread / 2, "logs remove most of the funnel, but not all")

    weighted = fit_linear({"income": income}, food, weights=1 / income**2)
    intercept, slope = weighted.coefficients
    weighted_se = weighted.standard_errors[1]
    claim(weighted_se < robust / 3 and slope > line.slope, "weights give a steeper, surer slope")
    claim(np.argmin(weighted.residuals) == richest, "the richest household lies far below the line")
    claim(rest.slope > (line.slope + slope) / 2, "and it makes most of the gap between the slopes")
    thirds = np.array_split((weighted.residuals / income)[np.argsort(income)], 3)
    weighted_spread = np.linalg.norm(thirds[-1]) / np.linalg.norm(thirds[0])
    claim(1 < weighted_spread < spread / 1.8, "the weights remove most of the funnel, but not all")

    ax = plot_fit(line, panel("income, francs", "spent on food, francs"))
    ends = np.array([income.min(), income.max()])
    ax.plot(ends, intercept + slope * ends, color=FIT, linewidth=1.4, linestyle="--")
    return {
        "budgets": Figure(
            (ax, "Food spending fans out as income grows. The weighted line is the steeper.")
        ),
        "engel": {
            "households": line.n,
            "slope": line.slope,
            "se": line.slope_se,
            "robust_se": robust,
            "robust_se_of_rest": robust_rest,
            "weighted_slope": slope,
            "weighted_se": weighted_se,
            "weighted_spread": weighted_spread,
            "weighted_robust_se": robust_standard_errors(weighted)[1],
            "log_slope": logs.slope,
            "spread": spread,
            "log_spread": log_spread,
        },
    }
