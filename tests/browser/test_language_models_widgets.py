import re

import numpy as np
import pytest

PAGE, SLIDER = "course/language-models/", "Fit on models up to"


def drawn(law, layer):
    path = law.root.locator(f"{layer} path").get_attribute("d")
    return np.array(re.findall(r"[ML]([-\d.]+) ([-\d.]+)", path), dtype=float)


def test_small_models_forecast_the_largest_and_more_of_them_narrow_the_band(widget):
    law = widget(PAGE, "scaling-law")
    widths = []
    for count in (3, 4, 5, 6):
        law.slide(SLIDER, count)
        assert len(drawn(law, ".dots.truth")) == 7 - count
        assert law.number("forecast") == pytest.approx(1.575, rel=0.02)
        assert "Every held-out model is in the band" in law.reading()
        band = drawn(law, ".area")
        widths.append(np.ptp(band[band[:, 0] == band[:, 0].max(), 1]))
        low, high = map(float, re.search(r"from (\S+) to (\S+)", law.reading()).groups())
        assert low < 1.575 < high
    assert widths == sorted(set(widths), reverse=True)


def test_two_models_give_no_band_and_all_seven_leave_no_test(widget):
    law = widget(PAGE, "scaling-law")
    law.slide(SLIDER, 2)
    assert "12.9% too low" in law.reading()
    assert "no band" in law.reading()
    assert law.root.locator(".area").count() == 0
    law.slide(SLIDER, 7)
    assert (law.text("alpha"), law.text("doubling")) == ("0.1001", "6.7%")
    assert "none is left" in law.reading()


def test_the_law_is_straight_on_log_axes_and_shows_diminishing_returns_on_linear_ones(widget):
    law = widget(PAGE, "scaling-law")

    def straightness():
        return np.corrcoef(*drawn(law, ".stroke.fit").T)[0, 1]

    assert straightness() > 0.9999
    law.choose("Linear axes")
    assert straightness() < 0.9
    first, last = map(float, re.findall(r"(\d\.\d+) off", law.reading()))
    assert first > 30 * last > 0


@pytest.mark.parametrize("width", [375, 1280])
def test_the_height_holds_in_every_state(widget, width):
    law = widget(PAGE, "scaling-law", width=width)
    heights = set()
    for axes in ("Log axes", "Linear axes"):
        law.choose(axes)
        for count in range(2, 8):
            law.slide(SLIDER, count)
            heights.add(round(law.root.bounding_box()["height"]))
    assert len(heights) == 1


def test_a_released_link_opens_its_state(widget):
    link = "?scaling-law.models=7&scaling-law.axes=linear#widget-scaling-law"
    law = widget(PAGE + link, "scaling-law")
    assert law.root.get_by_role("slider").get_attribute("aria-valuetext") == "13B"
    assert law.text("alpha") == "0.1001"
    assert "a billion more parameters" in law.reading()
    assert law.page.locator("#widget-scaling-law").count() == 1
