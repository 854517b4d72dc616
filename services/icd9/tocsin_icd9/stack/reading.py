"""What the stack takes from a note before it applies anything learnt."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tocsin_icd9.coding import Clue, content_clues
from tocsin_icd9.matching.coder import Finding, MatchingCoder
from tocsin_icd9.matching.lexicon import Lexicon
from tocsin_icd9.matching.mentions import LEAST_COVERAGE, Scan, is_special
from tocsin_icd9.sparse import columns_of, largest, weighted_rows

_ASSERTIONS = ("affirmed", "historical", "uncertain", "negated", "hypothetical", "someone_else")
_STANDINGS = ("chosen", "rival", "inside", "loose")
_MENTION_FEATURES = 14 + len(_ASSERTIONS) + len(_STANDINGS)
_PARTIAL_CODES = 60


class Matches(NamedTuple):
    """The codes that the classification's terms propose, in order, with a row of features for each."""

    codes: NDArray[np.intp]
    table: NDArray[np.float32]  # the first column is the matching coder's score
    keys: list[str]  # the name of the clue that each one's best mention gives; empty for a partial match


class Note(NamedTuple):
    """`words` are the note's own, and so private. `terms` name only codes and terms of the classification."""

    words: list[Clue]
    terms: list[Clue]
    matches: Matches
    findings: Sequence[Finding] = ()


def read_note(text: str, matcher: MatchingCoder | None) -> Note:
    """Without a matcher, as for a tree other than ICD-9-CM, a note is its words and pairs of words."""
    if matcher is None:
        words = content_clues(text)
        pairs = [_pair(one, other) for one, other in pairwise(words)]
        return Note(words + pairs, [], Matches(np.zeros(0, np.intp), np.zeros((0, 1), np.float32), []))
    scanned, findings = matcher.read(text)
    terms = []
    for mention, _, _ in findings:
        if mention.standing == "chosen":
            terms.append(Clue(_code_key(matcher.tree.ids[mention.code], mention.assertion), mention.start, mention.end))
    keys = [_term_key(finding, matcher) for finding in findings]
    terms += [Clue(key, f.mention.start, f.mention.end) for key, f in zip(keys, findings, strict=True)]
    return Note(_words(scanned, findings), terms, _matches(scanned, findings, keys, matcher.lexicon), findings)


def _code_key(code: str, assertion: str) -> str:
    """The clue that a code is mentioned."""
    return f"#{code}" if assertion in ("affirmed", "historical") else f"#-{code}"


def _term_key(finding: Finding, matcher: MatchingCoder) -> str:
    mention, terms = finding.mention, matcher.lexicon
    concepts = " ".join(terms.concepts[column] for column in columns_of(terms.required, mention.term))
    return f"{_code_key(matcher.tree.ids[mention.code], mention.assertion)} {mention.standing} {concepts}"


def _pair(one: Clue, other: Clue) -> Clue:
    return Clue(f"{one.name} {other.name}", one.start, other.end)


def _words(scanned: Scan, findings: Sequence[Finding]) -> list[Clue]:
    """Concepts and neighbouring pairs of them. Those of a denied mention are clues of their own."""
    denied = {
        place
        for mention, _, _ in findings
        if mention.assertion == "negated" and mention.standing == "chosen"
        for place in (mention.start, mention.end)
    }
    clues = []
    for sentence in scanned.sentences:
        before = None
        for word, mark in zip(sentence.words, sentence.marks, strict=True):
            if word.text[0].isdigit():
                before = None
                continue
            sign = "-" if mark == "no" or word.start in denied or word.end in denied else ""
            clue = Clue(sign + "+".join(word.means), word.start, word.end)
            clues.append(clue)
            if before and not mark:
                clues.append(_pair(before, clue))
            before = clue
    return clues


def _matches(scanned: Scan, findings: Sequence[Finding], keys: Sequence[str], terms: Lexicon) -> Matches:
    by_code: dict[int, list[int]] = {}
    for number, (mention, code, _) in enumerate(findings):
        for target in {mention.code, code} - {None}:
            by_code.setdefault(target, []).append(number)  # type: ignore[arg-type]
    partial = _partial_matches(scanned, terms)
    codes = np.union1d(np.fromiter(by_code, np.intp), largest(partial[0], _PARTIAL_CODES))
    length = max(scanned.words[-1].end, 1) if scanned.words else 1
    table, best_keys = np.zeros((len(codes), _MENTION_FEATURES), np.float32), [""] * len(codes)
    for row, code in zip(np.searchsorted(codes, list(by_code)), by_code, strict=True):
        best = max(by_code[code], key=lambda number: (findings[number].code == code, findings[number].score))
        table[row] = _describe(code, findings[best], [findings[number] for number in by_code[code]], terms, length)
        best_keys[row] = keys[best]
    special = [is_special(code) for code in codes]
    return Matches(codes, np.column_stack([table, partial[:, codes].T, special]).astype(np.float32), best_keys)


def _describe(code: int, best: Finding, own: Sequence[Finding], terms: Lexicon, length: int) -> list[float]:
    mention, term = best.mention, best.mention.term
    spans = {(finding.mention.start, finding.mention.assertion, finding.mention.standing) for finding in own}
    return [
        best.score if best.code == code else 0,
        best.score,
        mention.code != code,
        *(len({start for start, kind, _ in spans if kind == assertion}) for assertion in _ASSERTIONS),
        *(len({start for start, _, kind in spans if kind == standing}) for standing in _STANDINGS),
        min(spans)[0] / length,
        max(spans)[0] / length,
        len(mention.places),
        mention.gaps,
        mention.merit,
        terms.masses[term],
        terms.sizes[term],
        terms.sources[term] + 1,
        terms.split[term],
        terms.residual[term],
        terms.default[term],
    ]


def _partial_matches(scanned: Scan, terms: Lexicon) -> NDArray[np.float64]:
    """For every code, how nearly a sentence holds one of its terms, and how nearly the whole note does."""
    rows = np.zeros((6, len(terms.categories)))
    kept = np.flatnonzero(scanned.found * ~terms.fragment)
    found, codes = scanned.found[kept], terms.codes[kept]
    coverage = found / terms.masses[kept]
    present = np.fromiter({column for sentence in scanned.sentences for column in sentence.places}, np.intp)
    anywhere = weighted_rows(terms.holders, present, terms.weights[present]) * ~terms.fragment
    overall = np.flatnonzero(anywhere > LEAST_COVERAGE * terms.masses)
    share = anywhere[overall] / terms.masses[overall]
    np.maximum.at(rows[1], codes, found * coverage**2)
    np.maximum.at(rows[2], codes, coverage)
    np.maximum.at(rows[3], terms.codes[overall], anywhere[overall] * share**3)
    np.maximum.at(rows[4], terms.codes[overall], share)
    np.add.at(rows[5], codes, scanned.echoes[kept])
    rows[0] = rows[1] + 0.5 * rows[3]
    return rows
