"""Which labels are observed for which document, laid out for the sampler."""

from collections.abc import Collection, Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray


class Observations(NamedTuple):
    """The observed labels, in groups whose members are observed for the same documents.

    A group shares one posterior covariance of the regression weights. A *visit* is a document and a group observed
    for it; a *cell* is a visit and one label of the group, and has one auxiliary variable.
    """

    members: NDArray[np.int32]  # labels, group by group
    member_starts: NDArray[np.int64]
    visit_groups: NDArray[np.int32]  # document by document
    visit_documents: NDArray[np.int32]
    visit_starts: NDArray[np.int64]  # each document's first visit
    group_visits: NDArray[np.int64]  # visits, group by group
    group_starts: NDArray[np.int64]
    cell_starts: NDArray[np.int64]  # each visit's first cell
    applied: NDArray[np.bool_]  # for each cell

    @classmethod
    def of(cls, parents: NDArray[np.int32], labels: Sequence[Collection[int]], *, negatives: bool) -> Self:
        """From each document's applied labels, ancestors included.

        With `negatives`, a label that is absent though its parent is applied is observed not to apply. Labels further
        down are negative by the is-a constraint alone: their auxiliary variables integrate to 1 and are left out.
        """
        group_of = parents + 1 if negatives else np.arange(len(parents), dtype=np.int32)
        sizes = np.bincount(group_of, minlength=len(parents) + 1)
        members = np.argsort(group_of, kind="stable").astype(np.int32)
        member_starts = _starts(sizes)
        rank = np.empty(len(parents), np.int64)
        rank[members] = np.arange(len(parents)) - member_starts[group_of[members]]

        visited = [[0, *(label + 1 for label in sorted(own))] if negatives else sorted(own) for own in labels]
        visited = [[group for group in groups if sizes[group]] for groups in visited]
        visit_groups = np.array([group for groups in visited for group in groups], np.int32)
        visits = np.array([len(groups) for groups in visited], np.int64)
        visit_starts, cell_starts = _starts(visits), _starts(sizes[visit_groups])
        applied = np.zeros(cell_starts[-1], bool)
        for first, groups, own in zip(visit_starts, visited, labels, strict=False):
            numbers = np.fromiter(own, np.int64)
            applied[cell_starts[first + np.searchsorted(groups, group_of[numbers])] + rank[numbers]] = True
        return cls(
            members=members,
            member_starts=member_starts,
            visit_groups=visit_groups,
            visit_documents=np.repeat(np.arange(len(labels), dtype=np.int32), visits),
            visit_starts=visit_starts,
            group_visits=np.argsort(visit_groups, kind="stable").astype(np.int64),
            group_starts=_starts(np.bincount(visit_groups, minlength=len(sizes))),
            cell_starts=cell_starts,
            applied=applied,
        )

    def base_rates(self) -> NDArray[np.float64]:
        """For each label, the smoothed share of its cells in which it is applied."""
        sizes = np.diff(self.cell_starts)
        shift = np.repeat(self.member_starts[self.visit_groups] - self.cell_starts[:-1], sizes)
        labels = self.members[shift + np.arange(len(self.applied))]
        count = len(self.members)
        return (np.bincount(labels[self.applied], minlength=count) + 0.5) / (np.bincount(labels, minlength=count) + 1)


def _starts(sizes: NDArray[np.integer]) -> NDArray[np.int64]:
    return np.concatenate(([0], np.cumsum(sizes))).astype(np.int64)
