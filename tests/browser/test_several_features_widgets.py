import pytest
from playwright.sync_api import expect

PAGE, SLIDER = "course/several-features/", "Correlation"
UNRELATED, NEARLY_IDENTICAL, IDENTICAL = 0, 8, 9


def test_coefficients_swing_while_usual_predictions_hold(widget):
    cloud, swings = widget(PAGE, "collinearity"), ("swing_b1", "swing_a", "swing_b")
    cloud.slide(SLIDER, UNRELATED)
    b1, usual, unusual = map(cloud.number, swings)
    assert cloud.number("vif") == 1
    assert "right" in cloud.reading()

    cloud.slide(SLIDER, NEARLY_IDENTICAL)
    assert cloud.number("swing_b1") / b1 == pytest.approx(cloud.number("vif") ** 0.5, rel=0.15)
    assert cloud.number("swing_a") <= usual
    assert cloud.number("swing_b") > 5 * unusual
    assert "wrong sign" in cloud.reading()


def test_what_one_coefficient_gains_the_other_gives_up(widget):
    cloud, firsts, totals = widget(PAGE, "collinearity"), [], []
    cloud.slide(SLIDER, NEARLY_IDENTICAL)
    for _ in range(10):
        cloud.press("Next sample")
        firsts.append(cloud.number("b1"))
        totals.append(firsts[-1] + cloud.number("b2"))
    assert max(firsts) - min(firsts) > 3 * (max(totals) - min(totals))


def test_identical_features_have_no_coefficients_but_still_predict(widget):
    cloud = widget(PAGE, "collinearity")
    cloud.slide(SLIDER, IDENTICAL)
    assert {cloud.text(name) for name in ("b1", "b2")} == {"none"}
    assert {cloud.text(name) for name in ("vif", "swing_b1", "swing_b")} == {"infinite"}
    assert 0 < cloud.number("swing_a") < 1
    assert "identical" in cloud.reading()


@pytest.mark.parametrize("sample", [37, 87])
def test_a_released_link_opens_the_same_fit(widget, sample):
    link = f"{PAGE}?collinearity.step=8&collinearity.sample={sample}#widget-collinearity"
    cloud = widget(link, "collinearity")
    assert [cloud.text(name) for name in ("vif", "b1", "b2")] == ["50.3", "1.33", "1.40"]
    expect(cloud.root).to_be_in_viewport()


@pytest.mark.parametrize("width", [375, 1280])
def test_it_keeps_its_height(widget, width):
    cloud, heights = widget(PAGE, "collinearity", width=width), set()
    for step in range(IDENTICAL + 1):
        cloud.slide(SLIDER, step)
        heights.add(round(cloud.root.bounding_box()["height"]))
    assert len(heights) == 1
