"""Which place each count is of: one in its sentence, or else the country that the text is then telling of."""

from bisect import bisect_left
from collections.abc import Collection
from typing import NamedTuple

from tocsin_ner.entities import Count
from tocsin_ner.events.statements import Site, Statement, tells_of_illness
from tocsin_ner.places.model import AREA, COUNTRY, UNKNOWN

_SURE_WEIGHT = 1.0
_MAX_SITES_READ = 30


class Section(NamedTuple):
    """A stretch of text about one country. Under a heading it lasts to the next, and otherwise for the paragraph."""

    country: str = ""
    headed: bool = False


def sections(statements: list[Statement], countries: Collection[str], *, survey: bool) -> dict[int, Section]:
    """The section of each statement, by its `id`. `countries` are those with an event.

    A survey goes from country to country, so there a section outlasts its paragraph.
    """
    found = {}
    section, previous = Section(), None
    for statement in statements:
        if previous and not (section.headed or survey) and not statement.shares_paragraph_with(previous):
            section = Section()
        if statement.heading_country:
            section = Section(statement.heading_country, headed=True)
        elif any("worldwide" in count.traits for count in statement.counts):
            section = Section()
        elif (named := _countries_told_of(statement, countries)) and section.country not in named:
            section = Section(named.pop()) if len(named) == 1 else Section()
        found[id(statement)], previous = section, statement
    return found


def _countries_told_of(statement: Statement, countries: Collection[str]) -> set[str]:
    """A country with no event starts a section only where its own ill are counted. An area's is ""."""
    counted = any(tells_of_illness(count) and "part" not in count.traits for count in statement.counts)
    return {
        site.place.country
        for site in statement.sites
        if site.weight >= _SURE_WEIGHT
        and site.place.kind != UNKNOWN
        and (site.place.country in countries or (counted and site.part and site.place.kind in (COUNTRY, AREA)))
    }


def country_of(count: Count, site: Site | None, section: Section, countries: Collection[str]) -> str:
    """The one country that a count is of, or "". `countries` are those with an event."""
    if "worldwide" in count.traits:
        return ""
    if site is None or (site.place.kind == UNKNOWN and section.country):
        return section.country
    # A lone town abroad is more often a namesake of one at home than another outbreak.
    return site.place.country if site.place.kind == COUNTRY or site.place.country in countries else section.country


def site_of(statement: Statement, count: Count) -> Site | None:
    """The place in its sentence that a count is of: "3 in Peru" if it is so written, or else the last one named."""
    if site := _respective_site(statement, count):
        return site
    sites = statement.sites
    after = bisect_left(sites, count.start, key=lambda site: site.start)
    later = [site for site in sites[after : after + 3] if site.weight >= _SURE_WEIGHT and _is_placed(site)]
    earlier = [site for site in sites[max(0, after - 4) : after] if site.weight >= 0.5 and _is_placed(site)]
    if later and ("located" in count.traits or not earlier):
        return later[0]
    return earlier[-1] if earlier else None


def _respective_site(statement: Statement, count: Count) -> Site | None:
    """As in "Ghana and Togo have 70 and 15 cases respectively"."""
    if "respective" not in count.traits or max(len(statement.sites), len(statement.counts)) > _MAX_SITES_READ:
        return None
    sites = statement.sites
    listed = [site for at, site in enumerate(sites) if any(one.listed for one in sites[at : at + 2])]
    alike = [other.start for other in statement.counts if other.kind == count.kind]
    return listed[alike.index(count.start)] if len(listed) == len(alike) else None


def is_shared(statement: Statement, site: Site, count: Count) -> bool:
    """Whether a count is of a continent, or of a list of countries that starts or ends at its site."""
    if site.place.kind == AREA:
        return site.part == "reporter" or not any(other.place.country for other in statement.sites[:_MAX_SITES_READ])
    if _respective_site(statement, count):
        return False
    if _is_split(statement, site, count):
        return True
    at = bisect_left(statement.sites, site.start, key=lambda other: other.start)
    listed = statement.sites[at : at + 2] if site.start > count.start else statement.sites[max(0, at - 1) : at + 1]
    first, last = listed[0], listed[-1]
    return (
        last.listed
        and (first is site or first.listed)
        and first.place.kind == last.place.kind == COUNTRY
        and first.place != last.place
    )


def _is_split(statement: Statement, site: Site, count: Count) -> bool:
    """As the 30 of "Of the 30 cases, 18 are in Gabon and 12 in Cameroon" is."""
    alike = [one for one in statement.counts[:_MAX_SITES_READ] if one.kind == count.kind and one.start > count.start]
    if len(alike) < 2 or alike[0].start > site.start or sum(one.value for one in alike) != count.value:
        return False
    return len({one.place.country for one in statement.sites[:_MAX_SITES_READ] if one.weight >= _SURE_WEIGHT}) > 1


def _is_placed(site: Site) -> bool:
    return bool(site.place.country) or (site.place.kind == AREA and site.part in ("site", "reporter"))
