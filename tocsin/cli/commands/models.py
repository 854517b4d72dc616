"""List, activate, roll back and delete models."""

import click

from tocsin.cli import output
from tocsin.cli.session import connect


@click.group(invoke_without_command=True)
@click.option("--kind", default="", help="Only this kind, such as filter or tagger.")
@click.pass_context
def command(ctx: click.Context, kind: str) -> None:
    """List the models in use. MODEL is NAME for the active version, or NAME@VERSION."""
    if not ctx.invoked_subcommand:
        _list("", kind)


@command.command()
@click.argument("name")
def versions(name: str) -> None:
    """List every version of a model."""
    _list(name, "")


@command.command()
@click.argument("model")
def show(model: str) -> None:
    """Show a model's manifest: its data, method and scores."""
    output.show_one(connect().model(model))


@command.command()
@click.argument("model")
def activate(model: str) -> None:
    """Put NAME@VERSION to use."""
    output.show_one(connect().activate_model(model))


@command.command("roll-back")
@click.argument("name")
def roll_back(name: str) -> None:
    """Go back to the version that was active before."""
    output.show_one(connect().roll_back_model(name))


@command.command()
@click.argument("model")
def delete(model: str) -> None:
    """Delete NAME@VERSION, or all trained versions of NAME."""
    output.show_one({"deleted": connect().delete_model(model)})


def _list(name: str, kind: str) -> None:
    output.show(
        connect().models(name, kind=kind),
        {
            "Model": lambda model: f"{model.name}@{model.version}",
            "Kind": lambda model: model.kind,
            "Method": lambda model: model.method,
            "Active": lambda model: model.active,
            "Examples": lambda model: model.examples or None,
            "Trained": lambda model: "shipped" if model.shipped else f"{model.create_time.ToDatetime():%Y-%m-%d}",
            "Scores": lambda model: dict(model.scores),
        },
        empty="There are no such models.",
    )
