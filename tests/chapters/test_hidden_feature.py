def test_the_effect_that_correlation_hides(shown):
    expected = {
        "spans.size:,d": "450,000",
        "spans.age:,d": "40,000",
        "noise:,d": "20,000",
        "spreads.age:,.0f": "12,200",
        "outranked:.0%": "37%",
        "true_correlation:.2f": "−0.09",
        "luck:.2f": "0.09",
        "age_alone.low:,.0f": "−1,900",
        "age_alone.high:,.0f": "1,200",
        "alone.age.correlation:.4f": "−0.0392",
        "price_only.correlation:.4f": "−0.5758",
        "price_only.slope:.2f": "−845.14",
        "both.correlation:.4f": "−0.5769",
        "pair.age.estimate:.2f": "−848.34",
        "yearly_fall:.2f": "844.94",
        "terms.door_colour.p_value:.3f": "0.694",
        "joint.r_squared:.4f": "0.9800",
        "pooled.estimate:.3f": "−0.085",
        "species.Adelie:+.2f": "+0.18",
        "species.Chinstrap:+.2f": "+0.22",
        "species.Gentoo:+.2f": "+0.20",
    }
    page = shown("hidden-feature")
    assert {slot: page[slot] for slot in expected} == expected


def test_the_examples_print_the_slopes_alone_and_jointly(shown):
    def rows(name):
        return [line.split() for line in shown("hidden-feature")[name].splitlines()]

    assert rows("one_at_a_time")[1:] == [
        ["size", "+0.9849", "3043.86", "0.9700"],
        ["age", "-0.0392", "-332.50", "0.0015"],
        ["door_colour", "+0.0419", "5160.69", "0.0018"],
    ]
    assert rows("jointly") == [["size", "3063.66"], ["age", "-844.94"], ["door_colour", "-640.39"]]
    assert [row[:2] for row in rows("by_formula")[2:]] == rows("jointly")
    assert rows("by_formula")[-1][-1] == "0.694"
    assert [row[-1] for row in rows("adjusting")] == ["-845.14", "-848.34"]


def test_adjusting_for_a_collider_makes_the_effect_that_theory_gives(shown):
    """The error is one of three equal parts of the rating, and the door's part is known.

    So a rating that is one higher than the door explains means half a σ more error.
    """
    page = shown("hidden-feature")
    estimate, t = (
        float(page[slot].replace("−", "-").replace(",", ""))
        for slot in ("rated.estimate:,.0f", "rated.t:.1f")
    )
    assert t < -4
    assert abs(estimate + 20_000 / 2) < 3 * estimate / t
