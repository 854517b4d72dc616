"""Create, list and revoke API keys."""

from typing import Literal

import click

from tocsin.cli import output
from tocsin.cli.session import connect
from tocsin_common.enums import enum_word


@click.group()
def command() -> None:
    """Once a key exists, every caller needs one, except commands that run on the installation's own data folder."""


@command.command()
@click.argument("name")
@click.option("--role", type=click.Choice(["reader", "analyst", "admin"]), default="reader", show_default=True)
@click.option("--calls-a-minute", type=click.IntRange(1, 10**9), help="Default: the gateway's setting.")
def create(name: str, role: Literal["reader", "analyst", "admin"], calls_a_minute: int | None) -> None:
    """Make a key for the person or system NAME, and print it. It is not shown again."""
    key = connect().create_key(name, role, calls_a_minute=calls_a_minute or 0)
    if output.wants_json():
        output.print_json(key)
    else:
        output.say(key.secret)


@command.command("list")
def list_keys() -> None:
    """List the keys, without their secrets."""
    output.show(
        connect().api_keys(),
        {
            "Name": lambda key: key.name,
            "Role": lambda key: enum_word(key, "role"),
            "Calls a minute": lambda key: key.calls_a_minute or None,
            "Made": lambda key: f"{key.create_time.ToDatetime():%Y-%m-%d} by {key.creator}",
            "Revoked": lambda key: f"{key.revoke_time.ToDatetime():%Y-%m-%d}" if key.HasField("revoke_time") else "",
        },
        empty="There are no keys.",
    )


@command.command()
@click.argument("name")
def revoke(name: str) -> None:
    """Make NAME's key useless."""
    output.show_one(connect().revoke_key(name), {"Revoked": name})
