import numpy as np
import pytest

from explainers.site.blocks.formats import show

CASES = [
    (0.125, ".2f", "0.13"),
    (-0.125, ".2f", "−0.13"),
    (0.12499999999999997, ".2f", "0.13"),
    (0.1249, ".2f", "0.12"),
    (2.675, ".2f", "2.68"),
    (2.5, ".0f", "3"),
    (-0.001, ".2f", "0.00"),
    (-0.0, "+.1f", "0.0"),
    (0.001, "+.2f", "0.00"),
    (0.9849, "+.4f", "+0.9849"),
    (450000.0, ",.0f", "450,000"),
    (1700000000001.0, ".0f", "1700000000001"),
    (-1234.5, "+,.0f", "−1,235"),
    (0.955, ".0%", "96%"),
    (-0.00001, ".1%", "0.0%"),
    (0.0000125, ".1e", "1.3 × 10⁻⁵"),
    (-9.96e11, ".1e", "−1.0 × 10¹²"),
    (0.0, ".1e", "0.0"),
    (12000, ",d", "12,000"),
    (-3, "d", "−3"),
]


@pytest.mark.parametrize(("value", "spec", "text"), CASES)
def test_python_rounds_as_by_hand(value, spec, text):
    assert show(value, spec) == text


def test_the_page_rounds_as_python_does(typescript):
    random = np.random.RandomState(0)
    values = random.normal(size=400) * 10.0 ** random.randint(-6, 8, 400)
    values = [*values.tolist(), *(np.arange(-200, 200) / 1000 * 5).tolist()]
    specs = [".0f", ".2f", "+,.4f", ".1%", ".2e"]
    cases = [case[:2] for case in CASES] + [(value, spec) for value in values for spec in specs]
    assert typescript("maths/format.ts", "format", cases) == [show(*case) for case in cases]
