"""Real Chromium, looking at a strict build that is served under a sub-path."""

import subprocess
import sys

import pytest
from browsing import serving, wake
from playwright.sync_api import expect

SUB_PATH = "some/project"

# Long enough for a busy machine. Speed is the benchmarks' concern.
PATIENCE, PATIENCE_FOR_PYTHON = 15_000, 60_000


@pytest.fixture
def patience(request):
    starts_python = (
        request.node.get_closest_marker("starts_python") or "your-data" in request.node.name
    )
    milliseconds = PATIENCE_FOR_PYTHON if starts_python else PATIENCE
    expect.set_options(timeout=milliseconds)
    return milliseconds


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory, course):
    folder = tmp_path_factory.mktemp("served") / SUB_PATH
    # Not --quiet, which hides the warnings that --strict counts.
    command = [sys.executable, "-m", "mkdocs", "build", "--strict", "-d", folder]
    build = subprocess.run(command, cwd=course.root, capture_output=True, text=True)
    if build.returncode:
        pytest.fail(build.stderr + build.stdout, pytrace=False)
    return folder


@pytest.fixture(scope="session")
def site_url(site_folder):
    with serving(site_folder.parents[1]) as root:
        yield f"{root}{SUB_PATH}/"


@pytest.fixture
def visit(browser, site_url, patience):
    """Open a path of the site, with Playwright's context options.

    The test fails if the page logs an error, or asks for anything outside the site.
    """
    contexts, faults = [], []

    def open_page(path, *, width=1280, before=None, allow_errors=False, **options):
        contexts.append(browser.new_context(viewport={"width": width, "height": 900}, **options))
        contexts[-1].set_default_timeout(patience)
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(f"uncaught: {error}"))
        if not allow_errors:
            page.on(
                "console", lambda m: m.type == "error" and faults.append(f"{m.text} {m.location}")
            )
        allowed = (site_url, "data:", "blob:")
        contexts[-1].on("request", lambda r: r.url.startswith(allowed) or faults.append(r.url))
        if before:
            before(page)
        page.goto(path if path.startswith(site_url) else site_url + path)
        if options.get("java_script_enabled", True):
            wake(page)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


class WidgetDriver:
    """A reader's hands and eyes on one widget."""

    def __init__(self, page, name):
        self.page, self.root = page, page.locator(f"[data-widget={name}]")

    def text(self, readout):
        return self.root.locator(f'[data-readout="{readout}"]').inner_text()

    def number(self, readout):
        return float(self.text(readout).replace("−", "-").replace(",", "").rstrip("%"))

    def reading(self):
        return " ".join(self.root.locator(".reading").all_inner_texts())

    def slide(self, label, value):
        self.root.get_by_role("slider", name=label).fill(str(value))

    def press(self, label):
        self.root.get_by_role("button", name=label, exact=True).click()

    def choose(self, label):
        self.root.get_by_label(label, exact=True).check()

    def drag(self, label, right=0, up=0):
        handle = self.root.get_by_role("slider", name=label)
        handle.hover()
        box = handle.bounding_box()
        self.page.mouse.down()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.page.mouse.move(x + right, y - up, steps=4)
        self.page.mouse.up()


@pytest.fixture
def widget(visit):
    """widget("course/least-squares/", "workbench") opens that page and drives that widget."""
    return lambda path, name, **options: WidgetDriver(visit(path, **options), name)
