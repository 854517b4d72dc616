"""Show or change the alert policy."""

from typing import Any

import click

from tocsin.cli import output
from tocsin.cli.policy_options import policy_fields, policy_options
from tocsin.cli.session import connect


@click.command()
@policy_options
def command(**settings: Any) -> None:
    """Show the alert policy, or change it and compute all signals again. Try a change first with `backtest`."""
    client = connect("signals")
    changing = any(value is not None for value in settings.values())
    policy = client.update_alert_policy(**settings) if changing else client.alert_policy()
    output.show_one(policy, policy_fields(policy))
