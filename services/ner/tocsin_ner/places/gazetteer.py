"""What a word or a run of words can name, from the language pack and the indexes, remembered once asked."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from tocsin_ner.places import pack as cue
from tocsin_ner.places import world
from tocsin_ner.places.index import Index, Row
from tocsin_ner.places.model import AREA, COUNTRY, DISTRICT, REGION, TOWN, Place, kilometres
from tocsin_ner.places.own import GEONAMES_PREFIX, OWN_RANK
from tocsin_ner.places.pack import PlaceWords, listed_key
from tocsin_ner.places.spelling import fold, key_of, outline

# A name's weight says how surely it is a place before any context is read. Context adds to it.
SURE = 6.0
# That of a name which the pack or a user lists, though the language has other uses for it too.
VOUCHED = 4.5
# That of a city of 200,000. Lesser names are not looked for in lower case.
FAMOUS = 2.3
# Below this weight a name counts only beside a qualifier or a word such as "district".
DOUBTFUL = -2.5
# A place below this rank, in a country that the document never touches, is taken for a namesake of a missing one.
OBSCURE_RANK = 5.0
_FAMOUS_RANK = 5.3
_COUNTRY_RANK = 6.9
_AREA_RANK = 8.5
_LISTED_RANK = 7.0
_HOME_BONUS = 0.5
_LARGE_WEIGHT = 3.0
_RARE_LOG_FREQUENCY = -15.5
_MAX_REMEMBERED = 100_000
_MAX_WORD_LENGTH = 60
_NOTHING: frozenset[str] = frozenset()

Value = TypeVar("Value")


class Candidate(NamedTuple):
    rank: float
    place: Place


class Name(NamedTuple):
    """The places of one name, likeliest first. It has none if the phrase only looks like a place ("guinea pig")."""

    key: str
    candidates: tuple[Candidate, ...]
    weight: float
    demonym: bool = False
    generic: bool = False
    """Every other country has one, as with "Northern Province"."""


class Prefix(NamedTuple):
    """What can be said of a key without reading its places: their best rank, and the words that may come next."""

    rank: float
    following: frozenset[str]
    famous_following: frozenset[str]


class Word:
    """A word as written. It `opens` if a place's name, known or not, may begin with it."""

    __slots__ = ("cues", "following", "key", "name", "opens", "rare", "short_for")

    def __init__(self, key: str, cues: int, *, rare: bool = False) -> None:
        self.key = key
        self.cues = cues
        self.rare = rare
        self.name: Name | None = None
        self.following = _NOTHING
        self.short_for: tuple[Candidate, ...] = ()
        self.opens = False


class Memo(dict[str, Value], Generic[Value]):
    """A cache whose hits cost one dictionary look-up, and that starts afresh when full."""

    def __init__(self, compute: Callable[[str], Value]) -> None:
        self._compute = compute

    def __missing__(self, key: str) -> Value:
        if len(self) >= _MAX_REMEMBERED:
            self.clear()
        value = self._compute(key)
        if len(key) <= _MAX_WORD_LENGTH:
            self[key] = value
        return value


NO_WORD = Word("", 0)
_NO_PREFIX = Prefix(0.0, _NOTHING, _NOTHING)


class Gazetteer:
    def __init__(self, pack: PlaceWords, indexes: Sequence[Index]) -> None:
        self.pack = pack
        self._indexes = indexes
        self._home = frozenset(pack.lists["home_countries"])
        self._firms = frozenset(map(key_of, pack.lists["firms"]))
        self._generic = frozenset([*pack.lists["generic"], *pack.lists["cues"]["compass"], *pack.division_kinds])
        self.words = Memo(partial(self._word, lower_case_names=False))
        self.informal_words = Memo(partial(self._word, lower_case_names=True))
        self.names = Memo(self._name)
        self.prefixes = Memo(self._prefix)
        self._rows = Memo(self._row)
        self.short_forms: dict[str, tuple[Candidate, ...]] = {}
        self.dotted: set[str] = set()  # Abbreviations whose full stop is part of them: "Calif."
        self._listed: dict[str, list[Candidate]] = {key_of(phrase): [] for phrase in pack.lists["not_places"]}
        self._demonyms: dict[str, list[Candidate]] = {}
        self._list_pack()
        self._listed_following: dict[str, set[str]] = defaultdict(set)
        for key in [*self._listed, *self._demonyms]:
            while " " in key:
                key, last = key.rsplit(" ", 1)
                self._listed_following[key].add(last)

    def with_id(self, id_: str) -> Place | None:
        if row := self._rows[id_]:
            return self._place(row)
        return next((place for place, _, _ in self.pack.areas if place.id == id_), None)

    def region_spelt(self, key: str, country: str) -> Place | None:
        """The region of a country that a name is another transliteration of."""
        id_ = world.region_outlines().get((country, outline(key)))
        return self.with_id(id_) if id_ else None

    def _list_pack(self) -> None:
        pack = self.pack
        for code, place in pack.countries.items():
            # Population counts for little, so that context can tell the two Congos apart.
            rank = _COUNTRY_RANK + math.log10(place.population + 1) / 4
            self._list(Candidate(rank, place), pack.country_names[code], pack.country_demonyms[code])
        for place, names, demonyms in pack.areas:
            self._list(Candidate(_AREA_RANK if place.kind == AREA else _LISTED_RANK, place), names, demonyms)
        for id_, names, demonyms, short_forms in pack.aliases:
            if aliased := self.with_id(id_):
                rank = max(_LISTED_RANK, math.log10(aliased.population + 1) + 1) + (aliased.kind == TOWN)
                candidate = Candidate(rank, aliased)
                self._list(candidate, names, demonyms)
                self.dotted.update(name[:-1] for name in (*names, *short_forms) if name.endswith("."))
                for form in (form.rstrip(".") for form in short_forms):
                    self.short_forms[form] = (*self.short_forms.get(form, ()), candidate)

    def _list(self, candidate: Candidate, names: list[str], demonyms: list[str]) -> None:
        for name in names:
            self._listed.setdefault(listed_key(name), []).append(candidate)
        for key in map(key_of, demonyms):
            for form in (key, key + self.pack.lists["plural_ending"]):
                self._demonyms.setdefault(form, []).append(candidate)

    def _word(self, written: str, *, lower_case_names: bool) -> Word:
        if len(written) > _MAX_WORD_LENGTH or written[0].isdigit():
            return NO_WORD
        key = fold(written)
        uses = self.pack.uses.get(key)
        shape = cue.LOWER if written.islower() else cue.UPPER if written.isupper() else cue.CAPITAL
        word = Word(
            key, (uses[0] if uses else 0) | self.pack.cues.get(key, 0) | shape * (written != "&"), rare=not uses
        )
        word.short_for = self.short_forms.get(written.rstrip("."), ())
        if len(written) > 1 and written[:2].isupper() and written[1].isalpha():
            word.cues |= cue.ACRONYM
        if word.cues & cue.PARTICLE and shape == cue.CAPITAL:
            word.cues &= ~(cue.COMMON | cue.GIVEN)  # "Al-Matarya"
        if not key.isalpha():
            word.cues |= cue.NEVER
        if shape == cue.LOWER and not lower_case_names:
            return word
        prefix = self.prefixes[key]
        is_abbreviation = key.upper() in self._listed
        if is_abbreviation and (shape == cue.UPPER or not word.cues & cue.COMMON):
            word.name = self.names[key.upper()]
        elif prefix.rank and not word.cues & (cue.NEVER | cue.MINOR):
            word.name = self.names[key]
        if shape == cue.LOWER:
            word.following = prefix.famous_following
            if word.name and (word.cues & cue.COMMON or word.name.weight < FAMOUS):
                word.name = None
        else:
            word.following = prefix.following
            if uses and uses[1] <= _RARE_LOG_FREQUENCY and word.name and word.name.weight >= _LARGE_WEIGHT:
                word.cues &= ~cue.COMMON  # Pune and Homs are cities, though the lower-case words exist.
        may_be_unknown = shape != cue.LOWER and not word.cues & (cue.COMMON | cue.NEVER)
        word.opens = bool(word.name or word.following or may_be_unknown)
        return word

    def _prefix(self, key: str) -> Prefix:
        rank = _LISTED_RANK if key in self._listed or key in self._demonyms else 0.0
        following = set(self._listed_following.get(key, ()))
        famous = set(following)
        for index in self._indexes:
            for longer, best in index.starting(key):
                if longer == key:
                    rank = max(rank, best)
                    continue
                word = longer[len(key) + 1 :].partition(" ")[0]
                following.add(word)
                if best >= _FAMOUS_RANK:
                    famous.add(word)
        return Prefix(rank, frozenset(following), frozenset(famous)) if rank or following else _NO_PREFIX

    def _name(self, key: str) -> Name:
        if key in self._demonyms and key not in self._listed:
            return Name(key, tuple(sorted(self._demonyms[key], key=_by_rank)), SURE, demonym=True)
        listed = self._listed.get(key)
        if listed == []:
            return Name(key, (), SURE)
        found: dict[str, Candidate] = {}
        own = False
        for index in self._indexes:
            for row, rank in index.named(key):
                own |= rank >= OWN_RANK and index is not self._indexes[0] and not row.id.startswith(GEONAMES_PREFIX)
                found.setdefault(row.id, Candidate(rank + _HOME_BONUS * (row.country in self._home), self._place(row)))
        candidates = _towns_first(list((found | {each.place.id: each for each in listed or ()}).values()))
        if not candidates:
            return Name(key, (), SURE)
        vouched = bool(listed) or own
        is_unique = " " in key and len(candidates) == 1  # Only Ghana has an "Upper East".
        generic = not (vouched or is_unique) and self._generic.issuperset(key.split())
        return Name(key, candidates, self._weight(key, candidates, vouched=vouched), generic=generic)

    def _weight(self, key: str, candidates: tuple[Candidate, ...], *, vouched: bool) -> float:
        """A large place weighs more, and a word used more often than its largest place explains weighs less."""
        rank = candidates[0].rank
        uses, log_frequency = self.pack.uses.get(key, (0, -math.inf))
        if vouched:
            return VOUCHED if uses and candidates[0].place.kind != COUNTRY else SURE
        if key in self._firms:
            return -1.0
        if " " in key:
            first, *_, last = each = [self.pack.uses.get(word, (0, 0))[0] for word in key.split()]
            like_person = first & cue.GIVEN and last & (cue.SURNAME | cue.GIVEN) and rank < 5.5
            return rank - 2.5 - 2.0 * bool(like_person) - 1.5 * all(use & cue.COMMON for use in each)
        unexplained = max(0.0, log_frequency + 27 - rank * math.log(10))
        personal = 1.0 if uses & (cue.GIVEN | cue.SURNAME) else 0.0
        return rank - 3 - 0.8 * unexplained - personal - 1.0 * (len(key) <= 3) - 2.0 * (len(key) <= 2)

    def _row(self, id_: str) -> Row | None:
        return next(filter(None, (index.with_id(id_) for index in self._indexes)), None)

    def _place(self, row: Row) -> Place:
        country = self.pack.countries.get(row.country) or Place("", "", COUNTRY)
        region = self._rows[row.region_id] if row.region_id else None
        within = row.country, country.name, region.name if region else "", row.region_id
        return Place(
            row.id, row.name, row.kind, *within, row.latitude, row.longitude, row.population, country.who_region
        )


def distance(one: Place, other: Place) -> float:
    if one.latitude is None or one.longitude is None or other.latitude is None or other.longitude is None:
        return math.inf
    return kilometres(one.latitude, one.longitude, other.latitude, other.longitude)


def _by_rank(candidate: Candidate) -> float:
    return -candidate.rank


def _towns_first(candidates: list[Candidate]) -> tuple[Candidate, ...]:
    """Sort by rank. A division named after its main town yields to it: "Kano" is the city, "Kano State" the state."""
    for at, (rank, division) in enumerate(candidates):
        if division.kind not in (REGION, DISTRICT):
            continue
        for seat, (town_rank, town) in enumerate(candidates):
            is_main = town.kind == TOWN and town.country == division.country and town_rank > rank - 0.9
            if is_main and distance(town, division) < 250:
                candidates[seat] = Candidate(max(rank, town_rank), town)
                candidates[at] = Candidate(min(rank, town_rank) - 0.1, division)
                break
    return tuple(sorted(candidates, key=_by_rank))
