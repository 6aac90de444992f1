def test_the_five_scores_and_their_relatives(shown):
    expected = {
        "fit.sse:.1f": "2.4",
        "fit.sst:.1f": "6.0",
        "mae:.4f": "0.6400",
        "mse:.4f": "0.4800",
        "rmse:.4f": "0.6928",
        "fit.r_squared:.4f": "0.6000",
        "fit.adjusted_r_squared:.4f": "0.4667",
        "penalty:.2f": "1.33",
        "ratio:.4f": "1.0825",
        "normal_ratio:.4f": "1.2533",
        "held_out_r_squared:.2f": "−33.28",
    }
    page = shown("error-measures")
    assert {slot: page[slot] for slot in expected} == expected


def test_the_examples_agree_with_the_prose(shown):
    page = shown("error-measures")
    assert page["by_numpy"].splitlines() == [
        "MAE         0.6400",
        "MSE         0.4800",
        "RMSE        0.6928",
        "R²          0.6000",
        "adjusted R² 0.4667",
    ]
    scores = [line.split()[1] for line in page["beside_sklearn"].splitlines()]
    assert scores == ["0.6400", "0.4800", "0.6928", "0.6000"]
    assert page["correlation"].splitlines() == [
        "r = 0.774597, r² = 0.600000",
        "ddof=0: slope 0.600000",
        "ddof=1: slope 0.600000",
    ]


def test_the_total_sum_of_squares_splits_in_two(shown):
    page = shown("error-measures")
    rows = page["split.table"].splitlines()
    assert rows[1] == "1 | −2.0 | −1.2 | −0.8"
    assert rows[-1] == "Sum of squares | SST 6.0 | SSR 3.6 | SSE 2.4"
    assert page["split.products:.2f"] == "0.96, −0.36, 0.00, −0.36, −0.24"
    assert page["split.parts_squared:.2f"] == "2.08"
