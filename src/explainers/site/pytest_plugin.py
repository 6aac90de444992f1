"""Have pytest collect `mkdocs.yml`, with the pin and prose checks of each page as its tests.

pytest loads this wherever the package is installed, so MkDocs is imported only when needed.
"""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from explainers.site.project import Page


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--update-pins", action="store_true", help="record what each page shows now")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.name in {"mkdocs.yml", "mkdocs.yaml"} and b"explainers" in file_path.read_bytes():
        return Site.from_parent(parent, path=file_path)
    return None


class Site(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        from mkdocs.config import load_config

        from explainers.site.checks.suite import Checks
        from explainers.site.project import Project

        config = load_config(str(self.path))
        if "explainers" not in config.plugins:
            return
        project = Project(config)
        self.checks = Checks(project, update_pins=self.config.getoption("--update-pins"))
        yield Check.from_parent(self, name="names", find=self.checks.names)
        yield Check.from_parent(
            self, name="widgets and navigation", find=self.checks.widgets_and_navigation
        )
        for page in project.pages.values():
            find = partial(self.checks.values, page)
            yield Check.from_parent(self, name=f"values[{page.uri}]", find=find, computes=page)
            if project.checks_prose(page):
                find = partial(self.checks.prose, page)
                yield Check.from_parent(self, name=f"prose[{page.uri}]", find=find, computes=page)

    def setup(self) -> None:
        mine = [item for item in self.session.items if item.parent is self]
        self.checks.prepare([i.computes for i in mine if isinstance(i, Check) and i.computes])


class Check(pytest.Item):
    def __init__(
        self, *, find: Callable[[], list[str]], computes: "Page | None" = None, **kwargs: Any
    ) -> None:
        super().__init__(**kwargs)
        self.find, self.computes = find, computes

    def runtest(self) -> None:
        if faults := self.find():
            pytest.fail("\n".join(faults), pytrace=False)

    def reportinfo(self) -> tuple[Path, None, str]:
        return self.path, None, self.name
