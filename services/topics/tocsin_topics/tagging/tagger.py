"""Training and using a tagger, whatever its method."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from tocsin_common.errors import InvalidArgument
from tocsin_common.progress import Progress, silent
from tocsin_common.tfidf import Vocabulary
from tocsin_topics.matrices import best_columns
from tocsin_topics.tagging.pages import Page, in_batches, page_measures
from tocsin_topics.tagging.stacked import Judge, Stacked
from tocsin_topics.tagging.terms import Terms
from tocsin_topics.tagging.vectors import Scan, TagVectors
from tocsin_topics.tagging.views import Viewer
from tocsin_topics.tagging.witnesses import Witnesses

METHODS = ("stacked", "stacked-embeddings", "vectors-constant", "vectors-per-tag")
MIN_PAGES = 10
MAX_PAGES = 500_000
MAX_TAGS = 20_000
MAX_TAG_CHARACTERS = 200
_CUES = 5


class Proposal(NamedTuple):
    tag: str
    score: float
    assigned: bool
    cues: Sequence[tuple[str, float]] = ()


@dataclass(frozen=True)
class Tagger:
    tags: list[str]
    scorer: Stacked | TagVectors

    def tag(
        self, pages: Sequence[Page], *, top: int = 5, blocked: Collection[str] = (), explain: bool = False
    ) -> Iterator[list[Proposal]]:
        """For each page, the tags assigned and any others among its `top` best, best first."""
        barred = set(map(tag_key, blocked))
        closed = [column for column, tag in enumerate(self.tags) if tag_key(tag) in barred] if barred else []
        for batch in in_batches(len(pages)):
            scores = self.scorer.score(pages[batch])
            scores[:, closed] = 0
            assigned = self.scorer.assign(scores)
            shown = assigned.copy()
            if top:
                np.put_along_axis(shown, best_columns(scores, top), True, axis=1)
            shown &= scores > 0
            for page, values, flags, wanted in zip(pages[batch], scores, assigned, shown, strict=True):
                columns = wanted.nonzero()[0]
                columns = columns[(-values[columns]).argsort(kind="stable")]
                tags = map(self.tags.__getitem__, columns.tolist())
                found = list(map(Proposal, tags, values[columns].tolist(), flags[columns].tolist()))
                yield self._explained(page, columns.tolist(), found) if explain and found else found

    def measure(
        self, pages: Sequence[Page], tags: Sequence[Collection[str]], *, blocked: Collection[str] = ()
    ) -> dict[str, float]:
        """Precision, recall and F1 against the true tags that are not blocked, as means over pages."""
        found = [
            {tag_key(proposal.tag) for proposal in proposals} for proposals in self.tag(pages, top=0, blocked=blocked)
        ]
        true = [set(map(tag_key, own)).difference(map(tag_key, blocked)) for own in tags]
        sizes = [(len(one & other), len(one), len(other)) for one, other in zip(found, true, strict=True)]
        return page_measures(*np.array(sizes).T)

    def _explained(self, page: Page, columns: list[int], proposals: list[Proposal]) -> list[Proposal]:
        words, weights = self.scorer.word_weights(page, columns)
        return [
            proposal._replace(cues=[(words[row], float(own[row])) for row in np.argsort(-own)[:_CUES] if own[row] > 0])
            for proposal, own in zip(proposals, weights.T, strict=True)
        ]


SAVED_CLASSES = (Tagger, Stacked, TagVectors, Viewer, Terms, Witnesses, Judge)


@dataclass(frozen=True)
class Trained:
    tagger: Tagger
    pages: int
    """How many pages had a tag to learn from."""
    measures: dict[str, float]
    """On training pages that were set aside."""
    scan: Scan = field(default_factory=dict)


def tag_key(tag: str) -> str:
    """What two spellings of one tag share. Case and the space around a tag never matter."""
    return tag.strip().casefold()


def check_method(method: str) -> str:
    """The method's name, or the default's if it is empty."""
    if method and method not in METHODS:
        raise InvalidArgument(
            f"There is no tagging method {method[:60]!r}. There are: {', '.join(METHODS)}.", field="method"
        )
    return method or METHODS[0]


def train(
    pages: Sequence[Page],
    tags: Sequence[Collection[str]],
    *,
    method: str = "",
    blocked: Collection[str] = (),
    min_pages: int = 1,
    progress: Progress = silent,
) -> Trained:
    """A tagger for the tags that are on at least `min_pages` pages. Pages left with no tag are passed over."""
    method = check_method(method)
    spellings = {tag_key(tag): tag.strip() for own in reversed(tags) for tag in own}
    barred = {"", *map(tag_key, blocked)}
    keys, tagged = Vocabulary.fit((set(map(tag_key, own)) - barred for own in tags), min_documents=min_pages)
    rows = np.flatnonzero(tagged.getnnz(axis=1)).tolist()
    pages, tagged, names = [pages[row] for row in rows], tagged[rows], [spellings[key] for key in keys.terms]
    _check_size(pages, names)
    if method.startswith("stacked"):
        stacked, measures = Stacked.fit(pages, tagged, names, progress, embed=method == "stacked-embeddings")
        return Trained(Tagger(names, stacked), len(pages), measures)
    vectors, scan = TagVectors.fit(pages, tagged, progress, per_tag=method == "vectors-per-tag")
    return Trained(Tagger(names, vectors), len(pages), max(scan.values(), key=lambda measures: measures["f1"]), scan)


def _check_size(pages: Sequence[Page], tags: list[str]) -> None:
    if (distinct := len(set(pages))) < MIN_PAGES or len(tags) < 2:
        raise InvalidArgument(
            f"A tagger needs at least {MIN_PAGES} different pages with tags, and 2 tags. "
            f"There are {distinct} such pages and {len(tags)} tags.",
            reason="TOO_FEW_EXAMPLES",
        )
    if len(tags) > MAX_TAGS:
        raise InvalidArgument(
            f"There are {len(tags):,} tags; the limit is {MAX_TAGS:,}. Leave out the rare ones with --min-pages.",
            reason="TOO_MANY_TAGS",
        )
    if len(longest := max(tags, key=len)) > MAX_TAG_CHARACTERS:
        raise InvalidArgument(
            f"The tag {longest[:40]!r}... has more than {MAX_TAG_CHARACTERS} characters. Is that the right column?",
            reason="TAG_TOO_LONG",
        )
