from itertools import combinations

import pytest

PAGE = "course/least-squares/"


def test_dragging_the_middle_point_moves_only_the_intercept(widget):
    bench = widget(PAGE, "workbench")
    bench.drag("Point 3", right=30, up=80)
    assert bench.number("table.y.2") > 6
    assert bench.text("slope") == "0.6000"
    assert bench.number("intercept") == pytest.approx(2.2 + (bench.number("table.y.2") - 5) / 5)


def test_a_finger_drags_a_point_without_scrolling_the_page(widget):
    bench = widget(PAGE, "workbench", width=375, has_touch=True, is_mobile=True)
    box = bench.root.get_by_role("slider", name="Point 5").bounding_box()
    touch = bench.page.context.new_cdp_session(bench.page)
    for kind, up in [("touchStart", 0), ("touchMove", 30), ("touchMove", 60), ("touchEnd", None)]:
        points = [] if up is None else [{"x": box["x"] + 22, "y": box["y"] + 22 - up}]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    assert bench.number("slope") > 0.8
    assert bench.page.evaluate("scrollY") == 0


def test_stepping_an_end_point_tilts_the_line_by_its_pull(widget):
    bench = widget(PAGE, "workbench")
    bench.press("Raise point 5")
    bench.press("Raise point 5")
    assert bench.text("slope") == "0.8000"


def test_residual_squares_are_square_at_both_widths(widget):
    for width in (1280, 375):
        for square in widget(PAGE, "workbench", width=width).root.locator(".squares i").all():
            box = square.bounding_box()
            assert box["width"] == pytest.approx(box["height"], abs=0.1)
            assert box["width"] > 3


def test_no_line_placed_by_hand_beats_least_squares(widget):
    bench = widget(PAGE, "workbench")
    bench.choose("You try")
    far = bench.number("your_sse")
    bench.drag("Left end", up=-80)
    bench.drag("Right end", up=100)
    assert far > bench.number("your_sse") >= bench.number("sse") == 2.4
    exact = widget(f"{PAGE}?workbench.mode=yours&workbench.ends=2.44_5.56", "workbench")
    assert "No other line does better" in exact.reading()


@pytest.mark.parametrize(
    ("y", "left", "right"), [("0.5_2_4_6_8", -84, 904), ("8_8_8_0_0", 1104, -144)]
)
def test_a_best_line_that_leaves_the_usual_frame_can_be_reached(widget, y, left, right):
    bench = widget(f"{PAGE}?workbench.y={y}&workbench.mode=yours", "workbench")
    for name, hundredths in (("Left end", left), ("Right end", right)):
        grip = bench.root.get_by_role("slider", name=name)
        gap = hundredths - round(100 * float(grip.get_attribute("aria-valuenow")))
        way = "Up" if gap > 0 else "Down"
        for key in [f"Page{way}"] * (abs(gap) // 10) + [f"Arrow{way}"] * (abs(gap) % 10):
            grip.press(key)
        plot, box = bench.root.locator(".plot-area").bounding_box(), grip.bounding_box()
        assert plot["y"] < box["y"] + box["height"] / 2 < plot["y"] + plot["height"]
    assert "No other line does better" in bench.reading()


def test_the_frame_holds_still_during_a_drag(widget):
    bench = widget(f"{PAGE}?workbench.y=2_4_5_6_5&workbench.mode=yours", "workbench")
    point = bench.root.get_by_role("slider", name="Point 5")
    point.hover()
    bench.page.mouse.down()
    box = bench.root.locator(".plot-area").bounding_box()
    bench.page.mouse.move(box["x"], box["y"] - 5, steps=10)
    assert bench.root.locator(".y-tick").last.inner_text() == "8"
    bench.page.mouse.up()
    bench.root.locator(".y-tick", has_text="12").wait_for()
    assert bench.number("table.y.4") == 8


@pytest.mark.parametrize("width", [320, 1280])
@pytest.mark.parametrize("y", ["8_8_8_8_8", "0_0_0_0_0"])
def test_no_point_or_button_covers_a_name(widget, width, y):
    bench = widget(f"{PAGE}?workbench.y={y}&workbench.mode=yours", "workbench", width=width)
    names = [name.bounding_box() for name in bench.root.locator(".names > span").all()]
    assert len(names) == 4
    for point in bench.root.locator(".handle > span, .stepper").all():
        dot = point.bounding_box()
        for name in names:
            assert name["y"] >= dot["y"] + dot["height"] or dot["y"] >= name["y"] + name["height"]


def test_each_total_is_named_in_the_colour_of_its_square(widget):
    bench = widget(f"{PAGE}?workbench.mode=yours", "workbench")
    names = bench.root.locator(".totals")
    assert names.locator(".error").inner_text() == "your total"
    assert names.locator(".muted").inner_text() == "least"
    yours, least = (
        bench.root.locator(f".squares.{role} i").last.bounding_box()["height"]
        for role in ("error", "muted")
    )
    assert (yours / least) ** 2 == pytest.approx(bench.number("your_sse") / 2.4, rel=0.02)


def test_the_largest_sums_fit_a_narrow_phone(widget):
    state = "workbench.y=8_8_8_0_0&workbench.mode=yours&workbench.ends=-4_12"
    bench = widget(f"{PAGE}?{state}", "workbench", width=320)
    assert bench.root.locator(".worksheet td").evaluate_all(
        """cells => cells.every(cell => cell.firstChild.getClientRects().length === 1
            && cell.scrollWidth <= cell.clientWidth)"""
    )
    assert bench.page.evaluate("document.documentElement.scrollWidth") == 320


def test_the_workbench_passes_a_pencil_check(widget):
    bench = widget(f"{PAGE}?workbench.y=2_4_7.1_4_5", "workbench")
    assert bench.text("y_mean") == "4.42"
    assert bench.number("intercept") == pytest.approx(4.42 - 3 * bench.number("slope"))
    assert bench.number("table.dy.2") == pytest.approx(7.1 - 4.42)
    bench.choose("You try")
    b0, b1 = bench.number("line_intercept"), -bench.number("line_steepness")
    for i in range(5):
        assert bench.number(f"table.fitted.{i}") == pytest.approx(b0 + b1 * (i + 1))
    assert f"{bench.number('your_sse') - bench.number('sse'):.2f} lower" in bench.reading()


def test_a_wild_point_near_the_middle_is_said_to_turn_the_line(widget):
    point = widget(PAGE, "leverage")
    with point.page.expect_navigation():
        point.page.get_by_role("link", name="Put it at (4, 14)").click()
    point.page.wait_for_function("!document.querySelector('.widget:disabled')")
    assert (point.text("slope"), point.text("cooks_distance")) == ("1.3231", "0.58")
    assert point.reading().endswith("enough to turn the line. The slope rises by 0.7231.")


def test_level_points_are_explained(widget):
    bench = widget(f"{PAGE}?workbench.y=3_3_3_3_3", "workbench")
    assert (bench.text("slope"), bench.text("r_squared")) == ("0.0000", "none")
    assert "no variation" in bench.reading()


def test_the_same_outlier_matters_only_far_out(widget):
    point = widget(PAGE, "leverage")
    point.press("Central, off the line")
    assert point.text("slope") == "0.6000"
    point.press("Far, on the line")
    assert (point.text("slope"), point.text("cooks_distance")) == ("0.6000", "0.00")
    assert point.number("leverage") > 0.8
    point.press("Far, off the line")
    assert point.number("slope") < 0.2
    assert "Influential" in point.reading()


def test_without_noise_the_fit_is_the_truth_and_with_it_each_sample_differs(widget):
    fit = widget(PAGE, "ols-fit")
    first = fit.text("slope")
    fit.press("New sample")
    assert fit.text("slope") != first
    fit.slide("Noise", 0)
    fit.slide("True slope", -0.5)
    assert (fit.text("slope"), fit.text("r_squared")) == ("−0.500", "1.000")
    fit.slide("True slope", 0)
    assert "nothing to explain" in fit.reading()


@pytest.mark.parametrize("width", [320, 667, 768, 1280])
def test_the_step_buttons_never_cover_each_other(widget, width):
    buttons = widget(PAGE, "workbench", width=width).root.locator(".stepper button")
    boxes = [button.bounding_box() for button in buttons.all()]
    assert len(boxes) == 10
    for a, b in combinations(boxes, 2):
        assert abs(a["x"] - b["x"]) >= a["width"] or abs(a["y"] - b["y"]) >= a["height"]
