import csv
import json

import pytest
from playwright.sync_api import expect

CARDS = "review/flashcards/"
KEY = "explainers:flashcards"
BLOCK_STORAGE = "Object.defineProperty(window, 'localStorage', {get() { throw Error('denied') }})"


def with_storage(text):
    script = f"localStorage[{KEY!r}] ??= {json.dumps(text)}"
    return lambda page: page.add_init_script(script)


def answer(page, grade):
    page.get_by_role("button", name="Show the answer").click()
    page.get_by_role("button", name=grade).click()


def stored(page, key=KEY):
    return page.evaluate("key => localStorage.getItem(key)", key)


def test_a_forgotten_card_returns_soon_and_an_easy_one_does_not(visit):
    page = visit(CARDS, before=lambda page: page.clock.install())
    forgotten = page.locator(".deck-question").text_content()
    answer(page, "Again")
    assert page.locator(".deck-question").text_content() != forgotten
    answer(page, "Easy")
    page.clock.fast_forward("30:00")
    page.reload()
    expect(page.locator(".deck-bar")).to_contain_text("1 due")
    assert page.locator(".deck-question").text_content() == forgotten


def test_a_double_click_grades_nothing(visit):
    page = visit(CARDS)
    page.get_by_role("button", name="Show the answer").dblclick()
    assert stored(page) is None
    page.get_by_role("button", name="Good").dblclick()
    expect(page.get_by_role("button", name="Show the answer")).to_be_visible()
    assert len(json.loads(stored(page))["cards"]) == 1


def test_undo_and_reset_reach_every_open_tab(visit):
    page = visit(CARDS)
    other = page.context.new_page()
    other.goto(page.url)
    first, question = page.locator(".deck-question").text_content(), other.locator(".deck-question")
    answer(page, "Good")
    expect(question).not_to_have_text(first)
    page.get_by_role("button", name="Undo").click()
    expect(question).to_have_text(first)
    answer(page, "Good")
    page.get_by_role("button", name="Reset").dblclick()
    expect(question).not_to_have_text(first)
    page.get_by_role("button", name="Yes, reset").click()
    expect(question).to_have_text(first)
    assert json.loads(stored(page)) == {"version": 1, "cards": {}}


def test_progress_in_the_first_format_opens_whole(visit):
    first = '{"version":1,"cards":{"forced-intercept":[[1700000000000,3]],"retired":[[5,1]]}}'
    page = visit(CARDS, before=with_storage(first))
    expect(page.locator(".deck-bar")).to_contain_text("1 due")
    answer(page, "Good")
    cards = json.loads(stored(page))["cards"]
    assert (len(cards["forced-intercept"]), cards["retired"]) == (2, [[5, 1]])


@pytest.mark.parametrize(
    "damage", ["{", "null", '{"version":1,"cards":{"forced-intercept":[[1e99,3],null,["a",9]]}}']
)
def test_damaged_progress_is_set_aside_and_the_deck_works(visit, damage):
    page = visit(CARDS, before=with_storage(damage))
    answer(page, "Good")
    assert sum(map(len, json.loads(stored(page))["cards"].values())) == 1
    assert stored(page, f"{KEY}:damaged") == damage


def test_progress_from_a_later_release_is_left_alone(visit):
    page = visit(CARDS, before=with_storage('{"version":2}'))
    answer(page, "Good")
    assert stored(page) == '{"version":2}'


def test_blocked_storage_breaks_nothing(visit):
    page = visit(CARDS, before=lambda page: page.add_init_script(BLOCK_STORAGE))
    answer(page, "Good")
    expect(page.locator(".deck-bar")).to_contain_text("will not keep your progress")
    page = visit("course/least-squares/", before=lambda page: page.add_init_script(BLOCK_STORAGE))
    page.get_by_role("button", name="Edit").first.click()
    page.get_by_role("textbox", name="Python code").fill("print()")
    expect(page.get_by_text("will not keep your edit")).to_be_visible()


def test_the_anki_file_has_every_card_with_its_maths(visit):
    page = visit(CARDS)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download for Anki").click()
    lines = download.value.path().read_text(encoding="utf-8").splitlines()
    rows = list(csv.reader((line for line in lines if not line.startswith("#")), delimiter="\t"))
    assert "#separator:tab" in lines
    assert len({row[0] for row in rows}) == page.locator("details.card").count()
    assert {row[3] for row in rows} == {"theory", "analysis"}
    answers = " ".join(row[2] for row in rows)
    assert "\\(" in answers
    assert not any(leftover in answers for leftover in ("<<", "katex", "\\fit", "$$"))


def test_the_quiz_scores_first_tries(visit):
    page = visit("review/quiz/")
    question = page.locator(".question").first
    question.locator(".wrong summary").first.press("Enter")
    question.locator(".right summary").click()
    expect(page.locator("[data-enhance=score]")).to_contain_text("0 of 1 right")
