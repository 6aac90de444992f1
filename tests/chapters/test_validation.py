import numpy as np
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import GroupKFold, cross_val_predict

from explainers import datasets, dummy_columns, fit_linear


def test_the_loop_and_scikit_learn_agree(shown):
    page = shown("validation")
    *scores, last = page["by_sklearn"].splitlines()
    assert page["by_numpy"] == last == "RMSE 46,815"
    assert len(scores) == 5
    assert all(float(score) < 0 for score in scores)


def test_random_folds_flatter_grouped_rows(shown):
    expected = {
        "dots.random.pooled:.1f": "2.8",
        "dots.grouped.pooled:.1f": "9.6",
        "truth.dots:.1f": "10.6",
        "line.random.pooled:.1f": "7.1",
        "line.grouped.pooled:.1f": "8.9",
        "clinics": "100",
        "line_picked.grouped": "73",
        "by_place.0:,.0f": "41,000",
        "by_place.1:,.0f": "62,000",
        "by_group": "RMSE 61,747",
    }
    page = shown("validation")
    assert {slot: page[slot] for slot in expected} == expected


def test_an_unseen_neighbourhood_gets_the_average_level_of_the_others():
    ames = datasets.ames()
    area, place, y = ames["living_area"], ames["neighbourhood"], ames["price"]
    X, folds = np.c_[area, place[:, None] == np.unique(place)], GroupKFold(5)
    predicted = cross_val_predict(LinearRegression(), X, y, cv=folds, groups=place)
    for train, test in folds.split(X, groups=place):
        fit = fit_linear({"area": area[train], **dummy_columns(place[train])}, y[train])
        intercept, slope, *levels = fit.coefficients
        average = intercept + np.mean([0, *levels])
        assert predicted[test] == pytest.approx(average + slope * area[test])
