"""The options that set the alert policy, shared by `policy` and `backtest`."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from tocsin.cli.options import together

if TYPE_CHECKING:
    from tocsin.v1.signals_pb2 import AlertPolicy

_DAYS = click.IntRange(1, 365)


def _names(ctx: click.Context, parameter: click.Parameter, text: str | None) -> list[str] | None:
    return None if text is None else [name.strip() for name in text.split(",") if name.strip()]


def _list(flag: str, field: str, meaning: str) -> Callable[..., Any]:
    return click.option(flag, field, metavar="A,B", callback=_names, help=f"{meaning} An empty value clears the list.")


# One for each field of AlertPolicy. One that is not given arrives as None.
policy_options = together(
    click.option("--sensitivity", type=click.FloatRange(0, 10), help="From 0 (fewest alerts) to 10 (most)."),
    click.option("--detector", metavar="NAME", help="What finds an excess: excess, or a name that `detect` takes."),
    click.option("--baseline-days", type=_DAYS, metavar="N", help="The days that give a series' usual level."),
    click.option("--quiet-days", type=_DAYS, metavar="N", help="The days without a document that end a signal."),
    _list("--regional", "regional_countries", "Countries to watch by state or province."),
    _list("--watch", "watched_conditions", "Common conditions for which one report is enough."),
    _list("--mute", "muted_conditions", "Conditions that never alert."),
)


def policy_fields(policy: "AlertPolicy") -> dict[str, object]:
    return {
        "Sensitivity": f"{policy.sensitivity:g}",
        "Detector": policy.detector,
        "Baseline days": policy.baseline_days,
        "Quiet days": policy.quiet_days,
        "By region": policy.regional_countries.names,
        "Watched": policy.watched_conditions.names,
        "Muted": policy.muted_conditions.names,
    }
