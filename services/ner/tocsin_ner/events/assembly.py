"""Puts events together: one for each condition and country."""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from tocsin_ner.entities import RECENT_DAYS, Event, Passage, StatedCount
from tocsin_ner.events import whereabouts
from tocsin_ner.events.details import DetailReader, species, time_of
from tocsin_ner.events.statements import REPORT, Claim, Statement, StatementReader
from tocsin_ner.events.topics import Topic, find_topics
from tocsin_ner.events.totals import Candidate, Weights, choose, reconciled, shipped_weights
from tocsin_ner.lexicon import Lexicon
from tocsin_ner.places import Place

MAX_EVENTS = 100
MAX_EVIDENCE = 5
MAX_COUNTS = 12

_SURVEY_COUNTRIES = 3
_NOT_OWN_TOTAL = {"new", "worldwide", "long_span", "stale", "part", "bracketed", "compared"}


class Draft(Struct):
    """An event whose totals have yet to be chosen."""

    topic: Topic
    place: Place | None
    claims: list[tuple[Statement, Claim]]
    counts: list[Candidate]
    host: str = ""

    def candidates(self, kind: str) -> list[Candidate]:
        """The counts that could be the total of one kind."""
        unfit = {"animal" if self.host == "human" else "human", "yearly", "earlier"}
        if self.has_own_total:
            unfit |= {"worldwide", "long_span", "stale"}
        elif self.place and all(one.worldwide for one in self.counts):
            unfit.add("worldwide")
        return [
            candidate
            for candidate in self.counts
            if candidate.count.kind == kind
            and not unfit & candidate.count.traits
            and (candidate.count.value or "new" not in candidate.count.traits)
        ]

    def totals(self, weights: Weights) -> tuple[Candidate | None, Candidate | None]:
        """The totals of cases and of deaths."""
        all_cases, all_deaths = self.candidates("cases"), self.candidates("deaths")
        cases = choose("cases", all_cases, weights, None)
        return reconciled(cases, choose("deaths", all_deaths, weights, cases), all_cases, all_deaths)

    @property
    def has_own_total(self) -> bool:
        """Whether the country's own cases are counted, beyond the day's new ones and those of earlier times."""
        return any(
            one.count.kind == "cases" and one.count.value and not one.count.traits & _NOT_OWN_TOTAL
            for one in self.counts
            if one.statement.prominent or "cumulative" in one.count.traits
        )


class EventFinder:
    def __init__(self, lexicon: Lexicon, countries: Mapping[str, Place]) -> None:
        self._vocabulary, self._countries = lexicon.vocabulary, countries
        self._statements, self._details = StatementReader(lexicon), DetailReader(lexicon)
        self._survey = lexicon.grammar.searcher("SURVEY")

    def find(self, title: Passage, body: Passage, assumed: Place | None) -> list[Event]:
        """The events, the main one first. `assumed` is the place for those that the document puts nowhere."""
        events: list[Event] = []
        for draft in self.drafts(title, body):
            event = self._event(draft, None if events else body)
            if event.place is None and assumed:
                event.place, event.place_assumed = assumed, True
            if event.assertion == REPORT or event.condition.kind not in ("symptom", "group"):
                events.append(event)
            if len(events) == MAX_EVENTS:
                break
        return events

    def drafts(self, title: Passage, body: Passage) -> Iterator[Draft]:
        statements = self._statements.read(title) + self._statements.read(body)
        main_weights: dict[Place, float] = {}
        for rank, topic in enumerate(find_topics(statements, self._vocabulary)):
            if rank == 0:
                weights = main_weights = whereabouts.weigh_places(topic, statements)
            else:
                own = {id(statement): statement for statement, _ in (*topic.claims, *topic.counts)}
                weights = whereabouts.weigh_places(topic, list(own.values())) or main_weights
            for draft in self._by_country(topic, weights, rank == 0 and self._is_survey(statements[0], weights)):
                draft.host = self._details.host(topic.condition, draft.claims, draft.counts)
                yield draft

    def _is_survey(self, first: Statement, weights: dict[Place, float]) -> bool:
        """Whether the title is about a continent or the world, and the text about several of its countries."""
        reading = first.passage.reading
        if not (first.evidence.in_title and reading) or any(site.place.country for site in first.sites):
            return False
        wide = first.sites or self._survey.search(reading.tags)
        return bool(wide) and len({place.country for place in weights}) >= _SURVEY_COUNTRIES

    def _by_country(self, topic: Topic, weights: dict[Place, float], survey: bool) -> list[Draft]:
        """What names no country goes to the main event. That of a survey has no country."""
        drafts = {
            country: Draft(topic, self._located(whereabouts.most_exact(country, weights)), [], [])
            for country in whereabouts.countries(topic, weights)
        }
        if survey or not drafts:
            drafts = {"": Draft(topic, None, [], [])} | drafts
        main = next(iter(drafts.values()))
        seen: Statement | None = None
        named: set[str] = set()
        for statement, claim in topic.claims:
            if statement is not seen:
                seen, named = statement, {site.place.country for site in statement.sites if site.weight} & drafts.keys()
            for draft in [drafts[country] for country in named] or [main]:
                draft.claims.append((statement, claim))
        for statement, count in topic.counts:
            site = whereabouts.site_of(statement, count)
            if site and whereabouts.is_shared(statement, site, count):
                count.traits.add("worldwide")
            if statement.number in statement.passage.long_spans:
                count.traits.add("long_span")
            if statement.passage.ages.get(statement.number, 0) > RECENT_DAYS:
                count.traits.add("stale")
            owner = drafts.get(site.place.country) if site and "worldwide" not in count.traits else main
            # A lone town abroad is more often a namesake of one at home than another outbreak.
            if owner := owner or (main if site and site.place.kind != "country" else None):
                owner.counts.append(Candidate(statement, count, site))
        main.claims = main.claims or topic.claims
        return [draft for draft in drafts.values() if draft.claims]

    def _located(self, place: Place) -> Place:
        """The place, at its country's position if it has none of its own."""
        if place.latitude is not None or place.country not in self._countries:
            return place
        country = self._countries[place.country]
        return place._replace(latitude=country.latitude, longitude=country.longitude)

    def _event(self, draft: Draft, lead: Passage | None) -> Event:
        topic = draft.topic
        cases, deaths = draft.totals(shipped_weights())
        chosen = [candidate for candidate in (cases, deaths) if candidate]
        counts = [*chosen, *(other for other in draft.counts if other is not cases and other is not deaths)]
        assertion = topic.assertion
        statements = _evidence(draft.claims, assertion, chosen)
        flags = self._details.flags(statements, lead) if assertion in (REPORT, "ended") else []
        if draft.host != "human":
            flags = [flag for flag in flags if flag in ("drug_resistance", "food_or_water")]
        elif assertion == REPORT and topic.condition.hosts[0] == "animal" and "species_jump" not in flags:
            flags.append("species_jump")
        reports = [claim.mention.suspected for _, claim in draft.claims if claim.stance == REPORT]
        if reports and reports[0] and not any(other.count.status == "confirmed" for other in counts):
            flags.append("suspected")
        return Event(
            condition=topic.condition,
            assertion=assertion,
            subtype=topic.subtype,
            place=draft.place,
            host=draft.host,
            species="" if draft.host == "human" else species(draft.host, statements),
            cases=cases.count.value if cases else None,
            deaths=deaths.count.value if deaths else None,
            counts=[StatedCount(other.count, other.statement.evidence) for other in counts[:MAX_COUNTS]],
            time=time_of(statements),
            flags=flags,
            evidence=[statement.evidence for statement in statements],
        )


def _evidence(claims: list[tuple[Statement, Claim]], assertion: str, chosen: list[Candidate]) -> list[Statement]:
    """The sentence that says it best, then those of the totals, then others that say it."""
    agreeing = [pair for pair in claims if pair[1].stance == assertion] or claims[:1]
    saying = [at for at, _ in sorted(agreeing, key=lambda pair: -pair[0].prominence * (2 + pair[1].strength))]
    ordered = [*saying[:1], *(candidate.statement for candidate in chosen), *saying[1 : 3 * MAX_EVIDENCE]]
    return list({statement.evidence: statement for statement in ordered}.values())[:MAX_EVIDENCE]
