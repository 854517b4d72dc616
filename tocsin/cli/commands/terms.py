"""Add your own disease names and places, or list the vocabulary."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import click

from tocsin.cli import output
from tocsin.cli.files import FileReader, reading_options
from tocsin.cli.session import connect
from tocsin_common.errors import InvalidArgument

if TYPE_CHECKING:
    from tocsin.readers import Row
    from tocsin.v1.terms_pb2 import Term

_COLUMNS = ("name", "synonyms", "country", "region", "latitude", "longitude", "parent", "icd9", "concern", "hosts")


@click.group(invoke_without_command=True)
@click.pass_context
def command(ctx: click.Context) -> None:
    """List your own conditions and places. A change applies to the documents read from then on."""
    if not ctx.invoked_subcommand:
        _show(connect("ner").terms())


@command.command("add-condition")
@click.argument("name")
@click.argument("synonyms", nargs=-1)
@click.option("--kind", default="", help="disease (the default), syndrome, symptom, unexplained or group.")
@click.option("--parent", default="", help="The broader condition.")
@click.option("--icd9", default="", help="Its ICD-9-CM code.")
@click.option("--concern", default="", help="What one report deserves: high, rare (the default) or common.")
@click.option(
    "--host", "hosts", multiple=True, help="human (the default), animal or plant. Repeat it, the usual first."
)
def add_condition(name: str, synonyms: tuple[str, ...], **facts: Any) -> None:
    """Add a condition, or give a known one more names or other facts."""
    _show([connect("ner").add_condition(name, synonyms, **facts)])


@command.command("add-place")
@click.argument("name")
@click.argument("synonyms", nargs=-1)
@click.option("--country", required=True, help="Its country, as a code or a name.")
@click.option("--region", default="", help="Its state or province.")
@click.option("--latitude", type=float, help="Degrees north.")
@click.option("--longitude", type=float, help="Degrees east.")
@click.option("--kind", default="", help="town (the default), district, region or feature.")
def add_place(name: str, synonyms: tuple[str, ...], country: str, **facts: Any) -> None:
    """Add a local place."""
    _show([connect("ner").add_place(name, country, synonyms, **facts)])


@command.command("add-geonames")
@click.argument("file", type=click.Path(exists=True, dir_okay=False))
@click.option("--name", default="", help="A name for it. Default: the file's.")
def add_geonames(file: str, name: str) -> None:
    """Add the places of a GeoNames file, such as CD.zip or allCountries.txt."""
    with output.progress("Sending the file") as progress:
        term = connect("ner").add_gazetteer(file, name=name, progress=progress)
    _show([term])


@command.command()
@click.argument("files", nargs=-1, required=True)
@reading_options
def add(files: tuple[str, ...], reader: FileReader) -> None:
    """Add the terms of a table. Its columns are name, synonyms and the options of add-condition or add-place.

    A row is a place if it has a country, a region or coordinates.
    """
    client = connect("ner")
    read = []
    for row in reader.rows(files, columns=_COLUMNS):
        try:
            read.append((_term(row), row))
        except InvalidArgument as error:
            reader.reject(row, error.message)
    added = []
    for result, (_, row) in zip(client.add_terms(term for term, _ in read), read, strict=True):
        if result.HasField("error"):
            reader.reject(row, result.error.message)
        else:
            added.append(result.term)
    if not added:
        raise InvalidArgument("No term was added.")
    _show(added)


@command.command()
@click.argument("term_id", metavar="ID")
def remove(term_id: str) -> None:
    """Remove a term."""
    _show([connect("ner").remove_term(term_id)])


@command.command()
@click.argument("prefix", default="")
def conditions(prefix: str) -> None:
    """List every condition that Tocsin knows, or those with a name that starts so."""
    output.show(
        connect("ner").conditions(prefix),
        {
            "Id": lambda condition: condition.id,
            "Name": lambda condition: condition.name,
            "Kind": lambda condition: condition.kind,
            "ICD-9": lambda condition: condition.icd9,
            "Concern": lambda condition: condition.concern,
            "Hosts": lambda condition: condition.hosts,
            "Synonyms": lambda condition: condition.synonyms[:5],
        },
        empty="No condition has such a name.",
    )


def _term(row: "Row") -> "Term":
    from tocsin.v1.terms_pb2 import Term

    if row.column("name") is None:
        raise InvalidArgument("The row has no column `name`.")
    term = Term(name=row.text("name"), synonyms=row.strings("synonyms"))
    if any(map(row.text, ("country", "region", "latitude", "longitude"))):
        term.place.country, term.place.region, term.place.kind = map(row.text, ("country", "region", "kind"))
        for field in ("latitude", "longitude"):
            if written := row.text(field):
                try:
                    setattr(term.place, field, float(written.replace(",", ".").replace("−", "-")))
                except ValueError:
                    raise InvalidArgument(f"The {field} {written[:40]!r} is not in decimal degrees.") from None
    else:
        facts = term.condition
        facts.kind, facts.parent, facts.icd9, facts.concern = map(row.text, ("kind", "parent", "icd9", "concern"))
        facts.hosts.extend(row.strings("hosts") or row.strings("host"))
        facts.SetInParent()
    return term


def _show(terms: Iterable["Term"]) -> None:
    from tocsin_common.rpc.messages import to_json

    output.show(
        terms,
        {
            "Id": lambda term: term.id,
            "Name": lambda term: term.name,
            "Synonyms": lambda term: term.synonyms,
            "Facts": lambda term: (
                f"{term.gazetteer.places:,} places"
                if term.HasField("gazetteer")
                else to_json(getattr(term, term.WhichOneof("meaning")))
            ),
        },
        empty="There are no terms of your own yet.",
    )
