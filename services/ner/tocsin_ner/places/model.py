"""Places, and their mentions in text."""

import math
from typing import NamedTuple

AREA = "area"
COUNTRY = "country"
REGION = "region"
DISTRICT = "district"
TOWN = "town"
FEATURE = "feature"
UNKNOWN = "unknown"

DATELINE = "dateline"
NAME = "name"
QUALIFIER = "qualifier"


class Place(NamedTuple):
    """A place and what it lies in. An area, such as West Africa, has no country.

    A place of kind "unknown" is not in the gazetteer: it has no id, and the rest comes from the text around it.
    """

    id: str
    name: str
    kind: str
    country: str = ""
    country_name: str = ""
    region: str = ""
    region_id: str = ""
    latitude: float | None = None
    longitude: float | None = None
    population: int = 0
    who_region: str = ""


class Location(NamedTuple):
    """A span of text that names a place.

    `role` is "dateline" where a report was filed, "name" inside the name of a body or firm, "qualifier" for Texas in
    "Paris, Texas", and otherwise empty.
    """

    start: int
    end: int
    place: Place
    demonym: bool = False
    role: str = ""


def kilometres(latitude: float, longitude: float, other_latitude: float, other_longitude: float) -> float:
    """The great-circle distance between two points."""
    north, east = math.radians(other_latitude - latitude), math.radians(other_longitude - longitude)
    narrowing = math.cos(math.radians(latitude)) * math.cos(math.radians(other_latitude))
    return 12742 * math.asin(min(1.0, math.sqrt(math.sin(north / 2) ** 2 + narrowing * math.sin(east / 2) ** 2)))
