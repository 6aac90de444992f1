import numpy as np
import statsmodels.api as sm
from scipy.stats import linregress
from statsmodels.stats.stattools import durbin_watson

from explainers import datasets
from explainers.site.blocks.formats import show


def assert_shows(page, expected):
    assert {slot: page[slot] for slot in expected} == expected


def test_the_scaling_law(shown):
    page = shown("language-models")
    expected = {
        "size.line.slope:.4f": "−0.1001",
        "size.line.slope_se:.4f": "0.0029",
        "size.line.r_squared:.3f": "0.996",
        "size.doubling:.1%": "6.7%",
        "size.early_forecast:.1f": "1.6",
        "size.early_error:.0%": "2%",
        "size.early_band.low:.2f": "1.36",
        "size.early_band.high:.2f": "1.88",
        "size.also_held": "2.7B",
        "size.nudge:.0%": "1%",
    }
    assert_shows(page, expected)
    assert page["size.by_numpy"].split()[:2] == ["slope", "-0.1001"]
    assert page["size.by_statsmodels"].split()[:4] == ["slope", "-0.1001", "SE", "0.0029"]
    assert [row.split(" | ")[:2] for row in page["size.table"].splitlines()[1:]] == [
        ["111M", "2.566"],
        ["256M", "2.299"],
        ["590M", "2.184"],
        ["1.3B", "1.996"],
        ["2.7B", "1.834"],
        ["6.7B", "1.704"],
        ["13B", "1.575"],
    ]


def test_the_two_exponents_are_quoted_as_published(course):
    text = (course.root / "docs/course/language-models.md").read_text(encoding="utf-8")
    assert '"0.076" because Kaplan' in text
    assert '"0.34" because Hoffmann' in text


def test_the_training_slopes_agree_with_statsmodels(shown):
    curves = datasets.training_curves()
    runs = [curves.where((curves["run"] == run) & (curves["step"] >= 200)) for run in range(1, 6)]
    fits = [sm.OLS(run["loss"], sm.add_constant(np.log10(run["step"]))).fit() for run in runs]
    expected = {
        "training.fit.slope:.2f": show(fits[0].params[1], ".2f"),
        "training.fit.slope_se:.3f": show(fits[0].bse[1], ".3f"),
        "training.durbin_watson:.2f": show(durbin_watson(fits[0].resid), ".2f"),
        "training.spread:.2f": show(np.std([fit.params[1] for fit in fits], ddof=1), ".2f"),
    }
    assert_shows(shown("language-models"), expected)


def test_the_context_line_agrees_with_scipy(shown):
    losses = datasets.gpt2_context()["loss"].reshape(5, 10).mean(axis=0)
    lengths = [np.mean(range(2**power, 2 ** (power + 1))) for power in range(10)]
    line = linregress(np.log(lengths), losses)
    expected = {
        "context.line.slope:.2f": show(line.slope, ".2f"),
        "context.line.r_squared:.2f": show(line.rvalue**2, ".2f"),
        "context.first_perplexity:.0f": "650",
        "context.perplexities.-1:.0f": "20",
    }
    assert_shows(shown("language-models"), expected)


def test_the_token_line_agrees_with_statsmodels(shown):
    tokens = datasets.gpt2_tokens()
    fit = sm.OLS(tokens["loss"], sm.add_constant(np.log10(tokens["count"]))).fit(cov_type="HC3")
    expected = {
        "tokens.drop:.2f": show(-fit.params[1], ".2f"),
        "tokens.robust_se:.2f": show(fit.bse[1], ".2f"),
        "tokens.fit.r_squared:.2f": show(fit.rsquared, ".2f"),
    }
    assert_shows(shown("language-models"), expected)
