"""A file as people save it gives the clean file's numbers, or a message that says why not."""

import csv
import io
import itertools

import numpy as np
import pytest

from explainers import DataError, read_table
from explainers.tables import text

X, Y = [1.5, 2.25, 30.0, 4.0], [1200.5, -2300.25, 15.0, 1234567.75]
BODY = "1,2\n2,5\n3,4\n"


def read(content, columns=("x", "y"), **settings):
    return read_table(
        content if isinstance(content, bytes) else content.encode(), columns, **settings
    )


def column(cells, **settings):
    rows = "".join(f"{i}\t{cell}\n" for i, cell in enumerate(cells))
    return read("x\ty\n" + rows, **settings)["y"].tolist()


def test_every_combination_of_ways_to_save_gives_the_same_numbers():
    spellings = [
        str,
        lambda v: str(v).replace(".", ","),
        lambda v: f"${v:,.2f}",
        lambda v: f"{v:,.2f} €".translate(str.maketrans(",.", ".,")),
        lambda v: f"{v:,.2f}%".translate(str.maketrans(",.", "\u00a0,")),
    ]
    tops = [
        [],
        [["Sales, by region; 2020"], []],
        [["Report", "", ""], ["Year", "2020", ""], ["", "", ""]],
    ]
    encodings = ["utf-8", "utf-8-sig", "utf-16", "cp1252"]
    quotings = [csv.QUOTE_MINIMAL, csv.QUOTE_ALL]
    for spell, top, separator, encoding, ending, quoting in itertools.product(
        spellings, tops, ",;\t", encodings, ["\n", "\r\n", "\r"], quotings
    ):
        rows = [["Café, Ltd", spell(x), spell(y)] for x, y in zip(X, Y, strict=True)]
        saved = io.StringIO()
        writer = csv.writer(saved, delimiter=separator, lineterminator=ending, quoting=quoting)
        writer.writerows(
            [*top, ["name", " Größe  m² ", "PRICE"], *rows[:2], [], ["", "", ""], *rows[2:]]
        )
        table = read(saved.getvalue().encode(encoding), ["größe m²", "price"])
        found = table["größe m²"].tolist(), table["price"].tolist(), table.dropped
        assert found == (X, Y, 0), saved.getvalue()
        assert (table.lines - len(top)).tolist() == [2, 3, 6, 7]


@pytest.mark.parametrize(
    ("content", "columns"),
    [
        (BODY, [1, 2]),
        ("My data\n\n" + BODY, ["1", "2"]),
        ("x y\n1  2\n2 5\n3 4", ["x", "y"]),
        ("x , y\n 1 , 2 \n2 ,5\n3, 4", ["x", "y"]),
        ("x,y,\n1,2,\n2,5,\n3,4,\n", ["x", "y"]),
        ("x,y\n1,2,\n2,5,,\n3,4\n", ["x", "y"]),
        ("sep=;\nx;y\n" + BODY.replace(",", ";"), ["x", "y"]),
        ("x,y\ncm,kg\n" + BODY, ["x", "y"]),
        ("x,y\n" + BODY + "\nSource: a survey\n", ["x", "y"]),
        ("n,x,y\na,1,2\nb,2,5\nc,3,4\nTotal,6,11", ["x", "y"]),
        (",x,y\n0,1,2\n1,2,5\n2,3,4", ["x", "y"]),
        ('x,y,note\n1,2,"two\nlines"\n2,5,a;b\n3,4,5" pipe', ["x", "y"]),
        ("place,2019,2020\na,1,2\nb,2,5\nc,3,4", ["2019", "2020"]),
        ("Body_Mass,y\n" + BODY, ["body mass", "Y"]),
    ],
)
def test_layouts(content, columns):
    table = read(content, columns)
    assert [table[name].tolist() for name in columns] == [[1, 2, 3], [2, 5, 4]]
    assert table.dropped == 0


def test_missing_cells_are_dropped_counted_and_located():
    table = read("x,y,z\n,9,1\n1,2,NA\n2,n/a,1\n3,4,\n4\nNA,NA,NA\n")
    assert (table["x"].tolist(), table.dropped) == ([1, 3], 4)
    assert "lines 2, 4, 6, 7" in table.notes[1]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,234", "2,5"], [1.234, 2.5]),
        (["1,234", "2.5"], [1234, 2.5]),
        (["1,234", "0,125"], [1.234, 0.125]),
        (["1.234", "1.234.567"], [1234, 1234567]),
        (["1'234.5", "12,34,567.00"], [1234.5, 1234567]),
        (["(5)", "−6", "-$7", "$-8", "+9"], [-5, -6, -7, -8, 9]),
        (["1.500E+03", ".5", "2."], [1500, 0.5, 2]),
        (["1,5e-1", "2"], [0.15, 2]),
    ],
)
def test_numbers(cells, values):
    assert column(cells) == values


@pytest.mark.parametrize("mark", ",.")
def test_three_digits_after_every_mark_must_be_settled(mark):
    cells = ["7", f"1{mark}234", f"12{mark}500"]
    with pytest.raises(
        DataError, match=rf'column "y", line 3: "1{mark}234" could .* decimal=\'point\''
    ):
        column(cells)
    both = [column(cells, decimal=decimal)[1] for decimal in ("point", "comma")]
    assert both == ([1234, 1.234] if mark == "," else [1.234, 1234])


def test_other_columns_and_the_separator_can_settle_it():
    assert read("x;y\n1,5;1,234\n2;2,345")["y"].tolist() == [1.234, 2.345]
    assert read("x,y\n1,1.234\n2,2.345")["y"].tolist() == [1.234, 2.345]


@pytest.mark.parametrize(
    "cells",
    [
        ["2025-03-04", "2025-03-14"],
        ["2025-03-04T01:00:00+01:00", "2025-03-14T00:00:00Z"],
        ["04/03/2025", "14/03/2025"],
        ["3/4/25", "3/14/25"],
        ["04.03.2025 00:00", "14.03.2025 00:00"],
        ["3/4/2025 12:00 AM", "3/14/2025 12:00:00 AM"],
        ["4 Mar 2025", "14-Mar-25"],
        ["March 4, 2025", "Friday, March 14th, 2025"],
        ["2025/3/4", "2025/03/14"],
        ["20250304", "20250314"],
    ],
)
def test_dates_are_days_since_the_first(cells):
    table = read(f"x\ty\n{cells[1]}\t1\n{cells[0]}\t2")
    assert table["x"].tolist() == [10, 0]
    assert "days since 2025-03-04." in table.notes[1]


def test_dates_that_read_both_ways_must_be_settled():
    cells = ["03/03/2025", "03/04/2025"]
    with pytest.raises(DataError, match='line 3: "03/04/2025" could have the day or the month'):
        column(cells)
    assert (column(cells, dates="day-first"), column(cells, dates="month-first")) == (
        [0, 31],
        [0, 1],
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("x,y\n", "no rows of numbers"),
        (b"PK\x03\x04\x14\x00", "not a workbook that can be read"),
        (bytes(range(256)), "not a text table"),
        ("a,b\n" + BODY, 'no column is called "x"; the columns are "a", "b"'),
        (BODY, "no header, so count its columns"),
        ("x,X ,y\n1,2,3\n".replace("x,", "X,"), "several columns"),
        ("x,y\n1,oops\n2,3\n3,4", 'column "y", line 2: "oops" is not a number'),
        ("x,y\n1,2\n2,inf\n3,4", 'line 3: "inf" is not a number'),
        ("x,y\n1,2\n2,1_0\n3,4", 'line 3: "1_0" is not a number'),
        ("x,y\n1,2\n2,1e999", "line 3: .* too large"),
        ("x,y\n1,2\n2,1,234\n3,4", "line 3 has 3 cells"),
        ("x;y\n1;2.5\n2;3,5", 'line 3: "3,5" is not written with a decimal point'),
        ("x;y\n1;50%\n2;0.5", "line 3: .* not in the same unit"),
        ("x;y\n1;$5\n2;£5", "line 3: .* not in the same unit"),
        ('x,y,z\n1,2,a\n2,3,"b\n3,4,c\n4,5,d"\n5,6,e', "line 3 opens a quote"),
        ("x,y\n13/01/2025,1\n01/13/2025,2", 'line 3: "01/13/2025" is not a date'),
        ("x,y\n1,\n2,", 'column "y" is empty in every row'),
        ("x,y\n1,\n,2", "no row has a value in every"),
    ],
)
def test_what_cannot_be_read_says_why(content, message):
    with pytest.raises(DataError, match=message):
        read(content)


def test_a_file_past_the_limit_is_refused_unread(tmp_path, monkeypatch):
    monkeypatch.setattr(text, "MOST_BYTES", 10**6)
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(2 * 10**6)
    with pytest.raises(DataError, match="limit of 1 MB"):
        read_table(tmp_path / "big.csv", ["x"])


def test_a_damaged_file_never_crashes():
    random, clean = np.random.RandomState(0), list('n,x,y\na,1.5,"2,000.5"\nb,2,5\nc,3,4\n')
    outcomes = set()
    for _ in range(3000):
        damaged = clean.copy()
        for place in random.randint(len(clean), size=random.randint(1, 8)):
            damaged[place] = random.choice([*'",;\t\n\r .-e%$(/:9x', "", "²", "٣"])
        try:
            y = read("".join(damaged)).columns["y"]
            outcomes.add(y.kind == "label" or bool(np.isfinite(y.values).all()))
        except DataError:
            outcomes.add("refused")
    assert outcomes == {True, "refused"}


def test_each_decision_is_reported():
    table = read("Title\nx;y\ncm;kg\n1\n1,5;1.217\n2;2.300\nTotal;3.517")
    assert (table["y"].tolist(), table.dropped) == ([1217, 2300], 1)
    assert table.notes == [
        "The file has 7 lines: 2 of data, the header on line 2 and 4 more.",
        "Left out as a title, above the table: line 1.",
        "Left out as units or a description of the columns: line 3.",
        "Left out as a total, a mean or another summary of other rows: line 7.",
        "Dropped for an empty or NA cell: line 4.",
        "Too few cells, so the last were taken as empty: line 4.",
        'In x, "1,5" was read as 1.5.',
        'In y, "1.217" was read as 1217.',
    ]
