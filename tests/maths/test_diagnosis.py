import numpy as np
import pytest
import statsmodels.api as sm

from explainers import VIOLATIONS, DataError, Scenario, fit_line, fit_polynomial
from explainers.teaching.diagnosis import clues, diagnose


@pytest.mark.parametrize("violation", VIOLATIONS)
def test_it_usually_names_what_was_broken(violation):
    scenario = Scenario(100, violation=violation, severity=0.75)
    names = [diagnose(fit_line(*scenario.sample(seed))) for seed in range(40)]
    assert names.count(violation) >= 30


@pytest.mark.parametrize("violation", VIOLATIONS)
def test_clues_match_statsmodels(violation):
    x, y = Scenario(60, violation=violation).sample(seed=2)
    line = sm.OLS(y, sm.add_constant(x)).fit()
    parabola, e = sm.OLS(y, np.vander(x, 3)).fit(), line.resid
    assert clues(fit_line(x, y)) == pytest.approx(
        (
            1 - parabola.ssr / line.ssr,
            np.sqrt(np.mean(e[40:] ** 2) / np.mean(e[:20] ** 2)),
            sm.tsa.acf(e, nlags=1)[1],
            np.abs(line.get_influence().resid_studentized_internal).max(),
        )
    )


def test_dependence_is_in_the_order_of_the_rows():
    x, y = Scenario(200, violation="dependent", severity=0.6).sample(seed=1)
    order = np.random.RandomState(0).permutation(200)
    assert diagnose(fit_line(x, y)) == "dependent" != diagnose(fit_line(x[order], y[order]))


def test_one_point_off_an_exact_line_is_an_outlier():
    x = np.arange(30.0)
    assert diagnose(fit_line(x, 2 * x + 9 * (x == 12))) == "outlier"


@pytest.mark.parametrize("function", [clues, diagnose])
@pytest.mark.parametrize(
    ("fit", "message"),
    [
        (fit_line(*Scenario(19).sample()), "needs 20 rows"),
        (fit_line(np.arange(30) % 2, np.arange(30)), "there are 30 and 2"),
        (fit_line(np.arange(30), np.arange(30)), "exact"),
        (fit_polynomial(*Scenario().sample(), 2), "fit_line"),
    ],
)
def test_what_cannot_be_diagnosed_is_refused(function, fit, message):
    with pytest.raises(DataError, match=message):
        function(fit)
