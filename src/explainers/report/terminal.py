"""The report, laid out for a terminal."""

import textwrap
from typing import Any

_WIDTH = 88


def as_text(report: dict[str, Any]) -> str:
    verdicts = [
        _wrap(f"{assumption}: {status.replace('problem', 'PROBLEM')}. {evidence} {advice}")
        for assumption, status, evidence, advice, _ in report["verdicts"]
    ]
    counts = f"{report['n']:,} rows used, {report['dropped']:,} dropped."
    sections = [
        [report["title"], counts, *map(_wrap, report["notes"])],
        list(map(_wrap, report["reading"])),
        _aligned(report["coefficient_table"]),
        _aligned(report["measures"]),
        verdicts,
        [_wrap(report["how_to_read"] + " Add --plot plots.png to save them.")],
        [_wrap(report["prediction"].text)] if report["prediction"] else [],
        ["To repeat this in Python:", textwrap.indent(report["code"], "    ")],
    ]
    return "\n\n".join("\n".join(lines) for lines in sections if lines)


def _wrap(text: str) -> str:
    return textwrap.fill(text, _WIDTH, subsequent_indent="  ", break_on_hyphens=False)


def _aligned(rows: list[list[str]]) -> list[str]:
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return ["  ".join([name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in rows]
