"""Places that users add: their own, one by one, or a whole GeoNames file."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tocsin_common.errors import InvalidArgument
from tocsin_ner.places import world
from tocsin_ner.places.index import Entry, Row
from tocsin_ner.places.model import DISTRICT, FEATURE, REGION, TOWN
from tocsin_ner.places.spelling import MAX_WORDS, key_of

OWN_PREFIX = "own:"
GEONAMES_PREFIX = "geonames:"
KINDS = (TOWN, DISTRICT, REGION, FEATURE)
MAX_NAME_LENGTH = 200
# A place that somebody took the trouble to add counts as much as a city of three million.
OWN_RANK = 6.5

_GEONAMES_COLUMNS = 19
_KIND_OF_CODE = {"ADM1": REGION, "ADM2": DISTRICT, "ADM3": DISTRICT, "ADM4": DISTRICT, "CMPRF": TOWN}
_KIND_OF_CODE |= dict.fromkeys(["ISL", "ISLS", "PEN", "VAL", "LK", "RGN", "PRK", "DLTA"], FEATURE)
_FORMER_TOWNS = {"PPLH", "PPLQ", "PPLW", "PPLCH"}


class OwnPlace(NamedTuple):
    """A place to add to the gazetteer. `region` is the name or id of the first-level division that it lies in."""

    name: str
    country: str
    latitude: float | None = None
    longitude: float | None = None
    region: str = ""
    kind: str = TOWN
    aliases: tuple[str, ...] = ()
    population: int = 0
    id: str = ""

    def check(self) -> None:
        """Raise InvalidArgument, naming the field, unless the place can be added."""
        for name in (self.name, *self.aliases):
            if not _is_name(name):
                limits = f"a letter, and at most {MAX_WORDS} words and {MAX_NAME_LENGTH} characters"
                raise _invalid("name", f"A place's name needs {limits}; got {name[:MAX_NAME_LENGTH]!r}.")
        if self.country.upper() not in world.countries():
            raise _invalid("country", f"{self.name} needs a two-letter country code such as KE; got {self.country!r}.")
        if self.kind not in KINDS:
            raise _invalid("kind", f"The kind of {self.name} must be one of {', '.join(KINDS)}; got {self.kind!r}.")
        if (self.latitude is None) != (self.longitude is None):
            raise _invalid("latitude", f"{self.name} needs both a latitude and a longitude, or neither.")
        for field, degrees, most in (("latitude", self.latitude, 90), ("longitude", self.longitude, 180)):
            if degrees is not None and not abs(degrees) <= most:
                raise _invalid(field, f"The {field} of {self.name} must be from -{most} to {most}; got {degrees}.")
        if not 0 <= self.population < 2**31:
            raise _invalid("population", f"The population of {self.name} cannot be {self.population}.")

    def entry(self, region_id: str) -> Entry:
        country, key = self.country.upper(), key_of(self.name)
        id_ = self.id or OWN_PREFIX + "-".join([region_id or country, *key.split()])
        region_id = region_id or (id_ if self.kind == REGION else "")
        row = Row(id_, self.name, self.kind, country, region_id, self.latitude, self.longitude, self.population)
        if id_.startswith(GEONAMES_PREFIX):
            return row, world.town_ranks(self.name, self.aliases, self.population, fame=len(self.aliases))
        rank = max(OWN_RANK, math.log10(self.population + 1))
        return row, dict.fromkeys([key, *map(key_of, self.aliases)], rank)


def read_geonames(lines: Iterable[str]) -> Iterator[OwnPlace]:
    """The settlements, divisions, islands and lakes of a GeoNames dump, such as allCountries.txt or CD.txt.

    Streams, hills, buildings and abandoned places are left out. A line that is not GeoNames' raises InvalidArgument.
    """
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        fields = line.rstrip("\r\n").split("\t")
        if len(fields) != _GEONAMES_COLUMNS:
            found = f"Line {number} has {len(fields)} tab-separated columns"
            raise _invalid("file", f"{found}, where a GeoNames file has {_GEONAMES_COLUMNS}.")
        try:
            place = _geonames_place(fields)
        except ValueError as error:
            raise _invalid("file", f"Line {number} has no valid id, coordinates or population: {error}.") from None
        if place:
            yield place


def _geonames_place(fields: list[str]) -> OwnPlace | None:
    number, name, _, others, north, east, group, code, country, _, region_code = fields[:11]
    kind = TOWN if group == "P" and code not in _FORMER_TOWNS else _KIND_OF_CODE.get(code)
    if not kind or country not in world.countries() or not _is_name(name):
        return None
    region = world.region_ids().get((country, region_code), "")
    aliases = tuple(filter(_is_name, others.split(",")))
    id_ = f"{GEONAMES_PREFIX}{int(number)}"
    return OwnPlace(name, country, float(north), float(east), region, kind, aliases, max(0, int(fields[14] or 0)), id_)


def _is_name(name: str) -> bool:
    return any(map(str.isalpha, name)) and len(name) <= MAX_NAME_LENGTH and key_of(name).count(" ") < MAX_WORDS


def _invalid(field: str, message: str) -> InvalidArgument:
    return InvalidArgument(message, reason="INVALID_PLACE", field=field)
