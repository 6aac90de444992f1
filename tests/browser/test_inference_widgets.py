import re

import pytest

PAGE = "course/inference/"


def ends(bands, kind):
    return bands.number(f"{kind}_low"), bands.number(f"{kind}_high")


def width(bands, kind):
    low, high = ends(bands, kind)
    return high - low


def test_the_prediction_band_holds_the_confidence_band_and_both_flare(widget):
    bands = widget(PAGE, "intervals")
    assert (ends(bands, "confidence"), ends(bands, "prediction")) == ((2.73, 5.27), (0.88, 7.12))
    assert "0% its tilt" in bands.reading()
    seen = []
    for _ in range(4):
        inner, outer = ends(bands, "confidence"), ends(bands, "prediction")
        assert outer[0] < inner[0] < inner[1] < outer[1]
        seen.append((width(bands, "confidence"), width(bands, "prediction")))
        bands.drag("The place x₀", right=70)
    for widths in zip(*seen, strict=True):
        assert list(widths) == sorted(set(widths))
    assert "stays straight" in bands.reading()


def test_a_higher_level_is_wider_and_keeps_its_promise(widget):
    bands, narrower = widget(PAGE, "intervals"), 0
    for level in (50, 80, 90, 95, 99):
        bands.choose(f"{level}%")
        assert width(bands, "confidence") > narrower
        narrower = width(bands, "confidence")
        assert bands.number("held_confidence") == pytest.approx(level, abs=1.5)
        assert bands.number("held_prediction") == pytest.approx(level, abs=1.5)
        assert bands.number("held_confidence_of_new") < level - 5


def test_the_readers_own_repeats_approach_the_simulated_coverage(widget):
    bands = widget(PAGE, "intervals", reduced_motion="reduce")
    bands.choose("80%")
    rows, hits, presses = bands.root.locator(".tries").all(), [0, 0, 0], 20
    for _ in range(presses):
        bands.press("20 times")
        hits = [n + row.locator(".hit").count() for n, row in zip(hits, rows, strict=True)]
    repeats = 20 * presses
    names = ("confidence", "prediction", "confidence_of_new")
    expected = [bands.number(f"held_{name}") / 100 for name in names]
    assert [n / repeats for n in hits] == pytest.approx(expected, abs=3 * (0.25 / repeats) ** 0.5)


def test_more_points_close_the_confidence_band_but_not_the_prediction_band(widget):
    bands = widget(PAGE, "intervals")
    bands.slide("Points", 4)
    assert width(bands, "confidence") == pytest.approx(0.11, abs=0.02)
    assert width(bands, "prediction") == pytest.approx(3.5, abs=0.25)
    assert bands.number("held_confidence_of_new") == pytest.approx(4.9, abs=0.6)


def test_twice_the_noise_doubles_both_bands(widget):
    bands = widget(PAGE, "intervals")
    bands.slide("Noise σ", 2)
    assert (ends(bands, "confidence"), ends(bands, "prediction")) == ((1.45, 6.55), (-2.24, 10.24))


@pytest.mark.parametrize("noise", [1, 2])
def test_the_bands_stay_on_the_axis(widget, noise):
    link = f"{PAGE}?intervals.level=99&intervals.noise={noise}"
    bands = widget(link, "intervals", reduced_motion="reduce")
    for _ in range(8):
        paths = "".join(path.get_attribute("d") for path in bands.root.locator(".area path").all())
        heights = [float(height) for height in re.findall(r" (-?[\d.]+)", paths)]
        assert 0 <= min(heights) < max(heights) <= 1000
        bands.press("Repeat the study")


def test_a_released_link_opens_the_same_study(widget):
    bands = widget(f"{PAGE}?intervals.level=80&intervals.x=5&intervals.sample=3", "intervals")
    assert (ends(bands, "confidence"), ends(bands, "prediction")) == ((4.98, 6.62), (4.46, 7.14))


def test_each_band_can_be_hidden(widget):
    bands = widget(PAGE, "intervals")
    for label, role in (("Confidence", "fit"), ("Prediction", "error")):
        assert bands.root.locator(f".area.{role}").count() > 0
        bands.root.get_by_label(label, exact=True).uncheck()
        assert bands.root.locator(f".area.{role}").count() == 0


def test_all_the_orderings_give_the_exact_p_value(widget):
    test = widget(PAGE, "slope-test")
    test.press("Shuffle")
    assert "of 26" in test.reading()
    test.press("Do the rest")
    assert [test.text(name) for name in ("extreme", "share", "p_value")] == [
        "16",
        "0.1333",
        "0.1240",
    ]
    assert "too often to rule out" in test.reading()


def test_neither_a_double_click_nor_another_shuffle_wipes_the_pile(widget):
    test = widget(PAGE, "slope-test")
    test.root.get_by_role("button", name="Do the rest").dblclick()
    assert "all 120" in test.reading()
    test.press("Shuffle")
    assert "all 120" in test.reading()
    assert "Shuffle 1:" in test.root.inner_text()


def test_with_more_points_the_shuffles_match_the_t_curve(widget):
    test = widget(PAGE, "slope-test")
    test.choose("73 penguins")
    test.press("Do the rest")
    p = test.number("p_value")
    assert test.number("share") == pytest.approx(p, abs=3 * (p * (1 - p) / 1000) ** 0.5)
    assert "rarely" in test.reading()
