"""Phrase trees in the style of the Penn Treebank, built from dependency trees.

Each head projects a phrase over its dependants. To come closer to the treebank, a clause is split into subject and verb
phrase, each auxiliary has a verb phrase of its own, and a noun's base phrase stands apart from what follows it.
"""

from typing import NamedTuple

from tocsin_ner.syntax.parser import NO_HEAD, Sentence, children_of

_LABELS = {"NN": "NP", "PR": "NP", "EX": "NP", "CD": "NP", "DT": "NP", "$": "NP", "IN": "PP", "TO": "PP"}
_LABELS |= {"JJ": "ADJP", "RB": "ADVP", "RP": "PRT", "UH": "INTJ", "WP": "WHNP", "WD": "WHNP", "WR": "WHADVP"}
# With no dependants of their own, these stay bare leaves in their head's phrase.
_BARE = {"amod", "aux", "auxpass", "case", "cc", "compound", "det", "mark", "neg", "nmod", "nummod", "poss", "punct"}
_BARE |= {"preconj", "predet", "quantmod"}
_SUBJECTS = frozenset(["nsubj", "nsubjpass", "csubj", "csubjpass", "expl"])
_AUXILIARIES = frozenset(["aux", "auxpass"])
_AFTER_BASE = frozenset(["prep", "relcl", "acl", "appos", "conj", "cc"])


class Node(NamedTuple):
    label: str
    parent: int
    token: int | None
    start: int
    end: int


class _Tree(NamedTuple):
    label: str
    children: list["_Tree"]
    token: int | None
    first: int
    last: int


def phrase_tree(sentence: Sentence) -> list[Node]:
    """The nodes, each before its children. The leaves are the tokens in order."""
    heads = _projective([token.head for token in sentence])
    children = children_of(heads)
    trees: dict[int, _Tree] = {}
    order = _top_down(heads, children)
    for index in reversed(order):
        trees[index] = _project(sentence, index, children[index], trees)
    nodes: list[Node] = []
    waiting = [(trees[order[0]], NO_HEAD)]
    while waiting:
        tree, parent = waiting.pop()
        waiting += [(child, len(nodes)) for child in reversed(tree.children)]
        nodes.append(Node(tree.label, parent, tree.token, sentence[tree.first].start, sentence[tree.last].end))
    return nodes


def _top_down(heads: list[int], children: list[list[int]]) -> list[int]:
    order = [heads.index(NO_HEAD)]
    for index in order:
        order += children[index]
    return order


def _projective(heads: list[int]) -> list[int]:
    """The heads, with each dependant that is cut off from its head lifted, so that every phrase is one stretch."""
    children = children_of(heads)
    reach = [(index, index) for index in range(len(heads))]
    for head in reversed(_top_down(heads, children)):
        first = last = head
        for child in sorted(children[head], key=lambda child: abs(child - head)):
            if reach[child][1] == first - 1:
                first = reach[child][0]
            elif reach[child][0] == last + 1:
                last = reach[child][1]
            else:
                heads[child] = heads[head]
                children[heads[head]].append(child)
        reach[head] = first, last
    return heads


def _phrase(label: str, parts: list[_Tree]) -> _Tree:
    return _Tree(label, parts, None, parts[0].first, parts[-1].last)


def _project(sentence: Sentence, head: int, dependants: list[int], trees: dict[int, _Tree]) -> _Tree:
    token = sentence[head]
    leaf = _Tree(token.tag, [], head, head, head)
    if not dependants and token.relation in _BARE:
        return leaf
    members = sorted([*dependants, head])
    parts = [leaf if member == head else trees[member] for member in members]
    relations = ["" if member == head else sentence[member].relation for member in members]
    at = members.index(head)
    if token.tag.startswith(("VB", "MD")) and token.relation not in ("amod", "prep"):
        return _clause(parts, relations, at, token.relation)
    label = "PP" if token.relation == "prep" else _LABELS.get(token.tag[:2], "FRAG")
    if token.relation == "nummod":
        return _phrase("QP", parts)
    if label == "NP" and _AFTER_BASE.intersection(relations[at + 1 :]):
        return _phrase("NP", [_phrase("NP", parts[: at + 1]), *parts[at + 1 :]])
    return _phrase(label, parts)


def _clause(parts: list[_Tree], relations: list[str], verb: int, relation: str) -> _Tree:
    after_subject = max((at + 1 for at in range(verb) if relations[at] in _SUBJECTS), default=0)
    auxiliaries = [at for at in range(after_subject, verb) if relations[at] in _AUXILIARIES]
    end = len(parts)
    while relations[end - 1] == "punct":
        end -= 1
    predicate, start = _phrase("VP", parts[verb:end]), verb
    for auxiliary in reversed(auxiliaries):
        predicate, start = _phrase("VP", [*parts[auxiliary:start], predicate]), auxiliary
    whole = [*parts[:start], predicate, *parts[end:]]
    if len(whole) == 1 and relation in ("conj", "acl"):
        return predicate
    is_introduced = start > 0 and (relations[0] == "mark" or (relation != "ROOT" and parts[0].label.startswith("WH")))
    if is_introduced:
        return _phrase("SBAR", [whole[0], _phrase("S", whole[1:])])
    return _phrase("SBAR", [_phrase("S", whole)]) if relation == "relcl" else _phrase("S", whole)
