from math import log

import numpy as np

from explainers import (
    LineFit,
    PowerLaw,
    datasets,
    durbin_watson,
    fit_line,
    fit_power_law,
    rmse,
    robust_standard_errors,
    unequal_variance_test,
)
from explainers.charts import Axis, Band, Chart, Dots, Label, Line, Mark, Rule
from explainers.figures import DATA, ERROR, FIT, MEAN, MUTED, label, log_x, panel
from explainers.site import (
    Choice,
    Example,
    Figure,
    Frame,
    Interactive,
    Readout,
    Slider,
    Table,
    cited,
    claim,
    show,
)

BILLION = 1e9
LEVEL = 0.95
OPENING_MODELS = 4
FLOORS, FAR_BILLIONS = (0, 0.5, 1), 1000
NUDGE = 0.01
STRAIGHT_FROM = 200
DRAW_EVERY = 8


def values() -> dict[str, object]:
    chances = [0.5, 0.01]
    return {
        "chances": chances,
        "surprises": [-log(chance) for chance in chances],
        "level": LEVEL,
        "size": model_size(),
        "training": training(),
        "context": context(),
        "tokens": tokens(),
    }


def model_size() -> dict[str, object]:
    models = datasets.cerebras_gpt()
    sizes, losses = models["parameters"] / BILLION, models["loss"]
    laws = {n: fit_power_law(sizes[:n], losses[:n]) for n in range(2, len(models) + 1)}
    law, early = laws[len(models)], laws[OPENING_MODELS]
    claim(law.line.r_squared > 0.99, "on log axes the models lie close to a line")
    claim(round(sizes[-1] / sizes[OPENING_MODELS - 1]) == 10, "the forecast reaches ten times out")
    early_band = early.prediction_interval(float(sizes[-1]), LEVEL)
    also_held = np.flatnonzero(early_band.contains(losses))[0]
    claim(round(sizes[-1] / sizes[also_held]) == 5, "the band holds a model a fifth of the size")
    early_error = abs(early.predict(float(sizes[-1])) / losses[-1] - 1)

    to_halve = round(2 ** (-1 / law.exponent), -2)
    claim(to_halve == 1000, "halving the loss takes a thousand times the size")

    floored = [fit_power_law(sizes, losses - floor) for floor in FLOORS]
    pairs = list(zip(FLOORS, floored, strict=True))
    rmses = rmse_by_floor(sizes, losses)
    nudged = rmse_by_floor(sizes, losses * (1 + NUDGE * (sizes == sizes[0])))
    claim(rmses[0] < rmses[1] and nudged[1] < nudged[0], "a nudge swaps the first two floors")
    claim(max(rmses) < 0.04, "every floor has an RMSE of only a few hundredths")
    claim(round(floored[-1].exponent / law.exponent, 1) == 2, "the highest floor doubles α")
    return {
        "scaling-law": scaling_law(laws, models["model"], sizes, losses),
        "by_numpy": Example(by_numpy),
        "by_statsmodels": Example(by_statsmodels),
        "names": models["model"],
        "table": Table(
            {
                "Parameters": models["model"],
                "Measured loss": (losses, ".3f"),
                "Fitted loss": (law.predict(sizes), ".3f"),
            }
        ),
        "line": law.line,
        "alpha": -law.exponent,
        "doubled": law.factor(2),
        "doubling": 1 - law.factor(2),
        "to_halve": to_halve,
        "halving_range": [round(2 ** (-1 / end), -2) for end in law.line.slope_interval(LEVEL)],
        "early_name": models["model"][OPENING_MODELS - 1],
        "early_forecast": early.predict(float(sizes[-1])),
        "early_error": np.ceil(100 * early_error) / 100,
        "early_band": early_band._asdict(),
        "also_held": models["model"][also_held],
        "nudge": NUDGE,
        "measured": losses[-1],
        "floors": Table(
            {
                "Floor": (FLOORS, ".1f"),
                r"Exponent $\alpha$": ([-above.exponent for above in floored], ".3f"),
                "RMSE": (rmses, ".3f"),
                f"Forecast for {FAR_BILLIONS:,}B": (
                    [floor + above.predict(FAR_BILLIONS) for floor, above in pairs],
                    ".2f",
                ),
            }
        ),
    }


def rmse_by_floor(sizes: np.ndarray, losses: np.ndarray) -> list[float]:
    above = [losses - floor for floor in FLOORS]
    return [rmse(excess, fit_power_law(sizes, excess).predict(sizes)) for excess in above]


def by_numpy() -> None:
    import numpy as np

    from explainers import datasets

    models = datasets.cerebras_gpt()
    x = np.log10(models["parameters"])
    y = np.log10(models["loss"])
    b1, b0 = np.polyfit(x, y, 1)

    billions = 30
    log_size = np.log10(billions * 1e9)
    loss = 10 ** (b0 + b1 * log_size)
    print(f"slope        {b1:.4f}")
    print(f"{billions}B forecast  {loss:.2f}")


def by_statsmodels() -> None:
    import numpy as np
    import pandas as pd
    import statsmodels.formula.api as smf

    from explainers import datasets

    models = datasets.cerebras_gpt()
    logs = pd.DataFrame()
    logs["x"] = np.log10(models["parameters"])
    logs["y"] = np.log10(models["loss"])
    fit = smf.ols("y ~ x", logs).fit()
    print(f"slope {fit.params['x']:.4f}")
    print(f"SE    {fit.bse['x']:.4f}")

    new = {"x": [np.log10(30e9)]}
    forecast = fit.get_prediction(new)
    ends = forecast.conf_int(obs=True)[0]
    low, high = 10**ends  # undo the log
    print(f"loss  {low:.2f} to {high:.2f}")


def scaling_law(
    laws: dict[int, PowerLaw], names: np.ndarray, sizes: np.ndarray, losses: np.ndarray
) -> Interactive:
    largest = names[-1]

    def verdict(count: int) -> str:
        if count == len(sizes):
            return "Every model is in the fit, so none is left to test its forecast."
        law = laws[count]
        error = law.predict(float(sizes[-1])) / losses[-1] - 1
        way = "high" if error > 0 else "low"
        forecast = f"The forecast for {largest} is {show(abs(error), '.1%')} too {way}."
        if law.line.df_residual == 0:
            return f"{forecast} A line fits two points exactly, so it can give no band."
        band = law.prediction_interval(sizes[count:], LEVEL)
        holds_all = band.contains(losses[count:]).all()
        held = "Every held-out model is in" if holds_all else "A held-out model is outside"
        low, high = (show(edge[-1], ".2f") for edge in band)
        return f"{forecast} {held} the band, which runs from {low} to {high} at {largest}."

    def returns(law: PowerLaw) -> str:
        gains = law.predict(sizes) - law.predict(sizes + 1)
        return (
            f"By this fit, a billion more parameters take {show(gains[0], '.3f')} off the loss of "
            f"the {names[0]} model, and {show(gains[-1], '.3f')} off that of the {largest} model."
        )

    def draw(models: int, axes: str) -> Frame:
        law, is_log = laws[models], axes == "log"
        measured = "truth" if models < len(sizes) else "data"
        forecast = law.predict(float(sizes[-1]))
        return Frame(
            law_chart(law, sizes, losses, is_log),
            readouts=[
                Readout("Exponent α", -law.exponent, ".4f", "fit", name="alpha"),
                Readout("Doubling cuts loss by", 1 - law.factor(2), ".1%", name="doubling"),
                Readout(f"{largest}, by the fit", forecast, ".3f", "fit", name="forecast"),
                Readout(f"{largest}, measured", losses[-1], ".3f", measured, name="measured"),
            ],
            says=verdict(models) if is_log else returns(law),
        )

    return Interactive(
        draw,
        models=Slider(
            min(laws),
            max(laws),
            opening=OPENING_MODELS,
            label="Fit on models up to",
            show=lambda count: str(names[count - 1]),
        ),
        axes=Choice({"log": "Log axes", "linear": "Linear axes"}),
    )


def law_chart(law: PowerLaw, sizes: np.ndarray, losses: np.ndarray, is_log: bool) -> Chart:
    count, grid = law.line.n, np.geomspace(0.07, 30, 36)
    marks: list[Mark] = []
    if law.line.df_residual:
        low, high = law.prediction_interval(grid, LEVEL)
        at, name = grid.searchsorted(1.5 if is_log else 12), f"{LEVEL:.0%} prediction band"
        marks += [
            Band(grid, low, high, opacity=0.18),
            Label(name, grid[at], low[at], "fit", "below", "left"),
        ]
    if count < len(sizes):
        divide = np.sqrt(sizes[count - 1] * sizes[count])
        marks += [
            Rule(x=divide, role="truth", dashed=True),
            Label("held out", divide, 2.75, "truth", "middle", "right"),
        ]
    marks += [
        Line(grid, law.predict(grid), size=2.5),
        Dots(sizes[:count], losses[:count], size=9),
        Dots(sizes[count:], losses[count:], "truth", size=9),
    ]
    limits, ticks = ((grid[0], grid[-1]), [0.1, 1, 10]) if is_log else ((-0.4, 15), [0, 5, 10, 15])
    return Chart(
        marks,
        Axis("parameters", limits, {at: size_text(at) for at in ticks}, is_log),
        Axis("loss", (1.25, 2.85), {at: show(at, ".1f") for at in (1.5, 2, 2.5)}, is_log),
        alt=f"Loss against size for {len(sizes)} models, with a power law fitted to the {count} "
        f"smallest. It is {'a falling line' if is_log else 'a curve that flattens'}.",
    )


def size_text(billions: float) -> str:
    if billions >= 1:
        return f"{billions:g}B"
    return f"{billions * 1000:g}M" if billions else show(billions)


def training() -> dict[str, object]:
    curves = datasets.training_curves()
    runs = [curves.where(curves["run"] == run) for run in np.unique(curves["run"])]
    late = [run.where(run["step"] >= STRAIGHT_FROM) for run in runs]
    fits = [fit_line(np.log10(run["step"]), run["loss"]) for run in late]
    first, slopes = fits[0], np.array([fit.slope for fit in fits])
    stalled = int(np.argmax([run["loss"][0] for run in late]))
    spread, usual_spread = slopes.std(ddof=1), np.delete(slopes, stalled).std(ddof=1)
    claim(len(runs) == 5, "there are five runs")
    claim(durbin_watson(first) < 0.5, "each residual follows the one before")
    claim(stalled == slopes.argmin(), "the run that stalled then fell fastest")
    claim(spread > 10 * first.slope_se, "the slopes vary over ten times as much as the SE says")
    claim(round(usual_spread / first.slope_se) == 2, "and twice as much without the stalled run")
    return {
        "steps": int(curves["step"].max()),
        "straight_from": STRAIGHT_FROM,
        "fit": first,
        "drop": -first.slope,
        "durbin_watson": durbin_watson(first),
        "zero_at": round(10 ** (-first.intercept / first.slope), -4),
        "spread": spread,
        "usual_spread": usual_spread,
        "one_run": one_run(runs[0], first),
        "five_runs": five_runs(runs, fits, stalled),
    }


def one_run(run: datasets.Dataset, fit: LineFit) -> Figure:
    steps = 10**fit.x
    curve = panel("step (log scale)", "loss", "One training run")
    curve.axvspan(steps[0], steps[-1], color=FIT, alpha=0.08, linewidth=0)
    curve.plot(run["step"], run["loss"], color=DATA, linewidth=1.2)
    curve.plot(steps[[0, -1]], fit.fitted[[0, -1]], color=FIT, linewidth=1.8)
    label(curve, "fitted\nrange", (float(np.median(steps)), 4), FIT, nudge=(0, 0))
    log_x(curve, [1, 10, 100, 1000])

    residuals = panel("step (log scale)", "residual", "What the line leaves")
    residuals.axhline(0, color=FIT, linewidth=1)
    residuals.plot(steps, fit.residuals, "o-", color=ERROR, markersize=2.5, linewidth=0.7)
    log_x(residuals, [200, 500, 1000, 2000])
    return Figure(
        (curve, "Loss falls in uneven stages, and is nearly straight in log step near the end."),
        (
            residuals,
            "The residuals stay below zero, then above it, then below, for long stretches.",
        ),
    )


def five_runs(runs: list[datasets.Dataset], fits: list[LineFit], stalled: int) -> Figure:
    curves = panel("step (log scale)", "loss", "Five runs")
    slopes = panel("slope", "run", f"Each slope, with its {LEVEL:.0%} interval")
    for index, (run, fit) in enumerate(zip(runs, fits, strict=True)):
        colour = ERROR if index == stalled else DATA
        curves.plot(run["step"], run["loss"], color=colour, linewidth=0.9)
        slopes.plot(fit.slope_interval(LEVEL), [index + 1] * 2, color=colour, linewidth=1.2)
        slopes.plot(fit.slope, index + 1, "o", color=colour, markersize=3)
    label(curves, "stalled", (STRAIGHT_FROM, fits[stalled].y[0]), ERROR, nudge=(0, 4))
    label(slopes, "stalled", (fits[stalled].slope, stalled + 1), ERROR)
    log_x(curves, [1, 10, 100, 1000])
    slopes.set(yticks=range(1, len(runs) + 1), ylim=(len(runs) + 0.5, 0.5))
    slopes.margins(x=0.08)
    return Figure(
        (curves, "Four runs follow similar paths. One stays level for a long time, then drops."),
        (slopes, "Five short intervals, some of which do not overlap. One lies far from the rest."),
    )


def context() -> dict[str, object]:
    passages = datasets.gpt2_context()
    typical = (passages["shortest"] + passages["longest"]) / 2
    lengths = np.unique(typical)
    losses = np.array([passages["loss"][typical == length].mean() for length in lengths])
    perplexities = np.exp(losses)
    law, levelling = fit_power_law(lengths, perplexities), fit_line(lengths**-0.5, losses)
    signs = np.sign(law.line.residuals)
    claim(signs[0] > 0 and np.count_nonzero(np.diff(signs)) == 2, "the residuals form a U")
    claim((np.diff(perplexities) < 0).all(), "more context helps at every length")
    claim(
        levelling.residuals[0] > 0 > levelling.residuals[1], "the new column leaves a slight bend"
    )

    bent = panel(
        "context in tokens (log scale)", "perplexity (log scale)", "A power law fits badly"
    )
    bent.plot(lengths, law.predict(lengths), color=FIT)
    bent.vlines(lengths, law.predict(lengths), perplexities, color=ERROR, linewidth=1)
    bent.scatter(lengths, perplexities, s=18, color=DATA, zorder=3)
    bent.set_yscale("log")
    ticks = [10, 30, 100, 300]
    bent.set_yticks(ticks, [show(tick) for tick in ticks])
    log_x(bent, [1, 10, 100, 1000])

    column = cited("1 / √context", because="the column's formula, which states no result")
    straight = panel(column, "loss", "A column that levels off")
    straight.plot([0, 1], levelling.predict([0, 1]), color=FIT)
    straight.scatter(levelling.x, losses, s=18, color=DATA, zorder=3)
    label(straight, "longest", (levelling.x[-1], losses[-1]), MUTED, nudge=(8, -2))
    label(straight, "shortest", (levelling.x[0], losses[0]), MUTED, nudge=(-8, 0))
    straight.set_ylim(2.4, 6.9)
    return {
        "tokens": len(datasets.gpt2_tokens()),
        "years": [int(passages["year"].min()), int(passages["year"].max())],
        "longest": int(passages["longest"].max()),
        "perplexities": perplexities,
        "first_perplexity": round(perplexities[0], -1),
        "line": law.line,
        "fitted_last": law.predict(float(lengths[-1])),
        "levelling": levelling,
        "figure": Figure(
            (bent, "Perplexity falls steeply and then flattens. A line cuts across the bend."),
            (straight, "Against one over the root of the context, loss lies close to a line."),
        ),
    }


def tokens() -> dict[str, object]:
    table = datasets.gpt2_tokens()
    fit = fit_line(np.log10(table["count"]), table["loss"])
    easiest = int(fit.residuals.argmin())
    before = "".join(table["token"][easiest - 2 : easiest]).strip()
    claim(table["count"][easiest] == 1, "the token furthest below the line occurs once")
    claim(fit.slope < -10 * robust_standard_errors(fit)[1], "the trend is beyond doubt")
    claim(unequal_variance_test(fit).p_value < 0.001, "the scatter is a funnel")

    ax = panel("count of the token (log scale)", "loss", height=2.9)
    drawn = table.where(slice(None, None, DRAW_EVERY))
    ax.scatter(drawn["count"], drawn["loss"], s=6, color=DATA, alpha=0.35, linewidths=0)
    ends = np.array([fit.x.min(), fit.x.max()])
    ax.plot(10**ends, fit.predict(ends), color=FIT, linewidth=1.8)
    groups = [np.floor(fit.x) == digits for digits in np.unique(np.floor(fit.x))]
    x, y = np.array([(fit.x[group].mean(), fit.y[group].mean()) for group in groups]).T
    claim(np.abs(y - fit.predict(x)).max() < 0.4, "the group means lie close to the line")
    ax.scatter(10**x, y, s=28, marker="D", color=MEAN, zorder=3)
    ax.plot([10 ** x[-2]] * 2, [y[-2], 10], color=MEAN, linewidth=0.6)
    label(ax, "group mean", (10 ** x[-2], 10), MEAN, nudge=(0, 2))
    log_x(ax, [1, 100, 10_000])
    return {
        "fit": fit,
        "drop": -fit.slope,
        "robust_se": robust_standard_errors(fit)[1],
        "draw_every": DRAW_EVERY,
        "easiest": {
            "token": str(table["token"][easiest]),
            "before": before,
            "fitted": fit.fitted[easiest],
            "loss": fit.y[easiest],
        },
        "figure": Figure((ax, "A wide cloud that narrows and sinks as tokens get more common.")),
    }
