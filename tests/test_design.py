"""The design's rules that import-linter cannot state."""

import ast
from pathlib import Path

import pytest

from tocsin.cli.main import root
from tocsin.client import Client

ROOT = Path(__file__).parents[1]
EDGES = {"service", "servicer", "messages", "jobs"}
SHARED_PLUMBING = ("operations", "records", "rpc", "runtime", "search_server", "sqlite", "store")
PLUMBING = ("tocsin.v1", "google", *(f"tocsin_common.{name}" for name in SHARED_PLUMBING))


def imported(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module or ""


def test_only_the_runtime_knows_grpc_and_nothing_unpickles():
    for path in ROOT.glob("services/*/tocsin_*/**/*.py"):
        forbidden = {"pickle", "joblib"} | (set() if "tocsin_common" in path.parts else {"grpc"})
        assert not forbidden & {name.partition(".")[0] for name in imported(path)}, path


def test_algorithms_know_no_message_and_no_store():
    """Every module of a service is an algorithm, unless its name or `adapters.txt` says that it converts or stores."""
    adapters = Path(__file__).with_name("adapters.txt").read_text(encoding="utf-8").splitlines()
    offenders = [
        module
        for path in ROOT.glob("services/*/tocsin_*/**/*.py")
        if "tocsin_common" not in path.parts and path.stem.rpartition("_")[2] not in EDGES
        if (module := "/".join(path.relative_to(ROOT).parts[2:])) not in adapters
        if any(name.startswith(PLUMBING) for name in imported(path))
    ]
    assert not offenders


def test_no_area_of_the_client_hides_anothers_method():
    names = [name for area in Client.__bases__ for name in vars(area) if not name.startswith("__")]
    assert sorted(names) == sorted(set(names))


def commands(group, path=()):
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        yield pytest.param(command, id=" ".join([*path, name]))
        if hasattr(command, "list_commands"):
            yield from commands(command, [*path, name])


@pytest.mark.parametrize("command", list(commands(root())))
def test_every_command_has_help_and_takes_json(command):
    assert command.help
    assert any("--json" in parameter.opts for parameter in command.params)
