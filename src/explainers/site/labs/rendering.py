"""Have mkdocs-jupyter render the cells that ran, and keep the cells alone from its page.

The rest of that page is 590 kB of styles, and scripts from a third party.
"""

import tempfile
from pathlib import Path
from typing import Any, NamedTuple

import nbformat
from bs4 import BeautifulSoup
from mkdocs_jupyter.nbconvert2 import nb2html

from explainers.site.blocks.kinds import Block, Figure


class RanCell(NamedTuple):
    source: str
    outputs: list[Any]
    figure: Figure | None


def render(ran: dict[str, RanCell]) -> dict[str, object]:
    cells = [nbformat.v4.new_code_cell(cell.source, outputs=cell.outputs) for cell in ran.values()]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "lab.ipynb"
        nbformat.write(nbformat.v4.new_notebook(cells=cells), path)
        html = nb2html(str(path), execute=False)
    body = BeautifulSoup(html[html.index('<div class="jupyter-wrapper"') :], "html.parser")

    blocks: dict[str, object] = {}
    for (name, cell), node in zip(ran.items(), body.select(".jp-Notebook > .jp-Cell"), strict=True):
        [listing] = node.select(".jp-InputArea pre")
        printed = "".join(text.get_text() for text in node.select(".jp-OutputArea pre")).rstrip()
        drawn: dict[str, Any] = cell.figure.record if cell.figure else {"pin": "", "panels": []}
        pin = [part for part in (printed, drawn["pin"]) if part] or ["(no output)"]
        blocks[name] = Block(
            "cell", pin, listing=listing.decode_contents(), printed=printed, panels=drawn["panels"]
        )
    return blocks
