import numpy as np
import pytest

from explainers import condition_number, datasets, fit_line, gradient_descent, mse, stability_limit

MODULE = "maths/descent.ts"
STEPS = 200


@pytest.fixture(scope="module")
def cases():
    """(x, y, rate, steps, start), with rates on both sides of the limit."""
    random = np.random.RandomState(2)
    found = [(*datasets.five_points(), rate) for rate in (0.001, 0.05, 0.084, 0.085, 0.1, 1e200)]
    for _ in range(40):
        x = random.normal(random.normal(0, 3), 10 ** random.uniform(-1, 1), random.randint(3, 60))
        y = random.normal() * x + random.normal(size=x.size)
        found.append((x, y, random.uniform(0.05, 1.3) * stability_limit(x)))
    starts = random.normal(0, 3, (len(found), 2))
    return [(*case, STEPS, start) for case, start in zip(found, starts, strict=True)]


@pytest.fixture(scope="module")
def paths(typescript, cases):
    calls = [(*rest, {"intercept": b0, "slope": b1}) for *rest, (b0, b1) in cases]
    return typescript(MODULE, "descend", calls)


@pytest.fixture(scope="module")
def fits(typescript, cases):
    return typescript("maths/line.ts", "fitLine", [case[:2] for case in cases])


def test_every_step_equals_pythons(cases, paths):
    for case, path in zip(cases, paths, strict=True):
        descent = gradient_descent(*case)
        found = [(step["intercept"], step["slope"], step["mse"]) for step in path]
        expected = np.column_stack([descent.path, descent.mse])
        np.testing.assert_allclose(found, expected, rtol=1e-9, atol=1e-11)
    assert {len(path) == STEPS + 1 for path in paths} == {True, False}


def test_convergence_comes_at_pythons_step_however_late(typescript, cases, fits):
    calls, expected = [], []
    for (x, y, rate, _, start), fit in zip(cases, fits, strict=True):
        step = gradient_descent(x, y, rate, 20_000, start).steps_to_within(0.001)
        if step is not None or rate >= stability_limit(x):
            calls.append((fit, rate, {"intercept": start[0], "slope": start[1]}, 0.001))
            expected.append(step)
    assert typescript(MODULE, "stepsToWithin", calls) == expected
    assert None in expected
    assert min(filter(None, expected)) < STEPS < max(filter(None, expected))


def test_the_bowl_has_pythons_shape(typescript, cases, fits):
    bowls = typescript(MODULE, "bowlOf", [[fit] for fit in fits])
    for (x, y, *_), bowl in zip(cases, bowls, strict=True):
        assert bowl == pytest.approx(
            {
                "leastMse": fit_line(x, y).sse / len(x),
                "limit": stability_limit(x),
                "condition": condition_number(x),
            }
        )


def test_every_line_on_a_contour_has_its_sse(typescript, cases, fits):
    contours = typescript(MODULE, "contourRadii", [(fit, 3 * fit["sse"]) for fit in fits])
    for (x, y, *_), fit, radii in zip(cases, fits, contours, strict=True):
        centre, first, second = (line["intercept"] + line["slope"] * x for line in (fit, *radii))
        for angle in range(7):
            predicted = centre + np.cos(angle) * first + np.sin(angle) * second
            assert len(x) * mse(y, predicted) == pytest.approx(3 * fit["sse"])
