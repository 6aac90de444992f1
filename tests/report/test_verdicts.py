import re
from importlib.resources import files

import numpy as np
import pytest
from verdict_cases import CASES

from explainers import datasets
from explainers.charts.chart import MOST_POINTS
from explainers.report.analysis import Request, analyse
from explainers.report.pictures import pictures


def analysis_of(x, y):
    rows = "".join(f"{a},{b}\n" for a, b in zip(x, y, strict=True))
    return analyse(f"x,y\n{rows}".encode(), Request("y", ["x"]))


def verdicts(analysis):
    return analysis.checkup.verdicts


def problems(analysis):
    return {v.assumption: v.evidence for v in verdicts(analysis) if v.status == "problem"}


def shipped(name, y, *x):
    return analyse(
        (files("explainers.datasets") / f"tables/{name}.csv").read_bytes(), Request(y, x)
    )


def test_real_flaws_are_found():
    assert "Constant variance" in problems(shipped("engel", "food", "income"))
    assert "Independence" in problems(shipped("co2", "co2", "year"))
    assert "Separate features" in problems(shipped("longley", "employed", "gnp", "year"))


def test_dependence_is_found_in_date_order_however_the_file_is_sorted():
    air = datasets.co2()
    order = np.random.RandomState(0).permutation(len(air))
    assert "Independence" in problems(analysis_of(air["date"][order], air["co2"][order]))


def test_anscombes_quartet():
    quartet = datasets.anscombe()
    sets = (quartet.where(quartet["set"] == number) for number in (1, 2, 3, 4))
    first, second, third, fourth = (problems(analysis_of(s["x"], s["y"])) for s in sets)
    assert first == {}
    assert "Linearity" in second
    assert third["Influential rows"].startswith("Look at line 4.")
    assert fourth["Influential rows"].startswith("Look at line 9.")


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case.data}, {case.n}, {case.counted}")
def test_faults_are_found_and_false_alarms_are_rare(case):
    samples = 150
    bound = case.least or case.most
    noise = 2 * (bound * (1 - bound) / samples) ** 0.5
    assert case.least - noise <= case.rate(samples, seed=0) <= case.most + noise


@pytest.mark.parametrize(
    ("x", "y"),
    [
        ([*range(1, 9), 90], [4, 2, 7, 4, 6, 9, 5, 8, 9]),
        ([*range(1, 11), 30], [6, 7, 4, 6, 5, 4, 7, 5, 3, 5, 13]),
        ([*range(1, 12), 3e9], [1, 3, 2, 5, 4, 7, 6, 9, 8, 11, 10, 4]),
    ],
)
def test_a_row_that_sets_the_slope_comes_first_with_both_slopes(x, y):
    first = verdicts(analysis_of(x, y))[0]
    assert first[:2] == ("Influential rows", "problem")
    assert first.evidence.startswith(f"Look at line {len(x) + 1}. ")
    slopes = re.search(r"is (\S+) with it, and (\S+) without", first.evidence.replace("−", "-"))
    expected = [np.polyfit(x[:end], y[:end], 1)[0] for end in (None, -1)]
    assert list(map(float, slopes.groups())) == pytest.approx(expected, rel=1e-3)


def test_the_wrong_kind_of_column_is_said_first_and_no_other_advice_is_given():
    random = np.random.RandomState(0)
    x, groups = random.uniform(0, 10, 80), random.randint(1, 5, 80)
    yes_or_no = analysis_of(x, 1 + (x + random.normal(0, 2, 80) > 5))
    numbered = analysis_of(groups, np.array([0, 10, 30, 12, 25])[groups] + random.normal(size=80))
    for analysis, kind in ((yes_or_no, "Kind of y"), (numbered, "Kind of x")):
        first, *rest = verdicts(analysis)
        assert first[:2] == (kind, "problem")
        assert {verdict.advice for verdict in rest} == {""}


def test_a_bend_is_not_reported_again_as_dependence_or_a_changing_spread():
    x = np.linspace(0, 10, 80)
    assert list(problems(analysis_of(x, x**2 + np.random.RandomState(0).normal(size=80)))) == [
        "Linearity"
    ]


def test_sorting_by_y_within_groups_is_no_evidence_either():
    random = np.random.RandomState(0)
    x = np.repeat(np.arange(5) / 2, 20)
    y = np.sort((x + random.normal(size=100)).reshape(5, 20)).ravel()
    [independence] = (v for v in verdicts(analysis_of(x, y)) if v.assumption == "Independence")
    assert independence.status == "cannot tell"
    assert "sorted by y" in independence.evidence


def test_a_trivial_flaw_in_many_rows_is_slight_and_the_plots_keep_the_outlier():
    x, y = datasets.noisy_line(30_000)
    y += 0.012 * (x - 5) ** 2
    y[777] += 18
    analysis = analysis_of(x, y)
    assert problems(analysis) == {}
    assert verdicts(analysis)[0][:2] == ("Linearity", "slight")
    residuals = pictures(analysis)[1].marks[1]
    assert len(residuals.y) <= MOST_POINTS < analysis.fit.n
    assert residuals.y.max() == analysis.fit.residuals[777]
