"""Turn matplotlib axes into compact inline SVG, and into the data that was drawn."""

import hashlib
import io
import re
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure

_REPEATABLE_WITH_REAL_TEXT: Any = {"svg.hashsalt": "explainers", "svg.fonttype": "none"}


def as_svg(ax: Axes) -> str:
    """Draw the figure that holds `ax`. The page's style sheet sets its size and its type."""
    buffer = io.StringIO()
    with matplotlib.rc_context(_REPEATABLE_WITH_REAL_TEXT):
        _figure_of(ax).savefig(buffer, format="svg", transparent=True)
    svg = buffer.getvalue()
    svg = svg[svg.index("<svg") :]
    # matplotlib's own rule for `*` would restyle the whole page once inlined.
    svg = re.sub(r"<(metadata|style)\b.*?</\1>", "", svg, flags=re.S)
    svg = re.sub(r'<svg\b[^>]*(viewBox="[^"]*")[^>]*>', r"<svg \1>", svg)
    svg = re.sub(r"<[^>]+>", lambda tag: _shorten_tag(tag[0]), svg)
    svg = re.sub(r">\s+<", "><", svg).strip()
    return _own_ids(_without_idle_markup(svg))


def drawn_data(ax: Axes) -> dict[str, object]:
    """Collect the labels, limits and coordinates of everything in the figure that holds `ax`."""
    data: dict[str, object] = {}
    for index, axes in enumerate(_figure_of(ax).axes):
        marks: dict[str, object] = {
            "axes": f"{axes.get_xlabel()} / {axes.get_ylabel()}",
            "limits": [float(limit) for limit in (*axes.get_xlim(), *axes.get_ylim())],
            "title": " ".join(axes.get_title(side) for side in ("left", "center", "right")).strip(),
            "text": " | ".join(text.get_text() for text in axes.texts),
            "lines": _columns(
                # A line across the whole plot keeps its points in the plot's units, not the data's.
                [
                    (line.get_transform() - axes.transData).transform(line.get_xydata())
                    for line in axes.lines
                ]
            ),
            "points": _columns(
                [c.get_offsets() for c in axes.collections if isinstance(c, PathCollection)]
            ),
            "shapes": _columns(
                [p.get_patch_transform().transform(p.get_path().vertices) for p in axes.patches]
                + [
                    path.vertices
                    for c in axes.collections
                    if not isinstance(c, PathCollection)
                    for path in c.get_paths()
                ]
            ),
            "shades": [
                np.ma.filled(shades.astype(float), np.nan).ravel().tolist()
                for mapped in (*axes.images, *axes.collections)
                if (shades := mapped.get_array()) is not None
            ],
        }
        prefix = f"axes{index}." if index else ""
        data |= {prefix + kind: found for kind, found in marks.items() if found}
    return data


def _figure_of(ax: Axes) -> Figure:
    figure = ax.get_figure(root=True)
    assert figure is not None
    return figure


def _columns(point_sets: list[Any]) -> dict[str, object]:
    if not point_sets:
        return {}
    x, y = np.concatenate([np.asarray(points, dtype=float) for points in point_sets]).T
    return {"x": x.tolist(), "y": y.tolist()}


def _shorten_tag(tag: str) -> str:
    tag = re.sub(r"\s+", " ", tag).replace("xlink:href", "href")
    if tag.startswith("<g "):
        tag = re.sub(r' id="[^"]*"', "", tag)
    if tag.startswith("<text "):
        tag = re.sub(r' transform="rotate\(-?0 [^"]*"', "", tag)
        tag = re.sub(r'font-(size|family): [^;"]*(; )?', "", tag)
    return re.sub(
        r' (d|x|y|width|height)="[^"]*"',
        lambda found: re.sub(r"-?\d+\.\d+", lambda n: f"{round(float(n[0]), 1):g}", found[0]),
        tag,
    )


def _without_idle_markup(svg: str) -> str:
    """Drop groups that set nothing, shapes that paint nothing, and spaces in paths."""
    is_bare: list[bool] = []

    def group(tag: re.Match[str]) -> str:
        if tag[0] == "</g>":
            return "" if is_bare.pop() else tag[0]
        is_bare.append(tag[0] == "<g>")
        return "" if is_bare[-1] else tag[0]

    svg = re.sub(r'<g(?: [^>]*)?/>|<defs></defs>|<path d="[^"]*" style="fill: none"/>', "", svg)
    svg = re.sub(r"</?g(?: [^>]*)?>", group, svg)
    return re.sub(r'(?<=<path d=")[^"]*', lambda d: re.sub(r" ?([A-Za-z]) ?", r"\1", d[0]), svg)


def _own_ids(svg: str) -> str:
    """Rename ids after the drawing itself, as all the drawings of a page share one document."""
    prefix = hashlib.sha256(svg.encode()).hexdigest()[:5]
    for index, old in enumerate(re.findall(r' id="([^"]+)"', svg)):
        svg = re.sub(rf'(?<=["#]){re.escape(old)}(?=[")])', f"f{prefix}{index}", svg)
    return svg
