"""A glossary's terms: each is its own search result, and labels the section that teaches it."""

import json
import re
from collections.abc import Iterator
from html import escape, unescape
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urljoin

from markdown.extensions.toc import slugify

_ENTRY = re.compile(
    r'<dt class="term"(?: data-also="(?P<also>[^"]*)")?>(?P<name>[^<]+)</dt>(?P<meaning>.*?</dd>)',
    re.DOTALL,
)
_ANCHORED = re.compile(r'<dt class="term" (id="[^"]*")>([^<]+)</dt>')


class Term(NamedTuple):
    spellings: list[str]
    taught_at: str
    """The address of its definition's last link, from the root of the site."""


def terms_in(html: str, page_address: str) -> Iterator[Term]:
    for entry in _ENTRY.finditer(html):
        names = unescape(", ".join(filter(None, entry.group("name", "also"))))
        for link in re.findall(r'<a href="([^"]*)"', entry["meaning"])[-1:]:
            yield Term(names.split(", "), urljoin(page_address, link))


def anchored(html: str) -> str:
    def with_anchor(entry: re.Match[str]) -> str:
        anchor = slugify(unescape(entry["name"]).split(",")[0].replace("–", "-"), "-")
        return f'<dt class="term" id="term-{anchor}">{entry["name"]}</dt>{entry["meaning"]}'

    return _ENTRY.sub(with_anchor, html)


def as_headings(html: str) -> str:
    """The search plugin starts a result at each heading."""
    return _ANCHORED.sub(r"<h3 \1>\2</h3>", html)


def rank_sections(index_file: Path, terms: list[Term]) -> None:
    """Tag each term's section, as tags outweigh all else in Material's search."""
    index = json.loads(index_file.read_text(encoding="utf-8"))
    sections = {section["location"]: section for section in index["docs"]}
    for spellings, address in terms:
        if section := sections.get(address) or sections.get(address.partition("#")[0]):
            section.setdefault("tags", []).extend(escape(s, quote=False) for s in spellings)
    # A query is a prefix, so a function would lose to a rarer one that begins with its name.
    anchors = [address for address in sections if "#" in address]
    for address, following in pairwise(sorted(anchors)):
        if following.startswith(address) and "<code>" in sections[address]["title"]:
            sections[address]["boost"] = 2 * sections[address].get("boost", 1)
    compact = json.dumps(index, separators=(",", ":"), ensure_ascii=False)
    index_file.write_text(compact, encoding="utf-8")
