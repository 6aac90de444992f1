"""Count the correct digits of each library on NIST's linear least-squares reference sets.

A set's score is that of its worst coefficient, against the certified values. The folder holds
the .dat files of NIST's Statistical Reference Datasets (Norris.dat, Filip.dat and so on).
Run with: uv run scripts/benchmarks/nist.py FOLDER
"""

import argparse
import re
import sys
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import statsmodels.api as sm
from sklearn.linear_model import LinearRegression

from explainers import fit_line, fit_linear, fit_polynomial
from explainers.core.floats import Array

CERTIFIED_DIGITS = 15


@dataclass(frozen=True)
class Problem:
    name: str
    X: Array
    y: Array
    certified: Array
    intercept: bool

    @property
    def degree(self) -> int | None:
        """The degree, if the model is a polynomial in one x with an intercept."""
        return len(self.certified) - 1 if self.intercept and self.X.shape[1] == 1 else None

    @property
    def features(self) -> Array:
        return self.X ** np.arange(1, self.degree + 1) if self.degree else self.X

    @property
    def design(self) -> Array:
        return np.insert(self.features, 0, 1, axis=1) if self.intercept else self.features


def read_problem(path: Path) -> Problem:
    text = path.read_text(encoding="ascii")
    certified = dict(re.findall(r"^\s*(B\d+)\s+(-?[\d.]\S*)\s+\S+\s*$", text, re.MULTILINE))
    data = np.loadtxt(text.rpartition("Data:")[2].splitlines()[1:])
    values = np.array(list(certified.values()), dtype=float)
    return Problem(path.stem, data[:, 1:], data[:, 0], values, intercept="B0" in certified)


def ours(problem: Problem) -> Array:
    if problem.degree == 1:
        return fit_line(problem.X, problem.y).coefficients
    if problem.degree:
        return fit_polynomial(problem.X, problem.y, problem.degree).coefficients
    return fit_linear(problem.X, problem.y, intercept=problem.intercept).coefficients


def statsmodels_ols(problem: Problem, method: str = "pinv") -> Any:
    return sm.OLS(problem.y, problem.design).fit(method=method).params


def scikit_learn(problem: Problem) -> Any:
    model = LinearRegression(fit_intercept=problem.intercept).fit(problem.features, problem.y)
    return np.append(model.intercept_, model.coef_) if problem.intercept else model.coef_


def numpy_lstsq(problem: Problem) -> Any:
    return np.linalg.lstsq(problem.design, problem.y)[0]


def numpy_polynomial(problem: Problem) -> Any:
    if not problem.degree:
        return None
    return np.polynomial.Polynomial.fit(problem.X[:, 0], problem.y, problem.degree).convert().coef


PEERS: dict[str, Callable[[Problem], Any]] = {
    "statsmodels": statsmodels_ols,
    "statsmodels, QR": partial(statsmodels_ols, method="qr"),
    "scikit-learn": scikit_learn,
    "numpy `lstsq`": numpy_lstsq,
    "numpy `Polynomial.fit`": numpy_polynomial,
}


def correct_digits(solver: Callable[[Problem], Any], problem: Problem) -> float:
    """−log₁₀ of the worst relative error, or NaN where the solver does not apply."""
    if (found := solver(problem)) is None:
        return np.nan
    worst = np.max(np.abs((found - problem.certified) / problem.certified))
    return float(max(0, -np.log10(max(worst, 10.0**-CERTIFIED_DIGITS))))


def main() -> str | None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the folder that holds NIST's .dat files")
    folder = parser.parse_args().folder
    problems = [read_problem(path) for path in sorted(folder.glob("*.dat"))]
    if not problems:
        parser.error(f"{folder} has no .dat files")

    our_digits = [correct_digits(ours, problem) for problem in problems]
    with warnings.catch_warnings(action="ignore"):  # some peers warn of the ill-conditioning
        peers = {name: [correct_digits(fit, p) for p in problems] for name, fit in PEERS.items()}
    best = np.nanmax(list(peers.values()), axis=0).tolist()

    print("| Library |", " | ".join(problem.name for problem in problems), "|")
    print("|---|" + "--:|" * len(problems))
    for name, row in {"explainers": our_digits, "best of the others": best, **peers}.items():
        print(f"| {name} |", " | ".join("n/a" if np.isnan(d) else f"{d:.1f}" for d in row), "|")
    close = all(np.subtract(best, our_digits) <= 1)
    return None if close else "A set is more than one digit behind the best."


if __name__ == "__main__":
    sys.exit(main())
