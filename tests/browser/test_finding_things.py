"""Search, the menu, the library's reference and the page for a wrong address."""

import re

import pytest
from playwright.sync_api import expect

from explainers.site.markdown.terms import terms_in

AS_TYPED = {
    "error-measures": ["R2", "R²", "r squared", "R-squared", "rmse"],
    "assumptions": ["Durbin-Watson", "durbin watson", "heteroskedasticity", "heteroscedasticity"],
    "residuals": ["Q-Q", "qq plot", "cooks distance"],
    "gradient-descent": ["eta", "lambda"],
    "least-squares": ["leverage", "OLS"],
    "inference": ["p value"],
}
SAYS = "text => document.querySelector('.md-search-result__meta').textContent.includes(text)"


def results(page, query):
    """The links of each page found, best first. A page's own link comes before its sections'."""
    box, items = page.get_by_role("textbox", name="Search"), page.locator(".md-search-result__item")
    for text, status in (("", "Type to start"), (query, "matching")):
        box.fill(text)
        box.press("End")
        page.wait_for_function(SAYS, arg=status)
    return items.evaluate_all("all => all.map(i => [...i.querySelectorAll('a')].map(a => a.href))")


def test_the_chapter_that_teaches_a_term_is_in_the_first_three(visit, course):
    from markdown import markdown

    glossary = course.pages["reference/glossary.md"].markdown()
    terms = terms_in(markdown(glossary, extensions=["def_list", "attr_list"]), "reference/")
    wanted = [(word, name) for name, words in AS_TYPED.items() for word in words]
    for spellings, address in terms:
        wanted += [(word, re.match(r"course/([\w-]+)", address)[1]) for word in spellings]
    assert len(wanted) > 150

    page = visit("")
    lost = [
        word
        for word, chapter in wanted
        if not any(f"course/{chapter}/" in links[0] for links in results(page, word)[:3])
    ]
    assert lost == []


@pytest.mark.parametrize(
    ("query", "place"),
    [
        ("leverage", "glossary/#term-leverage"),
        ("RMSE", "glossary/#term-rmse"),
        ("fit_line", "library/#explainers.fit_line"),
        ("cross_validate", "library/#explainers.cross_validate"),
    ],
)
def test_a_term_or_a_function_finds_its_own_entry(visit, query, place):
    page = visit("")
    best_sections = [link for links in results(page, query)[:3] for link in links[1:2]]
    assert any(link.endswith(place) for link in best_sections), best_sections
    page.locator(f".md-search-result a[href$='{place}']").click()
    expect(page.locator(":target")).to_be_in_viewport()


def test_on_a_phone_a_result_on_this_page_scrolls_there(visit):
    page = visit("course/inference/", width=375)
    page.locator(".md-header__button[for=__search]").click()
    page.wait_for_selector("body[data-md-scrolllock]", state="attached")
    results(page, "null hypothesis")
    page.locator(".md-search-result__item > a[href*='inference/#']").first.click()
    page.wait_for_selector("body:not([data-md-scrolllock])", state="attached")
    expect(page.locator(":target")).to_be_in_viewport()


def test_tab_skips_a_closed_menu_and_walks_an_open_one(visit):
    page = visit("course/inference/", width=1100)

    def tab_stops(count):
        for _ in range(count):
            page.keyboard.press("Tab")
            yield page.evaluate(
                "[document.activeElement.ariaLabel, !!document.activeElement.closest('.md-nav')]"
            )

    stops = list(tab_stops(12))
    assert ["Menu", False] in stops
    assert not any(is_in_menu for _, is_in_menu in stops)

    button, focus = page.get_by_role("button", name="Menu"), page.locator(".md-nav :focus")
    button.press("Enter")
    expect(focus).to_contain_text("Intervals and tests")
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Enter")
    expect(focus).to_have_text("Home")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(focus).to_contain_text("Least squares")
    expect(focus).to_be_in_viewport()
    page.keyboard.press("Escape")
    expect(button).to_be_focused()


def test_the_library_is_a_list_whose_entries_open(visit):
    page = visit("reference/library/#explainers.fit_line")
    expect(page.get_by_text("fit_line(x, y)", exact=True)).to_be_visible()
    assert page.evaluate("document.documentElement.scrollHeight") < 12_000


def test_a_wrong_address_has_a_way_back(site_folder):
    html = (site_folder / "404.html").read_text(encoding="utf-8")
    assert re.search(r'<a class="md-button" href="[^"]*/\.?">', html)
