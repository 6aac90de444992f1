"""The analysis in R."""

from collections.abc import Iterable

from explainers.core.categories import level_name
from explainers.report.analysis import Variable
from explainers.report.code.recipe import Recipe
from explainers.report.exports import as_text

ROWS_FILE = "fitted-rows.csv"
_AS_TEXT = 'colClasses = "character", check.names = FALSE, encoding = "UTF-8"'


def r_code(recipe: Recipe) -> str:
    analysis, names = recipe.analysis, recipe.names
    is_direct = analysis.table.is_plain and not recipe.shipped
    spell = level_name if is_direct else as_text
    saved_order = [*analysis.x, analysis.y, analysis.weights]

    def column(variable: Variable) -> str:
        place = variable.column.position if is_direct else saved_order.index(variable) + 1
        cells = f"table[[{place + 1}]]"
        if variable.is_category:
            if not isinstance(variable.category.levels[0], str):
                return f"factor(as.numeric({cells}))"
            return f"factor({cells}, levels = {_vector(map(spell, variable.category.levels))})"
        if variable.is_date:
            start = variable.column.first_day
            return f'as.numeric(as.POSIXct({cells}, tz = "UTC")) / 86400 - {start!r}'
        return (
            f"log(as.numeric({cells}))" if variable.logged and is_direct else f"as.numeric({cells})"
        )

    lines = (
        []
        if is_direct
        else [f"# First save the tidied table: --rows {ROWS_FILE}, or Save the fitted rows."]
    )
    file = _string(recipe.file if is_direct else ROWS_FILE)
    lines += [
        f"table <- read.csv({file}, {_AS_TEXT})",
        *_frame("data", {names[v]: column(v) for v in recipe.variables}),
    ]
    formula, y = recipe.formula(powers="I({}^{})"), f"data${names[analysis.y]}"
    if analysis.is_logistic:
        lines.append(f"{y} <- factor({y})")
        lines += [f"fit <- glm({formula}, binomial, data)", "print(summary(fit))"]
    else:
        weights = f", weights = {names[analysis.weights]}" if analysis.weights else ""
        weights += f", subset = {names[analysis.weights]} > 0" if analysis.weights else ""
        lines += [f"fit <- lm({formula}, data{weights})", "print(summary(fit))"]
        if analysis.request.robust:
            lines += [
                'robust <- sandwich::vcovHC(fit, "HC3")',
                "print(lmtest::coeftest(fit, robust))",
            ]
        lines += ["", "# R's own checks are these four plots.", "par(mfrow = c(2, 2))", "plot(fit)"]
    if recipe.new_rows:
        new = {}
        for x, values in recipe.new_values().items():
            vector = _vector(map(spell, values) if x.is_category else values)
            new[names[x]] = f"log({vector})" if x.logged else vector
        lines += ["", *recipe.prediction_comment(), *_frame("new", new), *_predictions(recipe)]
    return "\n".join(lines)


def _predictions(recipe: Recipe) -> list[str]:
    analysis = recipe.analysis
    if analysis.is_logistic:
        return ['print(predict(fit, new, type = "response"))']
    intervals = ["confidence"] if analysis.weights else ["confidence", "prediction"]
    calls = [f'predict(fit, new, interval = "{interval}")' for interval in intervals]
    if analysis.request.robust:  # predict knows only the usual standard errors.
        calls = ["predict(fit, new)"]
    return [f"print(exp({call}))" if analysis.y.logged else f"print({call})" for call in calls]


def _frame(name: str, columns: dict[str, str]) -> list[str]:
    return [
        f"{name} <- data.frame(",
        ",\n".join(f"  {key} = {code}" for key, code in columns.items()),
        ")",
    ]


def _vector(values: Iterable[object]) -> str:
    return f"c({', '.join(_string(v) if isinstance(v, str) else repr(v) for v in values)})"


def _string(text: str) -> str:
    """Escaped down to ASCII, which R reads alike in every locale."""
    plain = (c if " " <= c <= "~" and c not in '"\\' else f"\\U{{{ord(c):x}}}" for c in text)
    return f'"{"".join(plain)}"'
