import re

import numpy as np
import pytest
from scipy import stats

from explainers import fit_line


def test_the_intervals_and_the_test(shown):
    expected = {
        "fit.residual_se:.4f": "0.8944",
        "sse_in_variances:.1f": "3.0",
        "rmse:.4f": "0.6928",
        "critical:.4f": "3.1824",
        "normal_coverage:.1%": "85.5%",
        "confidence.low:.4f": "2.7270",
        "confidence.high:.4f": "5.2730",
        "prediction.low:.4f": "0.8819",
        "prediction.high:.4f": "7.1181",
        "fit.slope_se:.4f": "0.2828",
        "fit.slope_t:.4f": "2.1213",
        "fit.p_value:.4f": "0.1240",
        "slope_interval.low:.4f": "−0.3001",
        "slope_interval.high:.4f": "1.5001",
        "fit.r_squared:.1f": "0.6",
        "orderings": "120",
        "as_extreme": "16",
        "exact_p:.4f": "0.1333",
        "least_p:.4f": "0.0667",
        "different_slopes": "15",
        "penguins.p_value:.3f": "0.025",
    }
    page = shown("inference")
    assert {slot: page[slot] for slot in expected} == expected


def test_the_examples_agree_with_the_prose(shown):
    page = shown("inference")
    assert page["by_numpy"].splitlines() == ["mean of y [2.727 5.273]", "new point [0.8819 7.1181]"]
    assert page["bands_by_statsmodels"] == page["by_numpy"]
    [slope] = [line for line in page["by_statsmodels"].splitlines() if line.startswith("x ")]
    assert slope.split() == ["x", "0.6000", "0.283", "2.121", "0.124", "-0.300", "1.500"]


def test_the_summary_holds_no_date_or_time(shown):
    assert not re.search(r"Date|Time|\d:\d\d", shown("inference")["by_statsmodels"])


def test_the_errors_squares_split_into_sse_height_and_tilt():
    x, errors = np.array([1, 2, 4, 8, 9, 15]), np.random.RandomState(0).normal(size=6)
    fit = fit_line(x, 3 + 2 * x + errors)
    parts = fit.sse + 6 * errors.mean() ** 2 + fit.sxx * (fit.slope - 2) ** 2
    assert parts == pytest.approx(errors @ errors)


@pytest.mark.parametrize("n", [5, 10, 30, 100, 1000])
def test_the_simulated_coverage_agrees_with_theory(computed, n):
    data = computed("inference")["intervals"]["data"]
    allowed = 4 * (0.25 / data["studies"]) ** 0.5
    x, curve = 0.5 + 5 * (np.arange(n) + 0.5) / n, stats.t(n - 2)
    h = 1 / n + (np.arange(61) / 10 - 3) ** 2 / (n * x.var())
    for percent, level in data["sizes"][str(n)].items():
        assert level["t"] == pytest.approx(curve.interval(int(percent) / 100)[1], abs=1e-6)
        theory = {
            "confidence": [int(percent) / 100] * 61,
            "prediction": [int(percent) / 100] * 61,
            "confidence_of_new": 2 * curve.cdf(level["t"] * np.sqrt(h / (1 + h))) - 1,
        }
        for name, changes in level["coverage"].items():
            assert np.cumsum(changes) / 1000 == pytest.approx(theory[name], abs=allowed)
