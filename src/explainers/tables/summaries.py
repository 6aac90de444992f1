"""Find the rows that summarise other rows, by their arithmetic and not by their labels."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from explainers.core.floats import Array
from explainers.tables.luck import Luck, is_one_of, luck, matches, statistics_of

SURE, DOUBTFUL = 1e-3, 5e-3
"""Rows are left out if luck would match them less often than the first, and queried under both."""

_ODD_LABEL = 0.02  # the chance that a real row's label is the only one of its form
_LONGEST_BLOCK = 10  # of summary rows together
_GROUP_SIZES = (256, 20_000)  # how far to look for a subtotal, at first and at most
_MOST_CANDIDATES = 6
_MOST_WEAK_GROUPS = 6  # in a row
_WEAK_MATCH = 3  # how much a match that proves nothing counts against those around it


class Finding(NamedTuple):
    rows: list[int]
    chance: float = 1.0
    partial: bool = False


def find_summaries(
    table: Array, have_odd_labels: Callable[[NDArray[np.intp]], bool]
) -> Iterator[Finding]:
    """Yield each set of likely summaries. NaN stands for a cell with no number."""
    left = np.arange(len(table))
    while len(left) > 2:
        findings = []
        for search, direction in ((_after_groups, 1), (_after_groups, -1), (_among_the_rest, 1)):
            with np.errstate(all="ignore"):
                rows, chance, partial = search(table[::direction])
            found = np.sort(left[::direction][rows])
            if partial:  # Half a match is never enough by itself.
                chance = max(SURE, chance)
            if SURE <= chance < DOUBTFUL / _ODD_LABEL and have_odd_labels(found):
                chance *= _ODD_LABEL
            findings.append(Finding(found.tolist(), chance))
        best = min(findings, key=lambda finding: finding.chance)
        if best.chance >= DOUBTFUL:
            return
        yield best
        kept = ~np.isin(left, best.rows)
        left, table = left[kept], table[kept]


def _after_groups(table: Array) -> Finding:
    """Go down the table: a group of rows, its summaries, the next group, and so on."""
    rows: list[int] = []
    so_far = kept = Luck(1.0)
    totals: list[Array] = [np.zeros(table.shape[1])]  # of the data above each group
    start = weak = kept_rows = 0
    while weak < _MOST_WEAK_GROUPS and (found := _next_summary(table, start)):
        end, anchor, (chance, partial) = found
        run = table[start:end]
        totals.append(totals[-1] + np.nansum(run, axis=0))
        start = _end_of_block(table, run, anchor, totals, chance)
        chance *= min(1, 20 * chance) ** (start - end - 1)  # for each further row of the block
        if start < len(table):  # It could have stood in many places, so a match says less.
            chance *= 5 * len(run)
        rows += range(end, start)
        so_far = Luck(so_far.chance * min(_WEAK_MATCH, chance), so_far.partial or partial)
        weak = weak + 1 if chance > 0.1 else 0
        if chance < DOUBTFUL or start == len(table):  # Weak matches count only on the way to one.
            kept, kept_rows = so_far, len(rows)
    return Finding(rows[:kept_rows], *kept)


def _end_of_block(table: Array, run: Array, anchor: int, totals: list[Array], chance: float) -> int:
    """Under a total may come an SD or a maximum, and the total of several groups together."""
    block = table[anchor + 1 : anchor + _LONGEST_BLOCK]
    wider = totals[-1] - np.array([totals[0], *totals[-200:-2]])
    is_foot = anchor + _LONGEST_BLOCK >= len(table)
    figures = statistics_of(run) if len(block) and (chance < SURE or is_foot) else wider[:0]
    is_total = [len(totals) > 2 and is_one_of(row, wider, anchor) for row in block]
    is_figure = [is_one_of(row, figures) for row in block]
    known = np.logical_or(is_total, is_figure)
    # In coarse numbers, the next group's first row could equal a median or a maximum by luck.
    trusted = known if chance < SURE or known.all() else is_total
    return anchor + 1 + int(np.append(trusted, False).argmin())


def _next_summary(table: Array, start: int) -> tuple[int, int, Luck] | None:
    """Where the group from `start` ends, which row is its sum or mean, and the luck of that."""
    judged = []
    for size in _GROUP_SIZES:
        window = table[start : start + size]
        sums, counts = np.nancumsum(window, axis=0), np.cumsum(~np.isnan(window), axis=0)
        ends = (start + 1 + _candidates(window[1:], sums[:-1], counts[:-1])).tolist()
        judged = [(end, end, luck(table[start:end], table[end])) for end in ends]
        if len(window) < size or (judged and (start > 0 or judged[0][2].chance < 1)):
            break
    if start == 0:
        judged += _closing_blocks(table)

    def charged(entry: tuple[int, int, Luck]) -> float:
        end, _, (chance, partial) = entry
        places = 1 if end >= len(table) - _LONGEST_BLOCK and start == 0 else end - start
        return min(1, chance * places) + partial * min(1, chance)

    return min(judged, key=charged, default=None)


def _closing_blocks(table: Array) -> Iterator[tuple[int, int, Luck]]:
    """At the foot of a table, a count or a minimum may come before the total."""
    total, count = np.nansum(table, axis=0), np.count_nonzero(~np.isnan(table), axis=0)
    for end in range(max(3, len(table) - _LONGEST_BLOCK), len(table)):
        block = table[end:]
        sums, counts = total - np.nansum(block, axis=0), count - (~np.isnan(block)).sum(axis=0)
        for place in _candidates(block, sums, counts)[:1]:
            chance = luck(table[:end], block[place])
            if chance.chance < DOUBTFUL / _ODD_LABEL:
                figures = statistics_of(table[:end]) if place else block
                if all(is_one_of(row, figures) for row in block[:place]):
                    yield end, end + int(place), chance


def _among_the_rest(table: Array) -> Finding:
    """A total that sorting has moved is half of its column's sum, wherever it stands."""
    halves = np.nansum(table, axis=0) / 2
    rows = {
        int(np.nan_to_num(np.abs(c - h), nan=np.inf).argmin())
        for c, h in zip(table.T, halves, strict=True)
    }
    findings = []
    for row in rows:
        if matches(table[row], 2 * halves - table[row], len(table) - 1)[0].any():
            chance, partial = luck(np.delete(table, row, axis=0), table[row])
            findings.append(Finding([row], chance * len(table), partial))
    return min(findings, key=lambda finding: finding.chance, default=Finding([]))


def _candidates(rows: Array, sums: Array, counts: NDArray[np.intp]) -> NDArray[np.intp]:
    """The first few rows that match in every column, then those that are a sum in some."""
    is_sum, is_mean = matches(rows, sums, counts)
    whole = (is_sum | is_mean | np.isnan(rows)).all(axis=1) & (is_sum | is_mean).any(axis=1)
    kinds = whole & is_sum.any(axis=1), whole & ~is_sum.any(axis=1), ~whole & is_sum.any(axis=1)
    return np.concatenate([np.flatnonzero(kind)[:_MOST_CANDIDATES] for kind in kinds])
