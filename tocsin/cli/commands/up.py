"""Run every service, the gateway and the console."""

import click

from tocsin.cli.foreground import port_options, stay_up
from tocsin.stack import run_stack
from tocsin_common.settings import Settings, load_settings


@click.command()
@port_options
def command(port: int, grpc_port: int) -> None:
    """Run every service and the gateway, each in its own process, until Ctrl-C.

    The gateway listens on this machine only. Other commands on the same data folder use it while it runs.
    """
    with run_stack(load_settings(Settings).data_folder, port=port, grpc_port=grpc_port) as stack:
        stay_up(stack)
