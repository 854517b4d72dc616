"""Weighing the words around a name: "in Jackson" is a place, and "Dr Jackson said" is not.

Each rule adds to the name's own weight, or takes from it. A mention that reaches `ACCEPTED` is a place.
"""

import re

from tocsin_ner.places import pack as cue
from tocsin_ner.places.gazetteer import SURE, VOUCHED, Candidate, Name
from tocsin_ner.places.model import DATELINE, FEATURE, NAME
from tocsin_ner.places.tokens import SPACES, TIGHT, PlaceTokens

ACCEPTED = 2.0
DIVISION_WEIGHT = 4.5

# Words that may stand next to a place's name without making it part of a longer name.
_NEUTRAL = cue.MINOR | cue.LOCATIVE | cue.WEAK_LOCATIVE | cue.COMPASS | cue.DIVISION | cue.LOCAL_NOUN | cue.NEVER
_BODY = cue.INSTITUTION | cue.COMPANY
# After a dateline's town come perhaps its country and a date, perhaps an agency in brackets, then a dash or a colon.
_DATELINE_TAIL = re.compile(r"(?:, ?[^\n,()]{2,28}?){0,2}\s?(?:(\([^\n()]{2,30}\))\s?[-–—:_]|\s-{1,2}\s|--|\s?[–—]|:)")
_MAX_DATELINE_LENGTH = 100


class PlaceMention:
    """A span that may be a place."""

    __slots__ = (
        "candidates", "cued", "end", "kind", "name", "personal", "plural", "qualifier", "role", "score", "start",
        "written",
    )  # fmt: skip

    def __init__(self, start: int, written: str, name: Name) -> None:
        self.start = start
        self.end = start + len(written)
        self.written = written
        self.name = name
        self.candidates: tuple[Candidate, ...] = name.candidates
        self.score = name.weight
        self.kind = ""  # The kind of place that a word beside it suggests.
        self.plural = False  # That word is plural, so it holds for a whole list.
        self.cued = False  # A word such as "in" comes before.
        self.personal = False  # Here it is part of a person's name.
        self.role = ""
        self.qualifier: PlaceMention | None = None


def weigh(mention: PlaceMention, tokens: PlaceTokens, at: int, stop: int, division_kinds: dict[str, str]) -> None:
    """Add up the evidence on the mention of the words from `at` to before `stop`."""
    if not mention.name.demonym:
        mention.score += _division(mention, tokens, at, stop, division_kinds)
    gap = tokens.gaps[at]
    if gap in TIGHT or (gap == ". " and _is_title_or_initial(tokens, at - 1)):
        mention.score += _word_before(mention, tokens, at)
    if tokens.gaps[stop] in TIGHT:
        mention.score += _word_after(mention, tokens, stop)
    elif not mention.candidates and tokens.words[stop].cues & cue.POSSESSIVE:
        mention.score -= 1.0
    if (at == 0 or "\n" in gap) and _is_dateline(mention, tokens, at):
        mention.role = DATELINE
        mention.score += 3.0 * bool(mention.candidates)
    elif mention.name.weight < SURE or not tokens.words[at].cues & cue.CAPITAL:
        mention.score += _shape(mention, tokens, at, stop)


def _division(mention: PlaceMention, tokens: PlaceTokens, at: int, stop: int, kinds: dict[str, str]) -> float:
    """ "Beni health zone", "the province of Uíge", "the capital, Harare", "Lake Erie"."""
    words, gaps = tokens.words, tokens.gaps
    after = stop + 1 if words[stop].cues & cue.BETWEEN and gaps[stop + 1] in TIGHT else stop
    weight = DIVISION_WEIGHT
    if stop - at > 1 and words[stop - 1].cues & cue.IN_NAME:
        division = words[stop - 1]
    elif words[after].cues & cue.DIVISION and gaps[stop] in SPACES:
        division = words[after]
        weight = 1.5 if division.cues & cue.VAGUE and after == stop else weight
    elif words[at - 1].cues & cue.OF and words[at - 2].cues & cue.DIVISION and gaps[at] in SPACES:
        division = words[at - 2]
    elif words[at - 1].cues & cue.BEFORE and gaps[at] in (" ", ", "):
        division = words[at - 1]
    elif words[at].cues & cue.PREFIX and stop - at > 1 and not mention.candidates:
        division = words[at]
    else:
        return 0.0
    mention.kind = kinds.get(division.key, FEATURE)
    mention.plural = bool(division.cues & cue.PLURAL)
    return weight


def _is_title_or_initial(tokens: PlaceTokens, at: int) -> bool:
    word = tokens.words[at]
    return bool(word.cues & cue.TITLE and len(word.key) <= 4) or bool(word.cues & cue.UPPER and len(word.key) == 1)


def _word_before(mention: PlaceMention, tokens: PlaceTokens, at: int) -> float:
    before = tokens.words[at - 1].cues
    if tokens.gaps[at] == ". ":
        return _after_first_name(mention, tokens, at) if before & cue.CAPITALISED else 0.0
    if before & (cue.LOCATIVE | cue.COMPASS):
        mention.cued = True
        return 2.5 if before & (cue.LOCATIVE | cue.LOWER) else 1.0
    if before & cue.WEAK_LOCATIVE:
        owner = tokens.words[at - 2].cues
        if before & cue.OF and owner & _BODY and owner & cue.CAPITALISED:
            mention.role = NAME
        return 1.0
    if before & cue.ARTICLE:
        return 0.0 if mention.kind else -0.5
    if not before & cue.CAPITALISED:
        return 0.0
    if before & cue.TITLE or (before & cue.GIVEN and not (before & cue.COMMON and tokens.in_headline(at))):
        return _after_first_name(mention, tokens, at)
    if before & _NEUTRAL or mention.name.weight >= SURE:
        return 0.0
    if not before & cue.COMMON:
        return -2.5
    opens_sentence = at == 1 or tokens.gaps[at - 1] not in TIGHT
    return 0.0 if opens_sentence or tokens.in_headline(at) else -1.5


def _after_first_name(mention: PlaceMention, tokens: PlaceTokens, at: int) -> float:
    if mention.name.weight >= VOUCHED and not tokens.words[at].cues & (cue.GIVEN | cue.SURNAME):
        return 0.0
    mention.personal = not mention.kind
    return -6.0 if mention.personal else -2.0


def _word_after(mention: PlaceMention, tokens: PlaceTokens, stop: int) -> float:
    after = tokens.words[stop].cues
    is_capitalised = after & cue.CAPITALISED
    if after & cue.STREET and (is_capitalised or mention.name.weight < SURE):
        return -6.0
    if after & _BODY and is_capitalised:
        mention.role = NAME
        return -2.0 if after & cue.COMPANY else -0.5
    if after & cue.LOCAL_NOUN:
        return 1.5
    if after & cue.SPEECH:
        return 0.0 if mention.cued else -1.5
    if not is_capitalised or after & (_NEUTRAL | cue.TITLE) or mention.name.demonym:
        return 0.0
    if after & cue.COMMON and tokens.in_headline(stop):
        return 0.0
    may_be_surname = after & cue.CAPITAL and (after & cue.SURNAME or not after & cue.COMMON)
    if may_be_surname and tokens.words[stop - 1].cues & cue.GIVEN and not mention.cued:
        return -4.5
    return -1.5 if after & cue.COMMON else -2.0


def _is_dateline(mention: PlaceMention, tokens: PlaceTokens, at: int) -> bool:
    tail = (
        None if tokens.is_title else _DATELINE_TAIL.match(tokens.text, mention.end, mention.end + _MAX_DATELINE_LENGTH)
    )
    if not tail:
        return False
    stands_out = tokens.words[at].cues & cue.UPPER and not tokens.text[tail.end() : tail.end() + 40].isupper()
    return bool(tail[1] or (stands_out and not mention.name.key.isupper()))


def _shape(mention: PlaceMention, tokens: PlaceTokens, at: int, stop: int) -> float:
    """What capitals say depends on whether the words around have them too."""
    cues, name = tokens.words[at].cues, mention.name
    if cues & cue.LOWER:
        return -1.5
    if name.key.isupper():
        is_word = cues & cue.COMMON and len(name.key) > 2 and "." not in mention.written
        return -4.5 if is_word and tokens.in_capitals(at) else 0.0
    if name.weight >= SURE:
        return 0.0
    if cues & cue.ACRONYM and name.weight < VOUCHED and not tokens.in_capitals(at):
        return -5.0 if len(name.key) <= 5 or not name.candidates else -2.0
    weight = 0.0
    if cues & cue.COMPASS and stop == at + 1 and not mention.kind:
        weight -= 6.0
    elif cues & cue.COMMON and stop == at + 1:
        opens_sentence = at == 0 or (tokens.gaps[at] not in TIGHT and tokens.gaps[at] != ", ")
        weight -= 2.5 if opens_sentence or tokens.in_headline(at) else 0.5
    if not (mention.cued or mention.kind) and tokens.is_business_headline():
        weight -= 1.5
    return weight
