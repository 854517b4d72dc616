"""The subtree and subset-tree kernels (Collins and Duffy 2002; Moschitti 2006; thesis, 3.4.4).

Matching pre-terminals give the decay factor, where the thesis misprints 0. As in Moschitti's fast kernel, only pairs
of nodes with the same production are visited.
"""

import hashlib
from collections.abc import Iterable
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from tocsin_common.jit import compiled
from tocsin_relevance.reading import Node
from tocsin_relevance.trees.shapes import fold_tree

DECAY = 0.4


class Forest(NamedTuple):
    """Trees as arrays. Leaves are only parts of productions; the other nodes are listed after their children."""

    productions: NDArray[np.int64]
    """For each node, a hash of its label and its children's."""
    children: NDArray[np.int32]
    """The nodes' children that are not leaves, each by its place within its tree."""
    child_starts: NDArray[np.int64]
    tree_starts: NDArray[np.int64]

    @classmethod
    def of(cls, trees: Iterable[Node]) -> Self:
        productions: list[int] = []
        children: list[int] = []
        child_starts, tree_starts = [0], [0]

        def add(node: Node, places: list[int]) -> int:
            if not node.children:
                return -1
            production = repr((node.label, [(child.label, not child.children) for child in node.children]))
            productions.append(int.from_bytes(hashlib.blake2b(production.encode(), digest_size=7).digest()))
            children.extend(place for place in places if place >= 0)
            child_starts.append(len(children))
            return len(productions) - 1 - tree_starts[-1]

        for tree in trees:
            fold_tree(tree, add)
            tree_starts.append(len(productions))
        return cls(
            np.array(productions, np.int64),
            np.array(children, np.int32),
            np.array(child_starts, np.int64),
            np.array(tree_starts, np.int64),
        )


def fragment_counts(rows: Forest, columns: Forest, *, subsets: bool, decay: float = DECAY) -> NDArray[np.float64]:
    """The fragments that each pair of trees shares, each weighted by `decay` to the power of its productions.

    With `subsets` a fragment may stop at any node; without, it reaches down to the words.
    """
    return _compare(*_numbered(rows, columns), float(subsets), decay, False)


def tree_kernel(rows: Forest, columns: Forest, *, subsets: bool) -> NDArray[np.float64]:
    """The normalised kernel: 1 for equal trees, and 0 for trees with nothing in common."""
    own = (_compare(*_numbered(one, one), float(subsets), DECAY, True)[:, 0] for one in (rows, columns))
    row_norms, column_norms = (np.sqrt(np.maximum(counts, 1e-12)) for counts in own)
    kernel = fragment_counts(rows, columns, subsets=subsets)
    kernel /= row_norms[:, None]
    kernel /= column_norms
    return kernel


def _numbered(rows: Forest, columns: Forest) -> tuple[tuple, tuple, int]:
    """Both forests with their productions numbered from 0, so that an array can stand in for a hash table."""
    distinct, numbers = np.unique(np.concatenate([rows.productions, columns.productions]), return_inverse=True)
    split = len(rows.productions)
    return (numbers[:split], *rows[1:]), (numbers[split:], *columns[1:]), len(distinct)


@compiled
def _compare(rows: tuple, columns: tuple, distinct: int, sigma: float, decay: float, only_diagonal: bool) -> NDArray:
    productions, children, child_starts, starts = rows
    other_productions, other_children, other_child_starts, other_starts = columns
    counts = np.zeros((len(starts) - 1, 1 if only_diagonal else len(other_starts) - 1))
    if not counts.size:
        return counts
    # For the row's tree: the last node with each production, and for each node the one before it with the same.
    latest, earlier = np.full(distinct, -1), np.empty(np.diff(starts).max(), np.int64)
    shared = np.empty((np.diff(other_starts).max(), len(earlier)))
    for row in range(counts.shape[0]):
        base = starts[row]
        for node in range(starts[row + 1] - base):
            earlier[node], latest[productions[base + node]] = latest[productions[base + node]], node
        for column in range(counts.shape[1]):
            tree = row if only_diagonal else column
            other_base, total = other_starts[tree], 0.0
            for other in range(other_starts[tree + 1] - other_base):
                node = latest[other_productions[other_base + other]]
                while node >= 0:
                    first, other_first = child_starts[base + node], other_child_starts[other_base + other]
                    delta = decay
                    for step in range(child_starts[base + node + 1] - first):
                        child, other_child = children[first + step], other_children[other_first + step]
                        alike = productions[base + child] == other_productions[other_base + other_child]
                        delta *= sigma + (shared[other_child, child] if alike else 0.0)
                    shared[other, node] = delta
                    total += delta
                    node = earlier[node]
            counts[row, column] = total
        latest[productions[base : starts[row + 1]]] = -1
    return counts
