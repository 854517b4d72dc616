"""Turning a note's mentions into scored codes."""

import threading
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from tocsin_icd9.coding import Coded, Evidence, Passage, strongest
from tocsin_icd9.forest import Forest
from tocsin_icd9.matching.concepts import EDITION, Word, stem
from tocsin_icd9.matching.context import assert_mentions, code_for, is_history
from tocsin_icd9.matching.lexicon import SOURCES, Lexicon, lexicon
from tocsin_icd9.matching.mentions import Mention, Scan, Sentence, crosses, is_special, scan
from tocsin_icd9.matching.similar import Neighbours
from tocsin_icd9.sparse import columns_of
from tocsin_icd9.tree import icd9_tree

MAX_PHRASE_WORDS = 16
"""A note of one sentence with no more words of meaning than this is also compared, whole, with the terms."""

_BY_SOURCE = dict(clinical=0.9, title=0.8, heading=0.8, inclusion=0.7, icd10=0.75, reference=0.6, broad=0.4)  # noqa: C408
_BY_STANDING = {"chosen": 1.0, "rival": 0.25, "inside": 0.2, "loose": 0.15}
_UNCERTAIN = _REFINED = 0.45
_SURE = 0.2
_LIKELY, _FAR_LIKELIER = 0.25, 3
_building = threading.Lock()


class Finding(NamedTuple):
    """A mention, the code that it gives the patient, if any, and the score of that."""

    mention: Mention
    code: int | None
    score: float


class Near(NamedTuple):
    """A code that is near a phrase: its nearest term, its chance of being right, and whether all that term is said."""

    code: int
    term: int
    chance: float
    complete: bool


class MatchingCoder:
    """Codes a note by the terms that it holds. `ranker` orders the near misses of a short phrase."""

    threshold = 0.5

    def __init__(self, ranker: Forest | None = None, edition: int = EDITION) -> None:
        self.tree, self.lexicon, self._ranker = icd9_tree(), lexicon(edition), ranker
        terms = self.lexicon
        self._sought = ~terms.fragment
        # A history code is reached through its condition, so that it is known whose history it is.
        histories = columns_of(terms.holders, terms.columns[stem("history")])
        self._sought[[term for term in histories if is_history(terms.codes[term])]] = False

    def code(self, text: str) -> Coded:
        scanned, findings = self.read(text)
        if self._ranker and len(scanned.sentences) == 1 and len(scanned.sentences[0].words) <= MAX_PHRASE_WORDS:
            findings = self._as_phrase(text, scanned, findings)
        scores = np.zeros(len(self.tree))
        for _, code, score in findings:
            if code is not None:
                scores[code] = max(scores[code], score)
        by_code = grouped(findings)
        return Coded(
            scores, lambda code: self.evidence(by_code.get(code, ())).widened(text), self.excluded(text, findings)
        )

    def read(self, text: str) -> tuple[Scan, list[Finding]]:
        """The note's words, and what each of its mentions comes to."""
        scanned = scan(text, self.lexicon, self._sought)
        mentions = scanned.mentions
        assert_mentions(text, mentions)
        vague = _refined(mentions, self.lexicon)
        return scanned, [
            Finding(m, code_for(m), self._score(m) * (_REFINED if m.term in vague else 1)) for m in mentions
        ]

    def nearest(self, words: Sequence[Word]) -> list[Near]:
        """The codes nearest to a phrase, best first."""
        with _building:
            neighbours = _neighbours(self.lexicon)
        if not self._ranker or not (found := neighbours.candidates(words)):
            return []
        chances = self._ranker.probabilities(found.features)
        columns = (found.codes.tolist(), found.terms.tolist(), chances.tolist(), found.complete.tolist())
        return sorted(map(Near, *columns), key=lambda near: -near.chance)

    def evidence(self, findings: Sequence[Finding]) -> Evidence:
        """The passages of one code's findings."""
        if not findings:
            return Evidence()
        best = max(findings, key=lambda finding: finding.score)
        passages = [Passage(m.start, m.end, score) for m, _, score in findings if score >= best.score / 2]
        return Evidence(strongest(passages), best.mention.assertion, self.lexicon.texts[best.mention.term])

    def excluded(self, text: str, findings: Sequence[Finding]) -> dict[int, Evidence]:
        """The conditions that are clearly named, and that no mention gives to the patient as they are."""
        clear = [finding for finding in findings if finding.score >= self.threshold]
        coded = {finding.code for finding in clear}
        named = [Finding(mention, mention.code, score) for mention, _, score in clear if mention.code not in coded]
        return {code: self.evidence(own).widened(text) for code, own in grouped(named).items()}

    def _score(self, mention: Mention) -> float:
        terms, term = self.lexicon, mention.term
        score = _BY_SOURCE[SOURCES[terms.sources[term]]] * _BY_STANDING[mention.standing] * 0.92**mention.gaps
        alone = len(mention.places) == 1
        if terms.split[term]:
            score *= 0.5 if alone else 0.9
        if terms.residual[term]:
            score *= 0.6 if alone else 0.9
        if is_special(mention.code) and terms.sources[term] and terms.sizes[term] < 3:
            score *= 0.5
        return score * _doubt(mention)

    def _as_phrase(self, text: str, scanned: Scan, findings: list[Finding]) -> list[Finding]:
        """Add the codes that are near the whole phrase. The nearest displaces mentions of only a part of it."""
        clear = [finding.mention for finding in findings if finding.mention.standing == "chosen"]
        whole = [mention.term for mention in clear if len(mention.places) == len(scanned.sentences[0].words)]
        nearest = [near for near in self.nearest(scanned.words) if not self._says_less(near.term, whole)]
        if not nearest:
            return findings
        mentions = [self._mention_of(near, scanned.sentences[0]) for near in nearest]
        _assert_guesses(text, mentions, nearest, clear)
        # A code that says more than the phrase does is offered, and never assigned.
        scores = [0.98 * self.threshold * near.chance**0.5 for near in nearest]
        # So is one that ties together items of a list: "HTN and CHF" is not hypertensive heart failure.
        ties = len(clear) > 1 and crosses(scanned.sentences[0], mentions[0].places)
        if nearest[0].complete and nearest[0].chance >= _SURE and (not ties or self.lexicon.joined[nearest[0].term]):
            scores[0] = self._assigned(nearest[0].chance)
        guesses = [Finding(m, code_for(m), score * _doubt(m)) for m, score in zip(mentions, scores, strict=True)]
        best, chances = guesses[0], {near.code: near.chance for near in nearest}
        is_list = any(mark in (",", "and") for mark in scanned.sentences[0].marks[1:])
        is_one_thing = len(clear) == 1 or not is_list
        categories = self.lexicon.categories
        in_category = sum(near.chance for near in nearest if categories[near.code] == categories[nearest[0].code])

        def is_far_likelier(code: int) -> bool:
            """Whether the nearest code explains a word, such as a misspelt germ, that this vaguer one passes over."""
            return in_category >= _LIKELY and nearest[0].chance >= _FAR_LIKELIER * chances.get(code, 0)

        def rescored(finding: Finding) -> float:
            places, reach = finding.mention.places, best.mention.places
            displaced = places <= reach if best.score >= self.threshold else places < reach and is_one_thing
            displaced |= not is_list and is_far_likelier(finding.mention.code)
            if displaced and best.code not in (None, finding.code) and finding.mention.assertion == "affirmed":
                return min(finding.score, 0.9 * best.score, 0.9 * self.threshold)
            if finding.score >= self.threshold:
                return self._assigned(chances.get(finding.mention.code, 0))
            return min(finding.score, 0.9 * best.score)

        return [finding._replace(score=rescored(finding)) for finding in findings] + guesses

    def _says_less(self, term: int, others: Sequence[int]) -> bool:
        """As "antidepressant poisoning" does beside the tricyclic that "amitriptyline overdose" has matched."""
        own = set(columns_of(self.lexicon.required, term))
        return any(own < set(columns_of(self.lexicon.required, other)) for other in others)

    def _assigned(self, chance: float) -> float:
        return self.threshold + (1 - self.threshold) * chance

    def _mention_of(self, near: Near, sentence: Sentence) -> Mention:
        columns = [*columns_of(self.lexicon.required, near.term), *columns_of(self.lexicon.optional, near.term)]
        shared = frozenset(place for column in columns for place in sentence.places.get(column, ()))
        start, end = sentence.words[min(shared, default=0)].start, sentence.words[max(shared, default=-1)].end
        return Mention(near.code, near.term, start, end, shared, 0, True, 0, "chosen")


def _assert_guesses(text: str, guesses: Sequence[Mention], nearest: Sequence[Near], clear: Sequence[Mention]) -> None:
    """Guesses are judged one span at a time, since a cue inside any span is taken for a part of a name."""
    by_span: dict[tuple[int, int], list[Mention]] = {}
    for guess in guesses:
        by_span.setdefault((guess.start, guess.end), []).append(guess)
    for same in by_span.values():
        assert_mentions(text, same)
    for guess, near in zip(guesses, nearest, strict=True):
        for mention in clear:
            overlaps = guess.start < mention.end and mention.start < guess.end
            if overlaps and guess.assertion == "affirmed" and not near.complete:
                guess.assertion, guess.cue = mention.assertion, mention.cue


def _doubt(mention: Mention) -> float:
    return _UNCERTAIN if mention.assertion == "uncertain" else 1


def grouped(findings: Sequence[Finding]) -> dict[int, list[Finding]]:
    """The findings that give a code, by that code."""
    by_code: dict[int, list[Finding]] = {}
    for finding in findings:
        if finding.code is not None:
            by_code.setdefault(finding.code, []).append(finding)
    return by_code


def _refined(mentions: Sequence[Mention], terms: Lexicon) -> set[int]:
    """The terms for which the note has a more exact one: "pneumonia" beside "pneumococcal pneumonia"."""
    tree = icd9_tree()
    chosen = {m.term: m.code for m in mentions if m.standing == "chosen" and m.assertion == "affirmed"}
    sections: dict[int, list[tuple[int, int, set[int]]]] = {}
    for term, code in chosen.items():
        concepts = set(columns_of(terms.required, term).tolist())
        sections.setdefault(tree.parents[terms.categories[code]], []).append((term, code, concepts))
    return {
        term
        for section in sections.values()
        for term, code, concepts in section
        if any(concepts < more and code != other for _, other, more in section)
    }


@cache
def _neighbours(terms: Lexicon) -> Neighbours:
    return Neighbours(terms)
