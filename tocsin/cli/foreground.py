"""What `up` and `demo` share: their options, and staying up until Ctrl-C."""

import time
from contextlib import suppress

import click

from tocsin.cli import output
from tocsin.cli.options import together
from tocsin.stack import Stack

_PORT = click.IntRange(0, 65535)

port_options = together(
    click.option("--port", type=_PORT, default=8642, show_default=True, help="For the console and HTTP; 0 is any."),
    click.option("--grpc-port", type=_PORT, default=8643, show_default=True, help="For gRPC; 0 is any."),
)


def stay_up(stack: Stack) -> None:
    """Say where Tocsin is, then wait for Ctrl-C."""
    with suppress(KeyboardInterrupt):
        addresses = {"console": stack.console, "grpc": stack.gateway, "data": str(stack.data)}
        output.show_one(
            {**addresses, "processes": stack.supervisor.process_ids()},
            {"Console": stack.console, "gRPC": stack.gateway, "Data": stack.data},
        )
        click.echo(nl=False)  # flushes, for a program that is waiting for that line
        output.note("Tocsin is ready. Press Ctrl-C to stop it.")
        while True:
            time.sleep(3600)
