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
