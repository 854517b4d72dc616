"""Run one service, as a container does."""

import sys

import click

from tocsin_common.service import service_names


@click.command()
@click.argument("service", type=click.Choice(service_names()))
def command(service: str) -> None:
    """Run one service in this process, set up by TOCSIN_* variables. On one machine, use `tocsin up`."""
    from tocsin_common.serve import main

    sys.exit(main(service))
