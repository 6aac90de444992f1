"""Kinds of data, each with a bound on how often some verdict is given."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.random import RandomState

from explainers import Checkup, check, fit_linear
from explainers.core.floats import Array

Draw = Callable[[RandomState, int], tuple[dict[str, Array], Array]]


def line(spread: Callable[[Array], Array] = np.ones_like, *, skewed: bool = False) -> Draw:
    def draw(random: RandomState, n: int) -> tuple[dict[str, Array], Array]:
        x = random.lognormal(0, 1, n) if skewed else random.uniform(0, 10, n)
        return {"x": x}, 2 * x + spread(x) * random.normal(size=n)

    return draw


def far_together(count: int, at: float, off: float) -> Draw:
    def draw(random: RandomState, n: int) -> tuple[dict[str, Array], Array]:
        x = np.append(random.normal(at, 0.3, count), random.uniform(0, 10, n - count))
        return {"x": x}, 2 * x + random.normal(size=n) + off * (np.arange(n) < count)

    return draw


def bend_in_z(random: RandomState, n: int) -> tuple[dict[str, Array], Array]:
    x, z, noise = random.normal(size=(3, n))
    return {"x": x, "z": z}, 5 * x + z**2 + noise


def sorted_by_y(random: RandomState, n: int) -> tuple[dict[str, Array], Array]:
    X, y = line(lambda x: 4 + 0 * x)(random, n)
    return {"x": X["x"][y.argsort()]}, np.sort(y)


def says(assumption: str, status: str = "problem", words: str = "") -> Callable[[Checkup], bool]:
    return lambda checkup: any(
        assumption in ("", v.assumption) and v.status == status and words in v.evidence
        for v in checkup.verdicts
    )


def names_the_first(count: int) -> Callable[[Checkup], bool]:
    return lambda checkup: set(range(count)) <= set(checkup.marked_rows.tolist())


class Case(NamedTuple):
    data: str
    n: int
    draw: Draw
    counted: str
    happens: Callable[[Checkup], bool]
    least: float = 0
    most: float = 1

    def rate(self, samples: int, seed: int) -> float:
        random = RandomState(seed)
        checkups = (check(fit_linear(*self.draw(random, self.n))) for _ in range(samples))
        return float(np.mean(list(map(self.happens, checkups))))


FUNNEL, BOW_TIE = line(lambda x: x / 2, skewed=True), line(lambda x: 1 + np.abs(x - 5))
CASES = [
    *(
        Case(name, n, line(skewed=skewed), "any problem", says(""), most=0.05)
        for name, skewed in (("Sound", False), ("Sound, lognormal x", True))
        for n in (12, 30, 100, 1000)
    ),
    Case("A funnel, lognormal x", 100, FUNNEL, "a bend", says("Linearity"), most=0.1),
    Case("A funnel, lognormal x", 100, FUNNEL, "the funnel", says("Constant variance"), 0.9),
    Case("Wide at both ends", 100, BOW_TIE, "the spread", says("Constant variance"), 0.8),
    Case("y = 5x + z² + noise", 50, bend_in_z, "a bend in z", says("Linearity", words="in z"), 0.9),
    Case(
        "Sound, sorted by y",
        60,
        sorted_by_y,
        "cannot tell",
        says("Independence", "cannot tell"),
        0.99,
    ),
    *(
        Case(
            f"{k} rows at x = {at}, {off} σ off",
            50,
            far_together(k, at, off),
            "all named",
            names_the_first(k),
            0.9,
        )
        for k in (2, 5)
        for at, off in ((5, 8), (15, 8), (30, 30))
    ),
]
