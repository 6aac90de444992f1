"""Turn a `!!! quiz` or `!!! predict` admonition into options that open to give feedback.

They are `<details>` elements, so they work with a keyboard and without JavaScript.
"""

import re
from collections.abc import Callable
from xml.etree.ElementTree import Element, SubElement

from markdown.treeprocessors import Treeprocessor

_KINDS = {"admonition quiz": "quiz", "admonition predict": "predict"}
_OPTION = re.compile(r"\[(?P<mark>[ xX])\] +(?P<answer>.+)\n(?P<feedback>\s*\S(?s:.*))")


class Questions(Treeprocessor):
    def __init__(self, report: Callable[[str, int, str], None]) -> None:
        super().__init__()
        self.report = report

    def run(self, root: Element) -> None:
        boxes = [box for box in root.iter("div") if box.get("class") in _KINDS]
        for index, box in enumerate(boxes):
            if fault := _rebuild(box):
                self.report(r"(quiz|predict)\b", index, fault)


def _rebuild(box: Element) -> str | None:
    listing = box.find("ul")
    items = [] if listing is None else list(listing)
    options = [_OPTION.fullmatch("".join(item.itertext()).strip()) for item in items]
    if listing is None or len(options) < 2:
        return "a question needs a list of at least two options"
    if not all(options):
        return "each option needs a line `- [ ] answer` and its feedback on the line below"
    if sum(option["mark"] != " " for option in options if option) != 1:
        return "a question needs exactly one option marked [x]"

    box.set("class", f"question {_KINDS[box.attrib['class']]}")
    for title in box.findall("p[@class='admonition-title']"):
        title.set("class", "question-text")
    listing.clear()
    listing.tag = "div"
    listing.attrib = {"class": "options", "data-search-exclude": ""}
    for option in filter(None, options):
        right = option["mark"] != " "
        details = SubElement(listing, "details", {"class": "right" if right else "wrong"})
        SubElement(SubElement(details, "summary"), "span").text = option["answer"]
        verdict = SubElement(SubElement(details, "p"), "strong")
        verdict.text = "Right." if right else "Not quite."
        verdict.tail = " " + option["feedback"].strip()
    return None
