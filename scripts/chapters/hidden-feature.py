from math import hypot, isclose, sqrt

import numpy as np

from explainers import (
    Fit,
    LineFit,
    Term,
    adjust_for,
    correlation,
    datasets,
    dummy_columns,
    fit_line,
    fit_linear,
)
from explainers.datasets import Dataset
from explainers.figures import DATA, ERROR, FIT, MEAN, TRUTH, dots, label, panel
from explainers.site import Example, Figure, Table, Widget, claim

LEVEL, ALPHA = 0.95, 0.05
TRUE_EFFECTS = {"size": 3000, "age": -800, "door_colour": 0}
RANGES = {"size": 150, "age": 50}
BASE, NOISE = 50_000, 20_000
THOUSAND = 1000
REDRAWS = 1000


def values() -> dict[str, object]:
    houses = datasets.houses()
    size, age, price = houses["size"], houses["age"], houses["price"]
    recipe = BASE + sum(effect * houses[name] for name, effect in TRUE_EFFECTS.items())
    claim(abs(np.mean(price - recipe)) < NOISE / 4, "the recipe gives the prices on average")
    claim(isclose(np.std(price - recipe), NOISE, rel_tol=0.1), "what is left is the noise")
    for name, width in RANGES.items():
        claim(isclose(np.ptp(houses[name]), width, rel_tol=0.03), f"{name} spans about {width}")
    spans = {name: width * abs(TRUE_EFFECTS[name]) for name, width in RANGES.items()}
    spreads = {name: np.std(TRUE_EFFECTS[name] * houses[name], ddof=1) for name in RANGES}
    claim(spreads["age"] < NOISE, "age moves the price less than the noise does")
    claim(9 < spreads["size"] / spreads["age"] < 11.5, "size moves it about ten times as much")

    alone = {name: fit_line(houses[name], price) for name in TRUE_EFFECTS}
    claim(alone["age"].r_squared < alone["door_colour"].r_squared, "age ranks below the noise")
    claim(alone["door_colour"].slope > alone["size"].slope, "the door has the steepest slope")
    for value in (0, TRUE_EFFECTS["age"]):
        claim(alone["age"].slope_interval().contains(value), f"age alone cannot rule out {value}")

    joint = fit_linear(houses.select(*TRUE_EFFECTS), price)
    terms = {name: joint.term(name, LEVEL) for name in TRUE_EFFECTS}
    for name, term in terms.items():
        claim(term.low < TRUE_EFFECTS[name] < term.high, f"the interval holds {name}'s effect")
        claim(abs(term.estimate - TRUE_EFFECTS[name]) > 1, f"{name} is not recovered exactly")
        claim((term.p_value < ALPHA) == bool(TRUE_EFFECTS[name]), f"the test is right on {name}")

    pair = fit_linear(houses.select("size", "age"), price)
    price_only = fit_line(age, adjust_for(price, size))
    both = fit_line(adjust_for(age, size), adjust_for(price, size))
    drift = fit_line(age, size)
    claim(isclose(both.slope, pair.term("age").estimate), "adjusting both gives the coefficient")
    claim(
        isclose(price_only.slope, both.slope * (1 - drift.r_squared)),
        "adjusting price alone shrinks the slope by 1 − r²",
    )
    claim(
        isclose(alone["age"].slope, both.slope + pair.term("size").estimate * drift.slope),
        "the slope alone is age's own plus what it borrows from size",
    )
    claim(drift.slope > 0 and drift.p_value > ALPHA, "older houses are larger, by chance")

    return {
        "n": len(houses),
        "level": LEVEL,
        "suspects": suspects(alone),
        "one_at_a_time": Example(one_at_a_time),
        "alone": alone,
        "redraws": REDRAWS,
        **fresh_samples(len(houses)),
        "truth": TRUE_EFFECTS,
        "age_cost": -TRUE_EFFECTS["age"],
        "base": BASE,
        "noise": NOISE,
        "ranges": RANGES,
        "spans": spans,
        "spreads": {name: round(spread, -2) for name, spread in spreads.items()},
        "reach": reach(spreads),
        "age_alone": roughly(alone["age"]),
        "oldest": adjusted_by_hand(alone["size"], int(age.argmax())),
        "hidden_feature": hidden_feature(houses, alone["size"]),
        "price_only": price_only,
        "jointly": Example(jointly),
        "by_formula": Example(by_formula),
        "joint": joint,
        "terms": terms,
        "yearly_fall": -terms["age"].estimate,
        "recovered": recovered(joint),
        "sharpening": alone["age"].slope_se / terms["age"].se,
        "pair": {name: pair.term(name) for name in ("size", "age")},
        "both": both,
        "adjusting": Example(adjusting),
        "drift": drift,
        **penguins(),
        "rated": door_beside_a_rating(houses),
    }


def one_at_a_time() -> None:
    import numpy as np

    from explainers import datasets

    houses = datasets.houses()
    price = houses["price"]

    print(" " * 15, "corr       b1      R²")
    for name in "size", "age", "door_colour":
        x = houses[name]
        r = np.corrcoef(x, price)[0, 1]
        b1 = r * price.std() / x.std()
        row = f"{r:+.4f} {b1:8.2f} {r**2:7.4f}"
        print(f"{name:12} {row}")


def jointly() -> None:
    import numpy as np

    from explainers import datasets

    houses = datasets.houses()
    names = "size", "age", "door_colour"
    columns = [houses[name] for name in names]
    ones = np.ones(len(houses))
    X = np.column_stack([ones, *columns])

    b = np.linalg.lstsq(X, houses["price"])[0]
    for i, name in enumerate(names, 1):
        print(f"{name:12} {b[i]:8.2f}")


def by_formula() -> None:
    import pandas as pd
    import statsmodels.formula.api as smf

    from explainers import datasets

    houses = datasets.houses()
    df = pd.DataFrame(dict(houses.items()))
    fit = smf.ols(
        "price ~ size + age + door_colour",
        data=df,
    ).fit()

    table = {
        "b": fit.params.round(2),
        "SE": fit.bse.round().astype(int),
        "p": fit.pvalues.round(3),
    }
    print(pd.DataFrame(table))


def adjusting() -> None:
    import numpy as np

    from explainers import adjust_for, datasets

    houses = datasets.houses()
    size, age = houses["size"], houses["age"]

    # Residuals after a fit on size
    price = adjust_for(houses["price"], size)
    age_left = adjust_for(age, size)

    only = np.polyfit(age, price, 1)[0]
    both = np.polyfit(age_left, price, 1)[0]
    print(f"price adjusted {only:.2f}")
    print(f"both adjusted  {both:.2f}")


def fresh_samples(n: int) -> dict[str, float]:
    """How age's correlation with price compares with the door's, which is all luck."""
    random, shape = np.random.RandomState(0), (REDRAWS, n)
    size, age = (random.uniform(0, width, shape) for width in RANGES.values())
    door, error = random.normal(size=shape), random.normal(0, NOISE, shape)
    price = TRUE_EFFECTS["size"] * size + TRUE_EFFECTS["age"] * age + error
    of_age, of_door = (
        np.array([correlation(x, y) for x, y in zip(feature, price, strict=True)])
        for feature in (age, door)
    )
    share, luck = np.mean(abs(of_age) < abs(of_door)), of_door.std()
    claim(0.25 < share < 0.5, "age ranks below the door often, but not usually")
    # A uniform variable's standard deviation is its width over √12.
    parts = {name: TRUE_EFFECTS[name] * width / sqrt(12) for name, width in RANGES.items()}
    true = parts["age"] / hypot(*parts.values(), NOISE)
    claim(isclose(of_age.mean(), true, abs_tol=0.01), "the samples centre on the true correlation")
    claim(0.8 * luck < abs(true) < luck, "which is no larger than an accidental one")
    return {"outranked": share, "true_correlation": true, "luck": luck}


def roughly(fit: LineFit) -> dict[str, float]:
    interval = fit.slope_interval(LEVEL)
    return {
        "low": round(interval.low, -2),
        "high": round(interval.high, -2),
        "residual_se": round(fit.residual_se, -3),
    }


def adjusted_by_hand(by_size: LineFit, row: int) -> dict[str, float]:
    """One house's adjustment, from amounts rounded first so that the reader's sums come out."""
    price, predicted, average = np.round([by_size.y[row], by_size.fitted[row], by_size.y_mean], -3)
    return {
        "price": price,
        "predicted": predicted,
        "residual": price - predicted,
        "average": average,
        "adjusted": average + price - predicted,
    }


def spoken(name: str) -> str:
    return name.replace("_", " ")


def suspects(alone: dict[str, LineFit]) -> Figure:
    panels = []
    for name, alias in (("age", "feature A"), ("door_colour", "feature B")):
        fit, ax = alone[name], panel(alias, "price, thousands", height=2.2)
        dots(ax, fit.x, fit.y / THOUSAND)
        ends = np.array([fit.x.min(), fit.x.max()])
        ax.plot(ends, fit.predict(ends) / THOUSAND, color=FIT)
        panels.append((ax, f"Price against {alias} is a shapeless cloud with a flat line."))
    return Figure(*panels)


def reach(spreads: dict[str, float]) -> Figure:
    bars = {"age": spreads["age"], "noise": NOISE, "size": spreads["size"]}
    ax = panel("standard deviation, thousands", height=1.4)
    for name, spread in bars.items():
        ax.barh(name, spread / THOUSAND, height=0.6, color=ERROR if name == "noise" else TRUTH)
    ax.grid(axis="y", visible=False)
    return Figure((ax, "The bar for age is shorter than the noise's. Size's dwarfs them both."))


def door_beside_a_rating(houses: Dataset) -> dict[str, float]:
    """The door's coefficient once the fit also holds a consequence of both door and price."""
    price, random = houses["price"], np.random.RandomState(0)

    def door() -> Term:
        rating = price / NOISE + houses["door_colour"] + random.normal(size=len(houses))
        columns = {**houses.select(*TRUE_EFFECTS), "rating": rating}
        return fit_linear(columns, price).term("door_colour", LEVEL)

    doors = [door() for _ in range(100)]
    claim(all(term.high < 0 for term in doors), "adjusting for the rating gives the door an effect")
    return {"estimate": round(doors[0].estimate, -2), "t": doors[0].t}


def hidden_feature(houses: Dataset, by_size: LineFit) -> Widget:
    prices = {"raw": by_size.y, "adjusted": by_size.residuals + by_size.y_mean}

    def describe(fit: LineFit) -> dict[str, object]:
        return {
            "correlation": round(fit.correlation, 6),
            "slope": round(fit.slope, 6),
            "significant": fit.p_value < ALPHA,
        }

    features = {}
    for name, domain, digits in (("age", [-1, 51], 1), ("door_colour", [-3, 3], 2)):
        fits = {view: fit_line(houses[name], price) for view, price in prices.items()}
        revealed = fits["adjusted"].p_value < ALPHA < fits["raw"].p_value
        claim(revealed == (name == "age"), "adjusting reveals age, and not the door")
        features[name] = {
            "label": spoken(name).capitalize(),
            "axis": {"domain": domain, "label": spoken(name)},
            "x": houses[name].round(digits),
            "fits": {view: describe(fit) for view, fit in fits.items()},
        }
    opening = fit_line(houses["age"], by_size.y)
    return Widget(
        "hidden-feature",
        readouts={"correlation": opening.correlation, "slope": opening.slope},
        size=by_size.x.round(1),
        price={view: (price / THOUSAND).round(1) for view, price in prices.items()},
        domains={"raw": [130, 720], "adjusted": [350, 485]},
        explained=round(by_size.r_squared, 4),
        features=features,
    )


def recovered(joint: Fit) -> Table:
    terms = [joint.term(name, LEVEL) for name in TRUE_EFFECTS]
    return Table(
        {
            "Feature": [spoken(name) for name in TRUE_EFFECTS],
            "Truth": (list(TRUE_EFFECTS.values()), ",d"),
            "Fitted": ([term.estimate for term in terms], ",.2f"),
            "Low": ([term.low for term in terms], ",.0f"),
            "High": ([term.high for term in terms], ",.0f"),
        }
    )


def penguins() -> dict[str, object]:
    def bills(birds: Dataset, *held: str) -> Fit:
        columns = {"length": birds["bill_length_mm"]}
        for name in held:
            columns |= dummy_columns(birds[name])
        return fit_linear(columns, birds["bill_depth_mm"])

    birds = datasets.penguins()
    colours = {"Adelie": ERROR, "Chinstrap": MEAN, "Gentoo": FIT}
    pooled = bills(birds)
    species = {name: bills(birds.where(birds["species"] == name)) for name in colours}
    slopes = {name: fit.term("length").estimate for name, fit in species.items()}
    within = bills(birds, "species").term("length")
    within_sex = bills(birds.where(birds["sex"] != ""), "species", "sex").term("length")
    claim(pooled.term("length").high < 0, "pooled, the slope is significantly negative")
    claim(min(slopes.values()) > 0, "the slope is positive in every species")
    claim(0 < within_sex.estimate < within.estimate / 2, "holding sex too more than halves it")
    for name in colours:
        males, females = (
            birds.where((birds["species"] == name) & (birds["sex"] == sex))
            for sex in ("male", "female")
        )
        for part in ("bill_length_mm", "bill_depth_mm"):
            claim(males[part].mean() > females[part].mean(), "males have longer, deeper bills")
    gentoo, adelie = species["Gentoo"], species["Adelie"]
    claim(
        gentoo.y.mean() < adelie.y.mean()
        and gentoo.features["length"].mean() > adelie.features["length"].mean(),
        "Gentoo bills are longer and shallower than Adélie bills",
    )

    ax = panel("bill length, mm", "bill depth, mm", height=2.7)
    for name, fit in (*species.items(), ("pooled", pooled)):
        length, colour = fit.features["length"], colours.get(name, DATA)
        ends = np.array([length.min(), length.max()])
        ax.plot(ends, fit.predict(ends), color=colour, linestyle="-" if name in colours else "--")
        if name in colours:
            ax.scatter(length, fit.y, s=6, color=colour, alpha=0.5, linewidths=0)
    label(ax, "Adélie", (36, 21.3), ERROR)
    label(ax, "Chinstrap", (55, 20.7), MEAN)
    label(ax, "Gentoo", (53, 13), FIT)
    label(ax, "all birds", (60, pooled.predict(60)), DATA, nudge=(0, -5))
    ax.set(xlim=(31, 64), ylim=(12.7, 22.9), yticks=range(14, 23, 2))
    alt = "Three clusters each slope upward, while the line through all of them slopes downward."
    return {
        "birds": len(birds),
        "pooled": pooled.term("length"),
        "species": slopes,
        "within": within,
        "within_sex": within_sex,
        "bills": Figure((ax, alt)),
    }
