"""What each sentence says: how it speaks of its conditions, and what part its places play."""

from msgspec import Struct

from tocsin_ner.entities import RECENT_DAYS, Count, Evidence, Mention, Passage
from tocsin_ner.events.outline import ACCOUNT, BACKGROUND, SUMMARY, OutlineReader
from tocsin_ner.grammar import Reading
from tocsin_ner.lexicon import Lexicon
from tocsin_ner.places import Location, Place
from tocsin_ner.places.model import COUNTRY
from tocsin_ner.vocabulary import Condition

REPORT = "affirmed"
ILLNESS = frozenset({"cases", "deaths", "hospitalised", "culled", "outbreaks"})
"""The kinds of count that tell of illness."""

PLAIN_REPORT = 4
"""The strength at which a mention leaves no doubt."""

_REPORT_THRESHOLD = 2
_HALVING = 2
_LONG_SPAN_YEARS = 3
_MAX_HEADING_EXTRA_LENGTH = 4
_MAX_HEADING_LEAD = 30
# How much a place in each part says about where the illness is.
_PART_WEIGHTS = {
    "notifier": 2.5, "site": 2.0, "reporter": 2.0, "home": 1.2, "": 1.0, "demonym": 0.8, "name": 0.5, "actor": 0.2,
    "wary": 0.2, "origin": 0.0, "seat": 0.0, "dateline": 0.0,
}  # fmt: skip


class Claim(Struct, gc=False):
    """`stance` is an event's assertion, and `strength` how plainly the mention reports illness.

    An `aside` looks back or draws a comparison, so it makes no event beside the main one.
    """

    mention: Mention
    stance: str
    strength: float = 0.0
    aside: bool = False
    explains: bool = False
    """Whether it tells what the condition is, or how often it comes."""


class Site(Struct, gc=False):
    """A location with the `part` that it plays in its sentence, which is a name from the pack's rules for places."""

    start: int
    end: int
    place: Place
    part: str
    weight: float
    listed: bool
    """Whether it goes on a list of places, as in "Guinea and Liberia"."""


class Statement(Struct):
    """A sentence that holds a condition, a place or a count."""

    passage: Passage
    number: int
    evidence: Evidence
    past: bool
    claims: list[Claim] = []
    sites: list[Site] = []
    counts: list[Count] = []
    prominence: float = 2.0
    """News and reports put the main thing first. The title has 2, and the text's statements fall from 1."""
    purpose: str = ACCOUNT
    """What the text under its heading is for."""
    heading_country: str = ""
    """The country whose name is a heading in it."""

    @property
    def prominent(self) -> bool:
        return self.prominence > 0.5

    @property
    def is_stale(self) -> bool:
        return self.passage.ages.get(self.number, 0) > RECENT_DAYS

    @property
    def years(self) -> int:
        """How many whole years its dates reach back."""
        return self.passage.reaches.get(self.number, 0) // 365

    @property
    def is_long_span(self) -> bool:
        return self.years >= _LONG_SPAN_YEARS

    def shares_paragraph_with(self, earlier: "Statement") -> bool:
        text = self.passage.text
        return earlier.passage is self.passage and text.find("\n", earlier.evidence.end, self.evidence.start) < 0


class StatementReader:
    def __init__(self, lexicon: Lexicon) -> None:
        self._ending, self._report, self._parts = map(lexicon.rules, ("ending", "report", "places"))
        self._weights: dict[str, float] = lexicon.pack.rules["report_weights"]
        self._outline = OutlineReader(lexicon.pack)
        self._openers = tuple(f" {word} " for word in lexicon.pack.settings["openers"].split() if len(word) > 1)

    def read(self, passage: Passage) -> list[Statement]:
        reading = passage.reading
        if reading is None:
            return []
        statements: dict[int, Statement] = {}

        def statement(number: int) -> Statement:
            if number not in statements:
                evidence = Evidence(*passage.sentences[number], passage.is_title)
                statements[number] = Statement(passage, number, evidence, number in passage.past)
            return statements[number]

        for number, counts in passage.by_sentence(passage.counts):
            statement(number).counts = counts
        for number, locations in passage.by_sentence(passage.locations):
            statement(number).sites = self._sites(reading, locations)
        for number, mentions in passage.by_sentence(passage.conditions):
            counted = any(map(tells_of_illness, statement(number).counts))
            statement(number).claims = [self._claim(reading, mention, counted) for mention in mentions]
        ordered = [statements[number] for number in sorted(statements)]
        if not passage.is_title:
            for rank, one in enumerate(ordered):
                one.prominence = _HALVING / (_HALVING + rank)
                one.heading_country = self._country_heading(one) if one.sites else ""
            if headings := self._outline.read(passage):
                _give_purposes(ordered, headings)
                _find_background([one for one in ordered if one.purpose == SUMMARY])
        return ordered

    def _country_heading(self, statement: Statement) -> str:
        """A country's name and little else, or one that has run into the next sentence: "Kenya On 29 July"."""
        evidence, sites = statement.evidence, statement.sites
        site = next((site for site in sites[:3] if site.place.kind == COUNTRY), None)
        if site is None:
            return ""
        alone = len(sites) == 1 and evidence.end - evidence.start <= site.end - site.start + _MAX_HEADING_EXTRA_LENGTH
        run_in = statement.passage.text.startswith(self._openers, site.end, evidence.end) and not site.listed
        return site.place.country if alone or (run_in and site.start - evidence.start <= _MAX_HEADING_LEAD) else ""

    def _claim(self, reading: Reading, mention: Mention, counted: bool) -> Claim:
        window = reading.window(reading.position(mention.start))
        if mention.assertion != "historical" and (ending := self._ending.first(window)) not in ("", "none"):
            return Claim(mention, ending)
        if mention.assertion != "affirmed":
            return Claim(mention, mention.assertion)
        signs = self._report.all(window)
        strength = sum(map(self._weights.__getitem__, signs)) + counted * self._weights["count"]
        stance = REPORT if strength >= _REPORT_THRESHOLD else "general"
        return Claim(mention, stance, strength, "aside" in signs, "background" in signs)

    def _sites(self, reading: Reading, locations: list[Location]) -> list[Site]:
        sites: list[Site] = []
        for location in locations:
            part = self._parts.first(reading.window(reading.position(location.start))).partition("_")[0]
            if location.role and not (location.role == "name" and part in ("reporter", "seat")):
                part = location.role
            if part == "near":
                part = "origin" if location.place.kind == COUNTRY else "site"
            listed = part == "listed"
            if part in ("listed", "qualifier"):
                part = sites[-1].part if sites else ""
            if location.demonym and part in ("", "site", "home"):
                part = "demonym"
            sites.append(Site(location.start, location.end, location.place, part, _PART_WEIGHTS[part], listed))
        return sites


def _give_purposes(statements: list[Statement], headings: list[tuple[int, str]]) -> None:
    """Background is what follows the news, so a text that opens with it has none yet. A country's heading ends it."""
    waiting = headings[::-1]
    purpose, reported = ACCOUNT, False
    for statement in statements:
        while waiting and waiting[-1][0] <= statement.number:
            purpose = waiting.pop()[1]
            if purpose == BACKGROUND and not reported:
                purpose = ACCOUNT
        if statement.heading_country and purpose == BACKGROUND:
            purpose = ACCOUNT
        statement.purpose = purpose
        reported = reported or bool(statement.counts) or any(claim.stance == REPORT for claim in statement.claims)


def _find_background(summary: list[Statement]) -> None:
    """Once a summary has counted the ill and turned to the disease or its past, only what has a fresh date is news."""
    counted = turned = False
    for statement in summary:
        turned = turned or (counted and (statement.past or any(claim.explains for claim in statement.claims)))
        is_dated = statement.number in statement.passage.ages
        if turned and (not is_dated or statement.is_stale or statement.years):
            statement.purpose = BACKGROUND
        counted = counted or any(map(tells_of_illness, statement.counts))


def implied_claim(count: Count, condition: Condition) -> Claim:
    """The report that a count makes, in a sentence that does not name its condition."""
    return Claim(Mention(count.start, count.end, condition), REPORT)


def tells_of_illness(count: Count) -> bool:
    return count.kind in ILLNESS and count.value > 0 and "yearly" not in count.traits
