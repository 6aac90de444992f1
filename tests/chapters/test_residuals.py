def test_anscombes_published_figures(shown):
    page = shown("residuals")
    slots = ("anscombe.slope:.2f", "anscombe.intercept:.2f", "anscombe.r_squared:.2f")
    assert [page[slot] for slot in slots] == ["0.50", "3.00", "0.67"]


def test_the_examples_agree_with_the_prose(shown):
    page = shown("residuals")
    printed, _, drawn = page["by_numpy"].partition("chart1")
    assert "residual against fitted value" in drawn
    assert printed.split() == (
        ["mean:", "0.0000", "correlation:", "0.0000", "+2.4", "-5.2", "+2.9"]
    )
    quantiles = [line.split()[0] for line in page["qq_by_numpy"].splitlines()[1:]]
    assert quantiles == ["-1.28", "-0.52", "0.00", "0.52", "1.28"]


def test_cooks_distance_by_hand_and_by_statsmodels(shown):
    page = shown("residuals")
    slots = ("standardised:.2f", "stray:.1f", "reach:.1f", "distance:.1f", "slope_without:.1f")
    assert [page[f"first.{slot}"] for slot in slots] == ["−1.41", "1.0", "1.5", "1.5", "0.2"]
    distances = [line.split()[-1] for line in page["by_statsmodels"].splitlines()[1:]]
    assert distances == ["1.50", "0.14", "0.20", "0.14", "0.09"]
