"""Where a condition is: in which countries, and where in each."""

from tocsin_ner.events.attribution import site_of
from tocsin_ner.events.statements import REPORT, Statement, tells_of_illness
from tocsin_ner.events.topics import Topic
from tocsin_ner.places import Place
from tocsin_ner.places.model import COUNTRY, TOWN, UNKNOWN

_MAX_COUNTRIES = 50
_LEAD = 6
_NOT_OWN = frozenset({"worldwide", "earlier", "compared"})
_EXACTNESS = {"town": 1.2, "district": 1.2, "unknown": 0.8, "feature": 0.5, "region": 1.0}


def weigh_places(topic: Topic, statements: list[Statement]) -> dict[Place, float]:
    """How strongly these sentences put the topic at each place that they name."""
    reporting = {at.evidence for at, claim in topic.claims if claim.stance in (REPORT, "ended")}
    counting = {at.evidence for at, count in topic.counts if tells_of_illness(count)}
    # Where a traveller came from is told at length, and its towns say no more than its name does.
    origins = {site.place.country for at in statements[:_LEAD] for site in at.sites if site.part == "origin"}
    elsewhere = _only_seats(statements)
    weights: dict[Place, float] = {}
    for statement in statements:
        if not statement.sites:
            continue
        weight = statement.prominence * (0.2 if statement.past else 1.0)
        weight *= 1 + (statement.evidence in reporting) + 0.5 * (statement.evidence in counting)
        seen = set()
        sited = {site.place.country for site in statement.sites if site.part == "site"}
        for site in statement.sites:
            if site.weight and site.place.country and site.place.country not in elsewhere:
                # A list of towns is one piece of news about their country, not many.
                share = 0.3 if site.place.country in seen else 1.0
                share *= 0.4 if site.place.country in origins and site.part not in ("reporter", "notifier") else 1.0
                # "France reported a case in Martinique."
                share *= 0.4 if site.part in ("reporter", "notifier") and sited - {site.place.country, ""} else 1.0
                seen.add(site.place.country)
                weights[site.place] = weights.get(site.place, 0) + weight * site.weight * share
    return weights


def _only_seats(statements: list[Statement]) -> set[str]:
    """The countries whose only known places are laboratories' towns. Unknown villages take their country from these."""
    seats, others = set(), set()
    for statement in statements:
        for site in statement.sites:
            if site.part == "seat" and site.place.kind == TOWN:
                seats.add(site.place.country)
            elif site.place.kind != UNKNOWN:
                others.add(site.place.country)
    return seats - others


def countries(topic: Topic, weights: dict[Place, float]) -> list[str]:
    """The main country, then every other in which a sentence plainly reports the condition."""
    totals: dict[str, float] = {}
    for place, weight in weights.items():
        totals[place.country] = totals.get(place.country, 0) + weight
    ranked = sorted(totals, key=lambda country: -totals[country])
    named = {place.country for place in weights if place.kind == "country"}
    reports = {id(at): at for at, claim in topic.claims if topic.is_plainly_reported_by(at, claim)}
    reported = {country for statement in reports.values() for country in _countries_reported(statement, named)}
    return [country for country in ranked if country == ranked[0] or country in reported][:_MAX_COUNTRIES]


def _countries_reported(statement: Statement, named: set[str]) -> set[str]:
    """In a longer text a town brings in its country only if that is `named` too, since it may be a namesake."""
    sure = [
        site
        for site in statement.sites
        if site.place.country in named or statement.evidence.in_title or len(statement.passage.sentences) == 1
    ]
    sited = {site.place.country for site in sure if site.part == "site"}
    reporters = {site.place.country for site in sure if site.part in ("reporter", "notifier")}
    return (sited or reporters) | _countries_counted(statement)


def _countries_counted(statement: Statement) -> set[str]:
    """Those that have a count each, as in "Niger reported 310 cases and Chad 95"."""
    if len(statement.counts) < 2 or len(statement.sites) < 2 or statement.is_stale:
        return set()
    counts = [count for count in statement.counts if tells_of_illness(count) and count.traits.isdisjoint(_NOT_OWN)]
    sites = [site for count in counts if (site := site_of(statement, count)) and site.part in ("", "reporter")]
    return {site.place.country for site in sites if site.place.kind == COUNTRY}


def most_exact(country: str, weights: dict[Place, float]) -> Place:
    """The weightiest place in the weightiest region, or else the country."""
    inside = {place: weight for place, weight in weights.items() if place.country == country}
    local = {place: weight * _EXACTNESS[place.kind] for place, weight in inside.items() if place.kind in _EXACTNESS}
    regions: dict[str, float] = {}
    for place, weight in local.items():
        regions[place.region] = regions.get(place.region, 0) + weight
    towns = {place: weight for place, weight in local.items() if place.kind != "region"}
    if not local:
        return next(iter(inside))
    region = max(regions, key=lambda name: regions[name] * (1.0 if name else 0.5))
    candidates = [place for place in towns if place.region == region] or [p for p in local if p.region == region]
    return max(candidates, key=local.__getitem__)
