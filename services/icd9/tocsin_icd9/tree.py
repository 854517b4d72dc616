"""A tree of labels in which a child is a kind of its parent: ICD-9-CM, or the user's own."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, cached_property
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from tocsin_common import icd9
from tocsin_common.errors import InvalidArgument

MAX_NODES = 200_000
MAX_DEPTH = 50


class Node(NamedTuple):
    """A label, under its parent. A root's parent is empty."""

    id: str
    parent: str = ""
    title: str = ""


class LabelTree:
    """Nodes numbered so that a parent comes before its children. There may be many roots."""

    def __init__(self, nodes: Sequence[Node]) -> None:
        self.nodes = list(nodes)
        self.ids = [node.id for node in nodes]
        self.index = {label: number for number, label in enumerate(self.ids)}
        self.parents = np.array([self.index.get(node.parent, -1) for node in nodes], np.int32)
        self.is_leaf = np.ones(len(nodes), bool)
        self.is_leaf[self.parents[self.parents >= 0]] = False

    def __len__(self) -> int:
        return len(self.nodes)

    @classmethod
    def checked(cls, nodes: Iterable[Node]) -> Self:
        """The tree of nodes in any order. Refuses whatever is not a tree."""
        known = _by_id(nodes)
        ordered = [node for node in known.values() if not node.parent]
        depths = dict.fromkeys((node.id for node in ordered), 1)
        below: dict[str, list[Node]] = {}
        for node in known.values():
            if node.parent and node.parent not in known:
                raise _bad_tree(f"the parent {node.parent!r} of {node.id!r} has no row of its own")
            below.setdefault(node.parent, []).append(node)
        for node in ordered:
            if depths[node.id] > MAX_DEPTH:
                raise _bad_tree(f"it is more than {MAX_DEPTH} levels deep")
            for child in below.get(node.id, ()):
                depths[child.id] = depths[node.id] + 1
                ordered.append(child)
        if stray := next((label for label in known if label not in depths), None):
            raise _bad_tree(f"the ancestors of {stray!r} form a loop")
        return cls(ordered)

    def ancestors(self, number: int) -> list[int]:
        """The nodes above one, from its root down to its parent."""
        path = []
        while (number := int(self.parents[number])) >= 0:
            path.append(number)
        return path[::-1]

    def closure(self, numbers: Iterable[int]) -> set[int]:
        """The nodes and all their ancestors."""
        return {above for number in numbers for above in (number, *self.ancestors(number))}

    @cached_property
    def levels(self) -> list[NDArray[np.intp]]:
        """The nodes at each depth, roots first."""
        depths = np.array([len(self.ancestors(number)) for number in range(len(self))])
        return [np.flatnonzero(depths == depth) for depth in range(depths.max() + 1)]

    @cached_property
    def roots(self) -> NDArray[np.intp]:
        """Each node's root, which in ICD-9-CM is its chapter."""
        roots = np.arange(len(self))
        for level in self.levels[1:]:
            roots[level] = roots[self.parents[level]]
        return roots

    def state(self) -> list[list[str]] | None:
        """What a model saves of its tree: nothing if it is ICD-9-CM."""
        return None if self is icd9_tree() else [list(node) for node in self.nodes]

    @staticmethod
    def from_state(state: Any) -> "LabelTree":
        """The tree that gave this `state`."""
        return icd9_tree() if state is None else LabelTree([Node(*row) for row in state])


@cache
def icd9_tree() -> LabelTree:
    """All of ICD-9-CM. Its leaves are the billable codes."""
    return LabelTree([Node(node.code, node.parent, node.title) for node in icd9.table().values()])


def _by_id(nodes: Iterable[Node]) -> Mapping[str, Node]:
    known: dict[str, Node] = {}
    for node in nodes:
        if not node.id:
            raise _bad_tree("a row has no id")
        if (first := known.setdefault(node.id, node)).parent != node.parent:
            raise _bad_tree(f"{node.id!r} has two parents, {first.parent!r} and {node.parent!r}")
        if len(known) > MAX_NODES:
            raise _bad_tree(f"it has more than {MAX_NODES:,} nodes")
    return known


def _bad_tree(cause: str) -> InvalidArgument:
    return InvalidArgument(f"The label tree cannot be used: {cause}.", reason="BAD_TREE", field="tree")
