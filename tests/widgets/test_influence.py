import re
from itertools import product

import numpy as np

from explainers import datasets


def test_wherever_the_point_is_the_reading_agrees_with_the_numbers(typescript):
    x, y = datasets.five_points()
    places = list(product(np.arange(0, 141, 2) / 10, np.arange(-20, 141, 4) / 10))
    found = typescript("parts/influence.ts", "influenceOf", [(x, y, *place) for place in places])
    for (at, height), point in zip(places, found, strict=True):
        reading, slope = point["reading"], np.polyfit([*x, at], [*y, height], 1)[0]
        turn, miss = slope - 0.6, height - (2.2 + 0.6 * at)
        stated = re.search(r"(rises|falls) by (\d\.\d+)", reading)
        change = float(stated[2]) * (1 if stated[1] == "rises" else -1) if stated else 0
        assert abs(change - turn) < 5.1e-5, reading
        if "little" in reading:
            assert abs(turn) < 0.1, reading
            assert abs(miss) < 2.5, reading
        elif "hardly turn" in reading:
            assert abs(turn) < 0.1, reading
            assert abs(at - 3) < 1, reading
        else:
            assert abs(turn) > 0.0999, reading
