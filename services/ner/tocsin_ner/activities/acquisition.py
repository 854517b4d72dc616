"""From documents to each occupation's ranked activities."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from typing import NamedTuple

from tocsin_common.errors import InvalidArgument
from tocsin_common.phrases import unwrap
from tocsin_ner.activities.clauses import Activity, Clauses
from tocsin_ner.activities.occupations import ActivityWords, Occupations
from tocsin_ner.activities.tally import AUTHOR, OTHERS, SUBJECT, Example, Finding, Tally
from tocsin_ner.pack import Pack
from tocsin_ner.sentences import SentenceSplitter
from tocsin_ner.syntax.parser import Parser, Sentence

DEFAULT_LIMIT = 20
MAX_ACTIVITIES = 10_000
MAX_QUESTION_LENGTH = 200
# The parse of a longer sentence is too often wrong.
MAX_SENTENCE_LENGTH = 400
# Sentences on occupations that were not asked for are parsed only to compare with: so many, and so many more for
# each sentence that was asked for.
_FIRST_COMPARISONS, _COMPARISONS_EACH = 50, 0.25
# Reciprocal rank fusion: the larger this is, the more it counts that both sources found an activity.
_FUSION = 60
_WORD = re.compile(r"[^\W\d_]+")


class Post(NamedTuple):
    """A document, with its author's occupation or profile if either is known."""

    text: str
    id: str = ""
    occupation: str = ""
    profile: str = ""


class Question(NamedTuple):
    occupations: Mapping[str, Sequence[str]] = {}
    """Each name with more titles for it. Default: the pack's."""
    sources: Sequence[str] = (SUBJECT, AUTHOR)
    limit: int = DEFAULT_LIMIT
    activity: str = ""
    """If given, which occupations do this?"""
    pooled: bool = True


class Ranked(NamedTuple):
    activity: Activity
    score: float
    evidence: list[tuple[Finding, list[Example]]]


@dataclass
class Report:
    activities: dict[str, list[Ranked]] = field(default_factory=dict)
    documents: int = 0
    parsed_sentences: int = 0
    repeated_sentences: int = 0
    authored_documents: int = 0


class _Candidate(NamedTuple):
    document: int
    example: Example
    titles: dict[int, str]
    """The occupation of each title, by the offset of its end."""
    authors: set[str]
    """The occupations of its author, if the author may be its subject."""


class Acquirer:
    """Answers one question. Making it checks the question, and needs no parser."""

    def __init__(self, pack: Pack, question: Question) -> None:
        words = ActivityWords(pack.folder)
        self._question = question
        self._lists = words.lists
        self._occupations = Occupations(words, question.occupations)
        self._asked = set(self._occupations.names)
        self._splitter = SentenceSplitter(pack)
        self._opener_endings = tuple(self._lists["opener_endings"])
        most = MAX_ACTIVITIES // len(self._asked)
        if not 0 < question.limit <= most:
            message = (
                f"For {len(self._asked)} occupations the limit must be from 1 to {most:,}; got {question.limit:,}."
            )
            raise InvalidArgument(message, reason="INVALID_LIMIT", field="options.limit")
        if question.activity and not (
            _WORD.search(question.activity) and len(question.activity) <= MAX_QUESTION_LENGTH
        ):
            message = (
                f'An activity is a few words, such as "handle poultry", of at most {MAX_QUESTION_LENGTH} characters.'
            )
            raise InvalidArgument(message, reason="INVALID_ACTIVITY", field="options.activity")

    def acquire(self, posts: Iterable[Post], parser: Parser) -> Report:
        report = Report()
        with closing(Tally()) as tally:
            waiting: deque[_Candidate] = deque()

            def sentences() -> Iterator[str]:
                for candidate in self._candidates(posts, tally, report):
                    waiting.append(candidate)
                    yield candidate.example.sentence

            for parsed in parser.parse(sentences(), one_sentence=True):
                candidate = waiting.popleft()
                assert isinstance(parsed, list), "a candidate is too short to be refused"
                report.parsed_sentences += 1
                self._count(tally, candidate, parsed[0])
            tally.close_counts()
            sources = [source for source in self._question.sources if source == SUBJECT or report.authored_documents]
            report.activities = self._rank(tally, sources, self._wanted(parser))
        return report

    def _candidates(self, posts: Iterable[Post], tally: Tally, report: Report) -> Iterator[_Candidate]:
        """The sentences worth parsing: those with a title, and those in which a known author may be the subject."""
        sources = self._question.sources
        allowance: float = _FIRST_COMPARISONS
        for post in posts:
            report.documents += 1
            authors = self._authors(post) if AUTHOR in sources else set()
            report.authored_documents += bool(authors - {OTHERS})
            has_title = SUBJECT in sources and bool(self._occupations.titles_in(post.text))
            for sentence in self._sentences(post.text) if authors or has_title else ():
                titles = self._titles(sentence) if has_title else {}
                is_own = bool(authors) and self._may_be_own(sentence)
                is_asked = is_own or any(titles.values())
                if not (is_asked or (titles and allowance >= 1)):
                    continue
                if tally.is_new(sentence):
                    allowance += _COMPARISONS_EACH if is_asked else -1
                    yield _Candidate(report.documents, Example(post.id, sentence), titles, authors if is_own else set())
                else:
                    report.repeated_sentences += 1

    def _sentences(self, text: str) -> Iterator[str]:
        text = unwrap(text)
        for start, end in self._splitter.split(text):
            sentence = text[start:end]
            if end - start <= MAX_SENTENCE_LENGTH and not any(mark in sentence for mark in self._lists["markup"]):
                yield sentence

    def _titles(self, sentence: str) -> dict[int, str]:
        titles = self._occupations.titles_in(sentence)
        return {title.end: title.occupation if title.occupation in self._asked else OTHERS for title in titles}

    def _authors(self, post: Post) -> set[str]:
        held = self._occupations.held_by(post.occupation or post.profile)
        return (held & self._asked) or ({OTHERS} if held or post.occupation else set())

    def _may_be_own(self, sentence: str) -> bool:
        words, lists = _WORD.findall(sentence.lower()), self._lists
        if len(words) < 2 or sentence.endswith("?") or sentence[0] in lists["quotation"]:
            return False
        return (
            words[0] in lists["openers"]
            or words[0].endswith(self._opener_endings)
            or not lists["author"].isdisjoint(words)
        )

    def _count(self, tally: Tally, candidate: _Candidate, sentence: Sentence) -> None:
        for source, occupation, activity in self._read(candidate, sentence):
            tally.add(source, occupation, activity, candidate.document, candidate.example)
        words = {token.lemma.lower() for token in sentence if token.tag.startswith(("NN", "VB"))}
        groups = {(SUBJECT, each) for each in candidate.titles.values()} | {
            (AUTHOR, each) for each in candidate.authors
        }
        for source, occupation in groups:
            # That nurses are called nurses is no reason to rank "ask nurse" high.
            telling = [word for word in words if self._occupations.owner(word) != occupation]
            tally.add_words(source, occupation, telling, candidate.document)

    def _read(self, candidate: _Candidate, sentence: Sentence) -> Iterator[tuple[str, str, Activity]]:
        clauses = Clauses(sentence, self._lists)
        for subject, activities in clauses.by_subject():
            occupation = candidate.titles.get(sentence[subject].end, OTHERS)
            if candidate.titles:
                yield from ((SUBJECT, occupation, activity) for activity in activities)
            if candidate.authors and occupation == OTHERS:
                # Something to compare with, even if every author has the same job.
                yield from ((AUTHOR, OTHERS, activity) for activity in activities)
        if candidate.authors:
            yield from ((AUTHOR, author, activity) for activity in clauses.by_author() for author in candidate.authors)

    def _wanted(self, parser: Parser) -> Callable[[Activity], bool]:
        """Whether an activity has every word of the question, as written or in its dictionary form."""
        words = [word for word in _WORD.findall(self._question.activity.lower()) if word not in self._lists["articles"]]
        if not words:
            return lambda activity: True
        forms = [{word, *parser.lemmas(word)} for word in words]
        return lambda activity: all(not each.isdisjoint(str(activity).split()) for each in forms)

    def _rank(self, tally: Tally, sources: list[str], wanted: Callable[[Activity], bool]) -> dict[str, list[Ranked]]:
        question = self._question
        ranked = {name: self._combine(tally, name, sources, wanted) for name in self._occupations.names}
        if question.occupations and not question.activity:
            return ranked
        found = [(name, activities) for name, activities in ranked.items() if activities]
        if question.activity:
            found.sort(key=lambda item: -sum(finding.score for each in item[1] for finding, _ in each.evidence))
        return dict(found)

    def _combine(
        self, tally: Tally, occupation: str, sources: list[str], wanted: Callable[[Activity], bool]
    ) -> list[Ranked]:
        """One list from the sources' lists. Two sources' scores are not on one scale, so their ranks are added."""
        findings: dict[Activity, list[Finding]] = defaultdict(list)
        scores: dict[Activity, float] = defaultdict(float)
        for source in sources:
            best = tally.best(source, occupation, MAX_ACTIVITIES, pooled=self._question.pooled, wanted=wanted)
            for rank, finding in enumerate(best):
                findings[finding.activity].append(finding)
                scores[finding.activity] += _FUSION / (_FUSION + rank) if len(sources) > 1 else finding.score
        return [
            Ranked(
                activity, scores[activity], [(each, tally.examples(occupation, each)) for each in findings[activity]]
            )
            for activity in sorted(scores, key=lambda activity: -scores[activity])[: self._question.limit]
        ]
