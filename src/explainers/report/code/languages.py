"""Each language, by the name that `--code` takes."""

from explainers.report.code.python import library_code, statsmodels_code
from explainers.report.code.r import r_code
from explainers.report.code.recipe import Recipe

LANGUAGES = {"python": library_code, "statsmodels": statsmodels_code, "r": r_code}


def programs(recipe: Recipe) -> dict[str, str]:
    return {name: write(recipe) for name, write in LANGUAGES.items()}
