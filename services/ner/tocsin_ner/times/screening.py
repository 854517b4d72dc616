"""Telling dates from their look-alikes: "1987 cases", "pilgrims march", "Flu May Spread"."""

import re
from datetime import date

from tocsin_ner.times.grammar import NUMBER, Grammar, Phrase, any_of

_WORD_BEFORE = re.compile(r"[\s-]{1,3}(\w+)")  # Matched against reversed text.
_WORD_AFTER = re.compile(r"[\s-]{1,3}([^\W\d]+)")
_JOINED_BEFORE = re.compile(r"[$£€¥#=+<>~]|[/_]\w|[.,:]\d|-\w*\d|\s\d{1,3}(?!\w)\s?[+(]")
_JOINED_AFTER = re.compile(r"[%/+]|\s%|[.,:]\d{1,3}(?!\d)|-\d|\s\d{3}(?!\d)\s\d")
_SENTENCE_END = re.compile(r"[.!?;][\"'”’]{0,2}\s|\n\s*\n")
_TENSE_REACH = 110
_OLDEST_WITHOUT_CUE = 1900
_YEARS_AHEAD = 15


class Screen:
    def __init__(self, grammar: Grammar) -> None:
        self._lists = lists = grammar.lists
        self._before_time = lists["before_time"] | lists["before_time_only"]
        self._plural_endings = tuple(lists["plural_ending"])
        self._tense = re.compile(rf"\b(?:({any_of(lists['past'])})|{any_of(lists['future'])})\b")

    def accepts(self, phrase: Phrase, text: str, lower: str, published: date | None) -> bool:
        """Whether a phrase is a time. A phrase that took in a count as its day loses it."""
        if phrase.kind == NUMBER:
            return self._is_numeric_date(phrase, text, lower, published)
        if phrase.kind == "month":
            return self._is_month(phrase, text, lower)
        if phrase.kind == "weekday":
            return word_before(lower, phrase.start) not in self._lists["recurring"]
        return (
            "week" not in phrase.fields
            or word_after(lower, phrase.end) not in self._lists["after_amount"]
            or "year" in phrase.fields
        )

    def tense(self, lower: str, phrase: Phrase) -> int:
        """1 if the words before a phrase in its sentence, or else those after, speak of the future; -1 if of the past."""
        start = max(0, phrase.start - _TENSE_REACH)
        if cues := list(self._tense.finditer(lower, start, phrase.start)):
            if not _SENTENCE_END.search(lower, cues[-1].end(), phrase.start):
                return -1 if cues[-1][1] else 1
        cue = self._tense.search(lower, phrase.end, phrase.end + _TENSE_REACH // 2)
        if cue and not _SENTENCE_END.search(lower, phrase.end, cue.start()):
            return -1 if cue[1] else 1
        return 0

    def _is_numeric_date(self, phrase: Phrase, text: str, lower: str, published: date | None) -> bool:
        fields = phrase.fields
        if _JOINED_BEFORE.match(_reversed_before(lower, phrase.start)):
            return False
        if fields.keys() & {"day", "first", "week", "quarter", "decade"}:
            return True
        if _JOINED_AFTER.match(lower, phrase.end):
            return False
        lists = self._lists
        before, after = word_before(lower, phrase.start), word_after(lower, phrase.end)
        if before in lists["before_time_only"] or not lower[phrase.start].isdigit():
            return True
        is_cued = before in lists["before_time"]
        opens_sentence = (
            is_cued
            and text[phrase.start - len(before) - 1].isupper()
            and text[phrase.end + 1 : phrase.end + 2].islower()
        )
        if after in lists["after_amount"] and not opens_sentence:
            return False
        if before in lists["before_amount"] or (
            is_cued and word_before(lower, phrase.start - len(before) - 1) in lists["before_amount"] and before == "of"
        ):
            return False
        latest = (published.year if published else 2030) + _YEARS_AHEAD * (1 + 4 * is_cued)
        if not (1300 if is_cued else _OLDEST_WITHOUT_CUE) <= fields["year"] <= latest:
            return False
        is_plural = after.endswith(self._plural_endings) and after not in lists["not_plural"]
        is_recent = published is not None and abs(fields["year"] - published.year) <= 1
        return not is_plural or is_cued or is_recent or before in lists["determiner"]

    def _is_month(self, phrase: Phrase, text: str, lower: str) -> bool:
        fields, lists = phrase.fields, self._lists
        if fields.keys() & {"year", "short_year", "year_shift", "weekday"}:
            return True
        written = lower[phrase.start : phrase.end]
        month = next((word for word in re.findall(r"[^\W\d]+", written) if word in lists["ambiguous_months"]), "")
        before, after = word_before(lower, phrase.start), word_after(lower, phrase.end)
        if (
            "day" in fields
            and written[-1].isdigit()
            and (before in lists["before_month"] and after in lists["after_amount"])
        ):
            del fields["day"]
            fields.pop("day_to", None)
            phrase.end = phrase.start + len(written.split()[0])
        if before in lists["recurring"]:
            return False
        if not month:
            return True
        if written.endswith(month) and after in lists["after_verb"]:
            return False
        is_cued = before in self._before_time
        if not text[phrase.start + written.rfind(month)].isupper():
            return (
                is_cued
                and "shift" not in fields
                and ("day" in fields or before in lists["before_month"] | lists["before_time_only"])
            )
        if written == month and not is_cued:
            fields["doubtful"] = True  # It counts only beside another time: "from March to May".
        return True


def word_before(lower: str, at: int) -> str:
    match = _WORD_BEFORE.match(_reversed_before(lower, at))
    return match[1][::-1] if match else ""


def word_after(lower: str, at: int) -> str:
    match = _WORD_AFTER.match(lower, at, at + 24)
    return match[1] if match else ""


def _reversed_before(lower: str, at: int) -> str:
    return lower[max(0, at - 20) : at][::-1]
