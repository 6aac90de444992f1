def test_the_first_step_and_the_shape_of_the_bowl(shown):
    expected = {
        "gradient.0:.1f": "−8.0",
        "gradient.1:.1f": "−26.4",
        "walk.first.0:.2f": "0.40",
        "walk.first.1:.2f": "1.32",
        "sums.y:.0f": "20",
        "sums.xy:.0f": "66",
        "walk.mse.0:.2f": "17.20",
        "walk.mse.1:.2f": "1.65",
        "factors.under:.3f": "−0.988",
        "factors.over:.3f": "−1.011",
        "progress:.1%": "1.7%",
        "limit:.4f": "0.0845",
        "steepest:.2f": "23.66",
        "gentlest:.3f": "0.338",
        "condition:.2f": "69.99",
        "standardised.condition:.0f": "1",
        "standardised.limit:.0f": "1",
        "standardised.rate:.1f": "0.5",
    }
    page = shown("gradient-descent")
    assert {slot: page[slot] for slot in expected} == expected


def test_stochastic_descent_finds_the_same_line_to_two_places(shown):
    printed = shown("gradient-descent")["by_scikit_learn"]
    assert printed.split() == ["intercept", "2.20", "slope", "0.60"]


def test_both_examples_find_the_least_squares_line(shown):
    for example in ("by_numpy", "one_step"):
        printed = shown("gradient-descent")[example]
        assert printed.split() == ["intercept", "2.2000", "slope", "0.6000"]
