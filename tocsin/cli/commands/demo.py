"""Run Tocsin on invented sample data."""

import os
import tempfile
from datetime import datetime
from pathlib import Path

import click

from tocsin.cli import output
from tocsin.cli.foreground import port_options, stay_up
from tocsin.client import Client
from tocsin.demo import NOTICE, sample_documents
from tocsin.stack import run_stack

# Invented outbreaks must never reach a real installation, whatever the user's variables point at.
_APART = {name: "" for name in os.environ if name.startswith("TOCSIN_") and name != "TOCSIN_CACHE"}
_OWN = {"TOCSIN_NOTICE": NOTICE, "TOCSIN_LOG_LEVEL": "warning"}


@click.command()
@port_options
def command(port: int, grpc_port: int) -> None:
    """Like `up`, on a temporary folder that is filled with invented reports of the last two months."""
    with (
        tempfile.TemporaryDirectory(prefix="tocsin-demo-") as folder,
        run_stack(Path(folder), port=port, grpc_port=grpc_port, environment={**_APART, **_OWN}) as stack,
    ):
        with Client(data=folder) as client:
            client.ingest(sample_documents(datetime.now().astimezone().date()))
        output.note(NOTICE)
        output.note(f"To use it from another terminal, set TOCSIN_SERVER={stack.gateway}")
        stay_up(stack)
