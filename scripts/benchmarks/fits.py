"""Time the fits beside scipy's and statsmodels', in one run, and print a Markdown table.

Every contender starts from the same arrays and must return the same slope (or coefficients),
standard error, p-value and R². Run with: uv run scripts/benchmarks/fits.py
"""

import os
import platform
import sys
import timeit
import tracemalloc
from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from typing import Any, NamedTuple

import numpy as np
import statsmodels.api as sm
from scipy.stats import linregress

from explainers import fit_line, fit_linear
from explainers.core.floats import Array

Contender = Callable[[Array, Array], tuple[Any, ...]]

ROUNDS = 9
SECONDS_PER_ROUND = 0.05


def our_line(x: Array, y: Array) -> tuple[Any, ...]:
    fit = fit_line(x, y)
    return fit.slope, fit.slope_se, fit.p_value, fit.r_squared


def our_linear(X: Array, y: Array) -> tuple[Any, ...]:
    fit = fit_linear(X, y)
    return fit.coefficients[1:], fit.standard_errors[1:], fit.p_values[1:], fit.r_squared


def scipy_line(x: Array, y: Array) -> tuple[Any, ...]:
    fit = linregress(x, y)
    return fit.slope, fit.stderr, fit.pvalue, fit.rvalue**2


def statsmodels_ols(X: Array, y: Array) -> tuple[Any, ...]:
    fit = sm.OLS(y, sm.add_constant(X)).fit()
    return fit.params[1:], fit.bse[1:], fit.pvalues[1:], fit.rsquared


class Race(NamedTuple):
    shape: tuple[int, ...]
    ours: Contender
    peer: Contender
    target: float
    data: str = "plain"


NAMES: dict[Contender, str] = {
    our_line: "`fit_line`",
    our_linear: "`fit_linear`",
    scipy_line: "`scipy.stats.linregress`",
    statsmodels_ols: "statsmodels `OLS`",
}
RACES = [
    Race((100,), our_line, scipy_line, target=2),
    Race((10_000,), our_line, scipy_line, target=2),
    Race((1_000_000,), our_line, scipy_line, target=1),
    Race((10_000_000,), our_line, scipy_line, target=1),
    Race((1_000_000,), our_line, scipy_line, target=1, data="far from 0"),
    Race((10_000_000,), our_line, scipy_line, target=1, data="far from 0"),
    Race((1_000_000,), our_line, scipy_line, target=1, data="close fit"),
    Race((10_000_000,), our_line, scipy_line, target=1, data="close fit"),
    Race((1_000_000,), our_line, statsmodels_ols, target=10),
    Race((100_000, 20), our_linear, statsmodels_ols, target=2),
]


def sample(shape: tuple[int, ...], data: str) -> tuple[Array, Array]:
    """Features with so weak an effect that the p-values take real work to find.

    Data far from 0 must be centred, and a close fit needs a second pass over its residuals.
    """
    random, n = np.random.RandomState(0), shape[0]
    X = random.uniform(0, 10, shape)
    noise = random.normal(0, 1e-5 if data == "close fit" else 1, n)
    y = 1 + X.reshape(n, -1).sum(axis=1) / np.sqrt(n) + noise
    return (X + 2000, y + 2000) if data == "far from 0" else (X, y)


def best_seconds(jobs: list[Callable[[], object]]) -> list[float]:
    """Each job's best time. They take turns, so that a busy moment hurts them alike."""
    calls = [max(1, int(SECONDS_PER_ROUND / timeit.timeit(job, number=1))) for job in jobs]
    rounds = [
        [timeit.timeit(job, number=n) / n for job, n in zip(jobs, calls, strict=True)]
        for _ in range(ROUNDS)
    ]
    return [min(times) for times in zip(*rounds, strict=True)]


def peak_megabytes(job: Callable[[], object]) -> float:
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def run(race: Race) -> bool:
    """Print one row of the table, and say whether it met its target."""
    X, y = sample(race.shape, race.data)
    jobs: list[Callable[[], Any]] = [partial(race.ours, X, y), partial(race.peer, X, y)]
    np.testing.assert_allclose(np.hstack(jobs[0]()), np.hstack(jobs[1]()), rtol=1e-6)
    ours, theirs = best_seconds(jobs)
    cells = [
        NAMES[race.ours],
        " × ".join(f"{size:,}" for size in race.shape),
        race.data,
        NAMES[race.peer],
        f"{ours * 1e3:.3g}",
        f"{theirs * 1e3:.3g}",
        f"{theirs / ours:.1f}×",
        f"{race.target:g}×",
        " / ".join(f"{peak_megabytes(job):.3g}" for job in jobs),
    ]
    print("|", " | ".join(cells), "|", flush=True)
    return theirs / ours >= race.target


if __name__ == "__main__":
    libraries = ", ".join(f"{name} {version(name)}" for name in ("numpy", "scipy", "statsmodels"))
    print(f"Python {platform.python_version()}, {libraries}; {os.cpu_count()} cores\n")
    print("| Fit | Size | Data | Peer | Our ms | Its ms | Speed-up | Target | Our / its peak MB |")
    print("|---|--:|---|---|--:|--:|--:|--:|--:|")
    met = [run(race) for race in RACES]
    sys.exit(None if all(met) else "A speed target was missed.")
