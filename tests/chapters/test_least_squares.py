def test_the_worked_example(shown):
    expected = {
        "fit.x_mean:.1f": "3.0",
        "fit.y_mean:.1f": "4.0",
        "fit.sxy:.2f": "6.00",
        "fit.sxx:.2f": "10.00",
        "fit.slope:.4f": "0.6000",
        "fit.intercept:.4f": "2.2000",
        "fit.sse:.2f": "2.40",
        "fit.fitted:.2f": "2.80, 3.40, 4.00, 4.60, 5.20",
        "fit.residuals:.2f": "−0.80, 0.60, 1.00, −0.60, −0.20",
        "pull:.1f": "−0.2, −0.1, 0.0, 0.1, 0.2",
        "leverages:.1f": "0.6, 0.3, 0.2, 0.3, 0.6",
        "origin_at_mean:.1f": "3.6",
    }
    page = shown("least-squares")
    assert {slot: page[slot] for slot in expected} == expected
    assert page["by_numpy"].split() == ["slope", "0.6000", "intercept", "2.2000", "SSE", "2.4000"]
    assert "does not vary" in page["constant_column"]


def test_the_penguins_slope_is_read_in_grams(shown):
    expected = {
        "penguins.n": "342",
        "penguins.slope:.0f": "50",
        "penguins.per_step:.0f": "500",
        "penguins.mass:,.0f": "4,200",
        "penguins.chick_mass:.0f": "−800",
    }
    page = shown("least-squares")
    assert {slot: page[slot] for slot in expected} == expected
    assert page["by_formula"].split() == ["Intercept", "-5780.8", "flipper", "49.7"]
