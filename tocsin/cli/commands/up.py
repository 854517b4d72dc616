"""Run every service, the gateway and the console."""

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
    with run_stack(load_settings(Settings).data_folder, port=port, grpc_port=grpc_port) as stack:
        stay_up(stack)
