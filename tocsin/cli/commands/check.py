"""Prove that an installation works, and name what it lacks."""

from dataclasses import asdict
from operator import itemgetter

import click

from tocsin.checking import check_installation
from tocsin.cli import output


@click.command()
def command() -> None:
    """Check the services, stores and privileges, and take one report to a signal in a scratch index.

    Run it where the installation's settings are: on Kubernetes, in the gateway's pod.
    """
    with output.progress("Checking"):
        findings = [asdict(finding) for finding in check_installation()]
    output.show(findings, {name.capitalize(): itemgetter(name) for name in findings[0]})
    if not all(finding["passed"] for finding in findings):
        raise click.exceptions.Exit(1)
