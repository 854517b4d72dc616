"""Finding the lexicon's terms in a note, in any word order and across small gaps."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tocsin_common import icd9
from tocsin_common.phrases import unwrap
from tocsin_common.slices import slices
from tocsin_icd9.matching.concepts import JOINERS, NEGATORS, SENTENCE_ENDS, Word
from tocsin_icd9.matching.lexicon import SOURCES, Lexicon
from tocsin_icd9.sparse import columns_of, indicator

LEAST_COVERAGE = 0.45
"""The share of a term's weight from which it counts as partly found."""

_SENTENCES_AT_ONCE = 100
_MAX_SENTENCE_WORDS = 60
"""Words with a meaning. A longer run is cut, which keeps the time linear."""
_MAX_GAPS = 6
_MAX_SOLID_GAPS = 2
_BROAD = SOURCES.index("broad")
_SPECIAL_CHAPTERS = ("630-679", "760-779", "E000-E999")


class Sentence(NamedTuple):
    """The words of a sentence that have a meaning."""

    words: list[Word]
    marks: list[str]  # what stands before each: "", ",", "with", "and" for other joiners, or "no" for any negator
    places: dict[int, list[int]]  # for each concept of the lexicon, the words that mean or imply it


@dataclass(slots=True)
class Mention:
    """A term, found in a sentence."""

    code: int
    term: int
    start: int
    end: int
    places: frozenset[int]
    gaps: int
    solid: bool  # its words belong together
    merit: float  # against other terms on the same words
    standing: str = "loose"  # or, if solid: "chosen", "rival" to the chosen one, or "inside" a longer one
    assertion: str = "affirmed"
    cue: str = ""


class Scan(NamedTuple):
    """What a note holds. `found` has, for each term, the largest weight of its concepts that one sentence has."""

    words: list[Word]
    sentences: list[Sentence]
    found: NDArray[np.float32]
    echoes: NDArray[np.float64]  # for each term, about how many sentences come near to holding it
    mentions: list[Mention]


def scan(text: str, lexicon: Lexicon, sought: NDArray[np.bool_]) -> Scan:
    """Every sought term of which a sentence has all the concepts, with its standing among those on the same words."""
    words = lexicon.thesaurus.read(unwrap(text))
    sentences = list(_sentences(words, lexicon))
    scanned = Scan(words, sentences, np.zeros(len(sought), np.float32), np.zeros(len(sought)), [])
    for block in slices(sentences, _SENTENCES_AT_ONCE):
        present = indicator([sentence.places for sentence in block], len(lexicon.concepts))
        present.data = lexicon.weights[present.indices].astype(np.float32)
        found = present @ lexicon.holders
        coverage = found.data / lexicon.masses[found.indices]
        near = np.flatnonzero(coverage > LEAST_COVERAGE)
        np.maximum.at(scanned.found, found.indices[near], found.data[near])
        np.add.at(scanned.echoes, found.indices[near], coverage[near] ** 4)
        whole = near[(coverage[near] > 0.9999) & sought[found.indices[near]]]
        terms_of = np.split(found.indices[whole], np.searchsorted(whole, found.indptr[1:-1]))
        for sentence, terms in zip(block, terms_of, strict=True):
            scanned.mentions.extend(_settled(list(_mentions(sentence, np.sort(terms), lexicon)), sentence, lexicon))
    return scanned


def _sentences(words: Sequence[Word], lexicon: Lexicon) -> Iterator[Sentence]:
    sentence, mark = Sentence([], [], {}), ""
    for word in words:
        if sentence.words and (word.text in SENTENCE_ENDS or len(sentence.words) >= _MAX_SENTENCE_WORDS):
            yield sentence
            sentence, mark = Sentence([], [], {}), ""
        if word.means:
            for concept in (*word.means, *word.implies):
                if (column := lexicon.columns.get(concept)) is not None:
                    sentence.places.setdefault(column, []).append(len(sentence.words))
            sentence.words.append(word)
            sentence.marks.append(mark)
            mark = ""
        elif word.text in NEGATORS:
            mark = "no"
        elif word.text in JOINERS and mark != "no":
            mark = "with" if word.text == "with" else "and"
        elif word.text == "," and not mark:
            mark = ","
    if sentence.words:
        yield sentence


def _mentions(sentence: Sentence, terms: NDArray[np.int32], lexicon: Lexicon) -> Iterator[Mention]:
    windows: dict[bytes, list[frozenset[int]]] = {}
    for term in terms.tolist():
        required = columns_of(lexicon.required, term)
        if (name := required.tobytes()) not in windows:
            windows[name] = _windows([sentence.places[column] for column in required.tolist()])
        for places in windows[name]:
            if mention := _mention(sentence, term, places, lexicon):
                yield mention


def _windows(choices: list[list[int]]) -> list[frozenset[int]]:
    """For each use of the least used concept, the nearest word for each of the others."""
    choices.sort(key=len)
    windows = []
    for anchor in choices[0]:
        places = {anchor}
        for choice in choices[1:]:
            places.add(choice[0] if len(choice) == 1 else min(choice, key=lambda place: abs(place - anchor - 0.1)))
        if max(places) - min(places) < len(places) + _MAX_GAPS:
            windows.append(frozenset(places))
    return windows


def _mention(sentence: Sentence, term: int, required: frozenset[int], lexicon: Lexicon) -> Mention | None:
    first, last = min(required), max(required)
    if "no" in sentence.marks[first + 1 : last + 1]:
        return None
    columns = [*columns_of(lexicon.required, term).tolist(), *columns_of(lexicon.optional, term).tolist()]
    concepts = {lexicon.concepts[column] for column in columns}
    sharing = {place for column in columns for place in sentence.places.get(column, ())}
    # A neighbour joins the mention unless it says more: "AKI on CKD" is two things, though both are of the kidney.
    optional = {place for place in sharing if len(means := sentence.words[place].means) == 1 or concepts >= set(means)}
    while first - 1 in optional and not sentence.marks[first]:
        first -= 1
    while last + 1 in optional and not sentence.marks[last + 1]:
        last += 1
    places = required | {place for place in optional if first <= place <= last}
    gaps = last - first + 1 - len(places)
    source, code = int(lexicon.sources[term]), int(lexicon.codes[term])
    solid = gaps <= _MAX_SOLID_GAPS and _hangs_together(sentence, places, joined=lexicon.joined[term])
    solid = solid and not any(_is_torn(sentence.words[place], concepts) for place in required)
    if lexicon.sizes[term] == 1:
        solid = solid and lexicon.thesaurus.is_named_by(sentence.words[min(required)], lexicon.texts[term])
    merit = 0.1 * lexicon.masses[term] + 1.5 * (source == 0) - 0.15 * source - 1.5 * (source == _BROAD)
    merit += 0.3 * lexicon.default[term] - 0.8 * lexicon.residual[term] - 0.9 * lexicon.split[term]
    merit += (
        2 * _named_outright(sentence, term, places, lexicon) + _absences(sentence, term, lexicon) - 2 * is_special(code)
    )
    return Mention(code, term, sentence.words[first].start, sentence.words[last].end, places, gaps, solid, merit)


def _is_torn(word: Word, concepts: set[str]) -> bool:
    """Whether a term takes only a small part of what a word stands for, such as the "injury" of "AKI"."""
    return 0 < 2 * len(concepts.intersection(word.means)) < len(word.means)


def _named_outright(sentence: Sentence, term: int, places: frozenset[int], lexicon: Lexicon) -> int:
    """How many of the words the term has themselves, and not only something broader."""
    words = [sentence.words[place] for place in places]
    if not any(word.implies for word in words):
        return len(words)
    own = {lexicon.concepts[column] for column in columns_of(lexicon.required, term).tolist()}
    return sum(not word.implies or not own.isdisjoint(word.means) for word in words)


def _absences(sentence: Sentence, term: int, lexicon: Lexicon) -> float:
    """A title's "without aura" is right if the sentence says so too, and otherwise says more than the note."""
    absent = columns_of(lexicon.absent, term).tolist()
    if not absent:
        return 0
    denied = any(sentence.marks[place] == "no" for column in absent for place in sentence.places.get(column, ()))
    return 2.5 if denied else -0.4


def _hangs_together(sentence: Sentence, places: frozenset[int], *, joined: bool) -> bool:
    """Whether a comma or joiner among the words leaves them one phrase.

    It does in "diabetes, type 2" and "fracture of tibia and fibula", where the term takes all that follows, and in
    "renal and hepatic failure", where it takes all that goes before. It does not in "chest pain, abdominal distension".
    """
    first, last, marks = min(places), max(places), sentence.marks
    breaks = [place for place in range(first + 1, last + 1) if marks[place]]
    if not breaks or (joined and all(marks[place] != "," for place in breaks)):
        return True
    takes_end = (last + 1 == len(marks) or marks[last + 1]) and places.issuperset(range(breaks[-1], last + 1))
    takes_start = (first == 0 or marks[first]) and breaks == [first + 1] and marks[first + 1] == "and"
    return bool(takes_end or (takes_start and first + 1 not in places))


def _settled(mentions: list[Mention], sentence: Sentence, lexicon: Lexicon) -> list[Mention]:
    """Give the solid mentions their standing: the longest win, and among equals the one with most merit."""
    solid = sorted((mention for mention in mentions if mention.solid), key=lambda mention: -mention.merit)
    tight = [mention.places for mention in solid if not mention.gaps and not crosses(sentence, mention.places)]
    for mention in solid:
        # "Cough, fever" is two findings, and "kidney failure lung cancer" holds no cancer of the kidney.
        if mention.places not in tight and _is_patchwork(mention, tight, sentence, lexicon.joined[mention.term]):
            mention.solid = False
    spans = {mention.places for mention in solid if mention.solid}
    taken = set()
    for mention in solid:
        if not mention.solid:
            continue
        if any(mention.places < other for other in spans):
            mention.standing = "inside"
        else:
            mention.standing = "rival" if mention.places in taken else "chosen"
            taken.add(mention.places)
    return mentions


def crosses(sentence: Sentence, places: frozenset[int]) -> bool:
    """Whether a comma, joiner or negator stands among the words."""
    return any(sentence.marks[min(places, default=0) + 1 : max(places, default=0) + 1])


def _is_patchwork(mention: Mention, tight: list[frozenset[int]], sentence: Sentence, joined: bool) -> bool:
    """Whether all its words are spoken for by tighter mentions, without which it would not be a phrase."""
    marks = sentence.marks[min(mention.places) + 1 : max(mention.places) + 1]
    listed = "," in marks or ("and" in marks and not joined)
    others = [places for places in tight if listed or not places <= mention.places]
    return mention.places <= frozenset().union(*others)


def is_special(code: int) -> bool:
    """Whether a code is of pregnancy, the newborn or external causes, whose terms often leave that unsaid."""
    return _special_codes()[code]


@cache
def _special_codes() -> list[bool]:
    return [node.chapter in _SPECIAL_CHAPTERS for node in icd9.table().values()]
