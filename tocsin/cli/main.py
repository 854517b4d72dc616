"""The `tocsin` command: finds its subcommands by file name, and turns errors into messages and exit codes."""

import difflib
import importlib
import os
import signal
import sys
from pathlib import Path
from typing import Any

import click

from tocsin_common.errors import explain

EXIT_FAILED, EXIT_INTERRUPTED = 1, 130
# The help lists these first, in the order of a day's work.
_MAIN_JOB = ("demo", "up", "preview", "ingest", "sources", "signals", "documents", "triage", "report", "why", "status")


class Folder(click.Group):
    """The commands of a package: each module's `command`, and a group for each subpackage.

    A module is imported only when it is run. The help lists it by the first line of its docstring.
    """

    def __init__(self, package: str, folder: Path, **options: Any) -> None:
        super().__init__(**options)
        self._package = package
        modules = {path.stem: path for path in folder.glob("[!_]*.py")}
        packages = {path.parent.name: path for path in folder.glob("*/__init__.py")}
        self._paths = {name.rstrip("_").replace("_", "-"): path for name, path in (modules | packages).items()}

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(self._paths)

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        if (path := self._paths.get(name)) is None:
            return None
        if path.stem == "__init__":
            return _with_json(
                Folder(f"{self._package}.{path.parent.name}", path.parent, name=name, help=_summary(path))
            )
        command = importlib.import_module(f"{self._package}.{path.stem}").command
        command.name = name
        return _with_json(command)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        first = () if ctx.parent else _MAIN_JOB
        rest = [name for name in self.list_commands(ctx) if name not in first]
        for title, names in (("The main job", first), ("Other commands" if first else "Commands", rest)):
            if names:
                with formatter.section(title):
                    formatter.write_dl([(name, _summary(self._paths[name])) for name in names])

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        if args[0] not in self._paths and (close := difflib.get_close_matches(args[0], self._paths, 1)):
            ctx.fail(f"No such command {args[0]!r}. Did you mean {close[0]!r}?")
        return super().resolve_command(ctx, args)


def _summary(path: Path) -> str:
    return path.read_text(encoding="utf-8").partition("\n")[0].strip('"')


def _with_json(command: click.Command) -> click.Command:
    """Give a command and its subcommands the `--json` option, which `output` reads."""
    if all(parameter.name != "json" for parameter in command.params):
        command.params.append(_json_option())
    for subcommand in getattr(command, "commands", {}).values():
        _with_json(subcommand)
    return command


def _json_option() -> click.Option:
    def remember(ctx: click.Context, _parameter: click.Parameter, value: bool) -> None:
        ctx.meta["json"] = value or ctx.meta.get("json", False)

    return click.Option(["--json"], is_flag=True, expose_value=False, callback=remember, help="Print JSON Lines.")


def root() -> click.Group:
    group = Folder(
        "tocsin.cli.commands",
        Path(__file__).with_name("commands"),
        name="tocsin",
        help="Reads news, official reports and posts, and tells you what is breaking out where.\n\n"
        "Try `tocsin demo`, or `tocsin ingest FILE` and then `tocsin signals`.",
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    )
    return click.version_option(package_name="tocsin")(group)


def main() -> None:
    # gRPC's own log lines are not JSON, and repeat errors that Tocsin reports better.
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    try:
        sys.exit(root().main(prog_name="tocsin", standalone_mode=False))
    except click.ClickException as error:
        error.show()
        sys.exit(error.exit_code)
    except (click.Abort, KeyboardInterrupt):
        sys.exit(EXIT_INTERRUPTED)
    except Exception as error:
        known = explain(error)
        if known is None and not isinstance(error, OSError):
            raise
        click.echo(f"Error: {known.message if known else error}", err=True)
        sys.exit(EXIT_FAILED)
