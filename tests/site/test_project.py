"""How pages, scripts, pins and chapter numbers find each other."""

import pytest


def test_pages_of_one_name_keep_scripts_and_pins_in_their_folders(site):
    for week in "ab":
        site.write(f"docs/{week}/intro.md", "# Intro\n\n<<week>>")
        site.write(
            f"scripts/chapters/{week}/intro.py", f"values = lambda: {{'week': 'Week {week}'}}"
        )
    assert site.run("pytest", "--update-pins").returncode == 0
    site.html()
    for week in "ab":
        assert f"week = Week {week}" in (site.root / f"tests/pins/{week}/intro.txt").read_text()
        assert f"Week {week}" in (site.root / f"site/{week}/intro/index.html").read_text()


def test_a_page_with_no_script_names_the_path_once(site):
    (site.root / "scripts/chapters/index.py").unlink()
    site.page("<<a>> <<b>>\n\n<<c>>")
    [fault] = site.faults()
    assert fault.endswith(
        "<<a>> needs this page's script, which should be at scripts/chapters/index.py"
    )


@pytest.mark.parametrize(
    "merged", ["{**one(), **two()}", "one() | two()", "{**one(), 'mean': 2.0}"]
)
def test_two_sections_cannot_give_one_key(site, merged):
    site.script(f"one = two = lambda: {{'mean': 1.0}}\ndef values():\n    return {merged}")
    [fault] = site.faults()
    assert (
        fault
        == "scripts/chapters/index.py:3: AuthoringError: two sections both give mean; rename one"
    )


def test_chapters_are_numbered_by_the_navigation(site):
    settings = (site.root / "mkdocs.yml").read_text() + "      chapters: course/*\n"
    site.page("See chapter <<chapter.slopes>>.")
    for name in ("means", "slopes"):
        site.write(f"docs/course/{name}.md", f"# {name}")
    for order, number in ((["means", "slopes"], 2), (["slopes", "means"], 1)):
        pages = ", ".join(f"{name.title()}: course/{name}.md" for name in order)
        site.write("mkdocs.yml", f"{settings}nav: [index.md, Part: [{pages}]]")
        html = site.html()
        assert f"See chapter {number}." in html
        assert f"{number}. Slopes" in html
    site.page("See chapter <<chapter.slope>>.")
    assert "did you mean slopes?" in site.faults()[0]
