"""Time the other models and the bootstrap beside their peers, in one run.

Both contenders start from the same frame or arrays, and must agree before they are timed.
"""

import warnings
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import scipy.stats
import statsmodels.formula.api as smf
from fits import best_seconds
from sklearn.linear_model import LassoCV, RidgeCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import explainers as ex
from explainers.core.floats import Array


class Race(NamedTuple):
    job: str
    peer: str
    target: float
    ours: Callable[[], Any]
    theirs: Callable[[], Any]
    tolerance: float = 1e-5


def formula_races(n: int) -> Iterator[Race]:
    random = np.random.RandomState(0)
    x, z, group = random.normal(size=n), random.uniform(0, 10, n), random.randint(4, size=n)
    y = 1 + x * (1 + group / 4) + z / 5 + random.standard_t(4, n)
    kind = np.array(["ash", "elm", "fir", "oak"])[group]
    frame = pd.DataFrame({"x": x, "z": z, "kind": kind, "y": y, "high": 1 * (y > 2)})
    models: list[tuple[str, str, Callable[..., ex.ModelWithErrors], Callable[..., Any]]] = [
        ("Formula", "y", ex.fit_linear, lambda f: smf.ols(f, frame).fit()),
        ("Logistic", "high", ex.fit_logistic, lambda f: smf.logit(f, frame).fit(disp=0)),
        ("Huber", "y", ex.fit_huber, lambda f: smf.rlm(f, frame).fit()),
    ]

    def race(job: str, y: str, ours: Callable[..., Any], theirs: Callable[..., Any]) -> Race:
        formula = f"{y} ~ x * kind + z"
        return Race(
            f"{job}, {n:,} rows",
            "statsmodels",
            2 if n > 1000 else 1,
            lambda: ((fit := ours(formula, frame)).coefficients, fit.standard_errors, fit.p_values)[
                :2
            ],
            lambda: ((fit := theirs(formula)).params, fit.bse, fit.pvalues)[:2],
        )

    return (race(*model) for model in models)


def penalty_races(n: int, p: int) -> Iterator[Race]:
    random = np.random.RandomState(0)
    X = random.normal(size=(n, p)) + random.normal(size=(n, 1))
    y = X[:, :10] @ random.normal(size=10) + random.normal(0, 3, n)

    def race(name: str, ours: Callable[..., ex.PenalisedFit], peer: Any) -> Race:
        pipeline = make_pipeline(StandardScaler(), peer)
        return Race(
            f"Cross-validated {name}, {n:,} × {p}",
            f"`{type(peer).__name__}`",
            2,
            lambda: ex.rmse(y, ours(X, y).fitted),
            lambda: ex.rmse(y, pipeline.fit(X, y).predict(X)),
            tolerance=0.01,  # Their folds differ, so their penalties do a little.
        )

    yield race("ridge", ex.fit_ridge, RidgeCV(n * ex.fit_ridge(X, y).path.penalties))
    yield race("lasso", ex.fit_lasso, LassoCV(alphas=ex.fit_lasso(X, y).path.penalties))


def bootstrap_races(n: int, draws: int) -> Iterator[Race]:
    x, y = ex.datasets.noisy_line(n)

    def slopes(x: Array, y: Array, axis: int) -> Any:
        dx = x - x.mean(axis, keepdims=True)
        return (dx * y).sum(axis) / (dx * dx).sum(axis)

    def race(peer: str, statistic: Callable[..., Any], **options: Any) -> Race:
        return Race(
            f"Bootstrap, {n} rows, {draws:,} draws",
            f"`scipy.stats.bootstrap`, {peer}",
            5,
            lambda: ex.bootstrap(ex.fit_line(x, y), draws).standard_errors[1],
            lambda: (
                scipy.stats.bootstrap(
                    (x, y),
                    statistic,
                    paired=True,
                    n_resamples=draws,
                    method="percentile",
                    **options,
                ).standard_error
            ),
            tolerance=0.05,
        )

    yield race("a vectorised slope", slopes)
    yield race("`np.polyfit`", lambda x, y: np.polyfit(x, y, 1)[0], vectorized=False)


def main() -> None:
    warnings.simplefilter("ignore")
    print("| Job | Peer | Our ms | Its ms | Speed-up | Target |\n|---|---|--:|--:|--:|--:|")
    races = [*formula_races(100_000), *formula_races(300), *penalty_races(10_000, 50)]
    races += [*penalty_races(700, 120), *bootstrap_races(300, 10_000)]
    for race in races:
        np.testing.assert_allclose(race.ours(), race.theirs(), rtol=race.tolerance)
        ours, theirs = best_seconds([race.ours, race.theirs])
        times = f"{ours * 1e3:.3g} | {theirs * 1e3:.3g} | {theirs / ours:.1f}×"
        print(f"| {race.job} | {race.peer} | {times} | {race.target:g}× |", flush=True)


if __name__ == "__main__":
    main()
