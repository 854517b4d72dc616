"""Which conditions a document is about, and what it says of each."""

from bisect import bisect_left
from collections import Counter

from msgspec import Struct

from tocsin_ner.entities import Count
from tocsin_ner.events.outline import BACKGROUND, SUMMARY
from tocsin_ner.events.statements import PLAIN_REPORT, REPORT, Claim, Statement, implied_claim, tells_of_illness
from tocsin_ner.vocabulary import Condition, Vocabulary

UNSPECIFIED = "unspecified-illness"

_KIND_WEIGHTS = {"disease": 1.0, "unexplained": 0.7, "syndrome": 0.4, "symptom": 0.05, "group": 0.05}
_STANCE_WEIGHTS = {REPORT: 2.0, "ended": 2.0, "general": 1.0, "hypothetical": 0.6, "historical": 0.4, "negated": 0.3}
_MIN_SHARE_TO_NARROW = 0.15
_MIN_SHARE_TO_DIAGNOSE = 0.05
_MIN_SHARE_TO_EXPLAIN = 0.4
_LEFT_OUT_WEIGHT = 0.25
_LEAD_SENTENCES = 2
_MAX_TOPICS = 50
_MAX_SUBTYPES = 10


class Topic(Struct):
    """One of a document's conditions, with all that is said and counted of it, in whichever country."""

    condition: Condition
    main: bool = False
    weight: float = 0.0
    claims: list[tuple[Statement, Claim]] = []
    counts: list[tuple[Statement, Count]] = []
    left_out: bool = False
    """Whether the document has a summary that does not name it."""
    counted: set[int] = set()
    """The `id` of each statement that counts several of its cases or deaths."""

    @property
    def assertion(self) -> str:
        """A title or lead that ends or denies the outbreak overrides the account of it that follows."""
        lead = [claim.stance for at, claim in self.claims if at.evidence.in_title or at.number < _LEAD_SENTENCES]
        if "ended" in lead:
            return "ended"
        if self.claims[0][0].evidence.in_title and self.claims[0][1].stance == "negated" and REPORT not in lead:
            return "negated"
        stances = [claim.stance for _, claim in self.claims]
        if (self.main and REPORT in stances) or any(self.is_plainly_reported_by(*pair) for pair in self.claims):
            return REPORT
        if self.main and any(tells_of_illness(count) and not at.claims for at, count in self.counts):
            return REPORT
        return next((stance for stance in stances if stance not in ("general", REPORT)), "general")

    def is_plainly_reported_by(self, statement: Statement, claim: Claim) -> bool:
        """What a side event needs. Deep in a text, most mentions of other outbreaks are background."""
        if claim.stance != REPORT or claim.aside or (self.left_out and not self.main):
            return False
        if statement.prominence >= 1:
            return True
        if statement.is_stale or statement.is_long_span or statement.purpose == BACKGROUND:
            return False
        return statement.prominent or (claim.strength >= PLAIN_REPORT and (self.main or id(statement) in self.counted))

    @property
    def subtype(self) -> str:
        written = [c.mention.subtype for _, c in self.claims if c.mention.subtype and c.stance != "negated"]
        if len(written) < 2:
            return "".join(written)
        named = dict(Counter(written).most_common(_MAX_SUBTYPES))
        # "H5" says less than "H5N1".
        return max(
            named,
            key=lambda one: (not any(other != one and other.startswith(one) for other in named), named[one]),
        )


def find_topics(statements: list[Statement], vocabulary: Vocabulary) -> list[Topic]:
    """The document's conditions, the main one first, each with its claims and counts."""
    if not any(statement.claims for statement in statements):
        return _unnamed(statements, vocabulary)
    weights: dict[str, float] = {}
    possible, reported = set(), set()
    in_summary = _named_in_summary(statements)
    for statement in statements:
        for claim in statement.claims:
            condition_id = claim.mention.condition.id
            weights[condition_id] = weights.get(condition_id, 0) + statement.prominence * _STANCE_WEIGHTS[claim.stance]
            if claim.stance not in ("negated", "historical"):
                possible.add(condition_id)
            if (
                claim.stance == REPORT
                and not claim.mention.suspected
                and (in_summary is None or condition_id in in_summary)
            ):
                reported.add(condition_id)
    meant = _narrowed(weights, possible, vocabulary)
    _diagnose(meant, weights, reported, vocabulary)
    topics = {condition_id: Topic(vocabulary[condition_id]) for condition_id in meant.values()}
    for condition_id, weight in weights.items():
        topic = topics[meant[condition_id]]
        topic.weight += weight * _KIND_WEIGHTS[topic.condition.kind]
    for statement in statements:
        for claim in statement.claims:
            topics[meant[claim.mention.condition.id]].claims.append((statement, claim))
    if in_summary is not None:
        for condition_id in topics.keys() - {meant[named] for named in in_summary}:
            topics[condition_id].left_out = True
            topics[condition_id].weight *= _LEFT_OUT_WEIGHT
    ranked = sorted(topics.values(), key=lambda topic: -topic.weight)
    ranked[0].main = True
    kept = [topic for topic in ranked if topic is ranked[0] or _stands_alone(topic)][:_MAX_TOPICS]
    by_id = {topic.condition.id: topic for topic in kept}
    _share_counts(statements, {named: by_id[one] for named, one in meant.items() if one in by_id}, kept)
    return kept


def _named_in_summary(statements: list[Statement]) -> set[str] | None:
    """The conditions of the title and the summary, if there is a summary."""
    if not any(statement.purpose == SUMMARY for statement in statements):
        return None
    leading = (at for at in statements if at.evidence.in_title or at.purpose == SUMMARY)
    return {claim.mention.condition.id for statement in leading for claim in statement.claims}


def _unnamed(statements: list[Statement], vocabulary: Vocabulary) -> list[Topic]:
    """An update may count cases without saying of what."""
    topic = Topic(vocabulary[UNSPECIFIED], main=True)
    _share_counts(statements, {}, [topic])
    for statement, count in topic.counts:
        if count.kind == "cases" and tells_of_illness(count):
            topic.claims.append((statement, implied_claim(count, topic.condition)))
    return [topic] if topic.claims else []


def _narrowed(weights: dict[str, float], possible: set[str], vocabulary: Vocabulary) -> dict[str, str]:
    """What each condition stands for here: in a report on bird flu, "flu" is bird flu."""
    meant = {condition_id: condition_id for condition_id in weights}
    for narrow in sorted(possible, key=lambda one: (weights[one], one)):
        for broad in vocabulary.ancestors(narrow):
            if broad in weights and weights[narrow] >= _MIN_SHARE_TO_NARROW * weights[broad]:
                meant[broad] = narrow
    for condition_id in meant:
        while meant[meant[condition_id]] != meant[condition_id]:
            meant[condition_id] = meant[meant[condition_id]]
    return meant


def _diagnose(meant: dict[str, str], weights: dict[str, float], reported: set[str], vocabulary: Vocabulary) -> None:
    """A syndrome or mystery illness that dominates a document stands for the disease that it goes on to report.

    Diseases that are reported equally, as in a list of a few positive samples, explain nothing.
    """
    main = meant[max(weights, key=weights.__getitem__)]
    diseases = [one for one in reported if vocabulary[one].kind == "disease"]
    if not diseases or vocabulary[main].kind == "disease":
        return
    weight = max(map(weights.__getitem__, diseases))
    leading = {meant[one] for one in diseases if weights[one] == weight}
    least = _MIN_SHARE_TO_EXPLAIN if vocabulary[main].kind == "unexplained" else _MIN_SHARE_TO_DIAGNOSE
    if len(leading) == 1 and weight >= least * max(weights.values()):
        meant.update(dict.fromkeys([one for one in meant if meant[one] == main], leading.pop()))


def _stands_alone(topic: Topic) -> bool:
    """Beside a weightier condition, a symptom or syndrome is taken to be part of it, unless it is in the title."""
    if topic.condition.kind == "disease":
        return True
    statement, claim = topic.claims[0]
    prominent = statement.evidence.in_title or len(statement.passage.sentences) == 1
    return topic.condition.kind in ("syndrome", "unexplained") and prominent and claim.stance == REPORT


def _share_counts(statements: list[Statement], topics: dict[str, Topic], ranked: list[Topic]) -> None:
    """A count belongs to the nearest condition in its sentence, else in the one before, else to the main one."""
    previous: tuple[Statement, Topic] | None = None
    for statement in statements:
        claims = [claim for claim in statement.claims if claim.mention.condition.id in topics]
        carried = previous[1] if previous and _follows(previous[0], statement) else ranked[0]
        for count in statement.counts:
            claim = _nearest(claims, count)
            unreal = claim and claim.stance in ("hypothetical", "historical") and not _beside_report(claims)
            if not (statement.past or unreal):
                topic = topics[claim.mention.condition.id] if claim else carried
                topic.counts.append((statement, count))
                if count.value > 1 and tells_of_illness(count):
                    topic.counted.add(id(statement))
        reported = [topics[claim.mention.condition.id] for claim in claims if claim.stance == REPORT]
        if claims:
            previous = (statement, max(reported, key=lambda topic: topic.weight)) if reported else None


def _beside_report(claims: list[Claim]) -> bool:
    return any(claim.stance == REPORT for claim in claims[:20])


def _follows(earlier: Statement, later: Statement) -> bool:
    return later.number - earlier.number <= 2 and later.shares_paragraph_with(earlier)


def _nearest(claims: list[Claim], count: Count) -> Claim | None:
    """In "12 cases of cholera and 3 of measles", a name soon after the number wins over a nearer one before it."""
    if len(claims) < 2:
        return claims[0] if claims else None
    after = bisect_left(claims, count.start, key=lambda claim: claim.mention.start)
    around = claims[max(0, after - 2) : after + 2]

    def distance(claim: Claim) -> float:
        gap = claim.mention.start - count.end
        return (gap if 0 <= gap < 30 else 30 + abs(gap)) + 1000 * (claim.stance == "negated")

    return min(around, key=distance)
