"""Checking the codes given to a note against what a coder reads in it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from tocsin_icd9.coding import Coded, Coder, Evidence
from tocsin_icd9.sparse import largest
from tocsin_icd9.tree import LabelTree, icd9_tree

_WHY_EXCLUDED = {
    "negated": "The note denies it.",
    "hypothetical": "The note speaks of it only as a possibility or precaution.",
    "someone_else": "The note gives it to somebody else.",
    "historical": "The note puts it in the past.",
}


class Verdict(NamedTuple):
    """The verdicts are described in the contract, at AuditedCode."""

    code: int
    verdict: str
    score: float
    evidence: Evidence
    detail: str = ""


def audit(coder: Coder, text: str, given: Sequence[int]) -> Iterator[Verdict]:
    """A verdict for each given code in order, then the codes that are missing."""
    coded, tree = coder.code(text), coder.tree
    scored = largest(coded.scores * tree.is_leaf, len(tree)).tolist()
    assigned = [code for code in scored if coded.scores[code] >= coder.threshold]
    for code in given:
        # A heading is as well supported as the best leaf under it.
        leaf = code if tree.is_leaf[code] else next((one for one in scored if code in tree.ancestors(one)), code)
        yield _judge(code, leaf, coded, coder, assigned)
    for code in assigned:
        if not np.isin([code, *tree.ancestors(code)], given).any():
            yield Verdict(code, "missing", float(coded.scores[code]), coded.explain(code))


def _judge(code: int, leaf: int, coded: Coded, coder: Coder, assigned: Sequence[int]) -> Verdict:
    tree, score, evidence = coder.tree, float(coded.scores[leaf]), coded.explain(leaf)
    if score >= coder.threshold:
        return Verdict(code, "supported", score, evidence, "" if leaf == code else f"More exactly: {tree.ids[leaf]}.")
    if denial := coded.excluded.get(leaf):
        return Verdict(code, "contradicted", score, denial, _WHY_EXCLUDED.get(denial.assertion, ""))
    if score >= coder.threshold / 2 and evidence.passages:
        return Verdict(code, "supported", score, evidence, "The support is weak.")
    for other in assigned:
        if _family(tree, other) == _family(tree, leaf):
            return Verdict(code, "related", score, coded.explain(other), f"The note supports {tree.ids[other]}.")
    return Verdict(code, "unsupported", score, Evidence())


def _family(tree: LabelTree, code: int) -> str:
    return tree.ids[code].partition(".")[0] if tree is icd9_tree() else tree.nodes[code].parent or tree.ids[code]
