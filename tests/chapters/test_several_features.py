from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from scipy import stats
from sklearn.linear_model import LinearRegression
from statsmodels.stats.outliers_influence import variance_inflation_factor

from explainers import DataError, datasets, fit_linear

COLUMNS = [[1, 1, 1, 1, 1], [1, 2, 3, 4, 5], [1, 3, 6, 5, 5]]
Y = [2, 4, 5, 4, 5]


def dot(left, right):
    return sum(Fraction(a) * b for a, b in zip(left, right, strict=True))


def determinant(rows):
    (a, b, c), (d, e, f), (g, h, i) = rows
    return a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g)


def exactly(text):
    return Fraction(text.replace("−", "-"))


def test_the_worked_example_is_exact(shown):
    """Cramer's rule in fractions, against the digits on the page: nothing there is rounded."""
    page = shown("several-features")
    gram = [[dot(row, column) for column in COLUMNS] for row in COLUMNS]
    right = [dot(column, Y) for column in COLUMNS]
    b = [determinant([*gram[:j], right, *gram[j + 1 :]]) / determinant(gram) for j in range(3)]
    e = [y - dot(row, b) for *row, y in zip(*COLUMNS, Y, strict=True)]
    assert b == [Fraction(17, 10), Fraction(1, 10), Fraction(1, 2)]

    for i in range(3):
        assert [exactly(page[f"eq.{i}.{j}:.0f"]) for j in range(4)] == [*gram[i], right[i]]
        assert exactly(page[f"fit.coefficients.{i}:.1f"]) == b[i]
    for i in range(2):
        *weights, total = (exactly(page[f"centred.{i}.{j}:.0f"]) for j in (1, 2, 3))
        assert dot(weights, b[1:]) == total
    assert exactly(page["last.3:.0f"]) / exactly(page["last.2:.0f"]) == b[2]
    assert [exactly(text) for text in page["fit.residuals:.1f"].split(", ")] == e
    assert exactly(page["fit.sse:.1f"]) == dot(e, e) == Fraction(9, 10)
    assert page["worksheet"].splitlines()[-1] == "Sum | 15 | 20 | 20 | 55 | 70 | 96 | 66 | 89"
    assert page["freedom"] == "2"
    assert page["by_numpy"].endswith("[1.7 0.1 0.5]")


def test_qr_keeps_what_the_sums_lose(shown):
    lines = shown("several-features")["by_qr"].splitlines()
    assert [line.split()[-1] for line in lines] == ["0.00", "10.00", "0.60"]


def test_dummies_and_interactions_lift_r_squared(shown):
    expected = {
        "one.n": "672",
        "one.r_squared:.2f": "0.50",
        "shifted.r_squared:.2f": "0.78",
        "tilted.r_squared:.2f": "0.82",
        "tilted.coefficients.1:.0f": "57",
        "tilted.coefficients.5:.0f": "106",
        "rounded.base:,.0f": "−15,000",
        "rounded.creek:,.0f": "72,000",
        "rounded.heights:,.0f": "148,000",
        "rounded.gap_at_zero:,.0f": "−38,000",
    }
    page = shown("several-features")
    assert {slot: page[slot] for slot in expected} == expected


def test_the_formula_builds_the_same_dummies(shown):
    rows = [line.split() for line in shown("several-features")["by_formula"].splitlines()[1:]]
    assert {name: float(estimate) for name, estimate, _ in rows} == {
        "Intercept": -14_968,
        "place[T.College_Creek]": 71_587,
        "place[T.Northridge_Heights]": 148_471,
        "area": 97,
    }


def test_centring_turns_a_dummy_into_the_gap_at_the_average_area(shown):
    ames = pd.DataFrame(dict(datasets.ames().items()))
    ames = ames[ames.neighbourhood.isin(["Old_Town", "College_Creek", "Northridge_Heights"])]
    centred = ames.assign(area=ames.living_area - ames.living_area.mean())
    fit = smf.ols("price ~ area * C(neighbourhood, Treatment('Old_Town'))", centred).fit()
    gap = fit.params.filter(like="Northridge").iloc[0]
    assert shown("several-features")["rounded.gap_at_mean:,.0f"] == f"{round(gap, -3):,.0f}"


def test_a_dummy_for_every_category_is_refused_here_but_not_by_scikit_learn():
    X, y = [[1, 0], [1, 0], [0, 1], [0, 1]], [3, 4, 7, 9]
    with pytest.raises(DataError, match="collinear"):
        fit_linear(X, y)
    assert LinearRegression().fit(X, y).predict(X) == pytest.approx([3.5, 3.5, 8, 8])


def test_longley_agrees_with_statsmodels(shown):
    page, economy = shown("several-features"), datasets.longley()
    names = ("gnp", "year", "population", "gnp_deflator", "unemployed", "armed_forces")
    X = sm.add_constant(np.column_stack([economy[name] for name in names]))
    p_values = sm.OLS(economy["employed"], X).fit().pvalues
    assert [line.split(" | ")[1:] for line in page["factors"].splitlines()[1:]] == [
        [f"{variance_inflation_factor(X, j):,.0f}", f"{p_values[j]:.3f}"] for j in range(1, 7)
    ]
    assert (page["gnp_alone:+.3f"], page["gnp.estimate:.3f"]) == ("+0.035", "−0.036")
    assert (page["close.vif:.0f"], page["root_vif:.1f"]) == ("50", "7.1")
    assert page["own_share:.0%"] == "2%"


def test_a_library_finds_the_timestamps_slope_only_once_they_are_centred(shown):
    lines = shown("several-features")["by_library"].splitlines()
    assert [float(line.split()[-1]) for line in lines] == [4e-9, 0.6]


def test_the_evidence_for_different_slopes_is_an_interval(shown):
    page, ames = shown("several-features"), datasets.ames()
    old, dear = (
        sm.OLS(rows["price"], sm.add_constant(rows["living_area"])).fit(cov_type="HC3")
        for name in ("Old_Town", "Northridge_Heights")
        for rows in [ames.where(ames["neighbourhood"] == name)]
    )
    extra = dear.params[1] - old.params[1]
    margin = stats.t.ppf(0.975, 672 - 6) * np.hypot(dear.bse[1], old.bse[1])
    assert page["extra_slope.low:.0f"] == f"{extra - margin:.0f}"
    assert page["extra_slope.high:.0f"] == f"{extra + margin:.0f}"
    # Adjusted R² rises whenever the new columns' F is above one.
    share = int(page["junk_rises:.0%"].rstrip("%")) / 100
    assert share == pytest.approx(stats.f.sf(1, 2, 672 - 6), abs=0.045)


def test_longleys_predictions_are_measured_against_its_residual_standard_error(shown):
    expected = {
        "longley.residual_se:.0f": "305",
        "moves.largest_in_errors:.1f": "1.6",
        "moves.year": "1951",
    }
    page = shown("several-features")
    assert {slot: page[slot] for slot in expected} == expected
