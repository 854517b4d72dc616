"""What `up` and `demo` share: their options, and staying up until Ctrl-C."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import click

from tocsin.cli import output
from tocsin.stack import Stack


def port_options(command: Callable[..., Any]) -> Callable[..., Any]:
    for name, default, what in (("--grpc-port", 8643, "gRPC"), ("--port", 8642, "the console and JSON over HTTP")):
        help = f"The port for {what}; 0 takes any free one."
        command = click.option(name, type=click.IntRange(0, 65535), default=default, show_default=True, help=help)(
            command
        )
    return command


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
