"""The `explainers` command."""

import argparse
import codecs
import io
import json
import os
import shlex
import sys
from collections.abc import Sequence
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import NoReturn

from explainers.core.errors import DataError
from explainers.core.text import one_line
from explainers.report.analysis import Request, analyse
from explainers.report.contents import plain, report
from explainers.report.exports import fitted_rows, python_code
from explainers.report.outputs import Writer, refuse_to_overwrite, write_all
from explainers.report.pictures import pictures
from explainers.report.terminal import as_text
from explainers.tables.dates import DATE_ORDERS
from explainers.tables.errors import UnclearError
from explainers.tables.numbers import DECIMALS
from explainers.tables.rows import SEPARATORS
from explainers.tables.text import MOST_BYTES, refuse_if_larger
from explainers.tables.totals import TOTALS

_CLOSED_PIPE = 141  # as a shell reports it
_READING = ("decimal", "dates", "header_line", "separator", "missing", "totals")
_SUFFIXES = {"plot": (".png", ".svg", ".pdf"), "rows": (".csv", ".txt", "")}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"explainers: {one_line(message)}\n")


def _parser() -> _Parser:
    parser = _Parser(prog="explainers", description="Linear regression, explained.")
    parser.add_argument("--version", action="version", version=version("explainers"))
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    fit = commands.add_parser("fit", help="fit and diagnose a model of a text table")
    fit.set_defaults(run=_fit)
    add = fit.add_argument
    add("file", metavar="FILE", help="a CSV or other text table, or - for standard input")
    add(
        "--y", required=True, metavar="COLUMN", help="what to predict: a name, or a position from 1"
    )
    add("--x", required=True, action="append", metavar="COLUMN", help="a feature; repeat for more")
    add(
        "--log", action="append", default=[], metavar="COLUMN", help="use this column's natural log"
    )
    add("--degree", type=int, default=1, help="fit a polynomial in the one x")
    add("--at", action="append", metavar="VALUE", help="predict here; give one for each --x")
    add("--json", action="store_true", help="print the report as JSON")
    add("--plot", type=Path, metavar="OUT.png", help="save the plots as .png, .svg or .pdf")
    add("--rows", type=Path, metavar="OUT.csv", help="save the fitted rows")
    add("--decimal", choices=DECIMALS, help="settle what 1,234 means")
    add("--dates", choices=DATE_ORDERS, help="settle what 03/04/2025 means")
    add("--header-line", type=int, metavar="N", help="the line with the names, or 0 for none")
    add("--separator", metavar="NAME", help=f"what parts the columns: {', '.join(SEPARATORS)}")
    add("--missing", action="append", default=[], metavar="CODE", help="such as -999, or none")
    add("--totals", choices=TOTALS, help="settle whether a row that adds up is a summary")

    build = commands.add_parser("build", help="write the whole course as a static site")
    build.set_defaults(run=_build)
    build.add_argument("folder", type=Path, metavar="DIR")
    return parser


def main(arguments: Sequence[str] | None = None) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")
    parser = _parser()
    options = parser.parse_args(arguments)
    try:
        options.run(options)
        sys.stdout.flush()
    except BrokenPipeError:  # The reader, such as head, has all that it wants.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(_CLOSED_PIPE)
    except MemoryError:
        parser.error("there is not enough memory for this table: try fewer rows or columns")
    except UnclearError as error:
        flag = f"--{error.setting.replace('_', '-')}"
        flags = " or ".join(f"{flag} {shlex.quote(str(choice))}" for choice in error.choices)
        parser.error(f"{error.doubt}; add {flags}")
    except DataError as error:
        parser.error(str(error))
    except OSError as error:
        parser.error(f"{error.filename}: {error.strerror}" if error.filename else str(error))


def _fit(options: argparse.Namespace) -> None:
    if options.plot:
        _require("matplotlib", "--plot", "figures")
    source = _read(options.file)
    for option, suffixes in _SUFFIXES.items():
        if output := getattr(options, option):
            if output.suffix.lower() not in suffixes:
                endings = " or ".join(filter(None, suffixes))
                raise DataError(f"--{option} needs a name that ends in {endings}")
            refuse_to_overwrite(output, source)

    reading = {name: getattr(options, name) for name in _READING}
    analysis = analyse(source, Request(options.y, options.x, options.log, options.degree, reading))
    code = python_code(analysis, repr("data.csv" if options.file == "-" else options.file))
    contents = report(analysis, code, options.at)

    writers: dict[Path, Writer] = {}
    if options.plot:
        from explainers.figures.report import report_figure

        figure, kind = report_figure(pictures(analysis)), options.plot.suffix[1:].lower()
        writers[options.plot] = lambda stream: figure.savefig(stream, format=kind)
    if options.rows:
        encoded = codecs.iterencode(fitted_rows(analysis), "utf-8-sig")
        writers[options.rows] = lambda stream: stream.writelines(encoded)
    write_all(writers)
    print(json.dumps(plain(contents), indent=2) if options.json else as_text(contents))


def _read(file: str) -> bytes:
    if file == "-":
        return sys.stdin.buffer.read(MOST_BYTES + 1)
    refuse_if_larger(Path(file).stat().st_size)
    with Path(file).open("rb") as stream:
        return stream.read(MOST_BYTES + 1)


def _build(options: argparse.Namespace) -> None:
    _require("material", "build", "site")
    from explainers.site.packaged import build_course

    sys.exit(build_course(options.folder))


def _require(module: str, feature: str, extra: str) -> None:
    if not find_spec(module):
        raise DataError(f'{feature} needs the {extra} extra: in a clone, pip install ".[{extra}]"')
