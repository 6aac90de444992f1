"""Huber, logistic, ridge, the lasso and the bootstrap, against statsmodels and scikit-learn."""

from functools import partial

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from sklearn.datasets import load_diabetes
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import explainers as ex
from explainers import DataError, bootstrap, datasets, fit_huber, fit_lasso, fit_logistic, fit_ridge

DIABETES = load_diabetes(scaled=False, as_frame=True)
MODELS = {
    "huber": fit_huber,
    "ridge": partial(fit_ridge, penalty=0.3),
    "searched ridge": fit_ridge,
    "searched lasso": fit_lasso,
    "weighted": lambda X, y: ex.fit_linear(X, y, weights=np.arange(len(y)) + 1, errors="hc3"),
    "logistic": lambda X, y: fit_logistic(X, np.asarray(y) > np.median(y)),
}


def sample(seed, n=60, p=3):
    random = np.random.RandomState(seed)
    X = random.normal(size=(n, p)) @ random.normal(size=(p, p)) + random.normal(0, 5, p)
    return X, X @ random.normal(size=p) + 3 * random.standard_t(3, n)


def assert_same_estimates(fit, reference):
    assert_allclose(fit.coefficients, reference.params, rtol=1e-6)
    assert_allclose(fit.covariance, reference.cov_params(), rtol=1e-5)
    assert_allclose(fit.p_values, reference.pvalues, rtol=1e-4)
    assert_allclose(np.transpose(fit.coefficient_intervals()), reference.conf_int(), rtol=1e-5)


@pytest.mark.parametrize("seed", range(10))
def test_huber_is_statsmodels_rlm(seed):
    X, y = sample(seed, n=21 + 20 * seed + seed % 2)
    reference = sm.RLM(y, sm.add_constant(X)).fit(conv="coefs", tol=1e-12, maxiter=500)
    fit = fit_huber(X, y)
    assert_same_estimates(fit, reference)
    assert_allclose([fit.scale, *fit.weights], [reference.scale, *reference.weights], rtol=1e-6)


@pytest.mark.parametrize("wild", [50, 1e12])
def test_huber_ignores_how_wild_an_outlier_is(wild):
    x, y = datasets.noisy_line(30)
    y[7] = 1000
    tame = fit_huber(x, y).coefficients
    y[7] += wild
    assert_allclose(fit_huber(x, y).coefficients, tame, rtol=1e-3)


def test_huber_on_a_line_that_most_rows_fit_exactly():
    fit = fit_huber(np.arange(9), [1, 3, 5, 7, 40, 11, 13, 15, 17])
    assert_allclose(fit.coefficients, [1, 2], atol=1e-8)
    assert np.isnan(fit.p_values).all()
    assert "most rows fit exactly" in str(fit)


@pytest.mark.parametrize("seed", range(10))
def test_logistic_is_statsmodels_logit(seed):
    X, y = sample(seed, n=150)
    is_high = y > np.quantile(y, 0.3)
    reference = sm.GLM(is_high, sm.add_constant(X), sm.families.Binomial()).fit(tol=1e-13)
    fit = fit_logistic(X, np.where(is_high, "yes", "no"))
    assert_same_estimates(fit, reference)
    assert_allclose([fit.log_likelihood, fit.aic], [reference.llf, reference.aic])
    assert_allclose(fit.predict(X), reference.fittedvalues, rtol=1e-6)
    assert_allclose(
        np.transpose(fit.confidence_interval(X)), reference.get_prediction().conf_int(), 1e-5
    )


def test_the_syllabus_values():
    fit = fit_logistic("sex ~ I(body_mass_g / 1000)", datasets.penguins())
    assert (fit.n, *fit.coefficients.round(4), fit.standard_errors[1].round(4)) == (
        333,
        -5.1625,
        1.2398,
        0.1727,
    )
    path = fit_lasso(DIABETES.data, DIABETES.target).path
    entries = np.argsort((path.coefficients[:, 1:] != 0).argmax(axis=0), kind="stable")
    assert round(path.penalties[0], 3) == 45.160
    assert list(DIABETES.data.columns[entries[:4]]) == ["bmi", "s5", "bp", "s3"]


@pytest.mark.parametrize(
    ("X", "y", "cause"),
    [
        ({"dose": [1, 2, 3, 4]}, [0, 0, 1, 1], "separated by dose"),
        ({"dose": [1, 2, 3, 3, 4, 5]}, [0, 0, 0, 1, 1, 1], "separated by dose"),
        (
            {"x": [1, 2, 3, 4, 5, 6, 7, 2], "g": [*"aaaaabbb"]},
            [0, 1, 0, 1, 0, 1, 1, 1],
            r"by g\[T.b\]:",
        ),
        (
            {"a": [1, 2, 3, 1, 2, 3], "b": [1, 2, 3, 2, 3, 4]},
            [0, 0, 0, 1, 1, 1],
            "separated by a, b",
        ),
        ([1, 2, 3], [1, 1, 1], "two different values"),
        ([1, 2, 3], [*"abc"], "two different values"),
    ],
)
def test_logistic_refuses_what_has_no_fit(X, y, cause):
    with pytest.raises(DataError, match=cause):
        fit_logistic(X, y)


def test_one_crossed_pair_or_one_far_row_is_not_separation():
    x = np.append(np.linspace(-1, 1, 400), 1e4)
    y = x > 0
    y[[199, 200]] = y[[200, 199]]
    fit = fit_logistic(x, y)
    assert_allclose([fit.residuals.sum(), fit.residuals @ x], 0, atol=1e-9)


def scikit_learn(kind, penalty, n):
    model = Ridge(penalty * n) if kind is fit_ridge else Lasso(penalty, tol=1e-13, max_iter=10**6)
    return make_pipeline(StandardScaler(), model)


@pytest.mark.parametrize("kind", [fit_ridge, fit_lasso])
@pytest.mark.parametrize("penalty", [0.003, 0.3, 20])
def test_a_penalised_fit_is_scikit_learns_on_scaled_columns(kind, penalty):
    X, y = DIABETES.data, DIABETES.target
    fit, reference = kind(X, y, penalty), scikit_learn(kind, penalty, len(y)).fit(X, y)
    assert_allclose(fit.coefficients[1:], reference[1].coef_ / reference[0].scale_, rtol=1e-6)
    assert_allclose(fit.predict(X), reference.predict(X), rtol=1e-8)
    assert not hasattr(fit, "p_values")


def test_the_lasso_meets_its_optimality_conditions_with_ties_twins_and_more_columns_than_rows():
    random = np.random.RandomState(0)
    for _ in range(200):
        n, p = random.randint(4, 25), random.randint(2, 30)
        X, y = random.randint(0, random.choice([2, 3, 50]), (n, p)), random.randint(0, 4, n)
        X[:2] = np.array([[0], [1]]) if random.rand() < 0.5 else np.array([[1], [0]])
        X[:, 0] = X[:, -1]
        fit = fit_lasso(X, y, penalty := 10 ** random.uniform(-3, 0))
        pull, b = fit.residuals @ X / X.std(axis=0) / n, fit.coefficients[1:]
        used = np.abs(b) > 1e-10
        assert np.abs(pull).max() <= penalty * (1 + 1e-6)
        assert_allclose(pull[used], penalty * np.sign(b[used]), rtol=1e-6)


@pytest.mark.parametrize("kind", [fit_ridge, fit_lasso])
def test_the_search_scales_inside_each_fold_and_keeps_the_best(kind):
    X, y = sample(3, n=50, p=6)
    fit, splits = kind(X, y, penalties=[0.01, 3, 0.3]), ex.cross_validate(X, y).splits
    for penalty, coefficients, mse in zip(*fit.path, strict=True):
        predicted = cross_val_predict(scikit_learn(kind, penalty, 40), X, y, cv=splits)
        assert mse == pytest.approx(ex.mse(y, predicted), rel=1e-6)
        assert mse == pytest.approx(
            ex.cross_validate(X, y, model=partial(kind, penalty=penalty)).mse
        )
        assert_allclose(coefficients, kind(X, y, penalty).coefficients)
    assert fit.penalty == fit.path.penalties[fit.path.held_out_mse.argmin()]
    assert_allclose(kind(X, y, 0).coefficients, ex.fit_linear(X, y).coefficients)


def test_cross_validation_takes_anyones_model_and_a_formula_with_gaps():
    X, y = sample(0)
    foreign = ex.cross_validate(X, y, model=lambda X, y: LinearRegression().fit(X, y))
    assert_allclose(foreign.predicted, ex.cross_validate(X, y).predicted)
    penguins, formula = datasets.penguins(), "body_mass_g ~ sex + bill_depth_mm"
    ours, theirs = (
        ex.cross_validate(formula, penguins, 3, model=model, groups=penguins["island"])
        for model in (fit_huber, lambda formula, data: fit_huber(formula, data))
    )
    assert_allclose(ours.predicted, theirs.predicted)
    assert (
        ex.cross_validate(fit_huber(formula, penguins), folds=3, groups=penguins["island"]).mse
        == ours.mse
    )
    assert repr(ours).startswith("<CrossValidation of 333 rows in 3 folds: RMSE ")


@pytest.mark.parametrize("name", MODELS)
@pytest.mark.parametrize(
    ("unit", "shift", "y_unit"), [(1e-150, 0, 1e140), (1e150, 0, 1), (1024, 1.7e12, 1e-100)]
)
def test_no_model_depends_on_units_origin_or_dtype(name, unit, shift, y_unit):
    X, y = (values.round().astype(np.int8) for values in sample(1))
    plain, moved = MODELS[name](X, y), MODELS[name](X * float(unit) + shift, y * float(y_unit))
    y_unit = 1 if name == "logistic" else y_unit
    assert_allclose(moved.coefficients[1:] * unit / y_unit, plain.coefficients[1:], rtol=1e-7)
    assert_allclose(moved.predict(X * float(unit) + shift) / y_unit, plain.fitted, rtol=1e-7)


@pytest.mark.parametrize("name", MODELS)
def test_every_model_meets_the_hard_inputs(name):
    model, y = MODELS[name], np.array([1.0, 3, 2, 5, 4, 1])
    with pytest.raises(DataError, match="x does not vary"):
        model([0.1] * 6, y)
    with pytest.raises(DataError, match="x has a missing value at position 1"):
        model([1, np.nan, 3, 4, 5, 6], y)
    d = np.array([1, 1, 0, 0, 0, 1])
    if "ridge" in name or "lasso" in name:
        assert np.isfinite(model({"d": d, "rest": 1 - d}, y).coefficients).all()
    else:
        with pytest.raises(DataError, match="d and rest are collinear"):
            model({"d": d, "rest": 1 - d}, y)
    if name != "logistic":
        assert model(y, [0.1] * 6).coefficients.tolist() == [0.1, 0]
        assert "nan" not in str(model([1, 3], [2, 7]))


def test_each_bootstrap_draw_is_a_fit_to_resampled_rows():
    x, y = np.array([1.0, 2, 4, 8]), np.array([3.0, 1, 7, 6])
    every = np.indices([4] * 4).reshape(4, -1).T
    possible = np.array([np.polyfit(x[rows], y[rows], 1)[0] for rows in every if np.ptp(rows)])
    result = bootstrap(ex.fit_line(x, y), 20_000)
    assert np.abs(result.draws[:, 1, None] - possible).min(axis=1).max() < 1e-9
    assert result.standard_errors[1] == pytest.approx(possible.std(), rel=0.03)
    assert result.skipped / 20_000 == pytest.approx(4 / 256, abs=0.003)


def test_rows_allow_for_a_funnel_and_residuals_do_not():
    fit = ex.fit_linear("food ~ income", datasets.engel())
    rows, residuals = (
        bootstrap(fit, resample=kind).standard_errors[1] for kind in ("rows", "residuals")
    )
    assert (round(rows, 2), residuals) == (0.05, pytest.approx(fit.standard_errors[1], rel=0.06))
    first, again, other = (bootstrap(fit, 20, seed=seed).draws for seed in (1, 1, 2))
    assert (first == again).all()
    assert (first != other).all()


@pytest.mark.parametrize("name", ["huber", "logistic", "weighted"])
def test_the_bootstrap_is_near_each_models_own_standard_errors(name):
    fit = MODELS[name](*sample(2, n=400))
    assert_allclose(bootstrap(fit, 300).standard_errors, fit.standard_errors, rtol=0.25)


def test_a_penalised_fit_has_no_bootstrap_or_verdicts():
    for function in (bootstrap, ex.check, ex.leverage):
        with pytest.raises(DataError, match="least-squares"):
            function(fit_ridge(*sample(0), 1))
