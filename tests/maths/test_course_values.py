"""The values that the course teaches from, to the digits that it prints."""

import numpy as np

import explainers as ex
from explainers import datasets, fit_line, fit_linear, fit_polynomial


def printed(digits, *values):
    return " ".join(f"{round(value, digits) + 0.0:.{digits}f}" for value in np.hstack(values))


def test_five_points_worked_by_hand():
    fit = fit_line(*datasets.five_points())
    table = fit.deviation_table
    assert (fit.x_mean, fit.y_mean, fit.sxy, fit.sxx) == (3, 4, 6, 10)
    assert printed(4, fit.slope, fit.intercept, fit.sse, fit.sst) == "0.6000 2.2000 2.4000 6.0000"
    assert printed(0, table.dy, table.product) == "-2 0 1 0 1 4 0 0 0 2"
    assert printed(2, table.fitted) == "2.80 3.40 4.00 4.60 5.20"
    assert printed(2, table.residual) == "-0.80 0.60 1.00 -0.60 -0.20"
    assert printed(2, table.residual_squared) == "0.64 0.36 1.00 0.36 0.04"


def test_five_points_measures():
    x, y = datasets.five_points()
    fit = fit_line(x, y)
    measures = [measure(y, fit.fitted) for measure in (ex.mae, ex.mse, ex.rmse, ex.r_squared)]
    assert printed(4, measures) == "0.6400 0.4800 0.6928 0.6000"
    assert printed(4, ex.adjusted_r_squared(y, fit.fitted, 1)) == "0.4667"
    assert printed(6, fit.correlation) == "0.774597"


def test_five_points_inference():
    fit = fit_line(*datasets.five_points())
    assert printed(4, fit.residual_se, fit.critical_t()) == "0.8944 3.1824"
    assert printed(4, fit.confidence_interval(3)) == "2.7270 5.2730"
    assert printed(4, fit.prediction_interval(3)) == "0.8819 7.1181"
    assert printed(4, fit.slope_se, fit.slope_t, fit.p_value) == "0.2828 2.1213 0.1240"
    assert printed(4, fit.slope_interval()) == "-0.3001 1.5001"


def test_the_standard_deviation_of_the_slope():
    scenario = ex.Scenario(n=200)
    assert printed(3, scenario.x_variance) == "8.333"
    assert (
        printed(4, scenario.theoretical_sd, scenario.theoretical_sd * 200**0.5) == "0.0490 0.6928"
    )


def test_parabola():
    line, square, cubic = (fit_polynomial(*datasets.parabola(), degree) for degree in (1, 2, 3))
    assert printed(4, line.r_squared, line.coefficients[1:]) == "0.4559 -2.8500"
    assert printed(4, square.coefficients[1:]) == "-3.0394 1.9711"
    assert printed(4, cubic.coefficients[1:]) == "-3.1011 1.9705 0.0113"
    assert printed(6, square.r_squared, cubic.r_squared) == "0.982589 0.982628"
    assert printed(6, square.adjusted_r_squared, cubic.adjusted_r_squared) == "0.982413 0.982362"


def test_houses_one_feature_at_a_time():
    *features, price = datasets.houses().columns.values()
    fits = [fit_line(feature, price) for feature in features]
    assert printed(4, [fit.correlation for fit in fits]) == "0.9849 -0.0392 0.0419"
    assert printed(2, [fit.slope for fit in fits]) == "3043.86 -332.50 5160.69"
    assert printed(4, [fit.r_squared for fit in fits]) == "0.9700 0.0015 0.0018"


def test_houses_jointly_and_adjusted():
    houses = datasets.houses()
    size, age, price = houses.select("size", "age", "price").values()
    joint = fit_linear(houses.select("size", "age", "door_colour"), price)
    assert printed(2, joint.coefficients[1:]) == "3063.66 -844.94 -640.39"
    assert printed(3, joint.term("door_colour").p_value) == "0.694"
    assert printed(4, joint.r_squared) == "0.9800"
    adjusted = ex.adjust_for(price, size)
    both, price_only = fit_line(ex.adjust_for(age, size), adjusted), fit_line(age, adjusted)
    assert printed(2, both.slope, price_only.slope) == "-848.34 -845.14"
    assert printed(4, both.correlation, price_only.correlation) == "-0.5769 -0.5758"


def test_penguin_bills_reverse_within_species():
    penguins = datasets.penguins()
    length, depth, species = penguins.select("bill_length_mm", "bill_depth_mm", "species").values()
    assert printed(4, fit_line(length, depth).slope) == "-0.0850"
    assert all(fit_line(length[species == s], depth[species == s]).slope > 0 for s in set(species))


def test_loss_against_model_size():
    sizes = [111e6, 256e6, 590e6, 1.3e9, 2.7e9, 6.7e9, 13e9]  # Cerebras-GPT's model card
    law = ex.fit_power_law(sizes, [2.566, 2.299, 2.184, 1.996, 1.834, 1.704, 1.575])
    assert printed(4, law.exponent, law.line.slope_se) == "-0.1001 0.0029"
    assert printed(3, law.line.r_squared) == "0.996"
