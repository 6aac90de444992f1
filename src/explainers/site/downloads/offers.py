"""What a page offers for download: a lab's notebook, or its flashcards for Anki."""

from typing import Any, NamedTuple

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url

from explainers.site.downloads import notebook as lab
from explainers.site.downloads.anki import anki_file
from explainers.site.labs.page import LabFile


class Offer(NamedTuple):
    """`links` go into the page after the first `after`."""

    address: str
    content: str
    links: str
    after: str = "</p>"


def download_offered_by(
    page: Page, html: str, values: dict[str, Any], config: MkDocsConfig
) -> Offer | None:
    if isinstance(page.file, LabFile) and len(values) > 1:
        uri = page.file.src_uri
        notebook = lab.notebook(page.file.source(), values, uri, config)
        return Offer(lab.notebook_address(uri), notebook, lab.links(uri, page.url, config))
    if '<details class="card"' in html:
        address = f"downloads/{page.file.name}.txt"
        href = get_relative_url(address, page.url)
        link = f'<a class="button" download href="{href}">Download for Anki</a>'
        return Offer(
            address, anki_file(page.markdown or "", values, config.site_name), link, "</h2>"
        )
    return None
