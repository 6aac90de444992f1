from collections.abc import Callable
from math import isclose

import numpy as np
from numpy.typing import ArrayLike
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_absolute_percentage_error
from sklearn.model_selection import GroupKFold, KFold, cross_val_predict

from explainers import (
    CrossValidation,
    cross_validate,
    datasets,
    fit_line,
    fit_linear,
    mae,
    mse,
    r_squared,
    rmse,
    train_test_split,
)
from explainers.charts import Axis, Chart, Dots, Label, Line, Paths, Segments
from explainers.core.floats import Array
from explainers.core.folds import Rows
from explainers.datasets import Dataset
from explainers.datasets.grouped import VISITS, patients
from explainers.figures import ERROR, FIT, MUTED, label, log_x, panel
from explainers.site import (
    Choice,
    Example,
    Figure,
    Frame,
    Interactive,
    Readout,
    Slider,
    Table,
    claim,
    show,
)

AREA_AND_YEAR = ("living_area", "year_built")
PATIENT_FOLDS, NEW_PATIENTS, CLINICS = 4, 2000, 100
RIVAL_RMSE = (3, 5)
RANDOM_FOLDS = KFold(5, shuffle=True, random_state=0)

Model = Callable[[Array, Array, Array], Array]
MODELS: dict[str, Model] = {
    "dots": lambda x, y, at: np.interp(at, x, y),  # x is in order
    "line": lambda x, y, at: fit_line(x, y).predict(at),
}


def values() -> dict[str, object]:
    ames = datasets.ames()
    return {
        "houses": len(ames),
        **clinic(),
        **other_clinics(),
        **training_against_test(ames),
        **luck_of_the_split(ames),
        "by_numpy": Example(by_numpy),
        "by_sklearn": Example(by_sklearn),
        "by_group": Example(by_group),
        **neighbourhoods(ames),
        **measures(ames),
        "rivals": -np.square(RIVAL_RMSE),
        "rival_rmse": RIVAL_RMSE,
    }


def by_numpy() -> None:
    import numpy as np

    from explainers import datasets, fit_linear

    ames = datasets.ames()
    area, y = ames["living_area"], ames["price"]
    # Two columns, side by side
    X = np.c_[area, ames["year_built"]]

    random = np.random.RandomState(0)
    rows = random.permutation(len(y))
    e = np.empty(len(y))
    for test in np.array_split(rows, 5):
        # All the other rows
        train = np.setdiff1d(rows, test)
        fit = fit_linear(X[train], y[train])
        e[test] = y[test] - fit.predict(X[test])

    print(f"RMSE {np.sqrt(np.mean(e**2)):,.0f}")


def by_sklearn() -> None:
    import numpy as np
    import sklearn.linear_model as lm
    import sklearn.model_selection as ms

    from explainers import datasets

    ames = datasets.ames()
    area, y = ames["living_area"], ames["price"]

    cv = ms.KFold(
        n_splits=5,
        shuffle=True,
        random_state=0,
    )
    scores = ms.cross_val_score(
        lm.LinearRegression(),
        np.c_[area, ames["year_built"]],
        y,
        cv=cv,
        scoring="neg_mean_squared_error",
    )
    for score in scores:
        print(f"{score:.2e}")
    print(f"RMSE {np.sqrt(-scores.mean()):,.0f}")


def by_group() -> None:
    import numpy as np
    import sklearn.linear_model as lm
    import sklearn.model_selection as ms

    from explainers import datasets, rmse

    ames = datasets.ames()
    area, y = ames["living_area"], ames["price"]
    place = ames["neighbourhood"]
    # One column for each neighbourhood
    dummies = place[:, None] == np.unique(place)

    y_hat = ms.cross_val_predict(
        lm.LinearRegression(),
        np.c_[area, dummies],
        y,
        cv=ms.GroupKFold(5),
        groups=place,
    )
    print(f"RMSE {rmse(y, y_hat):,.0f}")


def to_thousands(dollars: ArrayLike) -> Array:
    """Another sample of houses would move these scores by more than a thousand dollars."""
    return np.round(np.asarray(dollars, dtype=float), -3)


def matrix(data: Dataset, names: tuple[str, ...]) -> Array:
    return np.column_stack([data[name] for name in names])


def dealt(visits: Dataset) -> tuple[Array, Array, Array, dict[str, CrossValidation]]:
    """Weight, pressure and patient in order of weight, and both ways of dealing those rows."""
    visits = visits.where(np.argsort(visits["weight"]))
    x, y, patient = visits["weight"], visits["pressure"], visits["patient"]
    deals = {
        "random": cross_validate(x, y, PATIENT_FOLDS),
        "grouped": cross_validate(x, y, PATIENT_FOLDS, groups=patient),
    }
    return x, y, patient, deals


def other_clinics() -> dict[str, object]:
    strangers, line_picked = patients(NEW_PATIENTS, seed=1), {"random": 0, "grouped": 0}
    for seed in range(2, 2 + CLINICS):
        x, y, _, deals = dealt(patients(seed=seed))
        dots, line = (
            mse(strangers["pressure"], model(x, y, strangers["weight"]))
            for model in MODELS.values()
        )
        claim(line < dots, "in every clinic, the line is better on new patients")
        for name, deal in deals.items():
            errors = [
                y[out] - MODELS["dots"](x[kept], y[kept], x[out]) for kept, out in deal.splits
            ]
            line_picked[name] += bool(deal.rmse**2 < np.mean(np.concatenate(errors) ** 2))
    claim(line_picked["random"] == 0, "random folds pick the wrong model every time")
    return {"clinics": CLINICS, "line_picked": line_picked}


def clinic() -> dict[str, object]:
    x, y, patient, deals = dealt(patients())
    strangers = patients(NEW_PATIENTS, seed=1)

    def heights(model: str, deal: str) -> Array:
        """For each fold, the height at every visit of the model that was fitted without it."""
        return np.array([MODELS[model](x[kept], y[kept], x) for kept, _ in deals[deal].splits])

    def score(model: str, deal: str) -> dict[str, float]:
        return {"pooled": rmse(y, heights(model, deal)[deals[deal].fold, np.arange(len(y))])}

    scores = {model: {deal: score(model, deal) for deal in deals} for model in MODELS}
    truth = {
        name: rmse(strangers["pressure"], model(x, y, strangers["weight"]))
        for name, model in MODELS.items()
    }
    dots, line = scores["dots"], scores["line"]
    claim(dots["random"]["pooled"] < line["random"]["pooled"], "random folds prefer the dots")
    claim(line["grouped"]["pooled"] < dots["grouped"]["pooled"], "grouped folds prefer the line")
    claim(truth["line"] < truth["dots"], "the line is better on new patients")
    claim(isclose(dots["grouped"]["pooled"], truth["dots"], rel_tol=0.1), "grouped folds are close")
    flattery = {name: truth[name] / scores[name]["random"]["pooled"] for name in MODELS}
    claim(flattery["line"] < flattery["dots"] / 2, "random folds flatter the line far less")
    for train, test in deals["random"].splits:
        claim(np.isin(patient[test], patient[train]).all(), "each held-out visit has a sibling")

    def draw(deal: str, model: str, fold: int) -> Frame:
        (train, test), fitted = deals[deal].splits[fold - 1], heights(model, deal)[fold - 1]
        training, held_out = (rmse(y[rows], fitted[rows]) for rows in (train, test))
        claim(model != "dots" or training == 0, "joining the dots has no training error")
        pooled = scores[model][deal]["pooled"]
        return Frame(
            fold_chart(x, y, patient, fitted, test),
            readouts=[
                Readout("Training RMSE", training, ".1f", name="training"),
                Readout("On this fold", held_out, ".1f", "error", name="held_out"),
                Readout("Over all folds", pooled, ".1f", name="pooled"),
                Readout("On new patients", truth[model], ".1f", "truth", name="truth"),
            ],
            says=verdict(pooled, truth[model]),
        )

    folds = Interactive(
        draw,
        deal=Choice(
            {"random": "Deal at random", "grouped": "Deal by patient"},
            label="How the folds are dealt",
        ),
        model=Choice({"dots": "Join the dots", "line": "Straight line"}),
        fold=Slider(
            1, PATIENT_FOLDS, label="Held-out fold", show=lambda n: f"{n} of {PATIENT_FOLDS}"
        ),
    )
    return {
        "folds": folds,
        "patients": len(set(patient)),
        "visits": VISITS,
        "strangers": NEW_PATIENTS,
        "dots": dots,
        "line": line,
        "truth": truth,
    }


def fold_chart(x: Array, y: Array, patient: Array, fitted: Array, test: Rows) -> Chart:
    upwards = np.argsort(y)
    clusters = [upwards[patient[upwards] == each] for each in np.unique(patient)]
    # The label goes by the largest error, on the side away from the model, where nothing is drawn.
    worst = test[np.abs(y - fitted)[test].argmax()]
    is_above, own = y[worst] > fitted[worst], y[patient == patient[worst]]
    edge = own.max() if is_above else own.min()
    return Chart(
        [
            Paths([x[c] for c in clusters], [y[c] for c in clusters], "muted", 16, opacity=0.14),
            Line(x, fitted, size=1.6),
            Segments(x[test], y[test], fitted[test], size=1.3),
            Dots(np.delete(x, test), np.delete(y, test), size=4.5, opacity=1),
            Dots(x[test], y[test], "error"),
            Label("held out", x[worst], edge, "error", "above" if is_above else "below"),
        ],
        Axis("weight, kg", (52, 108)),
        Axis("blood pressure", (98, 148)),
        alt="Each patient's visits form a tight cluster. "
        "The model is fitted without the held-out ones.",
        shape=(1.35, 1.25),
    )


def verdict(pooled: float, truth: float) -> str:
    # From the read-outs as shown, so that a reader who divides them gets the same answer.
    ratio = float(show(truth, ".1f")) / float(show(pooled, ".1f"))
    if ratio > 1.15:
        times = show(ratio, ".1f")
        return (
            f"These folds flatter the model: its errors on new patients are {times} times as large."
        )
    gap = show(abs(1 / ratio - 1), ".0%")
    return f"These folds are about {gap} away from the error on new patients."


def training_against_test(ames: Dataset) -> dict[str, object]:
    features = (*AREA_AND_YEAR, "basement_area", "garage_cars", "bedrooms")
    X, y = matrix(ames, features), ames["price"]
    sizes, draws = [15, 30, 60, 125, 250, 500, 1000], 40

    def errors(size: int, seed: int) -> list[float]:
        order = np.random.RandomState(seed).permutation(len(y))
        train, test = order[:size], order[size:]
        fit = fit_linear(X[train], y[train])
        return [rmse(fit.y, fit.fitted), rmse(y[test], fit.predict(X[test]))]

    training, test = np.mean([[errors(n, seed) for n in sizes] for seed in range(draws)], axis=0).T
    claim((training < test).all(), "on average, training error is the lower")
    claim((np.diff(test - training) < 0).all(), "the gap narrows as rows are added")
    claim(training.argmin() == test.argmax() == 0, "the worst model looks best in training")

    ax = panel("training houses (log scale)", "RMSE, thousands of dollars")
    for name, heights, colour, nudge in (
        ("test rows", test, ERROR, (3, 5)),
        ("training rows", training, FIT, (3, -5)),
    ):
        ax.plot(sizes, heights / 1000, color=colour, marker="o", markersize=3)
        label(ax, name, (sizes[1], heights[1] / 1000), colour, nudge=nudge)
    log_x(ax, sizes[::2])
    ax.set_ylim(0, 70)
    alt = "With more training houses, test error falls and training error rises towards it."
    return {
        "learning": Figure((ax, alt)),
        "draws": draws,
        "sizes": sizes,
        "training": to_thousands(training),
        "test": to_thousands(test),
    }


def luck_of_the_split(ames: Dataset) -> dict[str, object]:
    X, y, tries = matrix(ames, AREA_AND_YEAR), ames["price"], 30
    splits = [train_test_split(len(y), 0.2, seed=seed) for seed in range(tries)]
    single = [rmse(y[test], fit_linear(X[fit], y[fit]).predict(X[test])) for fit, test in splits]
    crossed = [cross_validate(X, y, seed=seed).rmse for seed in range(tries)]
    claim(np.ptp(crossed) < np.ptp(single) / 10, "cross-validation hardly depends on the shuffle")

    ax = panel("RMSE, thousands of dollars", height=1.8)
    for row, (name, scores, colour) in enumerate(
        (("five folds", crossed, FIT), ("one split", single, ERROR))
    ):
        heights = row + np.linspace(-0.18, 0.18, tries)
        ax.plot(np.divide(scores, 1000), heights, "o", color=colour, markersize=3, alpha=0.6)
        label(ax, name, (np.mean(crossed) / 1000, row + 0.2), colour, nudge=(0, 3))
    ax.set(ylim=(-0.4, 1.7), yticks=[])
    ax.spines["left"].set_visible(False)
    ax.locator_params("x", steps=[2, 4], nbins=7)
    alt = (
        "Scores from single splits are widely scattered, and cross-validated ones nearly coincide."
    )
    return {
        "luck": Figure((ax, alt)),
        "tries": tries,
        "single": to_thousands([min(single), max(single)]),
    }


def neighbourhoods(ames: Dataset) -> dict[str, object]:
    area, place, y = ames["living_area"], ames["neighbourhood"], ames["price"]
    models = {
        "area alone": area[:, None],
        "area + year": matrix(ames, AREA_AND_YEAR),
        "area + dummies": np.column_stack([area, place[:, None] == np.unique(place)]),
    }
    deals = ({"cv": RANDOM_FOLDS}, {"cv": GroupKFold(5), "groups": place})
    scores = np.array(
        [
            [rmse(y, cross_val_predict(LinearRegression(), X, y, **deal)) for deal in deals]
            for X in models.values()
        ]
    )
    claim((scores[:, 0] < scores[:, 1]).all(), "random folds are kinder to all three models")
    claim(scores.argmin(axis=0).tolist() == [2, 1], "the two deals choose different winners")
    claim(isclose(scores[2, 1], scores[0, 1], rel_tol=0.01), "the dummies' whole gain is gone")
    gain = scores[0] - scores[1]
    claim(gain[1] > 0.7 * gain[0], "the year built keeps much of its value")

    ax = panel("how the folds are dealt", "RMSE, thousands of dollars")
    for name, pair, colour in zip(models, scores / 1000, (MUTED, FIT, ERROR), strict=True):
        ax.plot([0, 1], pair, color=colour, marker="o", markersize=4)
        label(ax, name, (0, pair[0]), colour, nudge=(-6, 0))
    ax.set(xlim=(-1.05, 1.5), ylim=(35, 65))
    ax.set_xticks([0, 1], ["at random", "by neighbourhood"])
    alt = (
        "The neighbourhood model is best on random folds, but no better than area on grouped ones."
    )
    return {
        "two_deals": Figure((ax, alt)),
        "places": len(set(place)),
        "by_place": to_thousands(scores[2]),
    }


def measures(ames: Dataset) -> dict[str, object]:
    X, y = matrix(ames, AREA_AND_YEAR), ames["price"]
    plain = cross_val_predict(LinearRegression(), X, y, cv=RANDOM_FOLDS)
    logged = np.exp(cross_val_predict(LinearRegression(), X, np.log(y), cv=RANDOM_FOLDS))
    claim(mae(y, logged) < mae(y, plain), "the log model wins on MAE")
    claim(rmse(y, plain) < rmse(y, logged), "the plain model wins on RMSE")
    worst, rest = np.split(np.argsort(-np.abs(y - logged)), [3])
    claim((ames["living_area"][worst] > 4000).all(), "its largest errors are huge houses")
    claim((logged[worst] > 2 * y[worst]).all(), "which sold for far less than it predicts")
    claim(mse(y[rest], logged[rest]) < mse(y[rest], plain[rest]), "without them it wins on RMSE")

    local = ames["neighbourhood"] == "North_Ames"
    scores = {
        "town": {"rmse": float(to_thousands(rmse(y, plain))), "r_squared": r_squared(y, plain)},
        "local": {
            "rmse": float(to_thousands(rmse(y[local], plain[local]))),
            "r_squared": r_squared(y[local], plain[local]),
        },
    }
    for name, score in scores["local"].items():
        claim(score < scores["town"][name], "North Ames has smaller errors, and a lower R²")

    both = (plain, logged)
    percentages = [mean_absolute_percentage_error(y, guess) for guess in both]
    claim(percentages[1] < percentages[0], "the log model wins on MAPE")
    return {
        **scores,
        "contest": Table(
            {
                "Fitted to": ["price", "log price"],
                "MAE": (to_thousands([mae(y, guess) for guess in both]), ",.0f"),
                "MAPE": (percentages, ".1%"),
                "RMSE": (to_thousands([rmse(y, guess) for guess in both]), ",.0f"),
                "R²": ([r_squared(y, guess) for guess in both], ".2f"),
            }
        ),
        "worst": len(worst),
        "worst_share": len(worst) * mse(y[worst], logged[worst]) / (len(y) * mse(y, logged)),
    }
