"""Finds the conditions that a text names."""

import re
from collections.abc import Callable, Iterator
from datetime import date

from msgspec import Struct

from tocsin_ner.entities import Mention
from tocsin_ner.grammar import Reading
from tocsin_ner.lexicon import Lexicon
from tocsin_ner.pack import Name
from tocsin_ner.vocabulary import Condition

UNLISTED_VIRUS = "viral-infection"

_MAX_LINK_WORDS = 3
_MAX_ABBREVIATION_LENGTH = 10
_MAX_SUBTYPE_LENGTH = 40
_OPENING, _CLOSING = "([", ")]"


class _Match(Struct, gc=False):
    """A name at the tokens from `first` up to `after`."""

    first: int
    after: int
    condition: Condition
    subtype: str = ""
    doubtful: bool = False
    by_subtype: bool = False


class ConditionFinder:
    def __init__(self, lexicon: Lexicon, is_frequent: Callable[[str], bool]) -> None:
        self._is_frequent = is_frequent
        grammar = lexicon.grammar
        self._names, self._vocabulary = lexicon.names, lexicon.vocabulary
        self.candidates = grammar.searcher("NAME|VIRUS")
        self._rules = lexicon.rules("names")
        self._subtype = re.compile(lexicon.pack.settings["subtype"])
        self._heads, self._links = grammar.tags_of("HEAD"), grammar.tags_of("LINK")
        self._virus, self._unlisted = grammar.tags_of("VIRUS"), grammar.other

    def find(self, passages: list[tuple[str, Reading]], published: date | None) -> list[list[Mention]]:
        """The mentions in each passage of one document. The passages share their abbreviations."""
        found = [list(self._matches(text, reading, published)) for text, reading in passages]
        certain = {match.condition.id for matches in found for match in matches if not match.doubtful}
        defined: dict[str, _Match] = {}
        for number, (text, reading) in enumerate(passages):
            matches = [match for match in found[number] if not match.doubtful or match.condition.id in certain]
            found[number] = self._whole_names(reading, self._not_redefined(text, reading, matches))
            defined |= self._definitions(text, reading, found[number])
        mentions = []
        for (text, reading), matches in zip(passages, found, strict=True):
            if defined:
                matches = self._with_abbreviations(text, reading, matches, defined)
            starts, ends = reading.starts, reading.ends
            mentions.append([Mention(starts[m.first], ends[m.after - 1], m.condition, m.subtype) for m in matches])
        return mentions

    def _matches(self, text: str, reading: Reading, published: date | None) -> Iterator[_Match]:
        cased = None
        for candidate in self.candidates.finditer(reading.tags):
            position = candidate.start()
            word = reading.words[position]
            if word not in self._names:
                yield from self._unlisted_virus(text, reading, position)
                continue
            written = text[reading.starts[position] : reading.ends[position]]
            for name in self._names[word]:
                if name.period and not (published and name.period[0] <= published <= name.period[1]):
                    continue
                if name.exact and cased is None:
                    cased = not (text.islower() or text.isupper())
                if name.exact and cased and written != name.written:
                    continue
                verdict = self._rules.first(reading.window(position)).partition("_")[0]
                if verdict != "figurative":
                    doubtful = (name.ambiguous or (name.exact and not cased)) and verdict != "supported"
                    yield self._match(position, word, name, doubtful)
                break

    def _match(self, position: int, word: str, name: Name, doubtful: bool) -> _Match:
        by_subtype = bool(self._subtype.fullmatch(word))
        subtype = word.upper().replace("V", "v").replace("X", "x") if by_subtype else name.subtype
        return _Match(position, position + 1, self._vocabulary[name.condition_id], subtype, doubtful, by_subtype)

    def _unlisted_virus(self, text: str, reading: Reading, position: int) -> Iterator[_Match]:
        """A virus that the vocabulary lacks, such as "Yezo virus" or "orthonairovirus".

        Its name is the subtype, unless it is a mere description, such as "Deadly virus" or "China virus".
        """
        starts, ends, tags = reading.starts, reading.ends, reading.tags
        first = position
        if tags[position] in self._virus:
            first -= 1
            if first < 0 or tags[first] != self._unlisted or not text[starts[position]].islower():
                return
            word = text[starts[first] : ends[first]]
            if not (word.istitle() and word.isalpha() and len(word) > 2) or starts[position] != ends[first] + 1:
                return
        is_described = first < position and self._is_frequent(reading.words[first])
        name = "" if is_described else text[starts[first] : ends[position]][:_MAX_SUBTYPE_LENGTH]
        yield _Match(first, position + 1, self._vocabulary[UNLISTED_VIRUS], name)

    def _not_redefined(self, text: str, reading: Reading, matches: list[_Match]) -> list[_Match]:
        """Without the abbreviations that the text gives another meaning, as in "cerebrospinal fluid (CSF)"."""
        words, redefined = reading.words, set()
        for number, match in enumerate(matches):
            first = match.first
            if first < 3 or words[first - 1] != "(" or words[first + 1 : first + 2] != [")"]:
                continue
            if number and matches[number - 1].after >= first - 2:
                continue
            name = self._names.get(words[first], [None])[0]
            initials = [word[0] for phrase in words[max(0, first - 5) : first - 1] for word in phrase.split(" ")]
            if name and name.exact and words[first][0] in initials and words[first][-1] == initials[-1]:
                redefined.add(words[first])
        return [match for match in matches if words[match.first] not in redefined] if redefined else matches

    def _whole_names(self, reading: Reading, matches: list[_Match]) -> list[_Match]:
        """Joins the parts of names such as "avian influenza A(H5N1) virus infection"."""
        whole: list[_Match] = []
        for match in matches:
            if whole and self._continues(reading, whole[-1], match):
                last = whole[-1]
                last.condition = self._narrower(last, match)
                last.after, last.subtype = max(last.after, match.after), last.subtype or match.subtype
                last.by_subtype = last.by_subtype and match.by_subtype
            elif not whole or match.first >= whole[-1].after:
                whole.append(match)
            else:
                continue
            self._extend(reading, whole[-1])
        return whole

    def _continues(self, reading: Reading, last: _Match, match: _Match) -> bool:
        between = reading.tags[last.after : match.first]
        if len(between) > _MAX_LINK_WORDS or not self._links.issuperset(between) or match.after - last.first > 16:
            return False
        one, other = last.condition, match.condition
        if one.id in self._vocabulary.ancestors(other.id) or other.id in self._vocabulary.ancestors(one.id):
            return True
        if one is other:
            return not (last.subtype and match.subtype and last.subtype != match.subtype)
        return one.parent == other.parent and last.by_subtype != match.by_subtype

    def _narrower(self, last: _Match, match: _Match) -> Condition:
        if last.condition.id in self._vocabulary.ancestors(match.condition.id):
            return match.condition
        if last.condition.parent != match.condition.parent or last.condition is match.condition:
            return last.condition
        # "Seasonal H1N1" is seasonal, whatever H1N1 alone would be.
        return match.condition if last.by_subtype else last.condition

    def _extend(self, reading: Reading, match: _Match) -> None:
        """Takes in the bracket that closes inside a name, and the words that end one."""
        words, tags = reading.words, reading.tags
        limit = min(len(words), match.after + 3)
        while match.after < limit:
            word = words[match.after]
            if word in _CLOSING:
                inside = words[match.first : match.after]
                if sum(map(inside.count, _OPENING)) <= sum(map(inside.count, _CLOSING)):
                    break
            elif tags[match.after] not in self._heads:
                break
            match.after += 1

    def _definitions(self, text: str, reading: Reading, matches: list[_Match]) -> dict[str, _Match]:
        """The abbreviations that follow names in brackets, as in "lumpy skin disease (LSD)"."""
        words, defined = reading.words, {}
        for match in matches:
            at = match.after + 1
            if at + 1 < len(words) and words[at - 1] in _OPENING and words[at + 1] in _CLOSING:
                written = text[reading.starts[at] : reading.ends[at]]
                if self._abbreviates(written, text[reading.starts[match.first] : reading.ends[match.after - 1]]):
                    defined[written] = match
        return defined

    @staticmethod
    def _abbreviates(short: str, long: str) -> bool:
        """Its letters come in the long form in order, but perhaps the last (after Schwartz and Hearst, 2003)."""
        if not 2 <= sum(map(str.isupper, short)) <= len(short) <= _MAX_ABBREVIATION_LENGTH:
            return False
        letters = iter(long.lower())
        return all(letter in letters for letter in short.lower()[: max(2, len(short) - 1)] if letter.isalpha())

    def _with_abbreviations(
        self, text: str, reading: Reading, matches: list[_Match], defined: dict[str, _Match]
    ) -> list[_Match]:
        wanted = {written.lower() for written in defined}
        added = {}
        for position, word in enumerate(reading.words):
            if word in wanted and (long := defined.get(text[reading.starts[position] : reading.ends[position]])):
                added[position] = _Match(position, position + 1, long.condition, long.subtype)
        kept = [match for match in matches if match.first not in added]
        return self._whole_names(reading, sorted([*kept, *added.values()], key=lambda match: match.first))
