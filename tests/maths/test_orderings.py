import itertools
from fractions import Fraction

import numpy as np
import pytest
from scipy import stats

from explainers import DataError, datasets
from explainers.teaching.orderings import every_ordering


@pytest.mark.parametrize("seed", range(20))
def test_ties_are_counted_as_exact_fractions_count_them(seed):
    random = np.random.RandomState(seed)
    x, tenths = [1, 2, 3, 4, 6], random.randint(0, 4, 5).tolist()
    dx = [value - Fraction(sum(x), len(x)) for value in x]
    slopes = [
        sum(d * y for d, y in zip(dx, order, strict=True)) / sum(d * d for d in dx) / 10
        for order in itertools.permutations(tenths)
    ]
    sizes = [abs(slope) for slope in slopes]
    found = every_ordering(x, np.array(tenths) / 10)
    assert found.slopes == pytest.approx([float(slope) for slope in slopes])
    assert found.as_extreme.tolist() == [size >= sizes[0] for size in sizes]
    assert found.least_p_value == sizes.count(max(sizes)) / len(sizes)


def test_the_p_value_agrees_with_scipy():
    x, y = datasets.noisy_line(n=6, slope=0.5)
    theirs = stats.permutation_test(
        (y,),
        lambda order: abs(np.polyfit(x, order, 1)[0]),
        permutation_type="pairings",
        alternative="greater",
    )
    assert every_ordering(x, y).p_value == pytest.approx(theirs.pvalue)


def test_a_constant_y_is_no_evidence():
    assert every_ordering([1, 2, 3], [0.1, 0.1, 0.1]).p_value == 1


def test_too_many_rows_are_refused():
    with pytest.raises(DataError, match="10 rows have too many orderings"):
        every_ordering(*datasets.noisy_line(n=10))
