"""Deal rows, or whole groups of them, into folds."""

import heapq

import numpy as np
from numpy.typing import ArrayLike, NDArray

from explainers.core.categories import read_categories
from explainers.core.errors import DataError
from explainers.core.settings import random_state, whole_number

Rows = NDArray[np.intp]


def shuffled_groups(n: int, groups: ArrayLike | None, seed: int) -> tuple[Rows, Rows]:
    """Each row's group number, and those numbers in random order. With no groups, a row is one."""
    codes = np.arange(n) if groups is None else read_categories(groups, "groups").codes
    if len(codes) != n:
        raise DataError(f"groups has {len(codes)} labels for {n} rows")
    if codes.max() == 0:
        raise DataError("groups has only one label, so no group can be held out")
    return codes, random_state(seed).permutation(int(codes.max()) + 1)


def assign_folds(n: int, folds: int, groups: ArrayLike | None, seed: int) -> Rows:
    """Each row's fold. The largest groups go first, each to the fold that has the fewest rows."""
    codes, order = shuffled_groups(n, groups, seed)
    folds, fold_of = whole_number(folds, "folds", 2, len(order)), np.empty_like(order)
    if groups is None:
        fold_of[order] = np.arange(n) % folds
        return fold_of
    sizes, filled = np.bincount(codes), [(0, k) for k in range(folds)]
    for group in order[np.argsort(-sizes[order], kind="stable")].tolist():
        rows, k = filled[0]
        fold_of[group] = k
        heapq.heapreplace(filled, (rows + int(sizes[group]), k))
    return fold_of[codes]
