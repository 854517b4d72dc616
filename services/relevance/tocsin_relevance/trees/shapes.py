"""Building trees from a parse, and cutting them down to what surrounds the entities (thesis, 3.1.2 and 3.5.6)."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from tocsin_relevance.reading import Mark, Node

T = TypeVar("T")


class Token(NamedTuple):
    word: Node
    tag: str
    relation: str
    head: int
    """The place of its head among the tokens, or -1 for the root."""


def fold_tree(root: Node, combine: Callable[[Node, list[T]], T]) -> T:
    """Combine each node with the results of its children, from the leaves up. A deep tree needs no deep stack."""
    order, waiting = [], [root]
    while waiting:
        order.append(waiting.pop())
        waiting += order[-1].children
    results: list[T] = []
    for node in reversed(order):
        first = len(results) - len(node.children)
        results[first:] = [combine(node, results[first:])]
    return results[0]


def phrase_tree(nodes: Sequence[tuple[str, int, Node | None]]) -> Node:
    """The tree of nodes that are listed before their children, each as label, parent's place and, for a tag, word."""
    children: list[list[Node]] = [[] for _ in nodes]
    for place in reversed(range(len(nodes))):
        label, parent, word = nodes[place]
        node = Node(label, (word,) if word else tuple(reversed(children[place])))
        if parent >= 0:
            children[parent].append(node)
    return node


def dependency_tree(tokens: Sequence[Token]) -> Node:
    """Each token as its relation, over its tagged word and its dependants in the order of the sentence."""
    dependants: dict[int, list[int]] = {place: [] for place in range(-1, len(tokens))}
    for place, token in enumerate(tokens):
        dependants[token.head].append(place)
    order = list(dependants[-1])
    for place in order:
        order += dependants[place]
    built: dict[int, Node] = {}
    for place in reversed(order):
        token = tokens[place]
        built[place] = Node(token.tag, (token.word,))
        built[place] = Node(token.relation, tuple(built[part] for part in sorted([place, *dependants[place]])))
    return built[order[0]]


def generalised(tree: Node, marks: Sequence[Mark]) -> Node:
    """The smallest part of a tree that encloses the entities, with each entity replaced by its type."""
    if not marks:
        return tree
    first, last = min(mark.start for mark in marks), max(mark.end for mark in marks)

    def cut(node: Node, children: list[Node | None]) -> Node | None:
        if node.children:
            kept = tuple(child for child in children if child)
            return Node(node.label, kept) if kept else None
        for mark in marks:
            if mark.start < node.end and node.start < mark.end:
                return node._replace(label=f"<{mark.type}>") if node.end >= mark.end else None
        return node if first <= node.start < last else None

    smallest = fold_tree(tree, cut) or tree
    while len(smallest.children) == 1 and smallest.children[0].children:
        smallest = smallest.children[0]
    return smallest
