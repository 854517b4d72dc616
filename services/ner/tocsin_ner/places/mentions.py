"""Finding the spans that may name a place, and weighing the words around each."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, compress, count
from operator import attrgetter

from tocsin_ner.places.gazetteer import DOUBTFUL, NO_WORD, SURE, Candidate, Gazetteer, Name, Word
from tocsin_ner.places.model import DATELINE, NAME
from tocsin_ner.places.pack import Cue
from tocsin_ner.places.spelling import MOST_WORDS, WORD

# Headlines and posts are short. In longer text that has capitals, a word in lower case is no name.
LONGEST_POST = 600

_SPACES = frozenset([" ", "\u00a0", "  ", "\u2009", "\u202f"])
_HYPHENS = frozenset("-‐‑–")
_TIGHT = _SPACES | _HYPHENS
_WITHIN_NAME = _TIGHT | {"\n", "\r\n", " \n", ". ", ".", "' ", "’ ", "'", "’", "", " - ", ", ", ".-"}
_CAPITALISED = Cue.CAPITAL | Cue.UPPER
_PERSONAL = Cue.GIVEN | Cue.SURNAME
# Words that may stand next to a place's name without making it part of a longer name.
_NEUTRAL = Cue.MINOR | Cue.LOCATIVE | Cue.WEAK_LOCATIVE | Cue.COMPASS | Cue.DIVISION | Cue.LOCAL_NOUN | Cue.NEVER
_LONGEST_UNKNOWN = 4
_STYLE_WINDOW = 7
_MARGIN = 3
_OPENS = attrgetter("opens")
_DATELINE_TAIL = re.compile(r"(?:, ?[^\n,()]{2,28}?){0,2}\s?(?:(\([^\n()]{2,30}\))\s?[-–—:]|\s-{1,2}\s|--|\s?[–—]|:)")


class Mention:
    """A span that may be a place. Its `score` is its name's weight plus what the context says."""

    __slots__ = (
        "candidates", "cued", "end", "kind", "name", "personal", "plural", "qualifier", "role", "score", "start", "written",
    )  # fmt: skip

    def __init__(self, start: int, end: int, written: str, name: Name) -> None:
        self.start = start
        self.end = end
        self.written = written
        self.name = name
        self.candidates: tuple[Candidate, ...] = name.candidates
        self.score = name.weight
        self.kind = ""  # The kind of place that a word beside it suggests.
        self.plural = False  # That word is plural, so it holds for a whole list.
        self.cued = False  # A word such as "in" comes before.
        self.personal = False  # Here it is part of a person's name.
        self.role = ""
        self.qualifier: Mention | None = None


class Scan:
    """One pass over one text. `gaps[i]` is what stands before `words[i]`."""

    def __init__(self, gazetteer: Gazetteer, text: str, *, is_title: bool) -> None:
        self._gazetteer = gazetteer
        self._text = text
        self._is_title = is_title
        self._informal = len(text) <= LONGEST_POST or text.islower()
        self._parts = parts = WORD.split(text)
        self._ends: list[int] = []
        # The margin also serves, through negative indexes, as the words before the first.
        self.words = [*map(gazetteer.words.__getitem__, parts[1::2]), *[NO_WORD] * _MARGIN]
        self.gaps = [*parts[::2], *["\n"] * _MARGIN]

    def mentions(self, masked: Sequence[tuple[int, int]]) -> list[Mention]:
        words, gaps = self.words, self.gaps
        mentions: list[Mention] = []
        taken = 0
        for at in compress(count(), map(_OPENS, words)):
            if at < taken:
                continue
            word, after = words[at], words[at + 1]
            if word.cues & Cue.LOWER and not self._informal:
                continue
            name, stop = self._longest(at) if after.key in word.following else (word.name, at + 1)
            if name and not name.candidates:
                taken = stop
                continue
            if not name or name.weight < DOUBTFUL:
                introduced = words[at - 1].cues & (Cue.LOCATIVE | Cue.OF | Cue.CONJUNCTION | Cue.COMPASS | Cue.BEFORE)
                if word.cues & Cue.COMMON:
                    if not name or (gaps[stop] in _TIGHT and not words[stop].cues & Cue.DIVISION):
                        continue
                elif word.cues & (Cue.LOWER | Cue.NEVER) or not (name or introduced or self._may_be_listed(at)):
                    continue
            mention, stop = self._mention(at, stop, name)
            if not mention or (masked and _overlaps(masked, mention)):
                continue
            mentions.append(mention)
            taken = stop
            if self._gazetteer.short_forms.get(self._written(stop)) and (short := self._short_form(mention, stop)):
                mentions.append(short)
                taken += 1
        return mentions

    def _written(self, at: int) -> str:
        return self._parts[2 * at + 1].rstrip(".") if 2 * at + 1 < len(self._parts) else ""

    def _span(self, at: int, stop: int) -> tuple[int, int, str]:
        ends = self._ends = self._ends or list(accumulate(map(len, self._parts)))
        start, end = ends[2 * at], ends[2 * stop - 1]
        return start, end, self._text[start:end]

    def _longest(self, at: int) -> tuple[Name | None, int]:
        """The longest known name that begins at a word."""
        words, gaps, gazetteer = self.words, self.gaps, self._gazetteer
        first = words[at]
        best, key, following = (first.name, at + 1), first.key, first.following
        for last in range(at + 1, at + MOST_WORDS):
            word, gap = words[last], gaps[last]
            if word.key not in following or gap not in _WITHIN_NAME:
                break
            if (gap == ". " and len(self._written(last - 1)) > 3) or (gap == ", " and len(word.key) > 2):
                break
            key = f"{key} {word.key}"
            rank, following, _ = gazetteer.prefixes[key]
            if rank:
                name = gazetteer.names[key]
                in_lower_case = (first.cues | word.cues) & Cue.LOWER
                if not in_lower_case or name.weight >= (2.5 if first.cues & word.cues & Cue.LOWER else SURE):
                    if not (first.cues & Cue.LOWER and first.cues & Cue.COMPASS and word.cues & _CAPITALISED):
                        best = name, last + 1
        return best

    def _may_be_listed(self, at: int) -> bool:
        """Whether an unknown word may be a place by what follows: a division word, a qualifier or a list."""
        stop = self._phrase_end(at, at + 1)
        follower = self.words[stop].cues & (Cue.DIVISION | Cue.BETWEEN | Cue.CONJUNCTION)
        return bool(follower) or self.gaps[at] == ", " or self.gaps[stop] in (", ", " (")

    def _phrase_end(self, at: int, stop: int) -> int:
        """Where the run of proper words from `at` ends."""
        words, gaps = self.words, self.gaps
        while stop - at < _LONGEST_UNKNOWN and gaps[stop] in _TIGHT:
            cues = words[stop].cues
            if cues & Cue.PARTICLE and gaps[stop + 1] in _TIGHT and words[stop + 1].cues & _CAPITALISED:
                stop += 2
            elif cues & _CAPITALISED and not cues & (Cue.COMMON | Cue.DIVISION | Cue.NEVER):
                stop += 1
            else:
                break
        return stop

    def _mention(self, at: int, stop: int, name: Name | None) -> tuple[Mention | None, int]:
        words, gaps = self.words, self.gaps
        if not name or name.weight < SURE - 1.5:
            longer = self._phrase_end(at, stop)
            if not name or (longer > stop and (words[longer].cues & Cue.DIVISION or gaps[stop] in _HYPHENS)):
                name, stop = self._unknown(at, longer), longer
            elif words[stop].cues & Cue.IN_NAME and words[stop].cues & _CAPITALISED and gaps[stop] in _SPACES:
                stop += 1
        mention = Mention(*self._span(at, stop), name)
        if (
            gaps[stop].startswith(("$", "@"))
            or gaps[at].endswith(("@", "www."))
            or (gaps[stop] == "."
            and words[stop].cues & Cue.LOWER
            and len(words[stop].key) <= 3)
        ):
            return None, stop
        self._weigh_division(mention, at, stop)
        self._weigh_before(mention, at)
        self._weigh_after(mention, stop)
        self._weigh_shape(mention, at, stop)
        return mention, stop

    def _unknown(self, at: int, stop: int) -> Name:
        words = self.words[at:stop]
        weight = -1.0 if all(word.rare for word in words) else -2.0
        if self._in_headline(at):
            weight -= 1.0
        if len(words[0].key) <= 2 or any(word.cues & Cue.GIVEN for word in words):
            weight -= 1.0
        return Name(" ".join(word.key for word in words), (), weight)

    def _weigh_division(self, mention: Mention, at: int, stop: int) -> None:
        """ "Beni health zone", "the province of Uíge", "the capital, Harare"."""
        words, gaps = self.words, self.gaps
        after = stop + 1 if words[stop].cues & Cue.BETWEEN and gaps[stop + 1] in _TIGHT else stop
        division: Word | None = None
        if stop - at > 1 and words[stop - 1].cues & Cue.IN_NAME:
            division = words[stop - 1]
        elif words[after].cues & Cue.DIVISION and gaps[stop] in _SPACES:
            division = words[after]
        elif words[at - 1].cues & Cue.OF and words[at - 2].cues & Cue.DIVISION and gaps[at] in _SPACES:
            division = words[at - 2]
        elif words[at - 1].cues & Cue.BEFORE and gaps[at] in (" ", ", "):
            division = words[at - 1]
        if division is None or mention.name.demonym:
            return
        mention.kind = self._gazetteer.pack.division_kinds[division.key]
        mention.plural = bool(division.cues & Cue.PLURAL)
        if division is words[after] and division.cues & Cue.VAGUE and after == stop:
            mention.score += 1.5
        else:
            mention.score += 4.5

    def _weigh_before(self, mention: Mention, at: int) -> None:
        words, gaps = self.words, self.gaps
        before, gap, weight = words[at - 1].cues, gaps[at], mention.name.weight
        if gap not in _TIGHT and not (
            gap == ". " and (before & Cue.TITLE or before & Cue.UPPER) and len(words[at - 1].key) <= 4
        ):
            return
        is_personal = words[at].cues & _PERSONAL
        if before & (Cue.LOCATIVE | Cue.COMPASS):
            mention.cued = True
            mention.score += 2.5 if before & Cue.LOCATIVE or before & Cue.LOWER else 1.0
        elif before & Cue.WEAK_LOCATIVE:
            mention.score += 1.0
            if (
                before & Cue.OF
                and words[at - 2].cues & (Cue.INSTITUTION | Cue.COMPANY)
                and words[at - 2].cues & _CAPITALISED
            ):
                mention.role = NAME
        elif before & Cue.ARTICLE:
            mention.score -= 0.0 if mention.kind else 0.5
        elif before & _CAPITALISED and (
            before & Cue.TITLE
            or (before & Cue.GIVEN and not (before & Cue.COMMON and self._in_headline(at)))
            or (gap == ". " and len(words[at - 1].key) == 1)
        ):
            if is_personal or weight < SURE - 1.5:
                mention.personal = not mention.kind
                mention.score -= 6.0 if mention.personal else 2.0
        elif before & _CAPITALISED and not before & _NEUTRAL and gap != ". ":
            if not before & Cue.COMMON:
                mention.score -= 0.0 if weight >= SURE else 2.5
            elif gaps[at - 1] in _TIGHT and at > 1 and not self._in_headline(at):
                mention.score -= 1.5

    def _weigh_after(self, mention: Mention, stop: int) -> None:
        words, gaps = self.words, self.gaps
        after, weight = words[stop].cues, mention.name.weight
        if gaps[stop] not in _TIGHT:
            return
        if after & Cue.STREET and (after & _CAPITALISED or weight < SURE):
            mention.score -= 6.0
        elif after & (Cue.COMPANY | Cue.INSTITUTION) and after & _CAPITALISED:
            mention.role = NAME
            mention.score -= 2.0 if after & Cue.COMPANY else 0.5
        elif after & Cue.LOCAL_NOUN:
            mention.score += 1.5
        elif after & Cue.SPEECH:
            mention.score -= 0.0 if mention.cued else 1.5
        elif after & _CAPITALISED and not after & (_NEUTRAL | Cue.TITLE):
            if (
                words[stop - 1].cues & Cue.GIVEN
                and not mention.name.demonym
                and (after & Cue.SURNAME or not after & Cue.COMMON)
                and not mention.cued
                and not (after & Cue.COMMON and self._in_headline(stop))
                and not after & Cue.UPPER
            ):
                mention.score -= 4.5
            elif not after & Cue.COMMON:
                mention.score -= 2.0
            elif not self._in_headline(stop):
                mention.score -= 1.5

    def _weigh_shape(self, mention: Mention, at: int, stop: int) -> None:
        """What capitals say depends on whether the words around have them too."""
        word, name = self.words[at], mention.name
        starts_line = at == 0 or "\n" in self.gaps[at]
        if (
            starts_line
            and not self._is_title
            and (tail := _DATELINE_TAIL.match(self._text, mention.end, mention.end + 100))
        ):
            if tail[1] or (
                word.cues & Cue.UPPER
                and not name.key.isupper()
                and not self._text[tail.end() : tail.end() + 40].isupper()
            ):
                mention.role = DATELINE
                mention.score += 3.0 if name.candidates else 0.0
                return
        if word.cues & Cue.LOWER:
            mention.score -= 1.5
        elif name.key.isupper():
            if word.cues & Cue.COMMON and len(name.key) > 2 and "." not in mention.written and self._shouted(at):
                mention.score -= 4.5
        elif word.cues & Cue.UPPER and name.weight < SURE - 1.5 and not self._shouted(at):
            mention.score -= 5.0 if len(name.key) <= 5 or not name.candidates else 2.0
        elif word.cues & Cue.COMMON and name.weight < SURE and stop == at + 1:
            starts_sentence = starts_line or (self.gaps[at] not in _TIGHT and self.gaps[at] != ", ")
            mention.score -= 2.5 if starts_sentence or self._in_headline(at) else 0.5

    def _short_form(self, town: Mention, at: int) -> Mention | None:
        """The "CA" of "Long Beach, CA". It counts only if the town turns out to lie there."""
        gap = self.gaps[at]
        if gap not in (", ", ",", " (") and (gap != " " or not self.words[at].cues & Cue.UPPER or self._shouted(at)):
            return None
        if self.words[at].cues & Cue.MINOR and self.gaps[at + 1] == " " and self._shouted(at):
            return None
        written = self._written(at)
        return Mention(*self._span(at, at + 1), Name(written, self._gazetteer.short_forms[written], -4.0))

    def _in_headline(self, at: int) -> bool:
        """Whether the words near one, on its line, are all capitalised, so that its own capital says nothing."""
        words, gaps = self.words, self.gaps
        for near in range(at + 1, min(at + _STYLE_WINDOW, len(words))):
            if "\n" in gaps[near]:
                break
            if words[near].cues & (Cue.LOWER | Cue.MINOR) == Cue.LOWER:
                return False
        for near in range(at - 1, max(at - _STYLE_WINDOW, -1), -1):
            if "\n" in gaps[near + 1]:
                break
            if words[near].cues & (Cue.LOWER | Cue.MINOR) == Cue.LOWER:
                return False
        return True

    def _shouted(self, at: int) -> bool:
        near = self.words[max(at - 2, 0) : at + 3]
        return not any(word.cues & (Cue.LOWER | Cue.CAPITAL) for word in near)


def _overlaps(spans: Sequence[tuple[int, int]], mention: Mention) -> bool:
    before = bisect_right(spans, (mention.end, -1))
    return before > 0 and spans[before - 1][1] > mention.start
