from itertools import product

import pytest

PAGE = "course/validation/"
DEALS, MODELS = ("Deal at random", "Deal by patient"), ("Join the dots", "Straight line")


def test_only_grouped_folds_pick_the_model_that_is_better_on_new_patients(widget):
    folds, pooled, truth, readings = widget(PAGE, "folds"), [], [], []
    for deal, model in product(DEALS, MODELS):
        folds.choose(deal)
        folds.choose(model)
        pooled.append(folds.number("pooled"))
        truth.append(folds.number("truth"))
        readings.append(folds.reading())
    random_dots, random_line, grouped_dots, grouped_line = pooled
    assert random_dots < random_line
    assert grouped_dots > grouped_line
    assert truth[0] > truth[1]
    assert ["flatter" in reading for reading in readings] == [True, True, False, False]


def test_the_folds_add_up_to_the_overall_score(widget):
    folds, squares = widget(PAGE, "folds"), []
    folds.choose("Deal by patient")
    for fold in range(1, 5):
        folds.slide("Held-out fold", fold)
        assert folds.number("training") == 0
        squares.append(folds.number("held_out") ** 2)
    assert (sum(squares) / 4) ** 0.5 == pytest.approx(folds.number("pooled"), abs=0.1)


@pytest.mark.parametrize("width", [375, 1280])
def test_it_keeps_its_height(widget, width):
    folds, heights = widget(PAGE, "folds", width=width), set()
    for choice in (*DEALS, *MODELS):
        folds.choose(choice)
        heights.add(round(folds.root.bounding_box()["height"]))
    assert len(heights) == 1


def test_a_released_link_opens_its_state(widget):
    folds = widget(f"{PAGE}?folds.model=line&folds.deal=grouped&folds.fold=3#widget-folds", "folds")
    assert folds.root.get_by_role("slider").get_attribute("aria-valuetext") == "3 of 4"
    assert folds.text("pooled") == "8.9"
    assert folds.page.locator("#widget-folds").count() == 1
