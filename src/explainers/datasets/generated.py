"""Made-up data, for which the truth is known.

Draws come from `RandomState`, whose stream numpy promises never to change.
"""

import numpy as np

from explainers.core.floats import Array
from explainers.core.settings import number, random_state, whole_number
from explainers.datasets.table import Dataset

X_RANGE = (0.0, 10.0)
MOST_ROWS = 10_000_000


def five_points() -> tuple[Array, Array]:
    """x and y, few enough to fit by hand.

    Examples:
        >>> datasets.five_points()
        (array([1., 2., 3., 4., 5.]), array([2., 4., 5., 4., 5.]))
    """
    return np.array([1.0, 2, 3, 4, 5]), np.array([2.0, 4, 5, 4, 5])


def parabola(n: int = 200, noise: float = 1, seed: int = 50) -> tuple[Array, Array]:
    """x from −3 to 3, and y = 2x² − 3x + 5 plus normal noise.

    Examples:
        >>> round(fit_line(*datasets.parabola()).r_squared, 4)
        0.4559
    """
    n, random = whole_number(n, "n", 1, MOST_ROWS), random_state(seed)
    x = random.uniform(-3, 3, n)
    return x, 2 * x**2 - 3 * x + 5 + random.normal(0, number(noise, "noise", 0), n)


def noisy_line(
    n: int = 50, slope: float = 2.5, intercept: float = 1, noise: float = 2, seed: int = 0
) -> tuple[Array, Array]:
    """x from 0 to 10, and y = intercept + slope·x plus normal noise whose SD is `noise`.

    Examples:
        >>> round(fit_line(*datasets.noisy_line(n=10_000, slope=3)).slope, 1)
        3.0
    """
    n, random = whole_number(n, "n", 1, MOST_ROWS), random_state(seed)
    x = random.uniform(*X_RANGE, n)
    line = number(intercept, "intercept") + number(slope, "slope") * x
    return x, line + random.normal(0, number(noise, "noise", 0), n)


def houses() -> Dataset:
    """120 houses, with price = 3000·size − 800·age + 50,000 plus normal noise of SD 20,000.

    The columns are `size`, `age`, `door_colour` (pure noise) and `price`.

    Examples:
        >>> houses = datasets.houses()
        >>> round(fit_line(houses["size"], houses["price"]).slope, 2)
        3043.86
    """
    n, random = 120, random_state(4)
    size = random.uniform(50, 200, n)
    age = random.uniform(0, 50, n)
    door_colour = random.normal(size=n)
    price = 3000 * size - 800 * age + 50_000 + random.normal(0, 20_000, n)
    columns = {"size": size, "age": age, "door_colour": door_colour, "price": price}
    return Dataset("Simulated houses", "Generated for this course.", "MIT", columns)
