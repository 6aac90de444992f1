"""What is accepted, what is refused, and what the refusal says."""

from datetime import date
from decimal import Decimal
from fractions import Fraction
from functools import partial

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import explainers as ex
from explainers import DataError, datasets, fit_line, fit_linear, fit_polynomial

X, Y = [1, 2, 3, 4], [1, 3, 2, 5]

TAKE_X_AND_Y = {
    "fit_line": fit_line,
    "fit_linear": fit_linear,
    "fit_polynomial": partial(fit_polynomial, degree=2),
    "fit_huber": ex.fit_huber,
    "fit_ridge": ex.fit_ridge,
    "fit_lasso": ex.fit_lasso,
    "fit_power_law": ex.fit_power_law,
    "gradient_descent": partial(ex.gradient_descent, rate=0.01),
    "cross_validate": partial(ex.cross_validate, folds=2),
    "shuffled_slopes": ex.shuffled_slopes,
    "correlation": ex.correlation,
    "partial_correlation": partial(ex.partial_correlation, others=[1, 0, 0, 1]),
    "mae": lambda x, y: ex.mae(y, x),
    "r_squared": lambda x, y: ex.r_squared(y, x),
}
BAD_COLUMNS = {
    "nan": ([1, 2, np.nan, 4], "missing value at position 2"),
    "none": ([1, None, 3, 4], "missing value at position 1"),
    "infinity": ([1, 2, 3, -np.inf], "infinite value at position 3"),
    "masked": (np.ma.array(X, mask=[0, 1, 0, 0]), "missing value at position 1"),
    "pandas NA": (pd.Series([1, 2, None, 4], dtype="Int64"), "missing value at position 2"),
    "too large": ([1, 2, 3, 1e305], "beyond .* at position 3"),
    "too small": ([0, 1e-320, 2e-320, 0], "within .* of 0"),
    "text": ([1, 2, "3", 4], "text, not a number, at position 2"),
    "complex": ([1, 2j, 3, 4], "complex"),
    "dates": ([date(2020, 1, day) for day in X], "a date, not a number"),
    "datetime64": (np.array(X, "datetime64[D]"), "dates"),
    "durations": (np.array(X, "timedelta64[s]"), "durations"),
    "empty": ([], "empty"),
    "one number": (3, "list or array, not int"),
    "a set": (set(X), "list or array, not set"),
    "ragged": ([[1, 2], [3]], "different lengths"),
    "short": ([1, 2, 3], "has 3"),
}


@pytest.fixture(params=TAKE_X_AND_Y)
def function(request):
    return TAKE_X_AND_Y[request.param]


@pytest.mark.parametrize("kind", BAD_COLUMNS)
def test_a_bad_column_is_refused_with_its_name_and_the_cause(function, kind):
    bad, cause = BAD_COLUMNS[kind]
    with pytest.raises(DataError, match=rf"\by .*{cause}"):
        function(X, bad)
    with pytest.raises(DataError, match=rf"(?i)\b(x|predicted) .*{cause}"):
        function(bad, Y)


def test_two_dimensional_y_is_refused(function):
    with pytest.raises(DataError, match=r"y must be one-dimensional, but its shape is \(4, 1\)"):
        function(X, np.array(Y)[:, None])


def test_reordered_labels_are_refused(function):
    with pytest.raises(DataError, match="row labels"):
        function(pd.Series(X), pd.Series(Y)[::-1])


def test_labels_are_checked_between_the_columns_of_x():
    with pytest.raises(DataError, match="row labels of a and b"):
        fit_linear({"a": pd.Series(X), "b": pd.Series(Y)[::-1]}, Y)


@pytest.mark.parametrize("mask", [np.ma.masked_invalid, np.asarray])
def test_a_missing_value_is_found_deep_in_a_table(mask):
    table = np.random.RandomState(0).normal(size=(30_000, 3))
    table[29_000, 1] = np.nan
    with pytest.raises(DataError, match="x2 has a missing value at position 29000"):
        fit_linear(mask(table), table[:, 0])


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (np.ones((4, 2, 2)), "rows by columns"),
        (np.ones((4, 0)), "1 to 2,000 columns"),
        (np.ones((4, 2001)), "1 to 2,000 columns"),
        (pd.DataFrame(np.eye(4)[:, :2], columns=["a", "a"]), "2 columns called a"),
        ({"intercept": X}, "rename it"),
    ],
)
def test_bad_tables_are_refused(table, cause):
    with pytest.raises(DataError, match=cause):
        fit_linear(table, Y)


@pytest.mark.parametrize(
    "x",
    [
        range(1, 5),
        [Decimal(1), Fraction(2), np.int8(3), 4.0],
        np.array(X)[:, None],
        np.array(X, ">f8"),
        np.ma.array(X),
        pd.Series(X, dtype="Int64", index=list("abcd")),
        pd.DataFrame({"a": X}),
    ],
)
def test_numbers_are_accepted_in_any_container(fit_a_line, x):
    assert_allclose(fit_a_line(x, Y).coefficients, [0, 1.1], atol=1e-14)


def test_inputs_and_fits_cannot_change_each_other(fit_a_line):
    x, y = np.array(X, float), np.array(Y, float)
    fit = fit_a_line(x, y)
    assert (x.tolist(), y.tolist()) == (X, Y)
    x[:], y[:] = 0, 0
    assert_allclose(fit.residuals, [-0.1, 0.8, -1.3, 0.6])
    for array in (fit.y, fit.residuals, fit.coefficients, fit.features["x"]):
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 9


def test_names_are_kept():
    frame = pd.DataFrame(datasets.houses().columns)
    assert fit_linear(frame[["size", "age"]], frame["price"]).names == ("intercept", "size", "age")
    curve = fit_polynomial(frame["age"], frame["price"], 2)
    assert (curve.y_name, *curve.names) == ("price", "intercept", "age", "age^2")


def test_predict_matches_columns_by_name():
    houses = datasets.houses()
    frame = pd.DataFrame(houses.columns)
    fit = fit_linear(frame[["size", "age"]], frame["price"])
    for rows in (frame[["age", "size"]], frame, houses, frame[["size", "age"]].to_numpy()):
        assert_allclose(fit.predict(rows), fit.fitted)
    size, age = frame.loc[0, ["size", "age"]]
    for row in (frame.loc[0, ["age", "size"]], {"age": age, "size": size}, [size, age]):
        assert_allclose(fit.predict(row), fit.fitted[:1])
    with pytest.raises(DataError, match="needs a column called age"):
        fit.predict(frame[["size", "door_colour"]])
    with pytest.raises(DataError, match="one value for each of size, age, but each row has 3"):
        fit.predict([1, 2, 3])


def test_predict_honours_the_names_that_the_fit_made_up():
    fit = fit_linear(np.column_stack([X, [0, 1, 1, 0]]), Y)
    assert_array_equal(fit.predict({"x2": 1, "x1": 7}), fit.predict([7, 1]))


def test_predict_gives_a_number_for_a_number_and_checks_it(fit_a_line):
    fit = fit_a_line(X, Y)
    assert type(fit.predict(np.float32(2))) is float
    assert fit.predict([2]).shape == (1,)
    with pytest.raises(DataError, match="missing value at position 1"):
        fit.predict([1, np.nan])


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: fit_polynomial(X, Y, 1.5), "degree must be a whole number from 1 to 20"),
        (lambda: fit_line(np.eye(4), Y), "one column, not 4"),
        (lambda: fit_line(X, Y).slope_interval(95), "level must lie between 0 and 1"),
        (lambda: fit_line(X, Y).term("z"), "no term is called z"),
        (lambda: ex.adjusted_r_squared(X, Y, -1), "n_features"),
        (lambda: ex.gradient_descent(X, Y, rate=0), "rate must be above 0"),
        (lambda: ex.gradient_descent(X, Y, 0.1, start=[0]), "start needs one value for each"),
        (lambda: ex.simulate(ex.Scenario(10**6), fits=10**6), "fits must be .* to 1,000,"),
        (lambda: ex.Scenario(violation="bent"), "violation must be one of"),
        (lambda: ex.Scenario(severity=2), "severity must be from 0 to 1"),
        (lambda: datasets.noisy_line(seed=None), "seed must be a whole number"),
    ],
)
def test_bad_settings_are_refused(call, cause):
    with pytest.raises(DataError, match=cause):
        call()
