"""The client that a command works with."""

from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from tocsin.client import Client


def connect(*services: str) -> "Client":
    """A client that closes when the command ends. If it is embedded, the named services begin to start at once."""
    from tocsin.cli import output
    from tocsin.client import Client

    client = click.get_current_context().with_resource(Client())
    client.prepare(*services)
    if client.server and (notice := client.installation().notice):
        output.note(notice)
    return client
