"""Split Markdown source into prose, formulas, code and comments, keeping line numbers."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Literal, NamedTuple

Kind = Literal["prose", "maths", "display", "code", "listing", "comment"]

SLOT = re.compile(r"<<(?=[\w\"])(?P<inside>(?:(?!<<).|\n(?!\s*\n))*?)>>|<<(?=[^\W\d])")
_IN_PARAGRAPH = r"(?:(?!\n\s*\n).)"
_INLINE = re.compile(
    rf"""\\. | <<"[^"]*"
    | (?P<code>(?P<ticks>`+)(?!`){_IN_PARAGRAPH}+?(?<!`)(?P=ticks)(?!`))
    | (?P<comment><!--.*?-->)
    | (?P<display>\$\${_IN_PARAGRAPH}+?\$\$)
    | (?P<maths>\$(?!\s)(?:\\.|(?![$\\`]){_IN_PARAGRAPH})+(?<!\s)\$(?!\d|<<))""",
    re.VERBOSE | re.DOTALL,
)
_FENCE = re.compile(r"[ >]*(`{3,}(?=[^`]*$)|~{3,})")
_CONTAINER = re.compile(r" *(!!!|\?\?\?\+?|===|:::|[-*+:]|\d+\.|\[\^.+?\]:)\s")
_INDENT = 4


class Span(NamedTuple):
    kind: Kind
    text: str
    line: int

    def line_at(self, position: int) -> int:
        return self.line + self.text.count("\n", 0, position)


def scan(markdown: str) -> Iterator[Span]:
    """Yield spans whose texts, joined, give back `markdown`."""
    line = 1
    for listing, group in groupby(_mark_listings(markdown), key=lambda marked: marked[0]):
        text = "".join(text for _, text in group)
        if listing:
            yield Span("listing", text, line)
        else:
            yield from _scan_paragraphs(text, line)
        line += text.count("\n")


def _scan_paragraphs(text: str, line: int) -> Iterator[Span]:
    kinds: tuple[Kind, ...] = ("code", "comment", "display", "maths")
    start = 0
    for match in _INLINE.finditer(text):
        for kind in kinds:
            if match[kind]:
                yield Span("prose", text[start : match.start()], line)
                line += text.count("\n", start, match.start())
                yield Span(kind, match[0], line)
                line += match[0].count("\n")
                start = match.end()
    yield Span("prose", text[start:], line)


def _mark_listings(markdown: str) -> Iterator[tuple[int, str]]:
    """Pair each line with the number of the listing it lies in, or with 0."""
    fence, listings, indented = "", 0, False
    margin, after_blank = 0, True
    for text in re.findall(r".*\n|.+", markdown):
        opening = _FENCE.match(text)
        if fence:
            yield listings, text
            if opening and opening[1].startswith(fence) and not text[opening.end() :].strip():
                fence = ""
            continue
        if not text.strip():
            after_blank = True
            yield (listings if indented else 0), text
            continue
        # Text inside an admonition or a list item is indented too; code is indented further.
        indent = len(text.expandtabs(_INDENT)) - len(text.expandtabs(_INDENT).lstrip())
        depth = indent // _INDENT * _INDENT
        was_indented, indented = indented, depth > margin and (after_blank or indented)
        if opening and not indented:
            fence = opening[1]
        elif not indented and _CONTAINER.match(text):
            margin = depth + _INDENT
        elif not indented and after_blank:
            margin = depth
        listings += bool(fence or (indented and not was_indented))
        after_blank = False
        yield (listings if fence or indented else 0), text
