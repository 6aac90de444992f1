"""`mkdocs serve` for real, with its own copy of the package and with bytecode caching on."""

import os
import shutil
import subprocess
import sys
import time
from urllib.error import URLError
from urllib.request import urlopen

import pytest
from browsing import free_address

SCRIPT = """
from pathlib import Path
from explainers.extra import factor
from explainers.site import Widget

def values():
    with open("runs.log", "a") as log:
        log.write("ran\\n")
    value = factor * int(Path("data.txt").read_text()) + %s
    return {"value": value, "greeting": Widget("greeting", readouts={})}
"""
OTHER = """
from explainers.extra import factor

def values():
    with open("other.log", "a") as log:
        log.write("x")
    return {"value": 2 * factor}
"""
PAGE = "%s <<value>>.\n\n<<greeting>>\nA caption."
WIDGET = "export default () => <p>%s</p>;"


@pytest.fixture
def shows(site, course):
    shutil.copytree(course.root / "src/explainers", site.root / "src/explainers")
    site.add_frontend()
    site.write("src/explainers/extra.py", "factor = 2")
    site.write("src/widgets/greeting.tsx", WIDGET % "Hello")
    site.write("data.txt", "10")
    site.script(SCRIPT % 0)
    site.page(PAGE % "Value")
    site.write("docs/other.md", "# Other\n\nTwice is <<value>>.")
    site.write("scripts/chapters/other.py", OTHER)
    address = free_address()
    environment = os.environ | {"PYTHONPATH": str(site.root / "src"), "PYTHONDONTWRITEBYTECODE": ""}
    command = [sys.executable, "-m", "mkdocs", "serve", "-a", address]
    server = subprocess.Popen(command, cwd=site.root, env=environment)

    def wait_for(text, page=""):
        html, deadline = "", time.monotonic() + 60
        while text not in html:
            assert server.poll() is None
            assert time.monotonic() < deadline, f"{text!r} never appeared in {html[:5000]}"
            time.sleep(0.05)
            try:
                html = urlopen(f"http://{address}/{page}", timeout=60).read().decode()
            except (URLError, ConnectionError):
                continue
        return html

    yield wait_for
    server.terminate()
    server.wait()


def test_every_kind_of_edit_shows_and_errors_are_survived(site, shows):
    shows("Value 20.")
    site.page(PAGE % "Now")
    shows("Now 20.")
    assert (site.root / "runs.log").read_text() == "ran\n"

    site.script(SCRIPT % 1)
    shows("Now 21.")
    site.write("data.txt", "30")
    shows("Now 61.")

    # Same size and same second: the edit that cached bytecode cannot see.
    module = site.root / "src/explainers/extra.py"
    stamp = int(module.stat().st_mtime)
    site.write("next.py", "factor = 3")
    os.utime(site.root / "next.py", (stamp, stamp))
    (site.root / "next.py").replace(module)
    shows("Now 91.")

    site.write("src/widgets/greeting.tsx", WIDGET % "Howdy")
    shows("<p>Howdy</p>")

    site.write("src/explainers/extra.py", "factor = 1 / 0")
    assert "(raised at src/explainers/extra.py:1)" in shows("scripts/chapters/index.py:2: Zero")
    site.write("src/explainers/extra.py", "factor = 4")
    shows("Now 121.")
    site.page(PAGE % "<<oops>>")
    shows("docs/index.md:3: &lt;&lt;oops&gt;&gt; is unknown")
    site.page(PAGE % "Again")
    site.write("src/widgets/greeting.tsx", WIDGET % "{missing}")
    shows("missing is not defined (at src/widgets/greeting.tsx:1")
    site.write("src/widgets/greeting.tsx", WIDGET % "Back")
    html = shows("<p>Back</p>")
    assert "Again 121." in html
    assert 'role="alert"' not in html

    site.page(PAGE % "Typed 0.63 and")
    shows("docs/index.md:3: typed number 0.63")
    with (site.root / "src/explainers/site/markdown/markup.py").open("a") as own:
        own.write("\n")
    shows("restart mkdocs serve")


def test_a_library_edit_reruns_the_page_on_show_and_no_other_is_ever_stale(site, shows):
    shows("Value 20.")
    for factor in (5, 70):
        runs = (site.root / "other.log").read_text()
        site.write("src/explainers/extra.py", f"factor = {factor}")
        shows(f"Value {10 * factor}.")
        assert (site.root / "other.log").read_text() == runs
        assert f"Twice is {2 * factor}." in shows("Twice is", "other/")
        shows("Value")
