"""The command's models, and the programs that repeat them."""

import re
import shutil
import subprocess
from datetime import date
from importlib.resources import files

import numpy as np
import openpyxl
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from browsing import install_from_debian

from explainers.report.code.r import ROWS_FILE

PENGUINS = files("explainers.datasets") / "tables/penguins.csv"
FRAME = pd.read_csv(PENGUINS)
MASS = "--y body_mass_g --x flipper_length_mm --at 210"
CASES = {
    "interaction": (
        f"{MASS} --x species --at Gentoo --interact species flipper_length_mm",
        lambda: smf.ols(
            "body_mass_g ~ flipper_length_mm + species + species:flipper_length_mm", FRAME
        ).fit(),
    ),
    "two categories": (
        "--y body_mass_g --x sex --x year --category year --interact sex year "
        "--at male --at 2008 --log body_mass_g",
        lambda: smf.ols("np.log(body_mass_g) ~ sex * C(year)", FRAME).fit(),
    ),
    "weighted, robust curve": (
        f"{MASS} --weights bill_depth_mm --robust --degree 2",
        lambda: smf.wls(
            "body_mass_g ~ flipper_length_mm + I(flipper_length_mm**2)",
            FRAME,
            weights=FRAME["bill_depth_mm"],
        ).fit(cov_type="HC3"),
    ),
    "logistic": (
        "--y sex --x body_mass_g --log body_mass_g --at 5000",
        lambda: smf.logit("I(1 * (sex == 'male')) ~ np.log(body_mass_g)", FRAME.dropna()).fit(
            disp=0
        ),
    ),
}


@pytest.fixture(params=["plain", "untidy"])
def penguins(request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    if request.param == "plain":
        return PENGUINS
    return "Penguins\n\n" + FRAME.to_csv(index=False, sep=";", decimal=",", na_rep="n/a")


@pytest.mark.parametrize("case", CASES)
def test_the_model_and_both_python_programs_agree_with_statsmodels(fit, penguins, case, capsys):
    arguments, reference = CASES[case]
    report, expected = fit(penguins, *arguments.split(), "--plot=p.svg"), reference()
    assert report["coefficients"] == pytest.approx(list(expected.params), rel=1e-6)
    assert report["standard_errors"] == pytest.approx(list(expected.bse), rel=1e-5)

    ours, theirs = {}, {}
    exec(report["programs"]["python"], ours)
    printed = " ".join(capsys.readouterr().out.split())
    assert ours["fit"].coefficients == pytest.approx(report["coefficients"], rel=1e-6)
    assert all(
        f"{v['assumption']}: {v['status']}".lower() in printed.lower() for v in report["verdicts"]
    )
    exec(report["programs"]["statsmodels"], theirs)
    assert list(theirs["fit"].bse) == pytest.approx(report["standard_errors"], rel=1e-4)
    undo = np.exp if report["y"].startswith("log") else np.asarray
    for program in (ours, theirs):
        predicted = undo(np.asarray(program["fit"].predict(pd.DataFrame(program["new"]))))
        assert predicted == pytest.approx([report["prediction"]["value"]], rel=1e-6)


@pytest.fixture(scope="session")
def rscript():
    if not shutil.which("Rscript") and not install_from_debian("r-cran-sandwich", "r-cran-lmtest"):
        pytest.skip("R is not installed")
    return shutil.which("Rscript")


@pytest.mark.parametrize("case", CASES)
def test_the_r_program_repeats_the_fit(fit, penguins, case, rscript):
    report = fit(penguins, *CASES[case][0].split(), "--code=r", "--rows", ROWS_FILE)
    program = report["code"] + '\ncat("\\nFound", format(coef(fit), digits = 12))'
    run = subprocess.run([rscript, "-"], input=program, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    found = sorted(map(float, run.stdout.rpartition("Found")[2].split()))
    assert found == pytest.approx(sorted(report["coefficients"]), rel=1e-5)


def test_each_coefficient_is_read_in_words(fit):
    report = fit(PENGUINS, *CASES["interaction"][0].split())
    slope, _, gentoo, _, steeper, intercept, _ = report["reading"]
    assert slope.startswith("Where species is Adelie, each extra unit of flipper_length_mm goes")
    assert gentoo.startswith(
        "Where flipper_length_mm is 0, having species = Gentoo rather than Adelie"
    )
    assert re.search(r"shifts by \+21.79 .* from \+32.83 to \+54.62", steeper)
    assert "outside the data" in intercept
    odds = fit(PENGUINS, "--y=sex", "--x=body_mass_g")["reading"][0]
    assert "+0.1241% in the odds that sex is male" in odds


def test_names_and_labels_are_never_run(fit, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    name, label = "open('ran', 'w')", "=open('ran', 'w')\\"
    frame = pd.DataFrame(
        {name: [label, "b"] * 4, "if": np.arange(8) ** 2, "C": [3, 1, 4, 1, 5, 9, 2, 6]}
    )
    arguments = "--y=C", "--x", name, "--x=if", "--interact", name, "if", "--at", label, "--at=2"
    report = fit(frame.to_csv(index=False), *arguments, "--rows=rows.csv")
    namespace = {}
    exec(report["code"], namespace)
    assert namespace["fit"].coefficients == pytest.approx(report["coefficients"])
    assert pd.read_csv("rows.csv").iloc[0, 1] == f"'{label}"
    assert not (tmp_path / "ran").exists()


def test_a_label_is_one_level_in_any_case(fit):
    report = fit("g,y\nYes,1\nyes ,2\nYes,4\nNo,7\nNO,9\nNo,8", "--y=y", "--x=g", "--at=YES")
    assert report["names"] == ["intercept", "g[T.Yes]"]
    assert report["prediction"]["value"] == pytest.approx(7 / 3)


def test_a_file_of_new_rows_is_read_as_the_table_was(fit, tmp_path):
    table = "day;kind;y\n" + "".join(
        f"{d}.03.2024;{'ab'[d % 2]};{2 * d + 10 * (d % 2)},5\n" for d in range(11, 20)
    )
    (tmp_path / "new.csv").write_text("Kind,note,Day\nb,,01.04.2024\n\na,x,\na,,2024-03-12\n")
    report = fit(
        table,
        "--y=y",
        "--x=day",
        "--x=kind",
        "--predict",
        tmp_path / "new.csv",
        "--predictions",
        tmp_path / "out.csv",
    )
    saved = pd.read_csv(tmp_path / "out.csv")
    assert saved[["line", "day"]].values.tolist() == [[2, "2024-04-01"], [5, "2024-03-12"]]
    assert saved["predicted"].tolist() == pytest.approx([74.5, 24.5])
    assert [row["predicted"] for row in report["predictions"]] == pytest.approx([74.5, 24.5])
    assert [note.partition(": ")[2] for note in report["notes"][-2:]] == [
        "Dropped for an empty or NA cell: line 4.",
        "Outside the range of the data, so be wary: line 2.",
    ]
    namespace = {}
    exec(report["code"], namespace)
    assert namespace["fit"].predict(namespace["new"]) == pytest.approx([74.5, 24.5])


def test_a_workbook_is_read_like_its_csv(fit, tmp_path):
    book = openpyxl.Workbook()
    book.active.title = "Empty"
    sheet = book.create_sheet("Sales")
    rows = [[date(2024, 1, day), y] for day, y in enumerate([936, 1.044, 950, 17, 3], start=1)]
    for row in [
        [],
        ["Report"],
        ["day", "y"],
        *rows,
        [date(2024, 1, 9), "#DIV/0!"],
        ["Total", 1907.044],
    ]:
        sheet.append([None, *row])
    book.create_sheet("Other").append(["day", "y"])
    for row in ([1, 5], [2, 8], [4, 14]):
        book["Other"].append(row)
    book.save(tmp_path / "book.xlsx")
    report = fit(tmp_path / "book.xlsx", "--y=y", "--x=day")
    assert report["coefficients"][1] == pytest.approx(
        np.polyfit(range(5), [y for _, y in rows], 1)[0]
    )
    assert '"Sales"' in report["notes"][0]
    assert "summary of other rows: line 10." in " ".join(report["notes"])
    assert fit(tmp_path / "book.xlsx", "--y=y", "--x=day", "--sheet=other")["coefficients"] == [
        2,
        3,
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--y species --x year", "3 different values; logistic regression needs exactly two"),
        ("--y year --x sex --logistic", "3 different values"),
        ("--y sex --x year --robust", "no weights, robust errors"),
        ("--y year --x sex --log sex", "a log or a weight needs numbers"),
        ("--y year --x sex --interact sex island", "each of which is an x"),
        ("--y year --x sex --at other", '"other" is not among the levels'),
        ("--y year --x sex --sheet 2", "not a workbook"),
    ],
)
def test_a_model_that_makes_no_sense_says_why(fit, capsys, arguments, message):
    with pytest.raises(SystemExit, match="2"):
        fit(PENGUINS, *arguments.split())
    assert message in capsys.readouterr().err
