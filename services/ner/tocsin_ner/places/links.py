"""What neighbouring mentions say of each other: "Paris, Texas" and "Beni, Mabalako and Oicha"."""

import re
from collections.abc import Iterable
from itertools import pairwise

from tocsin_ner.places.evidence import ACCEPTED, DIVISION_WEIGHT, PlaceMention
from tocsin_ner.places.gazetteer import OBSCURE_RANK, Candidate, Memo, distance
from tocsin_ner.places.model import AREA, COUNTRY, DATELINE, DISTRICT, QUALIFIER, REGION, TOWN, Place
from tocsin_ner.places.pack import PlaceWords

_MAX_GAP_LENGTH = 60
_LEVELS = {COUNTRY: 3, REGION: 2, DISTRICT: 1}
_MAX_QUALIFIERS = 8


class Linker:
    def __init__(self, pack: PlaceWords) -> None:
        cues = pack.lists["cues"]
        division = rf"(?: (?:(?:{_any(cues['between'])})[ -])?(?:{_any(pack.division_kinds)}))?"
        article, compass = rf"(?:(?:{_any(cues['article'])}) )?", rf"(?:(?:{_any(cues['compass'])})[ -]){{0,2}}"
        within = rf"(?P<within>,? {re.escape(cues['locative'][0])} )"
        self._qualifying = re.compile(rf"\.?{division}(?:, ?| ?[(\[]|{within}){article}{compass}", re.I)
        conjunction = rf"(?:[,;]? (?:{_any(cues['conjunction'])}) |[,;] |/)"
        self._listing = re.compile(rf"(?: ?\([^()]*\))?{conjunction}{article}", re.I)
        self._joints = Memo(self._joint)

    def link(self, text: str, mentions: list[PlaceMention]) -> None:
        """Narrow each qualified mention to the places that fit, and let the members of a list vouch for each other."""
        chain = mentions[-1:]
        # From the right, so that in "Springfield, Victoria, Australia" Victoria is settled first.
        for second, first in pairwise(reversed(mentions)):
            is_listed = False
            if second.start - first.end <= _MAX_GAP_LENGTH and not (first.name.demonym or second.name.demonym):
                qualifies, is_certain, is_listed = self._joints[text[first.end : second.start]]
                if qualifies and _qualify(first, second, certain=is_certain, listed=len(chain) > 1):
                    is_listed = False
            if is_listed:
                chain.append(first)
                continue
            if len(chain) > 1:
                _vouch(chain)
            chain = [first]
        if len(chain) > 1:
            _vouch(chain)

    def _joint(self, gap: str) -> tuple[bool, bool, bool]:
        """Whether the text between two mentions may bring a qualifier, by punctuation alone, or may join a list."""
        qualifying = self._qualifying.fullmatch(gap)
        return bool(qualifying), bool(qualifying and not qualifying["within"]), bool(self._listing.fullmatch(gap))


def lies_in(inner: Place, outer: Place) -> bool:
    if inner.country != outer.country or inner.id == outer.id or inner.kind in (COUNTRY, AREA):
        return False
    if outer.kind == COUNTRY or inner.region_id == outer.id:
        return True
    if outer.kind == REGION and outer.population:
        return inner.kind != REGION and not inner.region_id and distance(inner, outer) < 300
    if outer.kind == TOWN:
        return inner.kind == TOWN and inner.population * 5 < outer.population and distance(inner, outer) < 40
    return inner.kind != outer.kind and distance(inner, outer) < (80 if outer.kind == DISTRICT else 400)


def _qualify(first: PlaceMention, second: PlaceMention, *, certain: bool, listed: bool) -> bool:
    """Whether the second tells where the first is. It is `listed` if a list goes on after it."""
    if not second.candidates or first.personal or _are_peers(first, second, certain and not listed):
        return False
    if pairs := _fitting_pairs(first, second, 4.5 if certain and not listed else 2.5):
        first.candidates = _distinct(inner for inner, _ in pairs)
        second.candidates = _distinct(outer for _, outer in pairs)
        first.score += 5.0 if certain else 2.0
    elif not listed and _is_missing_village(first, second):
        first.candidates = ()
        first.score += 3.5 if first.role == DATELINE else 2.0
    else:
        return False
    second.score = max(second.score, min(first.score, ACCEPTED + 1))
    first.qualifier = second
    if first.role == DATELINE:
        _mark_dateline(second)
    elif certain:
        second.role = QUALIFIER
    return True


def _level(mention: PlaceMention) -> int:
    return _LEVELS.get(mention.candidates[0].place.kind, 0) if mention.candidates else 0


def _are_peers(first: PlaceMention, second: PlaceMention, is_pair: bool) -> bool:
    """ "China, Mexico" and "Kansas, Oklahoma and Texas" are lists, though each has a town of the other's name."""
    inner, outer = _level(first), _level(second)
    return not first.kind and (
        inner == outer == _LEVELS[COUNTRY] or (inner >= outer >= _LEVELS[REGION] and not is_pair)
    )


def _fitting_pairs(first: PlaceMention, second: PlaceMention, widest_gap: float) -> list[tuple[Candidate, Candidate]]:
    """The readings in which one lies in the other, unless they are all far less likely than the first's own best."""
    outers = [outer for outer in second.candidates[:_MAX_QUALIFIERS] if outer.rank > second.candidates[0].rank - 3]
    inners = first.candidates[:1] if first.name.key == second.name.key else first.candidates
    pairs = [(inner, outer) for outer in outers for inner in inners if lies_in(inner.place, outer.place)]
    return pairs if any(inner.rank >= inners[0].rank - widest_gap for inner, _ in pairs) else []


def _is_missing_village(first: PlaceMention, second: PlaceMention) -> bool:
    """Whether the first is a place that the gazetteer lacks, or has only an obscure namesake of."""
    is_cued = first.cued or first.kind or first.role == DATELINE
    if not ((is_cued and _level(second)) or (second.kind in _LEVELS and not second.plural and not first.candidates)):
        return False
    is_obscure = not first.candidates or first.candidates[0].rank < OBSCURE_RANK
    return is_obscure and (second.score >= ACCEPTED or (first.cued and second.written.isupper()))


def _mark_dateline(mention: PlaceMention | None) -> None:
    while mention:
        mention.role, mention = DATELINE, mention.qualifier


def _vouch(chain: list[PlaceMention]) -> None:
    """A list holds things of one kind. `chain` runs from the last member to the first."""
    kind = next((end.kind for end in (chain[0], chain[-1]) if end.plural), "")
    sure = sum(member.score >= ACCEPTED for member in chain)
    likeliest = [member.candidates[0].place for member in chain if member.candidates]
    of_regions = [place.country for place in likeliest if place.kind == REGION]
    regions = set(of_regions) if 2 * len(of_regions) >= len(chain) > 2 else None
    for member in chain:
        if kind and not member.kind:
            member.kind = kind
            member.score += DIVISION_WEIGHT
        elif member.score < ACCEPTED:
            member.score += min(1.75 * sure, 3.5) + (0.5 if chain[-1].cued else 0.0)
        if regions:  # Georgia and Washington, among states.
            peers = (each for each in member.candidates if each.place.kind == REGION and each.place.country in regions)
            member.candidates = tuple(peers) or member.candidates


def _distinct(candidates: Iterable[Candidate]) -> tuple[Candidate, ...]:
    return tuple(sorted(dict.fromkeys(candidates), key=lambda candidate: -candidate.rank))


def _any(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, words))
