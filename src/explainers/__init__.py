"""Linear regression that reads like its formulas, in Python and numpy."""

from explainers import datasets
from explainers.charts.chart import Chart
from explainers.core.distributions import (
    f_p_value,
    normal_density,
    t_critical,
    t_density,
    t_p_value,
)
from explainers.core.errors import DataError
from explainers.core.measures import adjusted_r_squared, mae, mse, r_squared, rmse
from explainers.core.results import Evidence, Interval, Term
from explainers.diagnostics.assumptions import (
    QQPoints,
    curvature_test,
    dependence_test,
    durbin_watson,
    normality_test,
    outlier_test,
    qq_points,
    unequal_variance_test,
)
from explainers.diagnostics.checkup import Checkup, check
from explainers.diagnostics.collinearity import condition_number, vif
from explainers.diagnostics.influence import (
    cooks_distance,
    leverage,
    slope_pull,
    standardised_residuals,
    studentised_residuals,
)
from explainers.diagnostics.robust import robust_standard_errors
from explainers.diagnostics.verdict import Verdict
from explainers.models.association import adjust_for, correlation, partial_correlation
from explainers.models.comparison import Comparison, compare
from explainers.models.descent import Descent, gradient_descent, stability_limit
from explainers.models.fit import Fit
from explainers.models.huber import HuberFit, fit_huber
from explainers.models.least_squares import fit_linear, fit_polynomial
from explainers.models.line import DeviationTable, LineFit, fit_line
from explainers.models.logistic import LogisticFit, fit_logistic
from explainers.models.model import Model, ModelWithErrors
from explainers.models.penalised import PenalisedFit, PenaltyPath, fit_lasso, fit_ridge
from explainers.models.power_law import PowerLaw, fit_power_law
from explainers.models.summary import Summary
from explainers.models.transforms import dummy_columns, standardise
from explainers.resampling.bootstrap import Bootstrap, bootstrap
from explainers.resampling.permutation import Shuffles, shuffled_slopes
from explainers.resampling.validation import (
    CrossValidation,
    Split,
    cross_validate,
    train_test_split,
)
from explainers.simulation.monte_carlo import BandCoverage, Simulation, simulate
from explainers.simulation.remedies import Attempts, Trial, try_remedy
from explainers.simulation.scenario import VIOLATIONS, Scenario
from explainers.tables.table import Table, read_table
from explainers.teaching.diagnosis import Clues, clues, diagnose
from explainers.teaching.exercises import practice_problems
from explainers.teaching.orderings import Orderings, every_ordering
from explainers.teaching.spread import redrawn_x_excess, simulation_noise

__all__ = [
    "VIOLATIONS",
    "Attempts",
    "BandCoverage",
    "Bootstrap",
    "Chart",
    "Checkup",
    "Clues",
    "Comparison",
    "CrossValidation",
    "DataError",
    "Descent",
    "DeviationTable",
    "Evidence",
    "Fit",
    "HuberFit",
    "Interval",
    "LineFit",
    "LogisticFit",
    "Model",
    "ModelWithErrors",
    "Orderings",
    "PenalisedFit",
    "PenaltyPath",
    "PowerLaw",
    "QQPoints",
    "Scenario",
    "Shuffles",
    "Simulation",
    "Split",
    "Summary",
    "Table",
    "Term",
    "Trial",
    "Verdict",
    "adjust_for",
    "adjusted_r_squared",
    "bootstrap",
    "check",
    "clues",
    "compare",
    "condition_number",
    "cooks_distance",
    "correlation",
    "cross_validate",
    "curvature_test",
    "datasets",
    "dependence_test",
    "diagnose",
    "dummy_columns",
    "durbin_watson",
    "every_ordering",
    "f_p_value",
    "fit_huber",
    "fit_lasso",
    "fit_line",
    "fit_linear",
    "fit_logistic",
    "fit_polynomial",
    "fit_power_law",
    "fit_ridge",
    "gradient_descent",
    "leverage",
    "mae",
    "mse",
    "normal_density",
    "normality_test",
    "outlier_test",
    "partial_correlation",
    "practice_problems",
    "qq_points",
    "r_squared",
    "read_table",
    "redrawn_x_excess",
    "rmse",
    "robust_standard_errors",
    "shuffled_slopes",
    "simulate",
    "simulation_noise",
    "slope_pull",
    "stability_limit",
    "standardise",
    "standardised_residuals",
    "studentised_residuals",
    "t_critical",
    "t_density",
    "t_p_value",
    "train_test_split",
    "try_remedy",
    "unequal_variance_test",
    "vif",
]
