"""The authoring guide's examples work as they are written."""


def test_the_new_chapter(site, guide):
    sample = guide("A new chapter")
    site.script(sample["python"])
    site.write(
        "docs/index.md",
        sample["markdown"] + "\n" + guide("Words and formulas")["markdown"],
    )
    assert site.faults(update_pins=True) == []
    assert "b_1 = 0.6000" in site.html()


def test_another_authors_site(site, guide):
    sample = guide("In your own site")
    site.write("mkdocs.yml", sample["yaml"])
    site.script(sample["python"])
    site.write("docs/index.md", sample["markdown"])
    assert "The average is 3.00." in site.html()
    assert site.run("pytest", "--update-pins").returncode == 0
    site.script(sample["python"].replace("5.0", "8.0"))
    site.write("docs/index.md", sample["markdown"] + "\nOr 42.")
    printed = site.run("pytest").stdout
    assert "average:.2f was 3.00, is now 4.00" in printed
    assert "typed number 42" in printed
