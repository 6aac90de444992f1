PAGE, NAME = "course/residuals/", "residual-patterns"
TELLTALES = {
    "Curved": ("bend", 40),
    "Funnel": ("spread_ratio", 3),
    "Outlier": ("largest", 4),
    "Heavy tails": ("largest", 3),
    "Drifting": ("neighbour_correlation", 0.5),
}


def test_each_pattern_shows_in_its_own_clue(widget):
    patterns = widget(PAGE, NAME)
    for _ in range(4):
        patterns.choose("Good")
        assert patterns.reading().startswith("Diagnosis: good.")
        assert all(patterns.number(clue) < limit for clue, limit in TELLTALES.values())
        for name, (clue, limit) in TELLTALES.items():
            patterns.choose(name)
            assert patterns.reading().startswith(f"Diagnosis: {name.lower()}.")
            assert patterns.number(clue) > limit
            assert patterns.text(clue) in patterns.reading()
        patterns.press("New sample")


def test_the_diagnosis_waits_for_a_guess(widget):
    patterns = widget(PAGE, NAME, width=375)
    height = patterns.root.bounding_box()["height"]
    patterns.choose("Guess first")
    answers = set()
    for _ in range(12):
        assert patterns.reading().startswith("Which pattern")
        assert patterns.root.locator("[data-readout].error").count() == 0
        patterns.press("Funnel")
        verdict = patterns.reading().partition(".")[0]
        assert (verdict == "Right: funnel") == (patterns.number("spread_ratio") > 3)
        assert abs(patterns.root.bounding_box()["height"] - height) < 1
        answers.add(verdict)
        patterns.press("New sample")
    assert "Right: funnel" in answers
    assert len(answers) >= 5


def test_a_guess_stays_marked_and_cannot_be_changed(widget):
    patterns = widget(PAGE, NAME)
    patterns.choose("Guess first")
    chosen = patterns.root.get_by_role("group", name="Your guess").locator("[aria-pressed=true]")
    other = patterns.root.get_by_role("button", name="Curved")
    assert chosen.count() == 0
    patterns.press("Funnel")
    verdict = patterns.reading()
    background = "node => getComputedStyle(node).backgroundColor"
    assert chosen.evaluate(background) != other.evaluate(background)

    other.click(force=True)
    other.press("Enter")
    for choice in ("Explore", "Outlier", "Guess first"):
        patterns.choose(choice)
    assert (chosen.all_inner_texts(), patterns.reading()) == (["Funnel"], verdict)

    patterns.press("New sample")
    assert chosen.count() == 0
    patterns.press("Curved")
    assert chosen.all_inner_texts() == ["Curved"]
