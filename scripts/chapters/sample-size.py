from dataclasses import replace
from math import isclose, sqrt

import numpy as np

from explainers import (
    Scenario,
    datasets,
    fit_line,
    redrawn_x_excess,
    rmse,
    simulate,
    simulation_noise,
)
from explainers.datasets.generated import X_RANGE
from explainers.figures import DATA, FIT, MUTED, TRUTH, label, log_x, panel
from explainers.site import Example, Figure, Table, Widget, claim

WORLD = Scenario(n=200, slope=2.5, intercept=1, noise=2)
STUDIES = 500
LUCK = simulation_noise(STUDIES)
FEWEST_ROWS, MOST_ROWS = 10, 1000


def values() -> dict[str, object]:
    sd = WORLD.theoretical_sd
    constant = sd * sqrt(WORLD.n)
    larger, noisier = replace(WORLD, n=4 * WORLD.n), replace(WORLD, noise=2 * WORLD.noise)
    claim(isclose(larger.theoretical_sd, sd / 2), "four times the rows halves the standard error")
    claim(isclose(noisier.theoretical_sd, 2 * sd), "twice the noise doubles the standard error")
    claim(
        isclose(replace(noisier, n=larger.n).theoretical_sd, sd),
        "four times the rows make up for twice the noise",
    )
    five = fit_line(*datasets.five_points())
    claim(isclose(fit_line(2 * five.x, five.y).sxx, 4 * five.sxx), "twice the spread, twice √Sxx")
    five_rmse = rmse(five.y, five.fitted)
    claim(isclose(five_rmse, constant), "the constant equals the five points' RMSE")
    x, y = replace(WORLD, n=100_000).sample()
    jitter = np.random.RandomState(1).normal(0, WORLD.noise, len(x))
    claim(isclose(fit_line(x, y + jitter).slope, WORLD.slope, rel_tol=0.01), "y's noise cancels")
    claim(fit_line(x + jitter, y).slope < 0.7 * WORLD.slope, "noise in x flattens the slope")

    return {
        "world": WORLD,
        "studies": STUDIES,
        "x_range": X_RANGE,
        "range_squared": np.ptp(X_RANGE) ** 2,
        "uniform_divisor": np.ptp(X_RANGE) ** 2 / WORLD.x_variance,
        **monte_carlo(),
        "usual": [WORLD.slope - 2 * sd, WORLD.slope + 2 * sd],
        "larger": larger,
        "noisier": noisier,
        "doubled": replace(WORLD, n=2 * WORLD.n),
        "by_numpy": Example(by_numpy),
        "by_formula": Example(by_formula),
        "constant": constant,
        "constant_squared": constant**2,
        "five_rmse": five_rmse,
        "law": law(),
        **planning(constant),
        **one_against_many(),
        "luck": LUCK,
        **redrawn_x(),
    }


def by_numpy() -> None:
    import numpy as np

    rng = np.random.RandomState(1)
    for n in (50, 200, 800):
        slopes = []
        for _ in range(500):  # studies
            x = rng.uniform(0, 10, n)
            error = rng.normal(0, 2, n)
            y = 1 + 2.5 * x + error
            dx, dy = x - x.mean(), y - y.mean()
            slopes.append(dx @ dy / (dx @ dx))
        sd = np.std(slopes, ddof=1)
        print(f"n = {n:3}: SD {sd:.3f}")


def by_formula() -> None:
    import numpy as np
    import pandas as pd
    import statsmodels.formula.api as smf

    rng = np.random.RandomState(1)
    x = rng.uniform(0, 10, 200)
    y = 1 + 2.5 * x + rng.normal(0, 2, 200)
    df = pd.DataFrame({"x": x, "y": y})

    fit = smf.ols("y ~ x", df).fit()
    b1, se = fit.params["x"], fit.bse["x"]
    print(f"slope          {b1:.2f}")
    print(f"standard error {se:.3f}")


def monte_carlo() -> dict[str, object]:
    # The page makes these same draws for itself, so none of them is shipped.
    first_seed = 1000
    samples = (
        datasets.noisy_line(MOST_ROWS, WORLD.slope, WORLD.intercept, WORLD.noise, first_seed + i)
        for i in range(STUDIES)
    )
    slopes = np.array([fit_line(x[: WORLD.n], y[: WORLD.n]).slope for x, y in samples])
    measured, theory = slopes.std(ddof=1), WORLD.theoretical_sd
    errors = slopes - WORLD.slope
    claim(abs(errors.mean()) < 3 * theory / sqrt(STUDIES), "the slopes centre on the true one")
    within = [np.mean(np.abs(errors) < reach * theory) for reach in (1, 2)]
    claim(abs(within[0] - 2 / 3) < 0.04, "about two studies in three land within one SD")
    claim(abs(within[1] - 19 / 20) < 0.02, "about nineteen in twenty land within two")

    few_rows = FEWEST_ROWS
    while redrawn_x_excess(few_rows + FEWEST_ROWS) > LUCK:
        few_rows += FEWEST_ROWS
    widget = Widget(
        "monte-carlo",
        readouts={"measured": measured, "theory": theory, "gap": measured / theory - 1},
        truth={"slope": WORLD.slope, "intercept": WORLD.intercept},
        xRange=X_RANGE,
        xVariance=WORLD.x_variance,
        studies=STUDIES,
        mostRows=MOST_ROWS,
        seed=first_seed,
        n=WORLD.n,
        noise=WORLD.noise,
        luck=round(LUCK, 4),
        fewRows=few_rows,
    )
    return {"monte_carlo": widget, "measured": measured, "mean_slope": slopes.mean()}


def law() -> Table:
    sizes = [50, 200, 800, 3200]
    worlds = [replace(WORLD, n=n) for n in sizes]
    theory = np.array([world.theoretical_sd for world in worlds])
    measured = np.array([simulate(world, STUDIES, seed=world.n).sd for world in worlds])
    claim(np.allclose(measured, theory, rtol=3 * LUCK), "the simulation follows the formula")
    return Table(
        {
            "Rows, n": (sizes, ",d"),
            "Formula": (theory, ".4f"),
            "Simulated": (measured, ".3f"),
            "Simulated × √n": (measured * np.sqrt(sizes), ".2f"),
        }
    )


def planning(constant: float) -> dict[str, object]:
    targets = [0.02, 0.002]
    rows = [round((constant / target) ** 2) for target in targets]
    reached = [replace(WORLD, n=n).theoretical_sd for n in rows]
    claim(np.allclose(reached, targets), "the planned rows reach their targets")
    claim(rows[1] == 100 * rows[0], "one more decimal place costs a hundred times the rows")
    return {"targets": targets, "margin": 2 * targets[0], "rows_needed": rows}


def one_against_many() -> dict[str, object]:
    sizes = np.arange(100, MOST_ROWS + 1, 100)
    errors = {
        n: np.abs(simulate(replace(WORLD, n=n), STUDIES, seed=n + 3).slopes - WORLD.slope)
        for n in sizes.tolist()
    }
    single = np.array([each[0] for each in errors.values()])
    typical = np.array([rmse(each, 0 * each) for each in errors.values()])
    smooth = np.linspace(sizes[0], sizes[-1], 37)
    theory = [replace(WORLD, n=int(n)).theoretical_sd for n in smooth]
    lucky, unlucky = single[:3].argmin(), 5 + single[5:].argmax()
    claim(single[unlucky] > 2 * single[lucky], "a large study is much further out than a small one")
    claim(np.allclose(typical, theory[::4], rtol=3 * LUCK), "the averages follow the formula")

    one = panel("rows, n", "size of estimation error", "One study at each size")
    one.plot(sizes, single, color=DATA, linewidth=0.8, marker="o", markersize=4)
    many = panel("rows, n", "typical estimation error", f"{STUDIES} studies at each size")
    many.plot(smooth, theory, color=TRUTH)
    many.scatter(sizes, typical, s=18, color=FIT, zorder=3)
    label(many, "formula", (smooth[2], theory[2]), TRUTH, nudge=(6, 3))
    label(many, "simulated", (sizes[-3], typical[-3]), FIT, nudge=(0, -10))
    for ax in (one, many):
        ax.set(xlim=(0, 1.05 * MOST_ROWS), ylim=(0, 1.15 * max(*single, *typical)))
    return {
        "one_against_many": Figure(
            (one, "The estimation error of a single study jumps up and down as n grows."),
            (many, "The typical estimation error falls along the formula's smooth curve."),
        ),
        "lucky": {"n": sizes[lucky], "error": single[lucky]},
        "unlucky": {"n": sizes[unlucky], "error": single[unlucky]},
        "chance_of_upset": np.mean(errors[WORLD.n] < errors[4 * WORLD.n]),
    }


def redrawn_x() -> dict[str, object]:
    sizes = [FEWEST_ROWS, 14, 20, 30, 50, 80, 120, WORLD.n, 400, MOST_ROWS]
    excess = np.array([redrawn_x_excess(n) for n in sizes])
    small, opening, fits = excess[0], excess[sizes.index(WORLD.n)], 20_000
    for fixed_x, expected, statement in (
        (True, 0, "with x fixed, the formula is exact"),
        (False, small, "with x redrawn, the formula runs low"),
    ):
        world = replace(WORLD, n=FEWEST_ROWS, fixed_x=fixed_x)
        found = simulate(world, fits).sd / world.theoretical_sd - 1
        claim(abs(found - expected) < 4 * simulation_noise(fits), statement)
    claim(excess[sizes.index(50)] < LUCK, "beyond a few dozen rows, luck hides the excess")

    ax = panel("rows, n (log scale)", "true SD above the formula")
    ax.axhspan(-LUCK, LUCK, color=MUTED, alpha=0.15, linewidth=0)
    ax.axhline(0, color=TRUTH)
    ax.plot(sizes, excess, color=FIT)
    label(ax, "x redrawn", (sizes[1], excess[1]), FIT, nudge=(5, 3))
    label(ax, "x fixed", (sizes[1], 0), TRUTH, nudge=(0, -4))
    label(ax, "simulation noise", (MOST_ROWS, LUCK), MUTED, nudge=(-2, 3))
    log_x(ax, [FEWEST_ROWS, 30, 100, 300, MOST_ROWS])
    ax.set(xlim=(FEWEST_ROWS, MOST_ROWS), ylim=(-0.045, 0.14))
    shares = [0, 0.05, 0.1]
    ax.set_yticks(shares, [f"{share:.0%}" for share in shares])
    alt = "With x redrawn, the excess starts high and soon sinks into the band of simulation noise."
    return {
        "redrawn": Figure((ax, alt)),
        "fewest_rows": FEWEST_ROWS,
        "excess": {"small": small, "opening": opening},
    }
