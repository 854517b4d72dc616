"""The annotator's results as the contract's messages."""

from tocsin.v1 import annotation_pb2 as pb
from tocsin_ner.entities import Annotated, Event, Evidence, Passage


def to_message(result: Annotated, into: pb.Annotation | None = None) -> pb.Annotation:
    """Filling a message `into` place saves copying it."""
    message = pb.Annotation() if into is None else into
    message.language = result.language
    if result.published:
        message.published = result.published.isoformat()
    if result.unreadable:
        message.unreadable = True
        return message
    _fill(message, result.body)
    if result.title.sentences:
        _fill(message.title, result.title)
    for event in result.events:
        _add_event(message, event)
    return message


def _fill(message: pb.Annotation | pb.TitleEntities, passage: Passage) -> None:
    in_title = passage.is_title or None
    add = message.sentences.add
    for start, end in passage.sentences:
        add(start=start, end=end, in_title=in_title)
    for mention in passage.conditions:
        condition = mention.condition
        entity = message.conditions.add(
            start=mention.start,
            end=mention.end,
            condition_id=condition.id,
            name=condition.name,
            kind=condition.kind,
            icd9=condition.icd9,
            subtype=mention.subtype,
            assertion=mention.assertion,
        )
        if mention.cue and mention.scope:
            for span, offsets in ((entity.cue, mention.cue), (entity.scope, mention.scope)):
                span.start, span.end, span.in_title = *offsets, passage.is_title
    for location in passage.locations:
        place = location.place
        message.locations.add(
            start=location.start,
            end=location.end,
            name=place.name,
            kind=place.kind,
            country=place.country,
            region=place.region,
            latitude=place.latitude,
            longitude=place.longitude,
            demonym=location.demonym,
            who_region=place.who_region,
        )
    for time in passage.times:
        message.times.add(
            start=time.start,
            end=time.end,
            value=time.value,
            end_value=time.end_value,
            first_day=time.first and time.first.isoformat(),
            last_day=time.last and time.last.isoformat(),
        )
    for organism in passage.organisms:
        group = organism.group
        message.organisms.add(start=organism.start, end=organism.end, kind=group.kind, host=group.host, name=group.name)
    for count in passage.counts:
        message.counts.add(
            start=count.start,
            end=count.end,
            kind=count.kind,
            value=count.value,
            max_value=count.max_value,
            status=count.status,
            period=count.period,
        )


def _add_event(message: pb.Annotation, event: Event) -> None:
    condition, place = event.condition, event.place
    added = message.events.add(
        condition=condition.name,
        condition_id=condition.id,
        condition_kind=condition.kind,
        icd9=condition.icd9,
        concern=condition.concern,
        subtype=event.subtype,
        assertion=event.assertion,
        place_assumed=event.place_assumed,
        host=event.host,
        species=event.species,
        cases=event.cases,
        deaths=event.deaths,
        time=event.time,
        flags=event.flags,
    )
    if place:
        added.country, added.country_name, added.who_region = place.country, place.country_name, place.who_region
        added.region, added.place = place.region, place.name
        if place.latitude is not None and place.longitude is not None:
            added.latitude, added.longitude = place.latitude, place.longitude
    for stated in event.counts:
        count = stated.count
        entry = added.counts.add(kind=count.kind, value=count.value, status=count.status, period=count.period)
        entry.worldwide = "worldwide" in count.traits
        _set(entry.evidence, stated.evidence)
    for evidence in event.evidence:
        _set(added.evidence.add(), evidence)


def _set(span: pb.Span, evidence: Evidence) -> None:
    span.start, span.end, span.in_title = evidence.start, evidence.end, evidence.in_title
