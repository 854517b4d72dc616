"""Run every service, the gateway and the console."""

import os
import sys

import click

from tocsin.cli.foreground import port_options, stay_up
from tocsin.stack import run_stack
from tocsin_common.settings import Settings, load_settings


@click.command()
@port_options
def command(port: int, grpc_port: int) -> None:
    """Run every service and the gateway, each in its own process, until Ctrl-C.

    Other commands on the same data folder use it while it runs. It listens on this machine only, unless TOCSIN_HOST
    says otherwise and there are keys.
    """
    # Log lines are for a file or a collector. In a terminal they would bury the console's address.
    quiet = {"TOCSIN_LOG_LEVEL": os.environ.get("TOCSIN_LOG_LEVEL") or "warning"} if sys.stderr.isatty() else {}
    with run_stack(load_settings(Settings).data_folder, port=port, grpc_port=grpc_port, environment=quiet) as stack:
        stay_up(stack)
