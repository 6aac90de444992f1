"""A typed number is refused wherever a reader could meet it."""

import pytest

SCRIPT = """
from explainers.figures import panel
from explainers.site import *
from explainers.charts import Chart

def shown():
    print(%(printed)s)

def values():
    slope = 0.63
    claim(slope < 1, "the slope is under 1")
    hidden = {"b 7": "never shown 42"}
    return {
        "picture": Figure((panel(title=%(title)s), %(alt)s)),
        "table": Table({%(heading)s: ([slope], ".2f"), "Words": [%(cell)s]}),
        "words": %(words)s,
        "example": Example(shown),
        "moved": Interactive(lambda on: Frame(Chart([]), says=%(says)s if on else ""), on=Toggle()),
    }
"""
PAGE = "<<words>>\n\n<<picture>>\nCaption.\n\n<<table>>\n\n<<example>>\n\n<<moved>>\nCaption."
SOUND = dict.fromkeys(["title", "alt", "heading", "cell", "words", "says"], 'f"slope {slope:.2f}"')
SOUND["printed"] = '"$b_1$ of GPT-2"'


def typed(site, **strings):
    site.page(PAGE)
    site.script(SCRIPT % (SOUND | strings))
    return [fault.partition(" reaches")[0] for fault in site.faults(update_pins=True)]


def test_computed_and_cited_text_passes(site):
    assert typed(site, words='cited("in 1886", because="the year of the paper")') == []


@pytest.mark.parametrize(
    ("place", "line"),
    [("printed", 6), ("title", 13), ("alt", 13), ("heading", 14), ("cell", 14), ("says", 17)],
)
def test_a_number_typed_in_a_script(site, place, line):
    assert typed(site, **{place: '"slope 0.63"'}) == [
        f"scripts/chapters/index.py:{line}: typed number 0.63"
    ]


@pytest.mark.parametrize(
    "words",
    ['f"{slope:.1f}, or 0.63"', '"{} of 0.63".format("all")', 'f"{0.63}"', '"is " + "0.63"'],
)
def test_a_number_typed_among_computed_ones(site, words):
    assert typed(site, words=words) == ["scripts/chapters/index.py:15: typed number 0.63"]


def test_a_number_typed_in_a_widget_or_the_navigation(site):
    site.add_frontend()
    site.write(
        "src/widgets/typed.tsx",
        """
        const note = (n: number) => `${n} rows give a slope of 0.61`;
        export default ({ data }: { data: { n: number } }) => (
          <p title="0.62" style="margin: 10px" data-d="M0 5h20">
            0.63 {data.n > 5 ? "0.64" : note(data.n + 7)} b<sub>3</sub> {0.65}
          </p>
        );
        """,
    )
    site.write("mkdocs.yml", (site.root / "mkdocs.yml").read_text() + "nav: [Slope 0.66: index.md]")
    faults = [
        f.partition(";")[0]
        for f in site.faults(update_pins=True)
        if "typed.tsx" in f or "mkdocs" in f
    ]
    places = ["mkdocs.yml", *(f"src/widgets/typed.tsx:{line}" for line in (1, 3, 4, 4, 4))]
    numbers = [66, 61, 62, 63, 64, 65]
    assert faults == [
        f"{place}: typed number 0.{n}" for place, n in zip(places, numbers, strict=True)
    ]


def test_a_typed_number_stops_a_strict_build_only(site):
    site.page("The slope is 0.63.")
    strict = site.build()
    assert strict.returncode == 1
    assert "docs/index.md:3: typed number 0.63" in strict.stdout
    assert site.run("mkdocs", "build").returncode == 0
