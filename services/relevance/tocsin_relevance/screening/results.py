"""What comes out of a project: its counts, and its records and decisions as files."""

import io
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from tocsin.readers.citation_messages import original_fields
from tocsin.readers.citations import to_ris
from tocsin.v1 import screening_pb2 as pb
from tocsin_common.spreadsheets import Cell, write_csv
from tocsin_relevance.checks import require
from tocsin_relevance.screening.project import OpenProject
from tocsin_relevance.screening.review import EXCLUDED, INCLUDED, WAITING

_FORMATS = ("csv", "ris", "decisions")
_OUTCOME = tuple(f"screening_{name}" for name in ("record", "stage", "status", "reason", "sources", "duplicate"))
_AUDITED = ("reason", "overrule", "send_to", "pick", "queue", "ranker", "trained_on", "router")
_OWN_NOTE = "Tocsin screening: "


def described(project: OpenProject) -> pb.ScreeningProject:
    review = project.review
    identified = Counter(entry.source for entry in project.index.entries if not entry.prior)
    records = int(review.searched.sum())
    stages = [_stage_counts(project, number) for number in range(len(review.stages))]
    progress = pb.ScreeningProgress(
        identified=identified,
        duplicates=identified.total() - records,
        records=records,
        included=stages[-1].included,
        prior_included=int((~review.searched & (review.stages[0].status == INCLUDED)).sum()),
        stages=stages,
        stopping=project.advice(),
        found_at=review.found_at(),
    )
    for name, members in sorted(review.queues.items()):
        progress.queues.add(
            name=name,
            expert=project.index.experts.get(name),
            records=int(members.sum()),
            unread=int(review.unread(name).sum()),
            stopping=project.advice(name),
        )
    message = pb.ScreeningProject(router=project.index.router, progress=progress)
    message.MergeFrom(project.message)
    return message


def _stage_counts(project: OpenProject, number: int) -> pb.ScreeningStage:
    stage, reached = project.review.stages[number], project.review.reached(number)
    counts = np.bincount(stage.status[reached], minlength=EXCLUDED + 1).tolist()
    tally = stage.ballots.tally() if len(stage.ballots.records) > 1 else None
    return pb.ScreeningStage(
        name=project.stages[number],
        records=sum(counts),
        included=counts[INCLUDED],
        excluded=counts[EXCLUDED],
        waiting=counts[WAITING],
        conflicts=int((stage.conflict & reached).sum()),
        reasons=Counter(filter(None, map(stage.reason, np.flatnonzero(reached & (stage.status == EXCLUDED)).tolist()))),
        agreement=tally.agreement if tally else None,
        alpha=tally.alpha if tally else None,
        screeners={name: record.answers for name, record in stage.ballots.records.items()},
    )


def exported(project: OpenProject, request: pb.ExportScreeningProjectRequest) -> bytes:
    require(request, format=(request.format in ("", *_FORMATS), f"one of {', '.join(_FORMATS)}"))
    places, file = list(project.matching(request.status)), io.BytesIO()
    if request.format == "decisions":
        write_csv(file, _audit(project, set(places)))
        return file.getvalue()
    citations = project.citations()
    rows = [
        (
            citations[number],
            (place + 1, *project.outcome(place), "; ".join(project.sources(place)), "yes" if rank else ""),
        )
        for place in places
        if project.review.searched[place]
        for rank, number in enumerate(project.members[place][: None if request.duplicates else 1])
    ]
    if request.format == "ris":
        file.writelines(_ris(citation, outcome).encode() for citation, outcome in rows)
    else:
        write_csv(file, _table(rows))
    return file.getvalue()


def _ris(citation: pb.Citation, outcome: Sequence[Any]) -> str:
    """The outcome goes into a note, which reference managers keep, in place of that of an earlier export."""
    fields = original_fields(citation)
    if notes := fields.get("N1"):
        fields["N1"] = [
            note for note in ([notes] if isinstance(notes, str) else notes) if not note.startswith(_OWN_NOTE)
        ]
    number, stage, status, reason, _, duplicate = outcome
    note = f"{_OWN_NOTE}{'duplicate of ' if duplicate else ''}record {number}, {status} at {stage}"
    return to_ris(fields, {"N1": [*_untagged(fields), f"{note}: {reason}" if reason else note]})


def _untagged(fields: Mapping[str, str | list[str]]) -> Iterator[str]:
    """Notes for the fields of another format that RIS has no tag for."""
    if "TY" not in fields:
        tagged = {line[6:].strip() for line in to_ris(fields).splitlines()}
        for name, value in fields.items():
            text = " ".join(_joined(value).split())
            ways = (re.split(separator, _joined(value)) for separator in ("\n", ";", ";| and "))
            if name not in _OUTCOME and not any(all(part.strip() in tagged for part in parts) for parts in ways):
                yield f"{name}: {text}"


def _joined(value: str | list[str]) -> str:
    return value if isinstance(value, str) else "; ".join(value)


def _table(rows: Sequence[tuple[pb.Citation, Sequence[Any]]]) -> Iterator[Sequence[Cell]]:
    names = list(
        dict.fromkeys(name for citation, _ in rows for name in original_fields(citation) if name not in _OUTCOME)
    )
    yield [*names, *_OUTCOME]
    for citation, outcome in rows:
        fields = original_fields(citation)
        yield [*(_joined(fields.get(name, "")) for name in names), *outcome]


def _audit(project: OpenProject, places: set[int]) -> Iterator[Sequence[Cell]]:
    yield ["time", "screener", "record", "id", "stage", "decision", *_AUDITED]
    for number, entry in enumerate(project.index.entries):
        if entry.included is not None and entry.record in places:
            said = (entry.record + 1, project.citation(number).document.id, project.stages[0], _verb(entry.included))
            yield ["", f"import of {entry.source}", *said, *[""] * len(_AUDITED)]
    for one in project.decisions:
        if one.record - 1 in places:
            verb = _verb(one.included) if one.HasField("included") else "send on" if one.send_to else "cannot tell"
            details = (getattr(one, name) for name in _AUDITED)
            yield [one.create_time.ToJsonString(), one.screener, one.record, one.document_id, one.stage, verb, *details]


def _verb(included: bool) -> str:
    return "include" if included else "exclude"
