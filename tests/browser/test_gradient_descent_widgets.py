import numpy as np
import pytest

from explainers import datasets, gradient_descent

PAGE = "course/gradient-descent/"


def coefficients(driver):
    return [driver.number("intercept"), driver.number("slope")]


def with_stopped_clock(widget, name, **options):
    """Time then passes only in `page.clock.run_for`."""
    driver = widget(PAGE, name, before=lambda page: page.clock.install(time=0), **options)
    driver.page.clock.pause_at(3600)
    return driver


def test_just_under_the_limit_converges_and_just_over_diverges(widget):
    descent = widget(PAGE, "descent-path")
    assert descent.root.locator(".limit").inner_text() == "diverges past 0.0845"
    descent.slide("Iterations", 500)
    descent.slide("Learning rate", 0.084)
    assert descent.reading().startswith("Converged")
    assert descent.text("sse") == "2.400"
    descent.slide("Learning rate", 0.085)
    assert descent.reading().startswith("Diverging. Each overshoot is 1.1% larger")
    assert "× 10" in descent.text("sse")
    descent.slide("Learning rate", 0.1)
    assert f"stopped at step {descent.text('iteration')}." in descent.reading()


def test_the_map_is_drawn_in_the_loss_that_the_steps_descend(widget):
    descent = widget(f"{PAGE}?descent-path.b0=0&descent-path.b1=0", "descent-path")
    heights = descent.root.locator(".heights .label").all_inner_texts()
    assert heights == ["MSE 64", "32", "16", "8", "4"]
    descent.slide("Learning rate", 0.05)
    descent.press("Step")
    assert descent.text("mse") == "17.200"
    descent.press("Step")
    assert (coefficients(descent), descent.text("mse")) == ([0.4, 1.32], "1.646")


def test_a_run_that_ends_too_soon_says_how_many_steps_it_needs(widget):
    descent = widget(PAGE, "descent-path")
    descent.slide("Learning rate", 0.084)
    assert descent.reading().endswith("It needs 430 steps to converge.")
    descent.slide("Iterations", 430)
    assert descent.reading().startswith("Converged")


@pytest.mark.parametrize(
    ("rate", "state", "sse"), [("0.084", "Converged", "2.400"), ("0.085", "Diverging", "× 10⁶")]
)
def test_the_questions_links_show_what_it_says(widget, rate, state, sse):
    link = widget(PAGE, "descent-path").page.locator(f"article a[href*='rate={rate}']")
    descent = widget(link.evaluate("link => link.href"), "descent-path")
    assert descent.reading().startswith(state)
    assert descent.text("sse").endswith(sse)


def test_a_start_at_the_minimum_stays_there_at_any_rate(widget):
    start = "descent-path.b0=2.2&descent-path.b1=0.6&descent-path.iterations=500"
    descent = widget(f"{PAGE}?{start}", "descent-path")
    for rate in (0.05, 0.085, 0.1):
        descent.slide("Learning rate", rate)
        assert descent.reading().startswith("At the bottom")
        assert ("would diverge" in descent.reading()) == (rate > 0.0845)
        assert (coefficients(descent), descent.text("sse")) == ([2.2, 0.6], "2.400")


@pytest.mark.parametrize("width", [1280, 375])
def test_the_sliders_mark_is_where_divergence_begins(widget, width):
    descent = widget(PAGE, "descent-path", width=width)
    mark = descent.root.locator(".limit")
    track = descent.root.get_by_role("slider", name="Learning rate").bounding_box()
    across = mark.bounding_box()["x"] + mark.evaluate(
        "node => parseFloat(getComputedStyle(node, '::after').left)"
    )
    for offset, diverges in ((-4, False), (4, True)):
        descent.page.mouse.click(track["x"] + 5, track["y"] + track["height"] / 2)
        descent.page.mouse.click(across + offset, track["y"] + track["height"] / 2)
        assert descent.reading().startswith("Diverging") == diverges


def test_stepping_from_a_typed_start_follows_pythons_trace(widget):
    descent = widget(PAGE, "descent-path")
    descent.slide("Learning rate", 0.07)
    for label, text in (("Start b₀", "-1.05"), ("Start b₁", "2.5")):
        descent.root.get_by_label(label).clear()
        descent.root.get_by_label(label).press_sequentially(text)
    trace = gradient_descent(*datasets.five_points(), 0.07, 8, [-1.05, 2.5])
    for step, (expected, mse) in enumerate(zip(trace.path, trace.mse, strict=True)):
        descent.press("Step")
        assert descent.number("iteration") == step
        assert coefficients(descent) == pytest.approx(expected, abs=5.1e-4)
        assert descent.number("mse") == pytest.approx(mse, abs=5.1e-4)
        assert descent.number("sse") == pytest.approx(5 * mse, abs=5.1e-4)


@pytest.mark.parametrize(("typed", "kept"), [("99", "5.2"), ("", "-3.6"), ("1.234", "1.23")])
def test_a_typed_start_is_tidied_into_range(widget, typed, kept):
    field = widget(PAGE, "descent-path").root.get_by_label("Start b₀")
    field.fill(typed)
    field.blur()
    assert field.input_value() == kept


def test_a_dragged_or_clicked_start_ends_at_the_same_line(widget):
    descent = widget(f"{PAGE}?descent-path.iterations=500", "descent-path")
    trail, start = descent.root.locator(".trail"), descent.root.get_by_label("Start b₀")
    opening = trail.inner_html()
    descent.drag("Starting point", right=650, up=150)
    assert float(start.input_value()) > 3
    assert trail.inner_html() != opening
    assert coefficients(descent) == [2.2, 0.6]
    descent.root.locator(".ground").click()
    assert float(start.input_value()) == pytest.approx(0.4, abs=0.02)
    assert coefficients(descent) == [2.2, 0.6]


def test_play_pauses_resumes_and_ends(widget):
    descent = with_stopped_clock(widget, "descent-path")
    descent.press("Play")
    descent.page.clock.run_for(1000)
    assert descent.root.locator(".results").get_attribute("aria-busy") == "true"
    descent.press("Pause")
    paused = descent.number("iteration")
    descent.page.clock.run_for(1000)
    assert 0 < paused == descent.number("iteration") < 10
    descent.press("Play")
    assert descent.number("iteration") == paused
    descent.page.clock.run_for(8000)
    assert descent.root.get_by_role("button", name="Play").is_visible()
    assert descent.number("iteration") == 200
    descent.slide("Iterations", 300)
    assert descent.number("iteration") == 300


def test_play_stops_off_screen(widget):
    descent = with_stopped_clock(widget, "descent-path")
    descent.press("Play")
    descent.page.clock.run_for(1000)
    descent.page.evaluate("scrollTo(0, 3000)")
    descent.root.get_by_role("button", name="Play").wait_for()
    descent.page.clock.run_for(2000)
    assert 0 < descent.number("iteration") < 10


@pytest.mark.parametrize(("motion", "pictures"), [("no-preference", 15), ("reduce", 2)])
def test_reduced_motion_plays_as_still_pictures(widget, motion, pictures):
    descent = with_stopped_clock(widget, "descent-path", reduced_motion=motion)
    descent.press("Play")
    seen = set()
    for _ in range(15):
        descent.page.clock.run_for(100)
        seen.add(descent.root.locator(".trail").inner_html())
    assert len(seen) == pictures


def test_the_line_closes_on_the_formulas_line(widget):
    line = widget(PAGE, "descent-line")
    line.slide("Noise", 2)
    line.slide("Points", 100)
    best = np.array([line.number("best_intercept"), line.number("best_slope")])
    gaps = []
    for step in (0, 5, 50, 500):
        line.slide("Iteration", step)
        gaps.append(np.linalg.norm(coefficients(line) - best))
    assert gaps == sorted(gaps, reverse=True)
    assert gaps[-1] < 0.02
    assert line.reading().startswith("Converged")


def test_the_limit_depends_on_x_and_not_on_the_noise(widget):
    line = widget(PAGE, "descent-line")
    mark = line.root.locator(".limit")
    opening = mark.inner_text()
    line.slide("Noise", 2)
    line.slide("Learning rate", 0.1)
    assert mark.inner_text() == opening
    assert line.reading().startswith("Converged")
    line.slide("Points", 5)
    assert mark.inner_text() != opening
    assert line.reading().startswith("Diverging")


def test_standardising_turns_a_diverging_rate_into_a_single_step(widget):
    curve = widget(PAGE, "convergence")
    curve.slide("Learning rate", -0.3)
    assert curve.reading().startswith("Diverging")
    assert (curve.text("condition"), curve.text("arrival")) == ("69.99", "none")
    curve.choose("Standardise x")
    assert (curve.text("condition"), curve.text("arrival")) == ("1.00", "1")
    assert curve.text("mse") == curve.text("least_mse") == "0.480"
    curve.slide("Learning rate", 0)
    assert curve.reading().startswith("Stuck")
    assert curve.text("mse") == "17.200"


def test_the_loss_curve_steps_from_the_start(widget):
    curve = widget(PAGE, "convergence")
    trails = set()
    for mse in ("17.200", "1.646", "1.105", "1.067"):
        curve.press("Step")
        assert curve.text("mse") == mse
        trails.add(curve.root.locator(".trail").inner_html())
    assert len(trails) == 4
    assert curve.reading().endswith("It will converge at step 212.")
    curve.slide("At step", 212)
    assert curve.reading().startswith("Converged")


def test_the_loss_curve_plays_pauses_and_ends(widget):
    curve = with_stopped_clock(widget, "convergence")
    curve.press("Play")
    curve.page.clock.run_for(1000)
    curve.press("Pause")
    paused = curve.number("mse")
    curve.page.clock.run_for(1000)
    assert 0.9 < paused == curve.number("mse") < 1.7
    curve.press("Play")
    curve.page.clock.run_for(8000)
    assert curve.root.get_by_role("button", name="Play").is_visible()
    assert curve.text("mse") == "0.480"


@pytest.mark.parametrize("width", [1280, 700, 375])
def test_no_rate_changes_a_widgets_height(visit, width):
    for root in visit(PAGE, width=width).locator("[data-widget]").all():
        rate, heights = root.get_by_role("slider", name="Learning rate"), set()
        rate.press("Home")
        for _ in range(11):
            heights.add(round(root.bounding_box()["height"]))
            rate.press("PageUp")
        assert len(heights) == 1
