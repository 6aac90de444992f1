import csv
import os
import resource
import subprocess
import sys
from functools import partial
from importlib.resources import files

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from explainers.cli import main

TABLES = files("explainers.datasets") / "tables"


@pytest.mark.parametrize(
    ("name", "arguments", "formula"),
    [
        ("penguins", "--y body_mass_g --x flipper_length_mm", "body_mass_g ~ flipper_length_mm"),
        ("engel", "--y food --x income --degree 2", "food ~ income + I(income**2)"),
        ("engel", "--y food --x income --log food --log Income", "np.log(food) ~ np.log(income)"),
        ("ames", "--y price --x living_area --x year_built", "price ~ living_area + year_built"),
    ],
)
def test_it_agrees_with_statsmodels_and_its_code_repeats_it(fit, name, arguments, formula):
    report = fit(TABLES / f"{name}.csv", *arguments.split())
    frame = pd.read_csv(TABLES / f"{name}.csv")
    reference = smf.ols(formula, frame).fit()
    assert (report["n"], report["dropped"]) == (reference.nobs, len(frame) - reference.nobs)
    assert report["coefficients"] == pytest.approx(list(reference.params), rel=1e-7)
    assert report["standard_errors"] == pytest.approx(list(reference.bse), rel=1e-7)
    assert report["r_squared"] == pytest.approx(reference.rsquared, rel=1e-9)
    namespace = {}
    exec(report["code"], namespace)
    assert namespace["fit"].coefficients.tolist() == report["coefficients"]


def test_a_prediction_is_in_the_columns_own_units(fit):
    report = fit(TABLES / "engel.csv", "--y=food", "--x=income", "--log=food", "--at=9000")
    reference = smf.ols("np.log(food) ~ income", pd.read_csv(TABLES / "engel.csv")).fit()
    interval = reference.get_prediction(pd.DataFrame({"income": [9000]})).conf_int(obs=True)[0]
    assert report["prediction"]["prediction_interval"] == pytest.approx(np.exp(interval))
    assert "outside the range of income" in report["prediction"]["text"]


def test_the_slope_on_dates_has_its_unit(fit):
    report = fit(TABLES / "co2.csv", "--y=co2", "--x=date", "--at=1 Jan 1980")
    assert "Each day later" in report["reading"][0]
    assert "+1.343 a year" in report["reading"][0]
    assert report["prediction"]["value"] == pytest.approx(339.4, abs=0.5)


@pytest.mark.parametrize("rows", ["1,2\n3,7", "1,5\n2,5\n4,5", "1,2\n2,4\n3,6\n4,8"])
def test_what_is_undefined_is_null_and_explained(fit, rows, tmp_path):
    report = fit(f"x,y\n{rows}", "--y=y", "--x=x", "--at=2", "--plot", tmp_path / "a.png")
    assert report["p_values"] == [None, None]
    assert "not defined" in report["reading"][-1]
    assert {verdict["status"] for verdict in report["verdicts"]} == {"cannot tell"}


def test_names_stay_text_in_the_code_the_rows_and_the_plot(fit, tmp_path):
    x, y = "=1+1'); print('$a$", '@b\\"'
    table = f'"{x}","@b\\"""\n1,2\n2,5\n3,4\n4,9'
    outputs = ["--rows", tmp_path / "rows.csv", "--plot", tmp_path / "plot.png"]
    report = fit(table, f"--y={y}", f"--x={x}", *outputs)
    namespace = {}
    exec(report["code"], namespace)
    assert namespace["fit"].names == ("intercept", x)
    header, *rows = csv.reader((tmp_path / "rows.csv").read_text("utf-8-sig").splitlines())
    assert header[:3] == ["line", f"'{x}", f"'{y}"]
    assert [float(row[3]) for row in rows] == pytest.approx([2, 4, 6, 8])
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("table", "arguments", "message"),
    [
        ("absent.csv", "", "absent.csv: No such file"),
        ("x;y\n1;1,234\n2;2,345", "", "add --decimal point or --decimal comma"),
        ("x,y\n1,2\n1,3", "", "x does not vary"),
        ("x,y\n1,2\n2,0", "--log y", 'column "y", line 3: 0 has no log'),
        ("x,y\n1,2\n2,3", "--x X", "chosen twice"),
        ("x,y,z\n1,2,3\n2,3,1", "--x z --degree 2", "exactly one x"),
        ("x,y\n1,2\n2,3", "--at soon", "give a number"),
        ("x,y\n1,2\n2,3", "--rows out.xlsx", "--rows needs a name that ends in .csv"),
        ("x,y\n1,2\n2,3", "--rows p.png --plot p.png", "--rows needs a name"),
        ("x,y\n1,2\n2,3\n3,5\n4,4\n-999,1", "", "add --missing -999 or --missing none"),
        ("a b x y\ns 1 2\nt 2 3", "", "add --header-line 0"),
        ("x,y\n1,2\n2,3", "--rows in.csv", "will not be written over"),
    ],
)
def test_bad_input_is_one_line(fit, capsys, monkeypatch, tmp_path, table, arguments, message):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit, match="2"):
        fit(table, "--y=y", "--x=x", *arguments.split())
    printed = capsys.readouterr()
    assert message in printed.err
    assert (printed.out, printed.err.count("\n")) == ("", 1)


def run_command(*arguments, **options):
    command = [sys.executable, "-m", "explainers", "fit", "--y=y", "--x=x", *map(str, arguments)]
    return subprocess.run(command, stderr=subprocess.PIPE, text=True, **options)


@pytest.fixture
def table(tmp_path):
    (tmp_path / "in.csv").write_text("x,y\n" + "".join(f"{i},{i % 7}\n" for i in range(500)))
    return tmp_path / "in.csv"


def test_input_from_a_pipe_is_not_written_over(table):
    before = table.read_text()
    assert "is the input" in run_command("-", "--rows", table, input=before).stderr
    assert table.read_text() == before


def test_a_failed_write_leaves_the_old_file_whole(table):
    old = table.with_name("rows.csv")
    old.write_text("Mine.")
    full_disk = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (1000, 1000))
    failed = run_command(table, "--rows", old, preexec_fn=full_disk)
    assert (failed.returncode, failed.stderr) == (2, f"explainers: {old}: File too large\n")
    assert (old.read_text(), set(table.parent.iterdir())) == ("Mine.", {table, old})


def test_a_closed_pipe_ends_it_quietly(table):
    reader, writer = os.pipe()
    os.close(reader)
    assert run_command(table, stdout=writer).stderr == ""
    os.close(writer)


def test_dates_are_saved_as_dates(fit, tmp_path):
    fit(TABLES / "co2.csv", "--y=co2", "--x=date", "--rows", tmp_path / "rows.csv")
    saved = pd.read_csv(tmp_path / "rows.csv")
    assert saved["date"].tolist() == pd.read_csv(TABLES / "co2.csv")["date"].tolist()


def test_a_value_to_predict_at_is_read_like_its_column_and_echoed(fit):
    report = fit("x;y\n1.000,5;2\n2.000,5;4\n3.000,5;6", "--y=y", "--x=x", "--at=1.500")
    assert report["prediction"]["value"] == pytest.approx(2.999)
    assert report["prediction"]["text"].startswith("At x = 1500, ")


def test_the_installed_command_reads_standard_input():
    command = [sys.executable, "-m", "explainers", "fit", "-", "--y", "mass", "--x", "size"]
    table = "Size\tMass\n1\t2\n2\t4\n3\t5\n4\t4\n5\t5".encode("utf-16")
    printed = subprocess.run(command, input=table, capture_output=True, check=True).stdout.decode()
    assert "Each extra unit of Size goes with a change of +0.6000 in Mass" in printed


def test_build_will_not_empty_a_folder_of_other_files(tmp_path, capsys):
    (tmp_path / "thesis.txt").write_text("Mine.")
    with pytest.raises(SystemExit, match="2"):
        main(["build", str(tmp_path)])
    assert "holds other files" in capsys.readouterr().err
    assert (tmp_path / "thesis.txt").exists()
