import math

import pytest


def test_the_law_and_its_limits(shown):
    expected = {
        "world.slope:.1f": "2.5",
        "world.noise:.0f": "2",
        "range_squared:.0f": "100",
        "uniform_divisor:.0f": "12",
        "world.x_variance:.3f": "8.333",
        "constant:.4f": "0.6928",
        "five_rmse:.4f": "0.6928",
        "constant_squared:.2f": "0.48",
        "world.n": "200",
        "world.theoretical_sd:.4f": "0.0490",
        "noisier.theoretical_sd:.4f": "0.0980",
        "rows_needed.0:,d": "1,200",
        "margin:.2f": "0.04",
        "studies": "500",
        "luck:.0%": "3%",
        "fewest_rows": "10",
        "excess.small:.0%": "12%",
        "excess.opening:.1%": "0.5%",
    }
    page = shown("sample-size")
    assert {slot: page[slot] for slot in expected} == expected


def test_the_table_and_the_example_follow_the_formula(shown):
    page = shown("sample-size")
    rows = [line.split(" | ") for line in page["law"].splitlines()[1:]]
    assert [row[1] for row in rows] == ["0.0980", "0.0490", "0.0245", "0.0122"]
    printed = [float(line.split()[-1]) for line in page["by_numpy"].splitlines()]
    assert printed == pytest.approx([0.0980, 0.0490, 0.0245], rel=3 / math.sqrt(2 * 499))


def test_one_study_estimates_its_own_standard_error(shown):
    printed = [line.split()[-1] for line in shown("sample-size")["by_formula"].splitlines()]
    assert printed == ["2.49", "0.048"]


def test_the_chance_of_an_upset_is_that_of_a_ratio_of_normals(shown):
    exact = 2 / math.pi * math.atan(1 / 2)
    assert shown("sample-size")["chance_of_upset:.0%"] == f"{exact:.0%}"
