"""Look into a router, and correct it."""

from typing import Any

import click

from tocsin.cli import output
from tocsin.cli.domains import RECALL, domain_examples, label_option
from tocsin.cli.files import FileReader, reading_options
from tocsin.cli.session import connect


@click.group()
def command() -> None:
    """Look into a router, and correct it. Make one with `tocsin train router`, and use it with `tocsin route`."""


@command.command()
@click.argument("name")
@click.option("--terms", type=click.IntRange(1, 1000), default=20, show_default=True, help="How many in each list.")
@click.option("--recall", type=RECALL, help="Show the figures at this recall. Default: as trained.")
def show(name: str, **options: Any) -> None:
    """Print the ten-fold confusion matrix, and each domain's commonest and most distinctive terms."""
    report = connect("relevance").describe_router(name, **options)
    if output.wants_json():
        output.show_one(report)
        return
    names = [domain.name for domain in report.domains]
    output.say("Rows are the true domains, and columns where their examples were sent.")
    output.table(
        ["Domain", "Examples", *names, "Precision", "Recall"],
        ([one.name, one.examples, *map(one.routed_to.get, names), one.precision, one.recall] for one in report.domains),
    )
    for domain in report.domains:
        output.say()
        output.say(domain.name, bold=True)
        lists = {"Commonest": domain.common_terms, "Distinctive": domain.distinctive_terms}
        output.table(
            [], [(title, [f"{one.term} {one.probability:.4f}" for one in terms]) for title, terms in lists.items()]
        )


@command.command()
@click.argument("name")
@click.argument("files", nargs=-1, required=True)
@label_option
@reading_options
def teach(name: str, files: tuple[str, ...], label: str, reader: FileReader) -> None:
    """Confirm or correct the domains of the documents in FILES. Three documents start a new domain."""
    examples = domain_examples(reader, files, label)
    output.show_one(connect("relevance").teach_router(name, (example for example in examples if example.domains)))
