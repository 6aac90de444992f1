"""Cut the theme's and KaTeX's styles down to the rules that the built site can use."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from explainers.site.cache import Cache, digest

_NEGATION = re.compile(r":(not|is|where|has)\([^()]*\)")
_NAME_NEEDED = re.compile(r"\.([A-Za-z][\w-]*)|\[(?:dir|data-md-color-\w+)=([\w-]+)\]")
# The theme's script adds these classes only where a page has such a class, or such a setting.
_ADDED_ONLY_WITH = {
    "md-annotation": {"annotate", "content.code.annotate"},
    "md-code__": {"content.code.copy", "content.code.select", "copy", "select"},
    "md-tooltip": {
        "annotate",
        "content.code.annotate",
        "content.tooltips",
        "content.footnote.tooltips",
    },
    "md-version": {"provider"},
    "tabbed": {"tabbed-set"},
    "rtl": {"rtl"},
}
_ICON = re.compile(r"(--[\w-]+):url\(([\"']).*?\2\);?")


def prune_theme_styles(site: Path, cache: Cache) -> None:
    names: set[str] = set()
    for page in site.rglob("*.html"):
        html = page.read_text(encoding="utf-8")
        names.update(
            *map(str.split, set(re.findall(r' (?:class|dir|data-md-color-\w+)="([^"]*)"', html)))
        )
        for settings in re.findall(r'<script id="__config".*?</script>', html):
            names.update(re.findall(r'"(content\.[\w.]+|provider)"', settings))
    unused = tuple(prefix for prefix, needed in _ADDED_ONLY_WITH.items() if not needed & names)
    # Scripts add classes too, so any word in one counts.
    for script in (*site.glob("assets/javascripts/*.js"), *site.glob("assets/*.js")):
        words = re.findall(r"[\w-]+", script.read_text(encoding="utf-8"))
        names.update(word for word in words if not word.startswith(unused))
    # Widgets build class names from parts, so their own rules all stay.
    scopes = dict.fromkeys(site.glob("assets/stylesheets/*.css"), "")
    scopes |= dict.fromkeys(site.glob("assets/site.*.css"), ".katex")
    for sheet, scope in scopes.items():
        name, css = sheet.name.partition(".")[0], sheet.read_text(encoding="utf-8")
        key = digest(
            css, sorted(names & set(re.findall(r"[\w-]+", css))), Path(__file__).read_bytes()
        )
        pruned = cache.remember(f"styles/{name}", key, partial(prune, css, names, scope))
        sheet.write_text(pruned, encoding="utf-8")


def prune(css: str, names: set[str], scope: str = "") -> str:
    """Only a selector that starts with `scope` can go."""
    from tinycss2 import parse_stylesheet  # Seldom needed once the cache is warm.

    def is_needed(selector: str) -> bool:
        return not selector.startswith(scope) or _can_match(selector, names)

    rules = parse_stylesheet(css, skip_comments=True, skip_whitespace=True)
    kept = "".join(_usable(rules, is_needed))
    return _ICON.sub(lambda icon: icon[0] if scope or f"var({icon[1]})" in kept else "", kept)


def _usable(rules: list[Any], is_needed: Callable[[str], bool]) -> Iterator[str]:
    from tinycss2 import parse_rule_list, serialize

    for rule in rules:
        if rule.type == "qualified-rule":
            selectors = re.split(r",(?![^(]*\))", serialize(rule.prelude))
            if usable := list(filter(is_needed, selectors)):
                yield f"{','.join(usable)}{{{serialize(rule.content)}}}"
        elif rule.lower_at_keyword == "media":
            if inner := "".join(_usable(parse_rule_list(rule.content, True, True), is_needed)):
                yield f"@media{serialize(rule.prelude)}{{{inner}}}"
        else:
            yield rule.serialize()


def _can_match(selector: str, names: set[str]) -> bool:
    needed = _NAME_NEEDED.findall(_NEGATION.sub("", selector))
    return all((name or value) in names for name, value in needed)
