"""What the options of many commands are made of."""

import re
from collections.abc import Callable
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from typing import Any

import click

SEED = click.IntRange(0, 2**31 - 1)

_DAYS_A_UNIT = {"d": 1, "w": 7, "y": 365}


class Day(click.ParamType):
    """An ISO day, or so many days, weeks or years ago."""

    name = "day"

    def convert(self, value: str, parameter: click.Parameter | None, context: click.Context | None) -> str:
        try:
            if ago := re.fullmatch(r"(\d{1,5})([dwy])", value):
                return str(datetime.now(UTC).date() - timedelta(int(ago[1]) * _DAYS_A_UNIT[ago[2]]))
            return value and str(date.fromisoformat(value))
        except (ValueError, OverflowError):
            self.fail(f"{value!r} is neither a day such as 2024-03-14 nor an age such as 30d, 8w or 2y.")


def together(*options: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """One decorator that adds these options, in this order."""

    def decorate(command: Any) -> Any:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def comma_list(context: click.Context, parameter: click.Parameter, values: tuple[str, ...]) -> list[str]:
    """The callback of an option that may be repeated, or given a list with commas."""
    return [item.strip() for value in values for item in value.split(",") if item.strip()]


def pairs(context: click.Context, parameter: click.Parameter, values: tuple[str, ...]) -> dict[str, str]:
    """The callback of such an option whose items are A=B."""
    found = {}
    for item in comma_list(context, parameter, values):
        one, _, other = map(str.strip, item.partition("="))
        if not (one and other):
            raise click.BadParameter(f"{item!r} is not {parameter.metavar}.")
        found[one] = other
    return found


def refuse_to_overwrite(file: Path, force: bool) -> None:
    if file.exists() and not force:
        raise click.ClickException(f"{file} exists. Choose another name, or give --force.")
