"""Made-up rows that come in groups, for which the truth is known."""

import numpy as np

from explainers.core.settings import random_state, whole_number
from explainers.datasets.generated import MOST_ROWS
from explainers.datasets.table import Dataset

VISITS = 5


def patients(count: int = 12, seed: int = 0) -> Dataset:
    """Five visits by each patient, with the columns `patient`, `weight` and `pressure`.

    Pressure is 85 + 0.5·weight, plus a level of the patient's own (SD 8) that every visit shares,
    plus each visit's noise (SD 2). Usual weights are spread from 55 to 105, one in each equal
    slice of that range, and a visit strays from the usual weight with an SD of 0.6.

    Examples:
        >>> visits = datasets.patients(2000)
        >>> len(visits), round(fit_line(visits["weight"], visits["pressure"]).slope, 1)
        (10000, 0.5)
    """
    count, random = whole_number(count, "count", 1, MOST_ROWS // VISITS), random_state(seed)
    patient = np.repeat(np.arange(count), VISITS)
    usual = 55 + 50 * (np.arange(count) + random.uniform(0.3, 0.7, count)) / count
    weight = usual[patient] + random.normal(0, 0.6, patient.size)
    level = random.normal(0, 8, count)
    pressure = 85 + 0.5 * weight + level[patient] + random.normal(0, 2, patient.size)
    columns = {"patient": patient.astype(float), "weight": weight, "pressure": pressure}
    return Dataset("Simulated patients", "Generated for this course.", "MIT", columns)
