"""A flashcard, `!!! card <tag> <id> "Question"`, becomes a `<details>` that opens on its answer."""

from collections.abc import Callable
from xml.etree.ElementTree import Element

from markdown.treeprocessors import Treeprocessor

_OPENING = r"card\b"


class Cards(Treeprocessor):
    def __init__(self, report: Callable[[str, int, str], None]) -> None:
        super().__init__()
        self.report = report

    def run(self, root: Element) -> None:
        boxes = [
            b for b in root.iter("div") if b.get("class", "").split()[:2] == ["admonition", "card"]
        ]
        seen = set()
        for index, box in enumerate(boxes):
            words = box.attrib["class"].split()[2:]
            if len(words) != 2 or len(box) < 2:
                self.report(_OPENING, index, 'a card is `!!! card tag id "Question"` and an answer')
                continue
            tag, name = words
            if name in seen:
                self.report(_OPENING, index, f"another card has the id {name}")
            seen.add(name)
            box.tag, box.attrib = (
                "details",
                {"class": "card", "data-tag": tag, "id": f"card-{name}"},
            )
            box[0].tag, box[0].attrib = "summary", {}
