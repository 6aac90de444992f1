"""A number that is rounded for a widget, and again by it, can show the wrong last digit.

That happens only if the first rounding lands on a tie of the second, so no shown number may.
"""

import numpy as np
import pytest

# The page, the slot of its widget, a key in that widget's data, and the decimals that it shows.
SHOWN = [
    ("assumptions", "violations", "bias", 2),
    ("assumptions", "violations", "width", 2),
    ("hidden-feature", "hidden_feature", "correlation", 4),
    ("hidden-feature", "hidden_feature", "slope", 2),
    ("residuals", "patterns", "bend", 2),
    ("residuals", "patterns", "largest", 1),
    ("residuals", "patterns", "nextLargest", 1),
    ("residuals", "patterns", "neighbour_correlation", 2),
    ("residuals", "patterns", "spread_ratio", 1),
]


def numbers_under(key, data, inside=False):
    if isinstance(data, dict | list):
        for name, member in data.items() if isinstance(data, dict) else enumerate(data):
            yield from numbers_under(key, member, inside or name == key)
    elif inside and isinstance(data, float):
        yield data


@pytest.mark.parametrize(("page", "slot", "key", "places"), SHOWN)
def test_no_widget_is_handed_a_number_on_a_tie(computed, page, slot, key, places):
    numbers = np.array(list(numbers_under(key, computed(page)[slot])))
    assert numbers.size
    assert not numbers[np.abs(numbers * 10**places % 1 - 0.5) < 1e-9].tolist()
