from math import sqrt

import numpy as np
import pytest
from scipy import stats


def test_the_real_cases(shown):
    expected = {
        "engel.households": "235",
        "engel.slope:.2f": "0.49",
        "engel.se:.3f": "0.014",
        "engel.robust_se:.3f": "0.066",
        "engel.log_slope:.2f": "0.86",
        "air.slope:.3f": "1.343",
        "air.durbin_watson:.2f": "0.03",
    }
    page = shown("assumptions")
    assert {slot: page[slot] for slot in expected} == expected
    assert page["robust_by_numpy"].split() == ["usual:", "0.014", "robust:", "0.066"]
    assert page["by_statsmodels"].splitlines() == [
        "usual    0.49  SE 0.014",
        "robust   0.49  SE 0.066",
        "weighted 0.57  SE 0.015",
    ]


def test_engels_slopes_in_full(computed):
    expected = {"slope": 0.485178, "weighted_slope": 0.574002, "weighted_se": 0.014980}
    values = computed("assumptions")["engel"]
    found = {name: values[name] for name in expected}
    assert found == pytest.approx(expected, abs=5e-7)


def test_least_squares_beats_joining_the_ends(shown):
    page = shown("assumptions")
    # The roots of 2 / 4² and of 1 / Sxx.
    assert (page["rivals.ends:.3f"], page["rivals.least_squares:.3f"]) == ("0.354", "0.316")


def test_the_example_loses_coverage_as_errors_carry_over(shown):
    lines = shown("assumptions")["by_numpy"].splitlines()
    sound, mild, strong = (int(line.split()[-1].rstrip("%")) for line in lines)
    assert 92 <= sound <= 98
    assert sound - 10 > mild > 50 > strong


def test_coverage_under_drift_is_what_theory_gives(shown):
    """Draw from the errors' joint distribution, and let scipy make each interval."""
    x, samples = np.arange(50), 4000
    correlations = 0.95 ** np.abs(x[:, None] - x)
    errors = (
        np.random.RandomState(1).normal(size=(samples, 50)) @ np.linalg.cholesky(correlations).T
    )
    coverage = np.mean(stats.linregress(x, errors, axis=1).pvalue > 0.05)
    noise = sqrt(coverage * (1 - coverage) * (1 / samples + 1 / 2000))
    on_page = float(shown("assumptions")["drifting.usual.coverage:.0%"].rstrip("%")) / 100
    assert on_page == pytest.approx(coverage, abs=3 * noise)


def test_huber_helps_with_an_outlier_in_y_and_not_with_one_far_out_in_x(shown):
    page = shown("assumptions")
    assert (page["end_leverage:.2f"], page["outlier.remedied.bias:+.2f"]) == ("0.08", "−0.04")
    far = [page[f"far.{name}:.2f"] for name in ("leverage", "without", "least_squares", "huber")]
    assert far == ["0.89", "0.60", "0.12", "0.08"]
    assert shown("least-squares")["far.slope:.2f"] == page["far.least_squares:.2f"]


def test_repeated_measures_mislead_in_both_directions(shown):
    page = shown("assumptions")
    assert page["mice.rows"] == "180"
    assert 20 < int(page["mice.between:.0%"].rstrip("%")) < 30
    # The residuals hold five sixths of the variance between mice, and the slope feels none of it.
    assert page["mice.excess:.0f"] == f"{sqrt(2**2 * 5 / 6 + 0.5**2) / 0.5:.0f}"
    assert int(page["mice.own_rates:.0%"].rstrip("%")) < 85


def test_heavy_tails_spoil_only_the_range_for_rare_points(shown):
    page = shown("assumptions")
    assert (page["heavy_new_point:.0%"], page["rare_promise:.1%"]) == ("94%", "0.1%")
    assert float(page["thousands.misses:.1%"].rstrip("%")) > 1


def test_noise_as_large_as_the_spread_of_x_halves_the_slope(shown):
    assert shown("assumptions")["blurred.slope:.2f"] == "0.50"
