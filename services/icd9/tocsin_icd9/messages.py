"""Codes and evidence as messages."""

from collections.abc import Iterator

from tocsin.v1 import icd9_pb2 as pb
from tocsin.v1.common_pb2 import Cue, Document
from tocsin_common import icd9
from tocsin_icd9.coding import Coder, Evidence
from tocsin_icd9.sparse import largest

DEFAULT_TOP = 10
MAX_TOP = 1000
_WORTH_EXPLAINING = 0.01


def text_of(document: Document) -> str:
    """All that is coded: the title, as a paragraph of its own, and the text."""
    return f"{document.title}\n\n{document.text}" if document.title else document.text


class CodeWriter:
    """Writes one coder's answers about one note."""

    def __init__(self, coder: Coder, document: Document) -> None:
        self._coder, self.text = coder, text_of(document)
        self._shift = len(self.text) - len(document.text)

    def fill(self, coding: pb.Coding, top: int) -> None:
        """Code the note."""
        coded, threshold = self._coder.code(self.text), self._coder.threshold
        scores = coded.scores * self._coder.tree.is_leaf
        best = largest(scores, min(top or max(DEFAULT_TOP, int((scores >= threshold).sum())), MAX_TOP)).tolist()
        for code in best:
            evidence = coded.explain(code) if scores[code] >= min(_WORTH_EXPLAINING, threshold) else Evidence()
            coding.labels.append(self.code(code, float(scores[code]), evidence))
        coding.excluded.extend(
            self.code(code, 0, evidence) for code, evidence in coded.excluded.items() if scores[code] < threshold
        )

    def code(self, number: int, score: float, evidence: Evidence) -> pb.SuggestedCode:
        """A code with its place in the tree and its passages."""
        tree = self._coder.tree
        above = (tree.nodes[ancestor] for ancestor in tree.ancestors(number))
        return pb.SuggestedCode(
            label=tree.ids[number],
            score=score,
            assigned=score > 0 and score >= self._coder.threshold,
            cues=self._cues(evidence),
            title=tree.nodes[number].title,
            ancestors=[pb.CodeHeading(code=node.id, title=node.title) for node in above],
            assertion=evidence.assertion,
            term=evidence.term,
        )

    def _cues(self, evidence: Evidence) -> Iterator[Cue]:
        for start, end, weight in evidence.passages:
            cue = Cue(text=self.text[start:end], weight=round(float(weight), 4))
            if start >= self._shift:
                cue.start, cue.end = start - self._shift, end - self._shift
            yield cue


def code_message(node: icd9.Code) -> pb.Icd9Code:
    """A node of ICD-9-CM."""
    above = [pb.CodeHeading(code=ancestor.code, title=ancestor.title) for ancestor in icd9.ancestors(node.code)]
    return pb.Icd9Code(code=node.code, title=node.title, billable=node.billable, ancestors=above)
