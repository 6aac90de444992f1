"""What a page's script uses: the blocks it can return, their parts, `claim` and `cited`."""

from explainers.site.blocks.claims import cited, claim
from explainers.site.blocks.controls import Choice, Cycle, Slider, Toggle
from explainers.site.blocks.formats import show
from explainers.site.blocks.interactive import Frame, Interactive, Readout
from explainers.site.blocks.kinds import Example, Figure, Html, Output, Table, Widget

__all__ = [
    "Choice",
    "Cycle",
    "Example",
    "Figure",
    "Frame",
    "Html",
    "Interactive",
    "Output",
    "Readout",
    "Slider",
    "Table",
    "Toggle",
    "Widget",
    "cited",
    "claim",
    "show",
]
