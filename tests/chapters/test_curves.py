def test_the_three_fits_to_the_parabola(shown):
    page = shown("curves")
    assert [line.strip() for line in page["by_numpy"].splitlines()] == [
        "up to x^1: R² 0.4559",
        "-2.8500",
        "up to x^2: R² 0.9826",
        "-3.0394   1.9711",
        "up to x^3: R² 0.9826",
        "-3.1011   1.9705   0.0113",
    ]
    expected = {
        "line.r_squared:.4f": "0.4559",
        "square.r_squared:.4f": "0.9826",
        "square.coefficients.1:.4f": "−3.0394",
        "square.coefficients.2:.4f": "1.9711",
        "cube.coefficients.3:.4f": "0.0113",
    }
    assert {slot: page[slot] for slot in expected} == expected


def test_the_cube_raises_r_squared_and_lowers_the_adjusted_one(shown):
    assert shown("curves")["scores"].splitlines()[2:] == [
        "x, x² | 0.982589 | 0.982413",
        "x, x², x³ | 0.982628 | 0.982362",
    ]


def test_junk_columns_lift_r_squared_and_the_penalty(shown):
    page = shown("curves")
    assert (page["junk_r_squared.0:.2f"], page["junk_r_squared.-1:.2f"]) == ("0.49", "0.85")
    assert page["penalties"].splitlines()[1:3] == [
        "5 | 1.333 | 4.000 | too few rows",
        "15 | 1.077 | 1.273 | 3.500",
    ]


def test_statsmodels_finds_no_need_for_the_cube(shown):
    *_, cube, adjusted = shown("curves")["by_statsmodels"].splitlines()
    assert cube.split()[-3:] == ["0.011", "0.017", "0.7"]
    assert adjusted == "adjusted R² 0.982362"
