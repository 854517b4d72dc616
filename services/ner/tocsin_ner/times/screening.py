"""Telling dates from their look-alikes: "1987 cases", "pilgrims march", "Flu May Spread"."""

import re
from datetime import date

from tocsin_ner.times.grammar import NUMBER, Phrase, TimeGrammar, any_of

_WORD_BEFORE = re.compile(r"[\s-]{1,3}:?(\w+)")  # Matched against reversed text.
_WORD_AFTER = re.compile(r"[\s-]{1,3}([^\W\d]+)")
_JOINED_BEFORE = re.compile(r"[$£€¥#=+<>~]|[/_]\w|[.,:]\d|-\w*\d|\s\d{1,3}(?!\w)\s?[+(]")
_JOINED_AFTER = re.compile(r"[%/+]|\s%|[.,:]\d{1,3}(?!\d)|-\d|\s\d{3}(?!\d)\s\d")
_SENTENCE_END = re.compile(r"[.!?;](?<!\.[a-z]\.)[\"'”’]{0,2}\s|\n\s*\n")
_TENSE_REACH = 110
_OPENING = 12
_POSSESSIVE = ("'s ", "’s ")
_LETTERS = re.compile(r"[^\W\d]+")
_DATE_FIELDS = frozenset(["day", "first", "week", "quarter", "decade"])
_SURE_WITH_MONTH = frozenset(["year", "short_year", "year_shift", "weekday"])
_OLDEST, _OLDEST_WITHOUT_CUE = 1300, 1900
_YEARS_AHEAD, _YEARS_AHEAD_WITH_CUE = 15, 75
_UNDATED_YEAR = 2030


class Screen:
    def __init__(self, grammar: TimeGrammar) -> None:
        self._lists = lists = grammar.lists
        self._before_time = lists["before_time"] | lists["before_time_only"]
        self._before_month = lists["before_month"] | lists["before_time_only"]
        self._plural_endings = tuple(lists["plural_ending"])
        self._regular_past = re.compile(rf"(?<=\w\w){any_of(lists['past_ending'])}\b")
        self._tense = re.compile(rf"\b(?:({any_of(lists['past'])})|{any_of(lists['future'])})\b")

    def accepts(self, phrase: Phrase, text: str, lower: str, published: date | None) -> bool:
        """Whether a phrase is a time. A phrase that took in a count as its day loses it."""
        if phrase.kind == NUMBER:
            return self._is_numeric_date(phrase, text, lower, published)
        if phrase.kind == "month":
            return self._is_month(phrase, text, lower)
        if phrase.kind == "weekday":
            return word_before(lower, phrase.start) not in self._lists["recurring"]
        if "week" in phrase.fields and "year" not in phrase.fields:
            # "Last week 12 cases" and "in one week 12 cases" name no week 12.
            before, after = word_before(lower, phrase.start), word_after(lower, phrase.end)
            return after not in self._lists["after_amount"] and before not in self._lists["before_plain_week"]
        return True

    def tense(self, lower: str, phrase: Phrase) -> int:
        """1 if a phrase's clause speaks of the future, -1 if of the past, and 0 if nothing tells."""
        start = max(0, phrase.start - _TENSE_REACH)
        start = max((stop.end() for stop in _SENTENCE_END.finditer(lower, start, phrase.start)), default=start)
        end = phrase.start
        if lower.startswith(_POSSESSIVE, phrase.end):
            return 0  # The clause says nothing of when "Tuesday's report" came out.
        verb = word_before(lower, end)
        auxiliary = word_before(lower, end - len(verb) - 1)
        if self._regular_past.search(verb) and self._lists["not_past"].isdisjoint((verb, auxiliary)):
            return -1
        cues = list(self._tense.finditer(lower, start, end))
        if not cues and end - start <= _OPENING:  # "On Friday, the ministry will"
            stop = _SENTENCE_END.search(lower, phrase.end, phrase.end + _TENSE_REACH)
            end = stop.start() if stop else phrase.end + _TENSE_REACH
            cues = list(self._tense.finditer(lower, phrase.end, end))[:1]
        if not cues:
            return -1 if self._regular_past.search(lower, start, end) else 0
        if not cues[-1][1]:
            return 1
        return 0 if word_before(lower, phrase.start) in self._lists["before_deadline"] else -1

    def _is_numeric_date(self, phrase: Phrase, text: str, lower: str, published: date | None) -> bool:
        if _JOINED_BEFORE.match(_reversed_before(lower, phrase.start)):
            return False
        if not _DATE_FIELDS.isdisjoint(phrase.fields):
            return True
        if _JOINED_AFTER.match(lower, phrase.end):
            return False
        return not lower[phrase.start].isdigit() or self._is_year(phrase, text, lower, published)

    def _is_year(self, phrase: Phrase, text: str, lower: str, published: date | None) -> bool:
        lists, year = self._lists, phrase.fields["year"]
        before, after = word_before(lower, phrase.start), word_after(lower, phrase.end)
        if before in lists["before_time_only"]:
            return True
        cue_start = phrase.start - len(before) - 1
        is_cued = before in lists["before_time"]
        # "In 2019 cases rose" opens a sentence, where "resulted in 2019 cases" does not.
        opens = is_cued and before not in lists["partitive"] and text[cue_start].isupper()
        if after in lists["after_amount"] and not (opens and after in text[phrase.end : phrase.end + 24]):
            return False
        if (word_before(lower, cue_start) if before in lists["partitive"] else before) in lists["before_amount"]:
            return False
        now = published.year if published else _UNDATED_YEAR
        if is_cued:
            return _OLDEST <= year <= now + _YEARS_AHEAD_WITH_CUE
        is_plural = after.endswith(self._plural_endings) and after not in lists["not_plural"]
        if is_plural and "year_to" not in phrase.fields and before not in lists["determiner"] and abs(year - now) > 1:
            return False
        return _OLDEST_WITHOUT_CUE <= year <= now + _YEARS_AHEAD

    def _is_month(self, phrase: Phrase, text: str, lower: str) -> bool:
        fields, lists = phrase.fields, self._lists
        if not _SURE_WITH_MONTH.isdisjoint(fields):
            return True
        written = lower[phrase.start : phrase.end]
        before, after = word_before(lower, phrase.start), word_after(lower, phrase.end)
        if written[-1].isdigit() and before in lists["before_month"] and after in lists["after_amount"]:
            del fields["day"]
            fields.pop("day_to", None)
            phrase.end = phrase.start + len(written.split()[0])
        if before in lists["recurring"]:
            return False
        month = next((word for word in _LETTERS.findall(written) if word in lists["ambiguous_months"]), "")
        if not month:
            return True
        if written.endswith(month) and after in lists["after_verb"]:
            return False
        if text[phrase.start + written.rfind(month)].islower():
            return "shift" not in fields and before in (self._before_time if "day" in fields else self._before_month)
        if written == month and not self._stands_as_month(phrase, text, before):
            fields["doubtful"] = True  # It counts only beside another time: "from March to May".
        return True

    def _stands_as_month(self, phrase: Phrase, text: str, before: str) -> bool:
        """ "In May" and "the May election" do, and "by May Wong" does not."""
        following = text[phrase.end : phrase.end + 2]
        if before in self._before_month:
            return True
        if following[1:].isupper() and following[0] == " " and text[phrase.start - 2 : phrase.start - 1].islower():
            return False
        return before in self._before_time or (before in self._lists["determiner"] and following[1:].islower())


def word_before(lower: str, at: int) -> str:
    match = _WORD_BEFORE.match(_reversed_before(lower, at))
    return match[1][::-1] if match else ""


def word_after(lower: str, at: int) -> str:
    match = _WORD_AFTER.match(lower, at, at + 24)
    return match[1] if match else ""


def _reversed_before(lower: str, at: int) -> str:
    return lower[max(0, at - 20) : at][::-1]
