import numpy as np
import pytest

from explainers import Scenario, datasets, fit_line
from explainers.teaching.spread import redrawn_x_excess, simulation_noise

LUCK = simulation_noise(500)
RUNS = 9


@pytest.fixture
def studies(widget):
    return widget("course/sample-size/", "monte-carlo")


def test_four_times_the_rows_halves_the_spread_and_twice_the_noise_doubles_it(studies):
    opening = studies.number("measured")
    assert studies.text("theory") == "0.0490"
    studies.slide("Rows", 800)
    # A ratio of two measured SDs carries the noise of both.
    assert studies.number("measured") / opening == pytest.approx(1 / 2, rel=3 * LUCK * 2**0.5)
    studies.slide("Rows", 200)
    studies.slide("Noise", 4)
    assert studies.number("measured") == pytest.approx(2 * opening, abs=2e-4)


@pytest.mark.parametrize("n", [10, 200, 1000])
def test_the_spread_matches_theory_to_within_simulation_noise(studies, n):
    studies.slide("Rows", n)
    assert studies.text("theory") == f"{Scenario(n).theoretical_sd:.4f}"
    gaps = []
    for _ in range(RUNS):
        gaps.append(studies.number("gap") / 100)
        studies.press("Run again")
    ratios = (1 + np.array(gaps)) / (1 + redrawn_x_excess(n))
    assert ratios.mean() == pytest.approx(1, abs=3 * LUCK / RUNS**0.5)
    assert ratios.std(ddof=1) == pytest.approx(LUCK, rel=3 * simulation_noise(RUNS))


def test_the_largest_studies_are_the_fits_that_python_makes(studies):
    slopes = [fit_line(*datasets.noisy_line(1000, seed=1000 + i)).slope for i in range(500)]
    studies.slide("Rows", 1000)
    assert studies.text("measured") == f"{np.std(slopes, ddof=1):.4f}"


def test_the_reading_tells_luck_from_too_few_rows(studies):
    assert "Luck can explain" in studies.reading()
    studies.slide("Rows", 10)
    assert "huddle" in studies.reading()
