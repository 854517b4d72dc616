"""Which country a place was in on a given day: Juba was in Sudan until 2011."""

from collections.abc import Mapping
from datetime import date
from functools import cache

from tocsin_ner.places import Location, Place
from tocsin_ner.tables import DATA, rows_of


def as_of(day: date, locations: list[Location], countries: Mapping[str, Place]) -> list[Location]:
    """The locations, each in the country that it was in on that day."""
    for number, location in enumerate(locations):
        succession = _successions().get(location.place.country)
        if succession and day < succession[0]:
            former, place = countries[succession[1]], location.place
            kind = "region" if place.kind == "country" else place.kind
            place = place._replace(
                kind=kind, country=former.country, country_name=former.name, who_region=former.who_region
            )
            locations[number] = location._replace(place=place)
    return locations


@cache
def _successions() -> dict[str, tuple[date, str]]:
    _, *rows = rows_of(DATA / "successions.tsv")
    return {country: (date.fromisoformat(since), former) for country, since, former in rows}
