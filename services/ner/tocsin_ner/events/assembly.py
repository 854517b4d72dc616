"""Puts events together: one for each condition and country."""

from collections.abc import Mapping

from tocsin_ner.entities import Event, Passage, StatedCount
from tocsin_ner.events.details import DetailReader, species, time_of
from tocsin_ner.events.drafts import Draft, Drafter
from tocsin_ner.events.statements import REPORT, Claim, Statement
from tocsin_ner.events.totals import Candidate, shipped_weights
from tocsin_ner.lexicon import Lexicon
from tocsin_ner.places import Place

MAX_EVENTS = 100
MAX_EVIDENCE = 5
MAX_COUNTS = 12


class EventFinder:
    def __init__(self, lexicon: Lexicon, countries: Mapping[str, Place]) -> None:
        self._details = DetailReader(lexicon)
        self.drafts = Drafter(lexicon, countries, self._details).drafts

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

    def _event(self, draft: Draft, lead: Passage | None) -> Event:
        topic = draft.topic
        cases, deaths = draft.totals(shipped_weights())
        chosen = [candidate for candidate in (cases, deaths) if candidate]
        counts = [*chosen, *(other for other in draft.counts if other is not cases and other is not deaths)]
        assertion = topic.assertion
        if assertion == REPORT and draft.is_only_at_risk:
            assertion = "hypothetical"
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
