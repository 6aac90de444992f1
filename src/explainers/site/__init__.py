"""What a page's script uses: the blocks it can return, and `claim`."""

from explainers.site.blocks.claims import claim
from explainers.site.blocks.kinds import Example, Figure, Html, Output, Table, Widget

__all__ = ["Example", "Figure", "Html", "Output", "Table", "Widget", "claim"]
