"""How old the news in each sentence is."""

from datetime import date

from tocsin_ner.entities import RECENT_DAYS, Passage
from tocsin_ner.lexicon import Lexicon
from tocsin_ner.times import Time

HISTORY_DAYS = 365
"""A sentence whose dates all ended longer ago than this, at publication, is about the past."""
_CARRIED_SENTENCES = 2
_EARLIEST_PUBLICATION = date(1996, 1, 1)
"""What a document with no date is judged by: online news is no older."""


class SentenceDater:
    def __init__(self, lexicon: Lexicon) -> None:
        self._guards = lexicon.rules("guards")
        self._present = lexicon.grammar.searcher("PRESENT")

    def fill_in(self, passage: Passage, published: date | None) -> None:
        """Fills in the passage's `ages`, `past` and `reaches`."""
        today = published or _EARLIEST_PUBLICATION
        telling = [time for time in passage.times if not self._is_cited(passage, time, today)]
        dated = dict(passage.by_sentence(telling))
        for number, times in dated.items():
            last = max(time.last or date.max for time in times)
            age = max(0, (today - last).days)  # "This year" has yet to end.
            if age > RECENT_DAYS and self._reaches_today(passage, times):
                age = 0
            if published and last != date.max:
                # "In 2025" tells of another season, even on 2 January 2026.
                is_of_past_years = age > 0 and all(time.value.isdigit() for time in times)
                passage.ages[number] = max(age, RECENT_DAYS + 1) if is_of_past_years else age
            if age > HISTORY_DAYS:
                passage.past[number] = times[0].start, times[0].end
                self._carry_past(passage, number, dated)
            self._note_reach(passage, number, times, today)
        for number in list(passage.reaches):
            self._carry_reach(passage, number, dated)

    def _guards_of(self, passage: Passage, offset: int) -> set[str]:
        reading = passage.reading
        assert reading
        return self._guards.all(reading.window(reading.position(offset)))

    def _is_cited(self, passage: Passage, time: Time, today: date) -> bool:
        """As the year of "the Public Health Act (1984)" is."""
        return bool(time.last and time.last.year < today.year) and "cited" in self._guards_of(passage, time.start)

    def _reaches_today(self, passage: Passage, times: list[Time]) -> bool:
        """As "since 1991" does."""
        return any("ongoing" in self._guards_of(passage, time.start) for time in times)

    def _note_reach(self, passage: Passage, number: int, times: list[Time], today: date) -> None:
        """The year of "the worst outbreak since 1991" does not count."""
        for time in times:
            reach = (today - time.first).days if time.first else 0
            is_further = reach > passage.reaches.get(number, HISTORY_DAYS)
            if is_further and "record" not in self._guards_of(passage, time.start):
                passage.reaches[number] = reach

    def _carry_reach(self, passage: Passage, number: int, dated: dict[int, list[Time]]) -> None:
        """The next sentences sum up the same years if they refer back, as "Since then" and "Most of these" do."""
        for later in range(number + 1, min(len(passage.sentences), number + 1 + _CARRIED_SENTENCES)):
            if "referring" in self._guards_of(passage, passage.sentences[later][0]):
                passage.reaches[later] = max(passage.reaches[number], passage.reaches.get(later, 0))
            elif later in dated:
                return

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
