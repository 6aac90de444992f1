"""One build of a site: run the scripts, render each page with its values, report the faults."""

import logging
import re
from html import escape
from pathlib import Path

from jinja2 import Environment, FileSystemBytecodeCache
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page

from explainers.site.cache import digest
from explainers.site.downloads.offers import download_offered_by
from explainers.site.frontend.assets import add_assets, add_files, script_name
from explainers.site.frontend.deno import Frontend
from explainers.site.frontend.notices import notices
from explainers.site.frontend.pruning import prune_theme_styles
from explainers.site.frontend.python_runtime import runtime_files
from explainers.site.labs.page import LabFile
from explainers.site.markdown import markup
from explainers.site.markdown.extension import ExplainersExtension, Rendering
from explainers.site.markdown.page_cache import cache_render, can_cache_pages
from explainers.site.problems import AuthoringError, Problem
from explainers.site.project import Project, in_place
from explainers.site.run.inputs import PACKAGE, fingerprint
from explainers.site.run.results import Result, compute, library_versions

log = logging.getLogger("mkdocs.plugins.explainers")


class Build:
    """Faults stop a build. Under `mkdocs serve` they show on the page, and the server runs on."""

    def __init__(self, config: MkDocsConfig, *, serving: bool) -> None:
        self.config, self.serving = config, serving
        self.project = project = Project(config)
        settings = project.settings
        self.frontend = None
        if settings["frontend"]:
            styles = [project.root / style for style in settings["styles"]]
            folder = project.root / settings["frontend"]
            self.frontend = Frontend(project.root, folder, styles, project.cache)
        palette = project.root / settings["palette"] if settings["palette"] else None
        colours = _colour_variables(palette)
        self.extension = ExplainersExtension(self.frontend, colours, runs_python=settings["python"])
        self.caches_pages = can_cache_pages(config)
        config.markdown_extensions.append(self.extension)  # type: ignore[arg-type]

        self.results = compute(project, {p.script for p in project.pages.values() if p.script})
        self.site_problems = list(project.name_clashes())
        self.renderings: dict[str, Rendering] = {}
        self.addresses: dict[str, str] = {}
        self.downloads: dict[str, str] = {}
        self._content = self._site_key = ""

    def watched(self) -> set[Path]:
        """Everything outside the docs folder that a page depends on."""
        project, settings = self.project, self.project.settings
        named = [settings["frontend"], settings["palette"], *settings["inputs"]]
        folders = {PACKAGE, project.scripts, *(project.root / name for name in named if name)}
        folders |= {(project.root / style).parent for style in settings["styles"]}
        read = {Path(path).resolve() for result in self.results.values() for path in result.inputs}
        others = {
            path for path in read if path.is_file() and not any(map(path.is_relative_to, folders))
        }
        return {path for path in folders | others if path.exists()}

    def cache_templates(self, env: Environment) -> None:
        folder = self.project.cache.folder / "templates"
        folder.mkdir(parents=True, exist_ok=True)
        env.bytecode_cache = FileSystemBytecodeCache(str(folder))

    def adopt_labs(self, files: Files) -> None:
        for plain in [f for f in files if (p := self.project.pages.get(f.src_uri)) and p.is_lab]:
            files.remove(plain)
            files.append(
                LabFile(plain.src_uri, plain.src_dir, plain.dest_dir, plain.use_directory_urls)
            )

    def begin_page(self, markdown: str, page: Page, files: Files) -> str:
        known = self.project.pages.get(page.file.src_uri)
        result = self.results[known.script] if known and known.script else Result({})
        file = self.project.shown(known.path) if known else page.file.src_uri
        rendering = Rendering(file, result.values or {}, list(result.problems))
        self.extension.page = self.renderings[page.file.src_uri] = rendering
        if result.values is None:
            return "# This page's script failed"
        if self.caches_pages:
            self._site_key = self._site_key or self._key_of_site(files)
            cache_render(page, rendering, self.project.cache, digest(self._site_key, result.key))
        return in_place(markdown, page.file.content_string) if known else markdown

    def finish_page(self, html: str, page: Page) -> str:
        offer = download_offered_by(page, html, self.extension.page.values, self.config)
        if not offer:
            return html
        self.downloads[offer.address] = offer.content
        links = markup.unsearched(f'<p class="row">{offer.links}</p>')
        return html.replace(offer.after, offer.after + links, 1)

    def finish_pages(self, files: Files) -> None:
        add_files(self.downloads, files, self.config)
        if self.frontend:
            try:
                self.addresses = add_assets(self.frontend, files, self.config)
                if self.project.settings["python"]:
                    add_files(runtime_files(self.frontend), files, self.config)
                    add_files({"licences.txt": notices(self.frontend)}, files, self.config)
            except AuthoringError as error:
                self.site_problems.append(Problem(self.project.settings["frontend"], str(error)))
            self.frontend.close()
        problems = self.site_problems + [p for r in self.renderings.values() for p in r.problems]
        if problems and not self.serving:
            raise PluginError("\n".join(map(str, problems)))
        for problem in problems:
            log.error(problem)

    def finish_site(self) -> None:
        if self.frontend and not self.serving:
            prune_theme_styles(Path(self.config.site_dir), self.project.cache)

    def stylesheet(self) -> str | None:
        return self.addresses.get("site.css")

    def script(self, page: Page) -> str | None:
        return self.addresses.get(script_name(page.file.src_uri))

    def show_to_search(self, page: Page) -> None:
        self._content = page.content or ""
        page.content = markup.for_search(self._content)

    def show_to_readers(self, page: Page) -> None:
        own = self.renderings[page.file.src_uri].problems
        page.content = _error_box(self.site_problems + own) + markup.for_readers(self._content)

    def _key_of_site(self, files: Files) -> str:
        """Everything besides its own text and values that can change how a page converts."""
        config, tool = self.config, sorted(Path(__file__).parent.rglob("*.py"))
        return digest(
            [fingerprint(path) for path in tool],
            library_versions(),
            self.frontend and self.frontend.key,
            self.extension.colours,
            [dict(self.project.settings), config.markdown_extensions[:-1], config.mdx_configs],
            [repr(config.validation), log.getEffectiveLevel()],
            [(file.src_uri, file.url, file.inclusion) for file in files],
        )


def _colour_variables(palette: Path | None) -> dict[str, str]:
    """Map each colour in the style sheet's first rule to the variable that holds it."""
    first_rule = palette.read_text(encoding="utf-8").partition("}")[0] if palette else ""
    found = re.findall(r"(--[\w-]+): *(#\w{6})", first_rule)
    return {colour.lower(): f"var({name})" for name, colour in found}


def _error_box(problems: list[Problem]) -> str:
    if not problems:
        return ""
    text = escape("\n".join(map(str, problems)))
    style = "white-space: pre-wrap; border: 2px solid crimson; padding: 1em"
    return f'<pre role="alert" style="{style}">{text}</pre>'
