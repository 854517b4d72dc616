"""A signal's stories, with the sentences and words behind them."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from tocsin.v1 import signals_pb2 as pb
from tocsin.v1.annotation_pb2 import Span
from tocsin_common.text import content_words
from tocsin_signals.alerts.days import by_area
from tocsin_signals.alerts.model import Report, iso, ordinal
from tocsin_signals.alerts.stories import COPY_DAYS, LOOK_BACK, fold
from tocsin_signals.index.interface import FIRST_DAY, LAST_DAY, DocumentRow, Index, SignalRow
from tocsin_signals.reports import decode_reports, event_in, headline

Story = list[Report]
"""The first report, then its copies."""

_READ_WHOLE = 5000  # documents; of a larger signal only the days around those asked for are read
_MAX_COPIES = 50
_MAX_SENTENCE_LENGTH = 2000  # characters
_MAX_NEIGHBOUR_LENGTH = 400
_TERM_STORIES = 500
_TERM_CHARACTERS = 20_000


class Evidence:
    """Reads the stories of one signal. `regional` are the countries that are watched by region."""

    def __init__(self, index: Index, row: SignalRow, regional: Sequence[str]) -> None:
        self._index, self._row, self._regional = index, row, regional

    def around(self, first: str, last: str) -> list[Story]:
        """Stories in order, among which are all that began from `first` to `last`."""
        signal = self._row.message
        start, end = ordinal(signal.first_day), ordinal(signal.last_day)
        if signal.documents > _READ_WHOLE:
            start, end = max(start, ordinal(first) - COPY_DAYS), min(end, ordinal(last) + COPY_DAYS)
        encoded = self._index.read_reports({self._row.series: (iso(start - LOOK_BACK), iso(end))})[self._row.series]
        in_area = by_area(decode_reports(encoded), self._regional).get(signal.region, [])
        reports = [report for report in in_area if report.day >= start]
        stories = defaultdict(list)
        for report, position in zip(reports, fold(reports), strict=True):
            stories[position].append(report)
        return list(stories.values())

    def story_of(self, key: str, day: str) -> Story | None:
        return next((story for story in self.around(day, day) if any(each.key == key for each in story)), None)

    def latest(
        self, most: int, *, before: tuple[str, str] | None = None, since: str = FIRST_DAY, until: str = LAST_DAY
    ) -> list[Story]:
        """The latest stories of a range of days, and that come before a day and key."""
        before = before or (until, "~")
        days, enough = [], most
        for day, stories in sorted(self._row.stories_by_day.items(), reverse=True):
            if since <= day <= before[0] and enough > 0:
                days.append(day)
                enough -= stories if day < before[0] else 0
        if not days:
            return []
        found = reversed(self.around(days[-1], days[0]))
        return [story for story in found if (days[-1], "") <= (iso(story[0].day), story[0].key) < before][:most]

    def messages(self, stories: list[Story]) -> Iterator[pb.Story]:
        for story in stories:
            rows = self._index.get_documents([report.key for report in story[: _MAX_COPIES + 1]])
            if first := rows.get(story[0].key):
                event = event_in(first.message, self._row.series, self._row.message.region)
                yield pb.Story(
                    first=_story_document(first),
                    copies=[_story_document(rows[report.key]) for report in story[1:] if report.key in rows],
                    documents=len(story),
                    event=event,
                    evidence=[_passage(first.message, span) for span in (event.evidence if event else ())],
                )

    def terms(self, most: int) -> pb.CountSignalTermsResponse:
        words: Counter[str] = Counter()
        entities: Counter[tuple[str, str]] = Counter()
        rows = self._index.get_documents([story[0].key for story in self.latest(_TERM_STORIES)])
        for row in rows.values():
            document, annotation = row.message.document, row.message.annotation
            words.update(content_words(f"{document.title} {document.text[:_TERM_CHARACTERS]}"))
            for part in (annotation.title, annotation):
                for kind in ("condition", "location", "organism"):
                    entities.update((each.name, kind) for each in getattr(part, f"{kind}s") if each.name)
        return pb.CountSignalTermsResponse(
            terms=[pb.SignalTerm(text=word, count=count) for word, count in _commonest(words, most)],
            entities=[pb.SignalTerm(text=name, kind=kind, count=n) for (name, kind), n in _commonest(entities, most)],
        )


def _commonest(counts: Counter[Any], most: int) -> list[tuple[Any, int]]:
    return sorted(counts.items(), key=lambda item: (-item[1], item[0]))[:most]


def _story_document(row: DocumentRow) -> pb.StoryDocument:
    document = row.message.document
    return pb.StoryDocument(
        key=row.key,
        id=document.id,
        headline=headline(row.message),
        day=row.day,
        url=document.url,
        source=document.source,
        store_time=row.message.store_time,
    )


def _passage(message: pb.StoredDocument, span: Span) -> pb.EvidencePassage:
    found: Any = message.annotation.title if span.in_title else message.annotation
    text = message.document.title if span.in_title else message.document.text
    start = min(max(span.start, 0), len(text))
    end = min(max(span.end, start), start + _MAX_SENTENCE_LENGTH, len(text))
    before = bisect_left(found.sentences, start, key=lambda sentence: sentence.start) - 1
    after = bisect_left(found.sentences, end, key=lambda sentence: sentence.start)
    left = max(found.sentences[before].start, start - _MAX_NEIGHBOUR_LENGTH, 0) if before >= 0 else start
    right = min(found.sentences[after].end, end + _MAX_NEIGHBOUR_LENGTH) if after < len(found.sentences) else end
    passage = pb.EvidencePassage(text=text[left:right], start=start - left, end=end - left, in_title=span.in_title)
    reached = left
    for first, last, kind, name in sorted(_entities(found, left, right), key=lambda each: (each[0], -each[1])):
        if reached <= first < last <= right:
            passage.entities.add(start=first - left, end=last - left, kind=kind, name=name)
            reached = last
    return passage


def _entities(found: Any, left: int, right: int) -> Iterator[tuple[int, int, str, str]]:
    for kind in ("condition", "location", "time", "count", "organism"):
        listed = getattr(found, f"{kind}s")
        first, last = (bisect_left(listed, offset, key=lambda each: each.start) for offset in (left, right))
        for each in listed[first:last]:
            name = each.value if kind == "time" else f"{each.value:,} {each.kind}" if kind == "count" else each.name
            yield each.start, each.end, kind, name
