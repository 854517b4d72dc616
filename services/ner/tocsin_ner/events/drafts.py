"""Sorts a document's claims and counts by condition and country."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec import Struct, structs

from tocsin_ner.entities import Count, Passage
from tocsin_ner.events import attribution, present, whereabouts
from tocsin_ner.events.details import DetailReader
from tocsin_ner.events.outline import BACKGROUND, SUMMARY
from tocsin_ner.events.statements import (
    REPORT,
    Claim,
    Site,
    Statement,
    StatementReader,
    implied_claim,
    tells_of_illness,
)
from tocsin_ner.events.topics import Topic, find_topics
from tocsin_ner.events.totals import (
    KINDS,
    MIN_DISTINCTIVE_VALUE,
    Candidate,
    Weights,
    choose,
    deaths_where_restated,
    reconciled,
)
from tocsin_ner.lexicon import Lexicon
from tocsin_ner.places import Place

_SURVEY_COUNTRIES = 3
_MAX_COUNTS_READ = 10
_NOT_NEWS = {"long_span", "stale", "earlier", "compared"}
_NOT_OWN_TOTAL = {"new", "worldwide", "long_span", "stale", "part", "bracketed", "compared"}


def _sites(statements: Iterable[Statement]) -> Iterator[Site]:
    """Each statement is gone through once, however many claims and counts it has."""
    return (site for statement in {id(one): one for one in statements}.values() for site in statement.sites)


class Draft(Struct):
    """An event whose totals have yet to be chosen."""

    topic: Topic
    place: Place | None
    claims: list[tuple[Statement, Claim]]
    counts: list[Candidate]
    host: str = ""
    one_of_several: bool = False
    """Whether the condition has events in other countries too."""

    def candidates(self, kind: str) -> list[Candidate]:
        """The counts that could be the total of one kind."""
        if not any(one.count.kind == kind for one in self.counts):
            return []
        if any(one.statement.purpose == SUMMARY for one in self.counts):
            return present.summed_up(self._fit(self.counts, kind, self._never_totals), placed=bool(self.place))
        own = self.has_own_total
        return present.without_history(self._of_its_area(kind, has_own_total=own), self.counts, has_own_total=own)

    def _of_its_area(self, kind: str, *, has_own_total: bool) -> list[Candidate]:
        unfit = self._never_totals
        if self.one_of_several and not self.place and (wide := [one for one in self.counts if one.worldwide]):
            present_ones = self._fit(wide, kind, unfit | {"long_span"})
            return present_ones or self._fit(wide, kind, unfit) or self._fit(self.counts, kind, unfit)
        if has_own_total:
            unfit |= {"worldwide", "long_span", "stale"}
        elif self.place and (self.one_of_several or all(one.worldwide for one in self.counts)):
            unfit.add("worldwide")
        fit = self._fit(self.counts, kind, unfit)
        return present.beyond_new(present.freshest(fit)) if self.one_of_several else fit

    @property
    def _never_totals(self) -> set[str]:
        return {"animal" if self.host == "human" else "human", "yearly", "earlier"}

    @staticmethod
    def _fit(candidates: list[Candidate], kind: str, unfit: set[str]) -> list[Candidate]:
        return [
            candidate
            for candidate in candidates
            if candidate.count.kind == kind
            and not unfit & candidate.count.traits
            and (candidate.count.value or "new" not in candidate.count.traits)
            and not _follows_confirmed(candidate)
        ]

    def totals(self, weights: Weights) -> tuple[Candidate | None, Candidate | None]:
        """The totals of cases and of deaths."""
        all_cases, all_deaths = self.candidates("cases"), self.candidates("deaths")
        cases = choose("cases", all_cases, weights, None)
        # "A fatal case" is the total of neither kind if more have died.
        is_lone = cases and cases.count.traits >= {"fatal", "implied"}
        if is_lone and (several := [one for one in all_deaths if one.count.value > 1 and not one.worldwide]):
            return None, choose("deaths", several, weights, None)
        cases, deaths = reconciled(cases, choose("deaths", all_deaths, weights, cases), all_cases, all_deaths)
        if cases and not (deaths and deaths.statement is cases.statement):
            deaths = deaths_where_restated(cases, self.counts, self._never_totals) or deaths
        return cases, deaths

    @property
    def is_only_at_risk(self) -> bool:
        """Whether the lead has the country ban imports or prepare, and nothing puts the illness in it."""
        if not self.place:
            return False
        country = self.place.country
        lead = _sites(at for at, _ in self.claims if at.prominent)
        if not any(site.part == "wary" and site.place.country == country for site in lead):
            return False
        telling = [at for at, claim in self.claims if claim.stance == REPORT and not claim.aside]
        counting = [one.statement for one in self.counts if tells_of_illness(one.count) and not one.worldwide]
        return not any(not at.sites for at in counting) and not any(
            site.place.country == country and site.part in ("site", "home", "reporter", "notifier")
            for site in _sites((*telling, *counting))
        )

    @property
    def has_own_total(self) -> bool:
        """Whether the country's own cases are counted, beyond the day's new ones and those of earlier times."""
        return any(
            one.count.kind == "cases" and one.count.value and not one.count.traits & _NOT_OWN_TOTAL
            for one in self.counts
            if one.statement.prominent or ("cumulative" in one.count.traits and one.statement.purpose != BACKGROUND)
        )


class Drafter:
    def __init__(self, lexicon: Lexicon, countries: Mapping[str, Place], details: DetailReader) -> None:
        self._vocabulary, self._countries = lexicon.vocabulary, countries
        self._statements, self._details = StatementReader(lexicon), details
        self._survey = lexicon.grammar.searcher("SURVEY")

    def drafts(self, title: Passage, body: Passage) -> Iterator[Draft]:
        """The main one comes first."""
        statements = self._statements.read(title) + self._statements.read(body)
        main_weights: dict[Place, float] = {}
        for rank, topic in enumerate(find_topics(statements, self._vocabulary)):
            if rank == 0:
                weights = main_weights = whereabouts.weigh_places(topic, statements)
            else:
                own = {id(statement): statement for statement, _ in (*topic.claims, *topic.counts)}
                weights = whereabouts.weigh_places(topic, list(own.values())) or main_weights
            survey = rank == 0 and self._is_survey(statements, weights)
            for draft in self._by_country(topic, weights, statements, survey=survey):
                draft.host = self._details.host(topic.condition, draft.claims, draft.counts)
                yield draft

    def _is_survey(self, statements: list[Statement], weights: dict[Place, float]) -> bool:
        """Whether a text on several countries has a title, summary or first count of a continent or the world."""
        if len({place.country for place in weights}) < _SURVEY_COUNTRIES:
            return False
        title = statements[0]
        if title.evidence.in_title and title.passage.reading:
            areas = [site for site in title.sites if not site.place.country]
            if self._survey.search(title.passage.reading.tags) and (areas or not title.sites):
                return True
            if title.sites:
                return areas == title.sites
        if summary := [statement for statement in statements if statement.purpose == SUMMARY]:
            return _is_of_no_one_country(summary)
        for statement in statements:
            if _countries_in([statement]):
                return False
            if statement.counts:
                return "worldwide" in statement.counts[0].traits
        return False

    def _by_country(
        self, topic: Topic, weights: dict[Place, float], statements: list[Statement], *, survey: bool
    ) -> list[Draft]:
        """What is of no one country goes to the main event. That of a survey has no country."""
        countries = whereabouts.countries(topic, weights)
        if survey or not countries:
            countries.insert(0, "")
        drafts = {country: self._draft(topic, country, weights) for country in countries}
        main = drafts[countries[0]]
        seen: Statement | None = None
        named: set[str] = set()
        for statement, claim in topic.claims:
            if statement is not seen:
                seen, named = statement, {site.place.country for site in statement.sites if site.weight} & drafts.keys()
            for draft in [drafts[country] for country in named] or [main]:
                draft.claims.append((statement, claim))
        main.claims = main.claims or topic.claims
        if topic.counts:
            self._give_counts(topic, drafts, weights, statements, survey=survey)
        kept = [draft for draft in drafts.values() if draft.claims]
        for draft in kept:
            draft.one_of_several = len(kept) > 1
        return kept

    def _draft(self, topic: Topic, country: str, weights: dict[Place, float]) -> Draft:
        return Draft(topic, self._located(whereabouts.most_exact(country, weights)) if country else None, [], [])

    def _give_counts(
        self,
        topic: Topic,
        drafts: dict[str, Draft],
        weights: dict[Place, float],
        statements: list[Statement],
        *,
        survey: bool,
    ) -> None:
        """Give each count to its country's draft. A country that the text has a section on gets one if it must."""
        main = next(iter(drafts.values()))
        weighed = {place.country for place in weights}
        sections = attribution.sections(statements, drafts.keys(), survey=survey) if len(weighed) > 1 else {}
        overall: set[tuple[str, int]] = set()
        has_summary = any(statement.purpose == SUMMARY for statement in statements) if survey else False
        for candidate in _with_sites(topic.counts):
            statement, count, site = candidate.statement, candidate.count, candidate.site
            section = sections.get(id(statement), attribution.Section())
            country = attribution.country_of(count, site, section, drafts.keys())
            if survey and _is_overall(candidate, overall):
                country = ""
            elif survey and has_summary and not (country or candidate.worldwide):
                continue
            is_news = (
                topic.main and count.kind in KINDS and tells_of_illness(count) and count.traits.isdisjoint(_NOT_NEWS)
            )
            if country not in drafts and country in weighed and is_news and (survey or section == (country, True)):
                drafts[country] = self._draft(topic, country, weights)
                drafts[country].claims.append((statement, implied_claim(count, topic.condition)))
            if owner := drafts.get(country) if country else main:
                owner.counts.append(candidate)

    def _located(self, place: Place) -> Place:
        """The place, at its country's position if it has none of its own."""
        if place.latitude is not None or place.country not in self._countries:
            return place
        country = self._countries[place.country]
        return place._replace(latitude=country.latitude, longitude=country.longitude)


def _follows_confirmed(one: Candidate) -> bool:
    """As the 20 of "9 confirmed and 20 probable cases" does, which alone says less than the 9."""
    if one.count.status != "probable":
        return False
    before = [count for count in one.statement.counts[:_MAX_COUNTS_READ] if count.start < one.count.start]
    return bool(before) and before[-1].kind == one.count.kind and before[-1].status == "confirmed"


def _is_overall(one: Candidate, overall: set[tuple[str, int]]) -> bool:
    """Whether a survey's count is no one country's: that of a ship, one in its summary, or a repeat of that.

    `overall` gathers the summary's.
    """
    key = one.count.kind, one.count.value
    if one.site is None and one.statement.purpose == SUMMARY:
        if one.count.value > 1:
            overall.add(key)
        return True
    return "aboard" in one.count.traits or (one.site is None and key in overall)


def _countries_in(statements: list[Statement]) -> set[str]:
    return {site.place.country for statement in statements for site in statement.sites} - {""}


def _is_of_no_one_country(summary: list[Statement]) -> bool:
    """Whether a summary names no country, or its first count is of several."""
    counts = [(statement, count) for statement in summary for count in statement.counts if tells_of_illness(count)]
    first = next(_with_sites(counts), None)
    return not _countries_in(summary) or bool(first and first.worldwide and "long_span" not in first.count.traits)


def _with_sites(counts: list[tuple[Statement, Count]]) -> Iterator[Candidate]:
    """Each count with its site, and with the traits that it has from the places and dates around it."""
    world_totals = set()
    for statement, count in counts:
        site = attribution.site_of(statement, count)
        if attribution.is_shared(statement, site, count) if site else (count.kind, count.value) in world_totals:
            count.traits.add("worldwide")
        if "worldwide" in count.traits and count.value >= MIN_DISTINCTIVE_VALUE:
            world_totals.add((count.kind, count.value))
        if statement.is_long_span:
            count.traits.add("long_span")
        if statement.is_stale:
            count.traits.add("stale")
        if count is counts[0][1] and _counts_cases_too(count):
            yield Candidate(statement, structs.replace(count, kind="cases"), site)
        yield Candidate(statement, count, site)


def _counts_cases_too(count: Count) -> bool:
    """As a report that opens with "four fatal cases" does."""
    return count.kind == "deaths" and "fatal" in count.traits and count.traits.isdisjoint({"ordinal", "cumulative"})
