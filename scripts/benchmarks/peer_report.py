"""What an analyst would write in place of the command: pandas, statsmodels and its diagnostics."""

import sys

import pandas as pd
import statsmodels.api as sm
from statsmodels.stats.outliers_influence import variance_inflation_factor

if __name__ == "__main__":
    table = pd.read_csv(sys.argv[1]).dropna()
    X = sm.add_constant(table.drop(columns="y"))
    fit = sm.OLS(table["y"], X).fit()
    print(fit.summary())
    print(sm.stats.linear_reset(fit, use_f=True), sm.stats.het_breuschpagan(fit.resid, X))
    print(fit.get_influence().cooks_distance[0].max())
    print([variance_inflation_factor(X.to_numpy(), j) for j in range(1, X.shape[1])])
