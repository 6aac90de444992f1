"""Time builds and prose edits: a generated site beside the stock plugins, then the course."""

import json
import os
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.request import urlopen

from browsing import free_address

ROOT = Path(__file__).parents[2]
PAGES, MANY_PAGES, REPEATS = 12, 50, 5
MKDOCS = [sys.executable, "-m", "mkdocs"]
PROSE = "A fitted line is an estimate, and it wobbles from one sample to the next. " * 8 + "\n\n"
# Each page fits 500 samples, prints one number and draws one figure.
WORK = """\
import numpy as np
from matplotlib.figure import Figure as Sheet
random = np.random.RandomState({seed})
x = random.uniform(0, 10, 200)
slopes = [np.polyfit(x, 2.5 * x + random.normal(0, 2, 200), 1)[0] for _ in range(500)]
ax = Sheet(figsize=(3.4, 2.5)).add_subplot()
ax.hist(slopes, 30)
"""
STOCK_PAGE = """\
```python exec="on" html="on"
{work}import io
svg = io.StringIO()
ax.figure.savefig(svg, format="svg")
print(f"<p>{{np.std(slopes):.4f}}</p>", svg.getvalue())
```
"""
OUR_SCRIPT = """\
{work}from explainers.site import Figure
def values():
    return {{"spread": np.std(slopes), "picture": Figure((ax, "The slopes."))}}
"""


def generate(root: Path, pages: int, *, stock: bool) -> Path:
    """Write the same site for either stack, with one notebook, and return a page to edit."""
    files = {
        "docs/lab.py": f"# %% [markdown]\n# # Lab\n\n# %%\n{WORK.format(seed=0)}print(len(x))\n"
    }
    for number in range(pages):
        name, work = f"page-{number}" if number else "index", WORK.format(seed=number)
        computed = (
            STOCK_PAGE.format(work=work) if stock else "<<spread:.4f>>\n\n<<picture>>\nSlopes.\n"
        )
        files[f"docs/{name}.md"] = f"# Page\n\n{PROSE * 10}{computed}"
        if not stock:
            files[f"scripts/chapters/{name}.py"] = OUR_SCRIPT.format(work=work)
    jupyter = {"mkdocs-jupyter": {"execute": True, "include": ["*.py"], "cache": True}}
    plugins = ["markdown-exec", jupyter] if stock else [{"explainers": {"labs": "lab.py"}}]
    files["mkdocs.yml"] = json.dumps(
        {
            "site_name": "Generated",
            "theme": "material",
            "plugins": ["search", *plugins],
            "markdown_extensions": ["pymdownx.superfences"],
        }
    )
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")
    return root / "docs/index.md"


def copy_course(root: Path) -> Path:
    for name in ("docs", "src", "scripts", "node_modules"):
        shutil.copytree(ROOT / name, root / name, symlinks=True)
    for name in ("mkdocs.yml", "deno.json", "deno.lock", "LICENSE"):
        shutil.copy(ROOT / name, root)
    return root / "docs/course/least-squares.md"


@contextmanager
def without_page_cache(root: Path) -> Iterator[None]:
    """An extension that the cache does not know turns it off."""
    config, heading = root / "mkdocs.yml", "markdown_extensions:\n"
    usual = config.read_text()
    config.write_text(usual.replace(heading, f"{heading}  - meta\n"))
    shutil.rmtree(root / ".cache", ignore_errors=True)
    yield
    config.write_text(usual)


def build(root: Path) -> tuple[float, float]:
    """Return the seconds that it took, and the cores that it kept busy."""

    def processor_seconds() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    start, used = time.perf_counter(), processor_seconds()
    subprocess.run([*MKDOCS, "build", "--quiet"], cwd=root, env=own_library(root), check=True)
    seconds = time.perf_counter() - start
    return seconds, (processor_seconds() - used) / seconds


@contextmanager
def served(root: Path) -> Iterator[Callable[[str, str], float]]:
    """Gives a function that times how long a page takes to show some text."""
    address = free_address()

    def wait_for(path: str, text: str) -> float:
        start = time.perf_counter()
        while time.perf_counter() - start < 300:
            with suppress(OSError), urlopen(f"http://{address}/{path}") as response:
                if text in response.read().decode():
                    return time.perf_counter() - start
            time.sleep(0.02)
        raise TimeoutError(f"{text!r} never showed")

    command = [*MKDOCS, "serve", "--quiet", "-a", address]
    with subprocess.Popen(command, cwd=root, env=own_library(root)) as server:
        try:
            wait_for("", "<h1")
            yield wait_for
        finally:
            server.terminate()


def own_library(root: Path) -> dict[str, str]:
    return os.environ | {"PYTHONPATH": str(root / "src")}


def prose_edit(root: Path, page: Path) -> float:
    """The median time from saving a page to `mkdocs serve` answering with the new text."""
    path = page.relative_to(root / "docs").with_suffix("").as_posix().removesuffix("index")
    times, usual = [], page.read_bytes()
    with served(root) as wait_for:
        time.sleep(3)  # The server loads its libraries meanwhile.
        for edit in range(REPEATS):
            # Lands all round the watcher's cycle, whether that is 0.5 s or 0.1 s.
            time.sleep(1 + edit * 0.12)
            with page.open("a", encoding="utf-8") as file:
                file.write(f"\nEdit {'x' * edit}.\n")
            times.append(wait_for(path, f"Edit {'x' * edit}."))
    page.write_bytes(usual)
    return statistics.median(times)


def library_edits(root: Path) -> list[float]:
    """For each chapter, the time from saving a module that every script imports to a fresh page."""
    module = root / "src/explainers/core/errors.py"
    pages = sorted((root / "docs/course").glob("*.md"))
    module.write_text(module.read_text() + "STAMP = 'Stamp'\n")
    for page in pages:
        page.write_text(page.read_text() + "\n<<stamp>>.\n")
        with (root / f"scripts/chapters/{page.stem}.py").open("a") as script:
            script.write("\nfrom explainers.core.errors import STAMP\n")
            script.write("values = lambda usual=values: usual() | {'stamp': STAMP}\n")
    times = []
    with served(root) as wait_for:
        for page in pages:
            wait_for(f"course/{page.stem}/", "Stamp")
            time.sleep(1)
            module.write_text(module.read_text() + f"STAMP = 'Stamp for {page.stem}'\n")
            times.append(wait_for(f"course/{page.stem}/", f"Stamp for {page.stem}"))
    return times


def measure(name: str, root: Path, page: Path) -> tuple[float, float]:
    cold, cores = build(root)
    warm = statistics.median(build(root)[0] for _ in range(REPEATS))
    edit = prose_edit(root, page)
    print(f"| {name} | {cold:.1f} | {cores:.1f} | {warm:.2f} | {edit:.2f} |")
    return warm, edit


def main() -> None:
    os.environ["NO_MKDOCS_2_WARNING"] = "1"
    print(
        "| Site | Cold build, s | Cores busy | Warm build, s | Prose edit, s |\n"
        "|---|--:|--:|--:|--:|"
    )
    with tempfile.TemporaryDirectory() as folder:
        stock, ours, large, course = (Path(folder) / name for name in "abcd")
        slow = measure(f"{PAGES} pages, stock", stock, generate(stock, PAGES, stock=True))
        fast = measure(f"{PAGES} pages, ours", ours, generate(ours, PAGES, stock=False))
        measure(f"{MANY_PAGES} pages, ours", large, generate(large, MANY_PAGES, stock=False))
        page = copy_course(course)
        measure("The course", course, page)
        with without_page_cache(course):
            measure("The course, with no page cache", course, page)
        edits = library_edits(course)
    print(f"\nA library edit: median {statistics.median(edits):.2f} s, worst {max(edits):.2f} s.")
    print(
        f"\nOver stock: warm build {slow[0] / fast[0]:.1f}x, prose edit {slow[1] / fast[1]:.1f}x."
    )


if __name__ == "__main__":
    main()
