"""Formulas, categories, weights and robust errors, against statsmodels."""

import numpy as np
import pandas as pd
import polars as pl
import pytest
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose
from patsy import Sum, Treatment  # noqa: F401 (formulas find them here)
from statsmodels.stats.anova import anova_lm

import explainers as ex
from explainers import DataError, compare, datasets, fit_linear

PENGUINS = datasets.penguins()
FRAME = pd.DataFrame(PENGUINS.columns).replace("", None)
FRAME = FRAME.rename(columns={"body_mass_g": "mass", "flipper_length_mm": "flipper"})
FRAME["year"] = FRAME["year"].astype(int)
FRAME["heavy bill"] = FRAME["bill_depth_mm"] > 18
NEW = FRAME.dropna().iloc[::40]


def halved(x):
    return x / 2


def assert_same_inference(fit, reference):
    assert fit.names == tuple(reference.params.rename({"Intercept": "intercept"}).index)
    assert_allclose(fit.coefficients, reference.params, rtol=1e-7)
    assert_allclose(fit.covariance, reference.cov_params(), rtol=1e-6, atol=1e-9)
    assert_allclose(fit.p_values, reference.pvalues, rtol=1e-5)
    assert_allclose(np.transpose(fit.coefficient_intervals(0.9)), reference.conf_int(0.1), 1e-6)
    assert_allclose(fit.predict(NEW), reference.predict(NEW), rtol=1e-9)
    found = fit.r_squared, fit.adjusted_r_squared, fit.aic, fit.bic, fit.sse, fit.f_test.statistic
    theirs = "rsquared", "rsquared_adj", "aic", "bic", "ssr", "fvalue"
    assert_allclose(found, [getattr(reference, name) for name in theirs], rtol=1e-7)


@pytest.mark.parametrize(
    "formula",
    [
        "mass ~ flipper * species",
        "mass ~ species * sex + island",
        "mass ~ flipper:species + C(year)",
        "mass ~ (flipper + bill_depth_mm + sex)**2",
        "mass ~ flipper + species - 1",
        "mass ~ flipper + bill_depth_mm - 1",
        "np.log(mass) ~ center(flipper) + I(center(flipper)**2) + halved(bill_depth_mm)",
        "mass ~ C(species, Treatment('Gentoo')) * standardize(flipper)",
        "mass ~ C(island, Sum) + Q('heavy bill') + I(flipper > 200) + I(species == 'Gentoo')",
        "mass ~ C(sex, levels=['male', 'female']) + bs(flipper, df=4)",
    ],
)
def test_a_formula_is_fitted_as_statsmodels_fits_it(formula):
    fit, reference = fit_linear(formula, FRAME), smf.ols(formula, FRAME).fit()
    assert_same_inference(fit, reference)
    assert fit.dropped == len(FRAME) - reference.nobs
    assert ("9 rows dropped for a missing value" in str(fit)) == ("sex" in formula)


@pytest.mark.parametrize("errors", ["usual", "hc3"])
@pytest.mark.parametrize("weight_unit", [None, 1, 1e-30])
def test_weights_and_robust_errors_reach_every_result(errors, weight_unit):
    formula, frame = "mass ~ flipper * sex", FRAME.dropna()
    weights = weight_unit / frame["bill_length_mm"] ** 2 if weight_unit else None
    fit = fit_linear(formula, frame, weights=weights, errors=errors)
    options = {"cov_type": "HC3", "use_t": True} if errors == "hc3" else {}
    reference = smf.wls(formula, frame, weights=1 if weights is None else weights).fit(**options)
    assert_same_inference(fit, reference)
    own = weight_unit and weight_unit / 1600
    theirs = reference.get_prediction(NEW, weights=own or 1)
    assert_allclose(np.transpose(fit.confidence_interval(NEW)), theirs.conf_int())
    assert_allclose(
        np.transpose(fit.prediction_interval(NEW, weights=own)), theirs.conf_int(obs=True)
    )


def test_the_syllabus_values():
    engel = datasets.engel()
    slope = fit_linear("food ~ income", engel, weights=engel["income"] ** -2).term("income")
    assert (round(slope.estimate, 6), round(slope.se, 6)) == (0.574002, 0.014980)
    one, parallel, free = (
        fit_linear(f"mass ~ flipper{t}", FRAME) for t in ("", "+species", "*species")
    )
    test = compare(parallel, free)
    assert round(compare(one, parallel).statistic, 3) == 18.393
    assert (round(test.statistic, 3), round(test.p_value, 4)) == (5.532, 0.0043)
    assert all(number in repr(test) for number in ("5022.44", "5029.52", "5045.45", "5044.86"))


def test_a_whole_weight_is_a_repeated_row_and_zero_is_none():
    x, y = datasets.noisy_line(12)
    weights = np.arange(12) % 4
    fit = fit_linear(x, y, weights=weights)
    assert_allclose(fit.coefficients, fit_linear(x.repeat(weights), y.repeat(weights)).coefficients)
    assert (fit.n, fit.dropped, fit.df_residual) == (9, 3, 7)
    whitened = fit_linear(
        np.sqrt(weights)[weights > 0, None] * np.c_[x**0, x][weights > 0],
        (np.sqrt(weights) * y)[weights > 0],
        False,
    )
    for measure in (ex.leverage, ex.cooks_distance, ex.studentised_residuals):
        assert_allclose(measure(fit), measure(whitened))


def test_the_right_weights_cure_a_funnel():
    random = np.random.RandomState(0)
    x = random.uniform(1, 10, 300)
    y = 2 * x + x * random.normal(size=300)
    assert ex.check(fit_linear(x, y)).verdicts[0][:2] == ("Constant variance", "problem")
    assert {v.status for v in ex.check(fit_linear(x, y, weights=x**-2)).verdicts} == {
        "no sign of trouble"
    }


def test_any_kind_of_table_gives_the_same_fit(tmp_path):
    frame = FRAME[["mass", "flipper", "sex"]]
    frame.to_csv(tmp_path / "p.csv", index=False)
    lists = {
        name: frame[name].astype(object).where(frame[name].notna(), None).tolist() for name in frame
    }
    tables = (
        lists,
        pl.DataFrame(lists),
        frame.convert_dtypes(),
        ex.read_table(tmp_path / "p.csv", list(frame)),
    )
    expected = smf.ols("mass ~ sex + flipper", frame).fit().params
    for table in tables:
        assert_allclose(fit_linear("mass ~ sex + flipper", table).coefficients, expected)
    whole = frame.dropna()
    for X in (whole[["sex", "flipper"]], pl.DataFrame(lists).drop_nulls().select("sex", "flipper")):
        assert_allclose(fit_linear(X, whole["mass"].to_numpy()).coefficients, expected)


def test_a_pandas_category_of_numbers_is_a_category_in_its_own_order():
    frame = FRAME.assign(year=pd.Categorical(FRAME["year"], [2009, 2007, 2008, 1999]))
    for fit in (fit_linear("mass ~ year", frame), fit_linear(frame["year"], frame["mass"])):
        assert fit.names == ("intercept", "year[T.2007]", "year[T.2008]")
        assert fit.predict({"year": 2008}) == pytest.approx(
            FRAME.query("year == 2008")["mass"].mean()
        )
    with pytest.raises(DataError, match="year is a category"):
        ex.fit_line(frame["year"], frame["mass"])


def test_predict_never_goes_by_position_when_columns_have_names():
    two = fit_linear(FRAME[["flipper", "bill_depth_mm"]], FRAME["mass"])
    reordered = pl.DataFrame(
        {name: FRAME[name].to_numpy() for name in ("bill_depth_mm", "flipper")}
    )
    assert_allclose(two.predict(reordered), two.fitted)
    for one in (ex.fit_line(FRAME["flipper"], FRAME["mass"]), ex.fit_line("mass ~ flipper", FRAME)):
        assert_allclose(one.predict(FRAME[["mass", "flipper"]].iloc[0]), one.fitted[:1])
    with pytest.raises(DataError, match="needs a column called flipper"):
        ex.fit_power_law("mass ~ flipper", FRAME).predict({"bill": [200]})


def test_dates_from_a_second_table_are_counted_from_the_same_day():
    days = "".join(f"2024-01-0{day},{y}\n" for day, y in enumerate([1, 3, 2, 5], start=1))
    table = ex.read_table(f"day,y\n{days}".encode(), ["day", "y"])
    later = ex.read_table(b"day\n2024-01-10\n2024-01-11\n", ["day"])
    assert_allclose(fit_linear("y ~ day", table).predict(later), [11, 12.1])
    assert_allclose(ex.fit_line(table["day"], table["y"]).predict(later["day"]), [11, 12.1])


def test_dummy_columns_keep_their_rows_and_their_levels():
    with pytest.raises(DataError, match="row labels"):
        fit_linear(ex.dummy_columns(FRAME["species"][::-1]), FRAME["mass"])
    for labels in (FRAME["species"], PENGUINS["species"]):
        fit = fit_linear(ex.dummy_columns(labels), FRAME["mass"])
        with pytest.raises(DataError, match='no level "Gentu"'):
            fit.predict(ex.dummy_columns(["Adelie", "Chinstrap", "Gentoo", "Gentu"]))


@pytest.mark.parametrize("errors", ["usual", "hc3"])
def test_compare_is_the_partial_f_test_however_the_models_are_coded(errors):
    small, large = (
        "mass ~ I(2 * flipper) + I(species == 'Gentoo')",
        "mass ~ flipper + species + island",
    )
    found = compare(fit_linear(large, FRAME, errors=errors), fit_linear(small, FRAME))
    if errors == "usual":
        table = anova_lm(smf.ols(small, FRAME).fit(), smf.ols(large, FRAME).fit())
        expected = table["F"][1], table["Pr(>F)"][1]
    else:
        test = smf.ols(large, FRAME).fit(cov_type="HC3").f_test(np.eye(6)[[1, 3, 4]])
        expected = test.fvalue, test.pvalue
    assert_allclose((found.statistic, found.p_value), expected)


def compared(small, large):
    return compare(fit_linear(small, FRAME), fit_linear(large, FRAME))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (
            lambda: fit_linear("mass ~ species", FRAME).predict({"species": "gentoo"}),
            'no level "gentoo"',
        ),
        (lambda: fit_linear("mass ~ C(year)", FRAME).predict({"year": [2010]}), 'no level "2010"'),
        (
            lambda: fit_linear("mass ~ id", FRAME.assign(id=FRAME.index.astype(str))),
            "id .* like an ID",
        ),
        (lambda: fit_linear("mass ~ fliper", FRAME), "no column is called fliper"),
        (lambda: fit_linear("mass ~ (flipper", FRAME), "cannot be read"),
        (lambda: fit_linear("mass ~ flipper + flipper**2", FRAME), r"write I\(x\*\*2\)"),
        (
            lambda: fit_linear("mass ~ I(flipper - flipper.mean())", FRAME).predict(NEW),
            "use center",
        ),
        (lambda: fit_linear("flipper", FRAME), "one y and at least one x"),
        (lambda: fit_linear("species ~ mass", FRAME), "species holds labels"),
        (lambda: fit_linear("mass ~ np.log(flipper - 181)", FRAME), "not a finite number"),
        (lambda: fit_linear("mass ~ nothing(flipper)", FRAME), "cannot be worked out"),
        (lambda: fit_linear("mass ~ flipper", FRAME["mass"]), "needs a table"),
        (lambda: fit_linear("mass ~ species * island", FRAME), "does not vary|collinear"),
        (lambda: fit_linear("y ~ x", {"x": [1, 2, 3], "y": [1, 2]}), "3 rows but y has 2"),
        (lambda: fit_linear([1, 2, 3], [1, 3, 2], weights=[1, -1, 1]), "negative, but position 1"),
        (lambda: fit_linear([1, 2, 3], [1, 3, 2], weights=[1, 2]), "weights has 2"),
        (
            lambda: fit_linear([1, 2, 3], [1, 3, 2], weights=[1, 2, 1]).prediction_interval(2),
            "weights",
        ),
        (lambda: fit_linear([1, 2, 3], [1, 3, 2], errors="hc0"), "errors must be"),
        (lambda: compared("mass ~ flipper", "mass ~ species"), "not nested: flipper"),
        (lambda: compared("mass ~ flipper", "mass ~ flipper + sex"), "different rows, 342 and 333"),
        (lambda: compared("mass ~ flipper", "np.log(mass) ~ flipper + species"), "values of y"),
    ],
)
def test_what_cannot_be_fitted_says_why(call, cause):
    with pytest.raises(DataError, match=cause):
        call()
