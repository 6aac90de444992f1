"""Time the report through the command and the page."""

import io
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from browsing import chromium, serving

from explainers import datasets

# Started from a small process of its own, so that it is not charged with this one's memory.
PEAK_MEMORY = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True); "
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


def table(rows: int, style: str = "plain", seed: int = 0) -> bytes:
    x, y = (column.tolist() for column in datasets.noisy_line(rows, 250, 1000, 200, seed))
    if style == "plain":
        lines = (f"{a:.5f},{b:.5f}" for a, b in zip(x, y, strict=True))
    else:
        days = (np.datetime64("2000-01-01") + (np.array(x) * 900).astype(int)).tolist()
        swap = str.maketrans(",.", ".,")
        euros = (f"{value:,.2f} €".translate(swap) for value in y)
        lines = (f'{day:%d.%m.%Y},"{price}"' for day, price in zip(days, euros, strict=True))
    return "\n".join(["x,y", *lines]).encode()


def wide_table(rows: int, gaps: bool) -> bytes:
    values = np.random.RandomState(0).normal(50, 10, (rows, 4))
    values[:, 3] += values[:, :3].sum(axis=1)
    text = io.BytesIO()
    np.savetxt(text, values, "%.4f", ",", header="a,b,c,y", comments="")
    return re.sub(rb",[\d.]+00\n", b",\n", text.getvalue()) if gaps else text.getvalue()


def timed(*arguments: object) -> tuple[float, float]:
    """The best seconds of three runs of Python, and the peak megabytes."""

    def once() -> tuple[float, float]:
        start, command = time.perf_counter(), [sys.executable, *map(str, arguments)]
        printed = subprocess.check_output([sys.executable, "-c", PEAK_MEMORY, *command], text=True)
        return time.perf_counter() - start, int(printed.split()[-1]) / 1e3

    return min(once() for _ in range(3))


def command(file: Path, features: str = "x") -> tuple[float, float]:
    return timed("-m", "explainers", "fit", file, "--y=y", *(f"--x={x}" for x in features))


def page(site: Path) -> None:
    with serving(site) as root, chromium() as browser:
        tab = browser.new_page()
        tab.goto(f"{root}practice/your-data/", wait_until="networkidle")
        for name, rows in (("First table, loading Python", 100), ("100,000 rows", 100_000)):
            content, start = table(rows), time.perf_counter()
            tab.get_by_label("Choose a file").set_input_files(
                {"name": "table.csv", "mimeType": "text/csv", "buffer": content}
            )
            tab.locator("[data-readout=n]", has_text=f"{rows:,}").wait_for(timeout=120_000)
            print(f"| Page | {name} | {time.perf_counter() - start:.1f} | |")


def main(site: Path) -> None:
    print("| Through | Table | Seconds | Peak MB |\n|---|---|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "table.csv"
        for rows, style in (
            (100, "plain"),
            (10**5, "plain"),
            (10**6, "plain"),
            (10**6, "dates and euros"),
        ):
            file.write_bytes(table(rows, style))
            seconds, megabytes = command(file)
            print(f"| Command | {rows:,} rows, {style} | {seconds:.1f} | {megabytes:.0f} |")
        page(site)

        print("\n| Table | Our s | Its s | Speed-up | Our / its peak MB |\n|---|--:|--:|--:|--:|")
        for rows, gaps in ((300, False), (10**6, False), (10**6, True)):
            file.write_bytes(wide_table(rows, gaps))
            ours, theirs = (
                command(file, "abc"),
                timed(Path(__file__).with_name("peer_report.py"), file),
            )
            name = f"{rows:,} rows, three x" + (", 1% of y missing" if gaps else "")
            speed = f"{ours[0]:.2f} | {theirs[0]:.2f} | {theirs[0] / ours[0]:.1f}×"
            print(f"| {name} | {speed} | {ours[1]:.0f} / {theirs[1]:.0f} |")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
