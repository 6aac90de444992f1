from explainers import correlation, datasets, fit_line


def values() -> dict[str, object]:
    fit, level = fit_line(*datasets.five_points()), 0.95
    return {
        "fit": fit,
        "r": correlation(fit.x, fit.y),
        "ssr": fit.sst - fit.sse,
        "level": level,
        "critical": fit.critical_t(level),
        "alpha": 1 - level,
    }
