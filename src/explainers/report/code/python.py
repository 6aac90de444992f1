"""The analysis in Python, with this library or with statsmodels."""

from collections.abc import Callable, Iterable
from typing import Any

from explainers.models.logistic import LogisticFit
from explainers.report.analysis import Variable
from explainers.report.code.recipe import Recipe


def library_code(recipe: Recipe) -> str:
    analysis, request, names = recipe.analysis, recipe.analysis.request, recipe.names
    function = "fit_logistic" if analysis.is_logistic else "fit_linear"
    options = [f"weights={_from_table(analysis.weights)}"] if analysis.weights else []
    options += ["errors='hc3'"] if request.robust else []
    if is_plain_curve := request.degree > 1 and not options and not analysis.is_logistic:
        function, options = "fit_polynomial", [f"degree={request.degree}"]

    has_terms = analysis.interactions or any(x.is_category for x in analysis.x)
    if has_terms or (request.degree > 1 and not is_plain_curve):
        data = _dictionary("data", [analysis.y, *analysis.x], names, _from_table)
        arguments = [repr(recipe.formula("C({})", "I({}**{})")), "data"]
    else:
        names = {x: x.label for x in analysis.x}
        data = [*_dictionary("X", analysis.x, names, _from_table), f"y = {_from_table(analysis.y)}"]
        arguments = ["X", "y"]
    time = f", time={_from_table(analysis.time)}" if analysis.time else ""
    lines = [
        *_imports(recipe, f"from explainers import check, {function}, read_table"),
        *_read_table(recipe),
        *data,
        f"fit = {function}({', '.join([*arguments, *options])})",
        "print(fit.summary())",
        f"print(check(fit, lines=table.lines{time}))",
    ]
    if recipe.new_file:
        keys = [x.asked_as for x in analysis.x]
        lines += ["", f"rows = table.read_new_rows({recipe.new_file!r}, {keys!r})"]
        lines += _dictionary(
            "new", analysis.x, names, lambda x: _logged(x, f"rows[{x.asked_as!r}]")
        )
    elif recipe.new_rows:
        lines += ["", *_new_values(recipe, names)]
    if recipe.new_rows:
        methods = ["predict", "confidence_interval"]
        methods += [] if analysis.is_logistic or analysis.weights else ["prediction_interval"]
        lines += [f"print({_undo_log(recipe, f'fit.{method}(new)')})" for method in methods]
    return "\n".join(lines)


def statsmodels_code(recipe: Recipe) -> str:
    analysis, names, fit = recipe.analysis, recipe.names, recipe.analysis.fit
    imports = [
        "import pandas as pd",
        "import statsmodels.api as sm",
        "import statsmodels.formula.api as smf",
    ]
    if analysis.table.is_plain and not recipe.shipped:
        lines = [
            *_imports(recipe, *imports),
            f"table = pd.read_csv({recipe.file!r}, na_values=['', 'NA'], keep_default_na=False)",
            *_dictionary("data", recipe.variables, names, _from_frame),
        ]
    else:
        lines = [
            *_imports(
                recipe, *imports, "from explainers import read_table  # only to read the file"
            ),
            *_read_table(recipe),
            *_dictionary("data", recipe.variables, names, _from_table),
        ]
    lines.append("data = pd.DataFrame(data).dropna()")
    formula, y = repr(recipe.formula("C({})", "I({}**{})")), names[analysis.y]
    options = "cov_type='HC3', use_t=True" if analysis.request.robust else ""
    if isinstance(fit, LogisticFit):
        lines.append(f"data[{y!r}] = (data[{y!r}] == data[{y!r}].max()).astype(int)")
        lines.append(f"fit = smf.glm({formula}, data, family=sm.families.Binomial()).fit()")
    elif analysis.weights:
        weights = f"data[{names[analysis.weights]!r}]"
        lines.append(f"data = data[{weights} > 0]")
        lines.append(f"fit = smf.wls({formula}, data, weights={weights}).fit({options})")
    else:
        lines.append(f"fit = smf.ols({formula}, data).fit({options})")
    lines.append("print(fit.summary())")
    if not analysis.is_logistic:
        lines += [
            "",
            "# The nearest checks that statsmodels has. The report's own are stricter.",
            "plain = sm.OLS(fit.model.wendog, fit.model.wexog).fit()",
            "print('Bend:', sm.stats.linear_reset(plain, use_f=True).pvalue)",
            "print('Durbin-Watson:', sm.stats.durbin_watson(plain.resid))",
            "print('Unequal variance:', sm.stats.het_breuschpagan(plain.resid, fit.model.exog)[3])",
            "print('Normality:', sm.stats.jarque_bera(plain.resid)[1])",
            'print("Largest Cook\'s distance:", plain.get_influence().cooks_distance[0].max())',
        ]
    if recipe.new_rows:
        table = "fit.get_prediction(pd.DataFrame(new)).summary_frame().drop(columns='mean_se')"
        table += ".filter(like='mean')" if analysis.weights else ""
        lines += ["", *_new_values(recipe, names), f"print({_undo_log(recipe, table)})"]
    return "\n".join(lines)


def _imports(recipe: Recipe, *others: str) -> list[str]:
    files = ["from importlib.resources import files"] if recipe.shipped else []
    numpy = ["import numpy as np"] if any(v.logged for v in recipe.variables) else []
    return [*files, *numpy, *others, ""]


def _read_table(recipe: Recipe) -> list[str]:
    request, file = recipe.analysis.request, repr(recipe.file)
    path = f"files('explainers.datasets') / 'tables' / {file}" if recipe.shipped else file
    settings = {"categories": list(request.category), **request.reading}
    given = [f"{name}={value!r}" for name, value in settings.items() if value not in (None, [])]
    arguments = [path, repr([variable.asked_as for variable in recipe.variables]), *given]
    return ["table = read_table(", *(f"    {argument}," for argument in arguments), ")"]


def _dictionary(
    name: str,
    variables: Iterable[Variable],
    names: dict[Variable, str],
    value: Callable[[Variable], str],
) -> list[str]:
    return [f"{name} = {{", *(f"    {names[v]!r}: {value(v)}," for v in variables), "}"]


def _new_values(recipe: Recipe, names: dict[Variable, str]) -> list[str]:
    values: dict[Variable, Any] = recipe.new_values()
    return [
        *recipe.prediction_comment(),
        *_dictionary("new", values, names, lambda x: _logged(x, repr(values[x]))),
    ]


def _from_table(variable: Variable) -> str:
    return _logged(variable, f"table[{variable.asked_as!r}]")


def _from_frame(variable: Variable) -> str:
    return _logged(variable, f"table.iloc[:, {variable.column.position}]")


def _logged(variable: Variable, code: str) -> str:
    return f"np.log({code})" if variable.logged else code


def _undo_log(recipe: Recipe, code: str) -> str:
    return f"np.exp({code})" if recipe.analysis.y.logged else code
