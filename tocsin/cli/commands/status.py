"""Count documents and signals, and check each service."""

from typing import TYPE_CHECKING, Any

import click

from tocsin.cli import output
from tocsin.cli.session import connect
from tocsin_common.errors import TocsinError
from tocsin_common.rpc.messages import to_json
from tocsin_common.service import service_names

if TYPE_CHECKING:
    from tocsin.client import Client


@click.command()
def command() -> None:
    """Show what is stored, which services are ready, and what needs attention. Exits with 1 if one is not ready."""
    client = connect(*service_names())
    health = client.health()
    found: dict[str, Any] = {**to_json(client.installation()), **to_json(health), "warnings": []}
    for part in (_index, _sources, _drift):
        try:
            part(client, found)
        except TocsinError as error:
            found["warnings"].append(error.message)
    output.show_one(
        found,
        {
            "Gateway": client.server or "none is running, so this command started the services",
            "Documents": found.get("documents"),
            "Published": " to ".join(found[key] for key in ("first_day", "last_day") if key in found),
            "Outcomes": {name.replace("_", " "): count for name, count in found.get("outcomes", {}).items()},
            "Unread languages": found.get("unread_languages"),
            "Signals": found.get("signals"),
            **{f"Service {service.name}": service.problem or "ready" for service in health.services},
            "Needs attention": "\n".join(found["warnings"]),
        },
    )
    if not all(service.serving for service in health.services):
        raise click.exceptions.Exit(1)


def _index(client: "Client", found: dict[str, Any]) -> None:
    found.update({"documents": 0, "signals": 0, **to_json(client.status())})


def _sources(client: "Client", found: dict[str, Any]) -> None:
    found["warnings"] += [f"{one.name}: {one.status.warning}" for one in client.sources(only_with_warning=True)]


def _drift(client: "Client", found: dict[str, Any]) -> None:
    found["drift"] = client.drift()
    found["warnings"] += [drift.warning for drift in found["drift"] if drift.warning]
