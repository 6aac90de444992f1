"""Each kind of untidy file gives the tidy file's rows, or a question that one setting answers."""

import csv
import io

import numpy as np
import pytest

from explainers import DataError, read_table
from explainers.tables import cells
from explainers.tables.errors import UnclearError

X, Y = [3, 4, 6, 7, 11, 12, 15, 19], [41, 47, 45, 56, 58, 69, 66, 80]
TOWNS = ["Ulm", "Gent", "Oulu", "Porto", "Lyon", "Brno", "Cork", "Malmö"]


def rows(form="{x},{y}"):
    return [
        form.format(x=x, y=y, town=t, i=i)
        for i, (x, y, t) in enumerate(zip(X, Y, TOWNS, strict=True))
    ]


def read(lines, columns=("x", "y"), **settings):
    content = "\n".join(lines) + "\n"
    table = read_table(content.encode(), columns, **settings)
    assert sum(table.line_counts.values()) == content.count("\n")
    assert table.line_counts["data"] == len(table.lines)
    return table


def assert_tidy(table):
    assert [column.values.tolist() for column in table.columns.values()] == [X, Y]


def question(lines, columns=("x", "y")):
    with pytest.raises(UnclearError) as raised:
        read(lines, columns)
    return raised.value.setting, list(raised.value.choices)


NAMED = rows("{town},{x},{y}")


@pytest.mark.parametrize(
    ("lines", "left_out"),
    [
        ([*NAMED, "Yhteensä,77,462"], "line 10"),
        ([*NAMED, "", ",77,462"], "line 11"),
        (["合計,77,462", *NAMED], "line 2"),
        ([*NAMED[:3], "Alle,77,462", *NAMED[3:]], "line 5"),
        ([*NAMED, "Moyenne,9.63,57.75"], "line 10"),
        ([*NAMED, "a,9.625,462"], "line 10"),
        ([*NAMED, "Summa,Summa,462"], "line 10"),
        ([*NAMED, "n,8,8", "Min,3,41", "Gem.,9.6,57.8", "sd,5.60,13.37"], "lines 10, 11, 12, 13"),
        ([*NAMED[:3], "N,13,133", *NAMED[3:], "S,64,329", "All,77,462"], "lines 5, 11, 12"),
        (["All,77,462", "N,13,133", *NAMED[:3], "S,64,329", *NAMED[3:]], "lines 2, 3, 7"),
        ([*NAMED[:4], "N,20,189", NAMED[4], "E,11,58", *NAMED[5:], "S,46,215"], "lines 6, 8, 12"),
    ],
)
def test_summary_rows_are_known_by_their_arithmetic(lines, left_out):
    table = read(["town,x,y", *lines])
    assert_tidy(table)
    assert f"summary of other rows: {left_out}." in " ".join(table.notes)


@pytest.mark.parametrize(
    "lines",
    [
        ["a,1,2", "b,2,4", "c,3,6"],
        ["a,1,2", "b,2,4", "c,3,6", "d,6,12"],
        ["a,10,7", "b,20,9", "c,30,14", "d,40,15", "e,100,33"],
        [f"a,{2**i},{y}" for i, y in enumerate([3, 6.1, 12.3, 23.9, 46.6, 95.2, 188])],
        [f"a,{2**i},{3 * 2**i}" for i in range(12)],
        [f"a,{x},{2 * x + 1}" for x in (1, 2, 3, 4, 6, 7, 8, 9, 5)],
        ["a,0,0"] * 5 + ["b,1,2"],
        [*NAMED, "Total,8,55", "Average,9,61"],
    ],
)
def test_a_label_or_a_coincidence_is_no_summary(lines):
    assert len(read(["town,x,y", *lines]).lines) == len(lines)


def test_real_rows_are_almost_never_taken_for_summaries():
    random, changed = np.random.RandomState(0), 0
    for n in np.repeat([3, 5, 8, 30], 60):
        table = random.randint(1, random.choice([6, 10, 70]), (n, 2))
        try:
            assert len(read(["x,y", *(f"{x},{y}" for x, y in table)]).lines) == n
        except UnclearError:
            changed += 1
    assert changed <= 2


def test_a_total_beside_a_rate_is_queried():
    lines = ["x,y", *(f"{x},{y}{x}7.5" for x, y in zip(X, Y, strict=True))]
    lines.append(f"8,{sum(float(line.split(',')[1]) for line in lines[1:])}")
    assert question(lines) == ("totals", ["drop", "keep"])
    assert [len(read(lines, totals=totals).lines) for totals in ("drop", "keep")] == [8, 9]


@pytest.mark.parametrize(
    "lines",
    [
        ["# made by a script", "# x y z", *rows("{x:.4e} {y:.4e} 1")],
        ["#x,y", *rows()],
        ["#,x,y", *rows("{i},{x},{y}")],
        ["rank,x,y", "#1 Seed,3,41", *NAMED[1:4], "#ff0000,11,58", "# Oslo,5,5", *NAMED[5:]],
        ["rank,x,y", *rows("#{i},{x},{y}")],
        ['"x" "y" "z"', *rows('"2{i}" {x} {y} 0.5')],
        ['"x","y"', *rows('"{town}",{x},{y}')],
        ["    x   y", *rows("{i} {x:3} {y:3}")],
        ["a;b;c;x;y", *rows("{town};{town}, EU;z;{x};{y},00")],
        ["x\ty\tnote", *rows("{x}\t{y}\t1,2,3;4")],
        ["note,x,y", *rows('"{town}\n4 Mill Lane, Leeds, 99\n""q""",{x},{y}')],
        ["x,y,note", *rows('{x},{y},"see\n3,4,5"')],
        ["note,x,y", *rows("w" * 200_000 + ",{x},{y}")],
        ["x,y", "m²,€", "number,number", "(in 2020),", *rows()],
        ["Shops,", "", "x,y", ",%", *rows()],
        ["x,y", *rows()[:2], "# 5,5", "South", "x,y", *rows()[2:], "From Smith, 2020, page 3"],
        ["x;y", *rows('="{x}";{y},- €')],
        ["x,y", *rows("'{x},{y}.0D+00")],
    ],
)
def test_layouts(lines):
    assert_tidy(read(lines))


def test_the_names_are_the_first_full_row_and_not_its_units():
    table = read(["x,y", "cm,kg", "raw,net", *rows()], [1, 2])
    assert [column.name for column in table.columns.values()] == ["x", "y"]


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["t,x,y", NAMED[0], '",4,47', '",6,45', *NAMED[3:]], "line 3 opens a quote"),
        (["t,x,y", *NAMED[:2], '"' + NAMED[2], *NAMED[3:]], "line 4 opens a quote"),
        (["t,x,y", '"' + NAMED[0], *NAMED[1:]], "line 2 opens a quote"),
        (["x y z", "1 2 3", "2 5", "3 4 1"], "line 3 has 2 cells"),
        (["x,y", *rows(), "a,b", *rows()], "line 10 has words"),
        (["x,y", "Jan-24,1", "Jan-25,3", "Jan-26,2"], "a day or in a year"),
    ],
)
def test_rows_are_never_merged_or_shifted(lines, message):
    with pytest.raises(DataError, match=message):
        read(lines)


@pytest.mark.parametrize(
    "lines",
    [
        ["Town name x y z", *rows("{town} {x} {y} 1")],
        ["t,x,y", *rows("{town},{x},{y},5")],
        ["t,1990,2000", *NAMED],
        ["t,2024-01,2024-02", *NAMED],
    ],
)
def test_names_in_doubt_are_queried(lines):
    by_position = lines[0][2].isdigit()
    setting, choices = question(lines, [2, 3] if by_position else ["x", "y"])
    assert setting == "header_line"
    assert_tidy(read(lines, [2, 3], header_line=choices[0]))


def test_thousands_in_doubt_are_queried():
    lines = ["x;y", "0.5;870", "1.5;995", "2.5;1.120", "3.5;1.305"]
    assert question(lines) == ("decimal", ["point", "comma"])
    table = read(lines, decimal="comma")
    assert (table["x"][0], table["y"].tolist()) == (0.5, [870, 995, 1120, 1305])


def test_a_number_that_spills_into_a_spare_column_is_caught_anywhere():
    lines = ["x,y,note", *(f"{i},{600 + i % 300}," for i in range(400)), "400,1,250", "401,700,ok"]
    with pytest.raises(UnclearError, match="line 402, 1,250 looks like one number"):
        read(lines)
    assert read(lines, separator="comma")["y"][-2] == 1
    assert_tidy(read(["x,y,z", *rows("{x},{y},1{x:02}")[:-1], "19,80,"]))


@pytest.mark.parametrize("cells", [["£2,100", "£3,250", "£1,075"], ["2,5", "3,25", "4"]])
def test_one_column_is_not_split_at_its_commas(cells):
    with pytest.raises(DataError, match="two columns are needed"):
        read(["Cost", *cells], [1, 2])
    assert len(read(["Cost", *cells], ["cost"], decimal="point").lines) == 3


def test_markers_of_missing_values_need_no_list():
    markers = ["#WERT!", "#¡DIV/0!", "#Н/Д", "Err:502", "...", "**", "#####", "N/A", "NaT"]
    table = read(["x,y", *rows(), *(f"1,{marker}" for marker in markers), "#REF!,5"])
    assert_tidy(table)
    assert table.dropped == len(markers) + 1
    assert question(["x,y", *rows(), "1,k.A."]) == ("missing", ["k.A."])
    assert_tidy(read(["x,y", *rows(), "1,k.A."], missing="K.a."))


@pytest.mark.parametrize("code", ["-99", "9999", "-999.9", "888", "-1000", "-999.25"])
def test_a_code_far_outside_its_column_is_queried(code):
    lines = ["x,y", *rows(), f"5,{code}"]
    assert question(lines) == ("missing", [code, "none"])
    assert_tidy(read(lines, missing=[float(code)]))
    assert f"{code} was taken as real: line 10." in read(lines, missing="none").notes[-1]


@pytest.mark.parametrize("value", [99, 1000, 734])
def test_other_values_are_just_values(value):
    assert read(["x,y", *rows(), f"5,{value}"])["y"][-1] == value


@pytest.mark.parametrize(
    ("written", "values"),
    [
        (["($1,200.50)", "$ -", "$(3.00)", "4.00-"], [-1200.5, 0, -3, -4]),
        (["199911", "199912", "200001"], [0, 30, 61]),
        (["1999.11", "1999.12", "2000.01"], [0, 30, 61]),
        (["Nov-99", "Dec-99", "Jan-00"], [0, 30, 61]),
        (["1999M11", "1999-Dec", "01jan2000"], [0, 30, 61]),
        (["2021Q4", "2022-Q1", "Q2 2022"], [0, 92, 182]),
        (["1/13/67", "1/13/68", "1/13/69"], [0, 365, 731]),
        (["1/13/70", "1/13/24"], [0, 19723]),
        (["8:15", "1:45 pm", "26:30:00", "1 day, 3:00:00"], [8.25, 13.75, 26.5, 27]),
        (["22:00", "23:00", "0:00", "1:30"], [22, 23, 24, 25.5]),
        (["3:45.0", "4:30"], [3.75, 4.5]),
        (["58:30", "59:45", "1:00:30"], [58.5, 59.75, 60.5]),
        (["2010-11", "2011-12", "2012-13"], [0, 365, 730]),
        (["2001.1", "2002.1", "2003.1"], [2001.1, 2002.1, 2003.1]),
    ],
)
def test_values_and_a_value_to_predict_at_are_read_alike(written, values):
    table = read(["x\ty", *(f"{cell}\t{i * i + 7}" for i, cell in enumerate(written))])
    column = table.columns["x"]
    assert column.values.tolist() == pytest.approx(values)
    assert column.read(written[:2]).tolist() == pytest.approx(values[:2])
    assert column.read(list(map(column.text, values))).tolist() == pytest.approx(values)


@pytest.mark.parametrize("codes", [["11.1999", "12.1999", "01.2000"], ["19993", "19994", "20001"]])
def test_other_codes_for_months_and_quarters(codes):
    assert (
        read(["x;y", *(f"{code};{y}" for code, y in zip(codes, Y, strict=False))]).columns["x"].kind
        == "date"
    )


def test_a_spill_is_caught_when_the_other_rows_stop_short():
    assert question(["x,y,note", "1,720", "2,900", "3,1,140", "4,1,080"])[0] == "separator"


def test_a_table_of_labels_alone():
    table = read(["Survey", "", "x;y", *["a;yes", "NA;no", "b;no"] * 3], missing="none")
    assert (table["x"].tolist(), table["y"][0]) == (["a", "NA", "b"] * 3, "yes")


def test_a_percentage_is_not_taken_for_a_share():
    with pytest.raises(
        DataError, match=r"not in the unit of the column, which runs from 0\.1 to 0\.5"
    ):
        read(["x,y", "0.1,3", "0.5,4"]).columns["x"].read(["20%"])


def test_any_valid_csv_with_awkward_text_reads():
    random = np.random.RandomState(0)
    for _ in range(150):
        saved = io.StringIO()
        writer = csv.writer(saved, delimiter=random.choice([*",;\t"]), lineterminator="\n")
        notes = ["a" + "".join(random.choice([*'b1 ,;\t"\n#|'], 12)) + "z" for _ in X]
        writer.writerows([["x", "note", "y"], *zip(X, notes, Y, strict=True)])
        assert_tidy(read([saved.getvalue()]))


@pytest.mark.parametrize(
    "tail",
    [[], [""], ["", "z,1.5,2"], ["z,nan,3"], ["#z,1.5,2"], ['"y\nz",1.5,2'], ["z,1.5,2.000"]],
)
def test_the_quick_way_of_reading_agrees_with_the_careful_one(tail, monkeypatch):
    lines = ["t,x,y", *rows('"{town}",{x}.25,{y}') * 30, *tail]

    def found():
        table = read(lines, ["t", "x", "y"], decimal="point")
        return [table[name].tolist() for name in "txy"], table.lines.tolist(), table.notes

    quick = found()
    monkeypatch.setattr(cells, "_read_if_plain", lambda *_: None)
    assert found() == quick
