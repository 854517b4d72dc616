"""An open project: a review that follows the stored decisions, in the contract's terms."""

import threading
import time
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property

import numpy as np

from tocsin.readers.citation_messages import reference_of
from tocsin.v1 import screening_pb2 as pb
from tocsin_common.errors import InvalidArgument
from tocsin_common.runtime import Runtime
from tocsin_common.text import words
from tocsin_relevance.checks import require
from tocsin_relevance.log import Log
from tocsin_relevance.messages import add_cues, plain_reading
from tocsin_relevance.screening.features import Features, cues
from tocsin_relevance.screening.options import options_of
from tocsin_relevance.screening.review import STATUSES, Decision, Review
from tocsin_relevance.screening.store import Claim, Project, Store

ALL_RECORDS = "*"

_CLAIM_SECONDS = 600
_KEPT_OPEN = 3
_MAX_REASON = 2000
_CHOSEN = "chosen"


class Projects:
    """Keeps the latest few projects in memory."""

    def __init__(self, runtime: Runtime) -> None:
        self.store = Store(runtime)
        self._open: OrderedDict[str, OpenProject] = OrderedDict()
        self._opening = threading.Lock()

    @contextmanager
    def open(self, name: str, *, keep: bool = True) -> Iterator["OpenProject"]:
        """A project, up to date and for this thread alone. Without `keep` it pushes no other out of memory."""
        with self._opening:
            stored, project = self.store.projects.get(name), self._open.get(name)
            if project is None or project.stored != stored:
                project = OpenProject(self.store, stored)
            if keep:
                self._open.pop(name, None)
                self._open[name] = project
                while len(self._open) > _KEPT_OPEN:
                    self._open.popitem(last=False)
        with project.lock:
            project.log.catch_up()
            yield project

    def delete(self, name: str) -> None:
        with self._opening:
            self.store.delete(name)
            self._open.pop(name, None)


class OpenProject:
    """A record's place counts from 0, and its number in the contract from 1."""

    def __init__(self, store: Store, stored: Project) -> None:
        self._store, self.stored, self.index = store, stored, store.index(stored)
        self.message = pb.ScreeningProject.FromString(stored.message)
        self.lock = threading.Lock()
        self.members = self.index.members()
        self.decisions: list[pb.ScreeningDecision] = []
        self.log = Log(store.log, stored.id, pb.ScreeningDecision, self._apply)
        searched = np.array([not self.index.entries[members[0]].prior for members in self.members])
        options = options_of(self.message.options)
        self.stages = list(options.stages)
        self.review = Review(searched, lambda: Features.load(store.features(stored)), options, self.index.queues)
        self._pool_sizes = {"": int(searched.sum())} | {name: len(held) for name, held in self.index.queues.items()}
        # If two imports disagree, the one that includes wins.
        for entry in sorted(
            (one for one in self.index.entries if one.included is not None), key=lambda e: e.included is True
        ):
            self.review.add(Decision(entry.record, entry.included))

    def citation(self, number: int) -> pb.Citation:
        return self._store.citation(self.stored, self.index, number)

    def citations(self) -> list[pb.Citation]:
        return list(self._store.citations(self.stored, self.index))

    def next_records(
        self, screener: str, request: pb.NextScreeningRecordsRequest, count: int
    ) -> pb.NextScreeningRecordsResponse:
        """The records to read, which are now this screener's for a while."""
        stage, queue = self._stage(request.stage), self._queue(request.queue, screener)
        own, now = f"{self.stored.id}/{screener}", time.time()
        claims = (claim for key, claim in self._store.claims.items(f"{self.stored.id}/") if key != own)
        taken = {place for claim in claims if claim.expires > now and claim.stage == stage for place in claim.places}
        places = self.review.next_records(
            screener,
            count,
            stage=stage,
            queue=queue,
            random=request.random,
            taken=[p for p in taken if p < len(self.members)],
        )
        pick = "random" if request.random else "ranked"
        self._store.claims.put(own, Claim(places, stage, queue, pick, now + _CLAIM_SECONDS))
        response = pb.NextScreeningRecordsResponse(queue=queue, stopping=None if stage else self.advice(queue))
        for place in places:
            record = self._record(place, stage)
            if not request.random:
                reading = plain_reading(record.document)
                add_cues(record.cues, reading, cues(reading, self.review.ranker.contributions(place)))
            response.records.append(record)
        return response

    def check(self, decision: pb.ScreeningDecision) -> None:
        stage, queues = self._stage(decision.stage), self.review.queues
        require(
            decision,
            record=(1 <= decision.record <= len(self.members), f"from 1 to {len(self.members):,}"),
            reason=(len(decision.reason) <= _MAX_REASON, f"at most {_MAX_REASON:,} characters"),
            send_to=(decision.send_to in ("", *queues), f"one of the project's queues ({', '.join(queues) or 'none'})"),
        )
        place = decision.record - 1
        if decision.send_to and (decision.HasField("included") or not self.review.searched[place]):
            raise InvalidArgument(
                "Only a result of the search can be sent on, and not with a decision.", field="send_to"
            )
        if stage and not self.review.searched[place]:
            raise InvalidArgument(
                f"Record {decision.record} is a prior paper that the search did not find.", field="stage"
            )
        if stage > (last := self.review.last_stage(place)):
            raise InvalidArgument(
                f"Record {decision.record} has not been included at the {self.stages[last]} stage.", field="stage"
            )

    def decide(self, screener: str, given: Sequence[pb.ScreeningDecision]) -> None:
        """Store checked decisions, all or none."""
        claim = self._store.claims.find(f"{self.stored.id}/{screener}")
        decisions, trained_on = [], int(np.count_nonzero(self.review.lessons()))
        for one in given:
            place, stage = one.record - 1, self._stage(one.stage)
            decision = pb.ScreeningDecision(ranker=self.index.ranker, trained_on=trained_on, router=self.index.router)
            decision.record, decision.stage, decision.screener = one.record, self.stages[stage], screener
            decision.reason, decision.overrule, decision.send_to = one.reason.strip(), one.overrule, one.send_to
            if one.HasField("included"):
                decision.included = one.included
            if claim and place in claim.places and stage == claim.stage:
                decision.pick, decision.queue = claim.pick, claim.queue
            else:
                own = claim.queue if claim and claim.queue in self.review.queues else self._queue("", screener)
                decision.pick, decision.queue = _CHOSEN, own if own and self.review.queues[own][place] else ""
            decision.pool_size = self._pool_sizes.get(decision.queue, 0)
            decision.document_id = self.citation(self.members[place][0]).document.id
            decision.create_time.GetCurrentTime()
            decisions.append(decision)
        self.log.append(decisions)

    def advice(self, queue: str = "") -> pb.StoppingAdvice:
        confidence = self.review.confidence(queue)
        return pb.StoppingAdvice(can_stop=confidence >= self.review.options.confidence, confidence=confidence)

    def outcome(self, place: int) -> tuple[str, str, str]:
        """The stage at which a record stands, its status there, and the reason if it is excluded."""
        number = self.review.last_stage(place) if self.review.searched[place] else 0
        stage = self.review.stages[number]
        return self.stages[number], STATUSES[stage.status[place]], stage.reason(place)

    def listed(self, place: int, *, at_conflict: bool) -> pb.ScreeningRecord:
        record = self._record(place, 0)
        record.stage, record.status, record.reason = self.outcome(place)
        record.conflict = self._in_conflict(place)
        if at_conflict:
            name, stage = next(
                pair for pair in zip(self.stages, self.review.stages, strict=True) if pair[1].conflict[place]
            )
            record.stage, record.status, record.reason = name, STATUSES[stage.status[place]], stage.reason(place)
        return record

    def matching(self, status: str, query: str = "", start: int = 0) -> Iterator[int]:
        """The places, from `start`, of the records that have the status and hold every word of the query."""
        if status not in ("", *STATUSES, "conflict"):
            raise InvalidArgument(f"status must be one of {', '.join(STATUSES)}, conflict.", field="status")
        places: Iterator[int] = iter(range(start, len(self.members)))
        if wanted := set(words(query)):
            texts = self._searchable
            places = (place for place in places if all(word in texts[place] for word in wanted))
        if status == "conflict":
            return filter(self._in_conflict, places)
        return (place for place in places if not status or self.outcome(place)[1] == status)

    def sources(self, place: int) -> list[str]:
        return [self.index.entries[number].source for number in self.members[place]]

    @cached_property
    def _searchable(self) -> list[str]:
        texts = [""] * len(self.members)
        for entry, citation in zip(self.index.entries, self._store.citations(self.stored, self.index), strict=True):
            document = citation.document
            texts[entry.record] += " ".join(
                (document.title, document.text, document.id, *reference_of(citation), "")
            ).lower()
        return texts

    def _in_conflict(self, place: int) -> bool:
        return any(stage.conflict[place] for stage in self.review.stages)

    def _record(self, place: int, stage: int) -> pb.ScreeningRecord:
        citation = self.citation(self.members[place][0])
        return pb.ScreeningRecord(
            number=place + 1,
            document=citation.document,
            reference=", ".join(filter(None, reference_of(citation)[:3])),
            sources=self.sources(place),
            stage=self.stages[stage],
            queues=[name for name, members in self.review.queues.items() if members[place]],
        )

    def _stage(self, name: str) -> int:
        if name not in ("", *self.stages):
            raise InvalidArgument(
                f"The project's stages are {', '.join(self.stages)}, not {name[:40]!r}.", field="stage"
            )
        return self.stages.index(name) if name else 0

    def _queue(self, name: str, screener: str) -> str:
        if not name:
            return next((queue for queue in self.review.queues if self.index.experts.get(queue) == screener), "")
        if name not in (ALL_RECORDS, *self.review.queues):
            known = ", ".join(self.review.queues) or "none, since it has no router"
            raise InvalidArgument(f"There is no queue {name[:100]!r}. The project's are: {known}.", field="queue")
        return "" if name == ALL_RECORDS else name

    def _apply(self, one: pb.ScreeningDecision) -> None:
        if one.record > len(self.members):  # it was added a moment ago, and the next call will see it
            return
        self.decisions.append(one)
        if one.send_to:
            self.review.send(one.record - 1, one.queue, one.send_to)
            return
        # What was drawn before the pool changed says nothing of the records that have joined it.
        same_router = not one.queue or one.router == self.index.router
        drawn = same_router and one.pool_size == self._pool_sizes.get(one.queue) and one.pick != _CHOSEN
        included, stage = one.included if one.HasField("included") else None, self.stages.index(one.stage)
        self.review.add(
            Decision(one.record - 1, included, one.screener, stage, one.reason, one.overrule, one.queue, drawn)
        )
