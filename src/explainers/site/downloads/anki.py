"""A page's flashcards as a text file that Anki imports."""

import csv
import io
import re
from typing import Any

from markdown import Markdown

from explainers.site.markdown.extension import ExplainersExtension, Rendering

_CARD = re.compile(
    r'<details class="card" data-tag="(?P<tag>.+?)" id="card-(?P<name>.+?)">\s*'
    r"<summary>(?P<question>.*?)</summary>(?P<answer>.*?)</details>",
    re.DOTALL,
)
# Anki can neither follow a link into the site nor read this site's colour macros.
_SITE_ONLY = re.compile(r"</?a\b[^>]*>|\\(data|fit|truth|error|mean)(?=\{)")


def anki_file(markdown: str, values: dict[str, Any], deck: str) -> str:
    extension = ExplainersExtension()
    extension.page = Rendering(deck, values)
    # Anki typesets formulas itself, from the delimiters that arithmatex writes.
    html = Markdown(
        extensions=[extension, "admonition", "tables", "pymdownx.arithmatex"],
        extension_configs={"pymdownx.arithmatex": {"generic": True}},
    ).convert(markdown)

    text = io.StringIO()
    # With a lasting id, importing a newer file updates the cards and keeps their progress.
    text.write(f"#separator:tab\n#html:true\n#notetype:Basic\n#deck:{deck}\n")
    text.write("#guid column:1\n#tags column:4\n")
    rows = csv.writer(text, delimiter="\t", lineterminator="\n")
    for card in _CARD.finditer(html):
        sides = (
            _SITE_ONLY.sub("", " ".join(card[side].split())) for side in ("question", "answer")
        )
        rows.writerow([f"explainers-{card['name']}", *sides, card["tag"]])
    return text.getvalue()
