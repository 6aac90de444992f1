"""Every check on a fit, in one call."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from explainers.diagnostics.verdicts import Examiner, Verdict
from explainers.models.fit import Fit
from explainers.models.least_squares import fit_linear


@dataclass(frozen=True, eq=False, repr=False)
class Checkup:
    verdicts: list[Verdict]
    marked_rows: NDArray[np.intp]


def check(fit: Fit) -> Checkup:
    def refit(rows: NDArray[np.intp]) -> Fit:
        return fit_linear({name: x[rows] for name, x in fit.features.items()}, fit.y[rows])

    examiner = Examiner(fit, refit, np.arange(1, fit.n + 1))
    return Checkup(examiner.verdicts(), examiner.findings.marked)
