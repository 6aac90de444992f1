import numpy as np
import pytest

from explainers import DataError
from explainers.teaching.spread import redrawn_x_excess, simulation_noise


def test_simulation_noise_is_the_sd_of_an_sd():
    sds = np.random.RandomState(0).normal(size=(4000, 500)).std(axis=1, ddof=1)
    assert sds.std() == pytest.approx(simulation_noise(500), rel=0.04)


@pytest.mark.parametrize("n", [7, 10, 30, 200])
def test_the_excess_agrees_with_simulated_x(n):
    ratios = 1 / (12 * np.random.RandomState(n).uniform(size=(2_000_000 // n, n)).var(axis=1))
    error = ratios.std() / np.sqrt(len(ratios))
    assert (1 + redrawn_x_excess(n)) ** 2 == pytest.approx(ratios.mean(), abs=4 * error)


@pytest.mark.parametrize("n", [1000, 100_000])
def test_the_excess_tends_to_half_the_kurtosis_over_n(n):
    assert n * redrawn_x_excess(n) == pytest.approx(1.8 / 2, rel=0.005)


@pytest.mark.parametrize(("function", "count"), [(redrawn_x_excess, 4), (simulation_noise, 1)])
def test_too_few_is_refused(function, count):
    with pytest.raises(DataError, match="whole number"):
        function(count)
