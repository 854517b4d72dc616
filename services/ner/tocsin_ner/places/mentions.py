"""Finding the spans that may name a place, known to the gazetteer or not."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import compress, count
from operator import attrgetter

from tocsin_common.phrases import Span
from tocsin_ner.places import pack as cue
from tocsin_ner.places.evidence import PlaceMention, weigh
from tocsin_ner.places.gazetteer import DOUBTFUL, FAMOUS, SURE, VOUCHED, Gazetteer, Name
from tocsin_ner.places.model import FEATURE
from tocsin_ner.places.spelling import MAX_WORDS
from tocsin_ner.places.tokens import HYPHENS, SPACES, TIGHT, PlaceTokens

_WITHIN_NAME = TIGHT | {"\n", "\r\n", " \n", ". ", ".", "' ", "’ ", "'", "’", " - ", ", ", ".-"}
_INTRODUCES = cue.LOCATIVE | cue.OF | cue.CONJUNCTION | cue.COMPASS | cue.BEFORE | cue.PREFIX
_FOLLOWS_PLACE = cue.DIVISION | cue.BETWEEN | cue.CONJUNCTION
_MAX_UNKNOWN_WORDS = 4
_MAX_ABBREVIATION_LENGTH = 3
_OPENS = attrgetter("opens")


def find_mentions(gazetteer: Gazetteer, tokens: PlaceTokens, masked: Sequence[Span]) -> list[PlaceMention]:
    """The mentions in order. Most words are passed over by the first tests here, which are the hot path."""
    words, gaps = tokens.words, tokens.gaps
    mentions: list[PlaceMention] = []
    taken = 0
    for at in compress(count(), map(_OPENS, words)):
        word = words[at]
        cues = word.cues
        if at < taken:
            continue
        name, stop = word.name, at + 1
        if words[stop].key in word.following:
            name, stop = _longest(gazetteer, tokens, at)
        if name is None:
            if cues & (cue.COMMON | cue.LOWER | cue.NEVER) or not _may_be_unknown(tokens, at):
                continue
        elif not name.candidates:
            taken = stop
            continue
        elif (
            name.weight < DOUBTFUL and cues & cue.COMMON and gaps[stop] in TIGHT and not words[stop].cues & cue.DIVISION
        ):
            continue
        if name is None or name.weight < VOUCHED:
            name, at, stop = _widen(tokens, name, at, stop, taken, gazetteer.pack.division_kinds)
        if (gaps[stop] != " " or gaps[at] != " ") and _is_in_address(tokens, at, stop):
            continue
        mention = _mention(gazetteer, tokens, name, at, stop)
        if masked and _overlaps(masked, mention.start, mention.end):
            continue
        weigh(mention, tokens, at, stop, gazetteer.pack.division_kinds)
        if masked and name.candidates and _overlaps(masked, mention.end + 1, mention.end + 2):
            mention.score += 1.5  # What is masked is a disease: "Wau cholera toll rises".
        mentions.append(mention)
        taken = stop
        if words[stop].short_for and _is_short_form(tokens, stop):
            taken += 1
            short = _mention(gazetteer, tokens, Name(words[stop].key.upper(), words[stop].short_for, -4.0), stop, taken)
            if not _overlaps(masked, short.start, short.end):
                mentions.append(short)
    return mentions


def _mention(gazetteer: Gazetteer, tokens: PlaceTokens, name: Name, at: int, stop: int) -> PlaceMention:
    start, written = tokens.span(at, stop)
    if written in gazetteer.dotted and tokens.gaps[stop].startswith("."):
        written += "."
    return PlaceMention(start, written, name)


def _longest(gazetteer: Gazetteer, tokens: PlaceTokens, at: int) -> tuple[Name | None, int]:
    """The longest known name that begins at a word, and where it stops."""
    first = tokens.words[at]
    best, key, following = (first.name, at + 1), first.key, first.following
    for last in range(at + 1, at + MAX_WORDS):
        word, gap = tokens.words[last], tokens.gaps[last]
        if word.key not in following or gap not in _WITHIN_NAME:
            break
        # A full stop may follow the "St" of St. Louis, and a comma come before the "DC" of Washington, DC.
        if (gap == ". " and len(tokens.written(last - 1)) > _MAX_ABBREVIATION_LENGTH) or (
            gap == ", " and len(word.key) > 2
        ):
            break
        key = f"{key} {word.key}"
        rank, following, _ = gazetteer.prefixes[key]
        if rank and _fits_case(name := gazetteer.names[key], first.cues, word.cues):
            best = name, last + 1
    return best


def _fits_case(name: Name, first: int, last: int) -> bool:
    """A famous name may be all in lower case, but "southern Africa" and "Orange county" are not one name."""
    if first & last & cue.LOWER:
        return name.weight >= FAMOUS
    return not first & cue.LOWER and (not last & cue.LOWER or name.weight >= SURE)


def _may_be_unknown(tokens: PlaceTokens, at: int) -> bool:
    """Whether a word that the gazetteer lacks stands where a place might: after "in", before "village", in a list."""
    if tokens.words[at - 1].cues & _INTRODUCES or tokens.gaps[at] in (", ", "), "):
        return True
    stop = _end_of_proper_words(tokens, at, at + 1)
    return bool(tokens.words[stop].cues & _FOLLOWS_PLACE) or tokens.gaps[stop] in (", ", " (")


def _end_of_proper_words(tokens: PlaceTokens, at: int, stop: int) -> int:
    words, gaps = tokens.words, tokens.gaps
    not_proper = cue.COMMON | cue.DIVISION | cue.NEVER | (cue.ACRONYM & ~words[at].cues)
    while stop - at < _MAX_UNKNOWN_WORDS and gaps[stop] in TIGHT:
        cues, following = words[stop].cues, words[stop + 1].cues if gaps[stop + 1] in TIGHT else 0
        if cues & cue.PARTICLE and following & cue.CAPITALISED:
            stop += 2
        elif cues & cue.CAPITALISED and not cues & not_proper:
            stop += 1
        elif cues & cue.CAPITAL and not cues & _FOLLOWS_PLACE and following & cue.DIVISION and following & cue.LOWER:
            return stop + 1  # "Prek Leap village"
        else:
            break
    return stop


def _widen(
    tokens: PlaceTokens, name: Name | None, at: int, stop: int, taken: int, kinds: dict[str, str]
) -> tuple[Name, int, int]:
    """Take in the rest of a longer name. "Lake Erie" and "Plum Island" are not the towns of Erie and Plum."""
    words, gaps = tokens.words, tokens.gaps
    first, longer = at, _end_of_proper_words(tokens, at, stop)
    if name is None or (longer > stop and (words[longer].cues & cue.DIVISION or gaps[stop] in HYPHENS)):
        name, stop = None, longer
    if at > taken and _is_capitalised(words[at - 1].cues, cue.PREFIX) and gaps[at] in SPACES:
        name, first = None, at - 1
    elif (
        _is_capitalised(words[stop].cues, cue.IN_NAME)
        and gaps[stop] in SPACES
        and not words[stop - 1].cues & cue.IN_NAME
    ):
        is_same_place = name and (name.weight >= FAMOUS or kinds[words[stop].key] != FEATURE)
        name, stop = name if is_same_place else None, stop + 1
    return name or _unknown(tokens, first, stop), first, stop


def _is_capitalised(cues: int, kind: int) -> bool:
    return bool(cues & kind and cues & cue.CAPITALISED)


def _unknown(tokens: PlaceTokens, at: int, stop: int) -> Name:
    words = tokens.words[at:stop]
    own = [word for word in words if not word.cues & (cue.PREFIX | cue.IN_NAME | cue.PARTICLE)] or words
    weight = -1.0 if all(word.rare for word in own) else -2.0
    if len(own[0].key) <= 2 or any(word.cues & (cue.GIVEN | cue.COMMON) for word in own):
        weight -= 1.0
    return Name(" ".join(word.key for word in words), (), weight - 1.5 * tokens.in_headline(at))


def _is_in_address(tokens: PlaceTokens, at: int, stop: int) -> bool:
    """ "US$", "@lagos", "kenya.org", and the "California" of the strain A/California/7/2009."""
    before, after = tokens.gaps[at], tokens.gaps[stop]
    if after in SPACES:
        return before.endswith("@")
    is_domain = after == "." and tokens.words[stop].cues & cue.LOWER and len(tokens.words[stop].key) <= 3
    is_strain = before == "/" and after == "/" and any(map(str.isdigit, tokens.written(stop)))
    return bool(is_domain or is_strain or after.startswith(("$", "@")) or before.endswith("@"))


def _is_short_form(tokens: PlaceTokens, at: int) -> bool:
    """Whether a word may be the "CA" of "Long Beach, CA". It counts only if the town turns out to lie there."""
    gap, cues = tokens.gaps[at], tokens.words[at].cues
    if gap in (", ", ",", " ("):
        return not (cues & cue.MINOR and tokens.gaps[at + 1] == " " and tokens.in_capitals(at))
    return gap == " " and bool(cues & cue.UPPER) and not tokens.in_capitals(at)


def _overlaps(spans: Sequence[Span], start: int, end: int) -> bool:
    before = bisect_right(spans, (end, -1))
    return before > 0 and spans[before - 1][1] > start
