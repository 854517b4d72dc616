"""How old the news in each sentence is."""

from datetime import date

from tocsin_ner.entities import RECENT_DAYS, Passage
from tocsin_ner.lexicon import Lexicon
from tocsin_ner.times import Time

HISTORY_DAYS = 365
"""A sentence whose dates all ended longer ago than this, at publication, is about the past."""
_LONG_SPAN_DAYS = 3 * 365
_CARRIED_SENTENCES = 2
_EARLIEST_PUBLICATION = date(1996, 1, 1)
"""What a document with no date is judged by: online news is no older."""


class SentenceDater:
    def __init__(self, lexicon: Lexicon) -> None:
        self._guards = lexicon.rules("guards")
        self._present = lexicon.grammar.searcher("PRESENT")

    def date(self, passage: Passage, published: date | None) -> None:
        """Fills in the passage's `ages`, `past` and `long_spans`."""
        today = published or _EARLIEST_PUBLICATION
        dated = dict(passage.by_sentence(passage.times))
        for number, times in dated.items():
            last = max(time.last or date.max for time in times)
            age = (today - last).days
            if age > RECENT_DAYS and self._reaches_today(passage, times):
                age = 0
            if published and last != date.max:
                passage.ages[number] = age
            if age > HISTORY_DAYS:
                passage.past[number] = times[0].start, times[0].end
                self._carry_past(passage, number, dated)
            elif any(time.first and (today - time.first).days > _LONG_SPAN_DAYS for time in times):
                passage.long_spans.add(number)

    def _reaches_today(self, passage: Passage, times: list[Time]) -> bool:
        """As "since 1991" does."""
        reading = passage.reading
        assert reading
        return any("ongoing" in self._guards.all(reading.window(reading.position(time.start))) for time in times)

    def _carry_past(self, passage: Passage, number: int, dated: dict[int, list[Time]]) -> None:
        """An account of the past goes on in the paragraph's next sentences, until one has a date or says "now"."""
        sentences, reading = passage.sentences, passage.reading
        assert reading
        for later in range(number + 1, min(len(sentences), number + 1 + _CARRIED_SENTENCES)):
            start, end = sentences[later]
            if later in dated or "\n" in passage.text[sentences[later - 1][1] : start]:
                return
            if self._present.search(reading.tags, reading.position(start), reading.position(end)):
                return
            passage.past[later] = passage.past[number]
