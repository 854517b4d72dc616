"""Find the conditions, places, dates, counts and events in documents."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from tocsin.cli import output
from tocsin.cli.files import FileReader, reading_options
from tocsin.cli.output import optional
from tocsin.cli.session import connect
from tocsin_common.text import clipped

if TYPE_CHECKING:
    from tocsin.v1.annotation_pb2 import Annotation, Event
    from tocsin.v1.common_pb2 import Document

Annotated = tuple[str, "Document", "Annotation"]


@click.command()
@click.argument("files", nargs=-1)
@click.option("--text", help="Annotate this text instead of files.")
@click.option("--entities", is_flag=True, help="List the entities instead of the events. JSON always has both.")
@reading_options
def command(files: tuple[str, ...], text: str | None, entities: bool, reader: FileReader) -> None:
    """Find the conditions, places, dates, counts and events in documents. Nothing is stored."""
    if bool(files) == (text is not None):
        raise click.UsageError("Give either FILES or --text.")
    annotated = _of_files(files, reader) if text is None else _of_text(text)
    if output.wants_json():
        for _, _, annotation in annotated:
            output.print_json(annotation)
    elif entities:
        output.table(["Document", "Entity", "Text", "Meaning"], _entity_rows(annotated), empty="No entities found.")
    else:
        headings = ["Document", "Condition", "Assertion", "Place", "Host", "Cases", "Deaths", "Flags", "Evidence"]
        output.table(headings, _event_rows(annotated), empty="No document names a condition.")


def _of_text(text: str) -> Iterator[Annotated]:
    from tocsin.v1.common_pb2 import Document

    document = Document(text=text)
    yield "", document, connect("ner").annotate(document)


def _of_files(files: tuple[str, ...], reader: FileReader) -> Iterator[Annotated]:
    client = connect("ner")
    for result, document, row in reader.answered(reader.documents(files), client.annotate_all):
        yield document.id or row.where, document, result.annotation


def _event_rows(annotated: Iterator[Annotated]) -> Iterator[list[object]]:
    for name, document, annotation in annotated:
        if annotation.unreadable:
            yield [name, "", "", "", "", None, None, "", _unreadable(annotation)]
        for event in annotation.events:
            yield [
                name,
                f"{event.condition} {event.subtype}" if event.subtype not in event.condition else event.condition,
                event.assertion,
                _place(event),
                event.species or event.host,
                optional(event, "cases"),
                optional(event, "deaths"),
                event.flags,
                _evidence(document, event),
            ]


def _place(event: "Event") -> str:
    names = dict.fromkeys(filter(None, (event.place, event.region, event.country_name)))
    return ", ".join(names) + (" (assumed)" if event.place_assumed else "")


def _evidence(document: "Document", event: "Event") -> str:
    span = event.evidence[0]
    return clipped((document.title if span.in_title else document.text)[span.start : span.end], 160)


def _unreadable(annotation: "Annotation") -> str:
    return f"Not read: there is no pack for the language {annotation.language!r}."


def _entity_rows(annotated: Iterator[Annotated]) -> Iterator[list[object]]:
    for name, document, annotation in annotated:
        if annotation.unreadable:
            yield [name, "", "", _unreadable(annotation)]
        for text, found in ((document.title, annotation.title), (document.text, annotation)):
            entities: list[tuple[Any, str, tuple[str, ...]]] = [
                *((e, "condition", (e.name, e.subtype, e.assertion, e.icd9)) for e in found.conditions),
                *((e, "location", (e.name, e.region, e.country)) for e in found.locations),
                *((e, "time", (e.value, e.end_value)) for e in found.times),
                *((e, "organism", (e.name, e.host)) for e in found.organisms),
                *((e, "count", (f"{e.value:,} {e.kind}", e.status, e.period)) for e in found.counts),
            ]
            for entity, kind, meaning in sorted(entities, key=lambda item: item[0].start):
                yield [name, kind, text[entity.start : entity.end], list(dict.fromkeys(filter(None, meaning)))]
