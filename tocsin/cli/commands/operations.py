"""List and cancel training and other long work."""

from typing import Any

import click

from tocsin.cli import output
from tocsin.cli.session import connect
from tocsin.v1.operations_pb2 import OperationMetadata


@click.group(invoke_without_command=True)
@click.option("--limit", type=click.IntRange(0), default=20, show_default=True, help="0 lists all.")
@click.pass_context
def command(ctx: click.Context, limit: int) -> None:
    """List running and recent operations, newest first."""
    if ctx.invoked_subcommand:
        return
    output.show(
        connect().operations(limit=limit),
        {
            "Name": lambda operation: operation.name,
            "Job": lambda operation: _metadata(operation).job,
            "Started (UTC)": lambda operation: f"{_metadata(operation).create_time.ToDatetime():%Y-%m-%d %H:%M}",
            "By": lambda operation: _metadata(operation).creator,
            "Done": lambda operation: f"{_metadata(operation).progress:.0%}",
            "State": lambda operation: operation.error.message or _metadata(operation).stage,
        },
        empty="There are no operations.",
    )


@command.command()
@click.argument("name")
def cancel(name: str) -> None:
    """Stop an operation. The active models stay as they were."""
    connect().cancel_operation(name)


def _metadata(operation: Any) -> OperationMetadata:
    return OperationMetadata.FromString(operation.metadata.value)
