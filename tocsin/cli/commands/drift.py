"""Show how the latest documents differ from those before, in words and scores."""

import click

from tocsin.cli import output
from tocsin.cli.session import connect


@click.command()
@click.option(
    "--days", type=click.IntRange(1, 365), default=7, show_default=True, help="The days that count as recent."
)
def command(days: int) -> None:
    """Compare the latest stored documents with those of four times as many days before, for each filter."""
    found = connect("relevance", "signals").drift(days=days)
    output.show(
        found,
        {
            "Filter": lambda drift: drift.name,
            "Recent": lambda drift: drift.recent_documents,
            "Earlier": lambda drift: drift.earlier_documents,
            "Vocabulary shift": lambda drift: drift.vocabulary_shift,
            "Score shift": lambda drift: drift.score_shift,
            "Drifted": lambda drift: bool(drift.warning),
            "Rising words": lambda drift: drift.rising_words,
        },
        empty="There are too few documents to tell: it takes 50 in each period.",
    )
    for drift in found:
        if drift.warning:
            output.note(drift.warning)
