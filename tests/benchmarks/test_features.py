"""The benchmarks load, cover every command and service, and ask for what exists. None of this needs the data sets."""

from collections.abc import Iterator
from contextlib import closing
from itertools import cycle, islice
from unittest.mock import MagicMock, create_autospec

import pytest

from benchmarks import data, installations
from benchmarks.catalogue import FEATURES, declared, modules
from benchmarks.wires import METHODS, Grpc
from tests.support.topics import tagged_pages
from tocsin import Client
from tocsin.backups import write_backup
from tocsin.cli.main import root
from tocsin.v1.backup_pb2 import BackupPart
from tocsin.v1.signals_pb2 import Signal, Story

ALL = {name: (module, one) for module in modules() for name, one in declared(module).items()}
DECLARED = {name: one for name, (module, one) in ALL.items() if module.startswith(FEATURES)}
# `up` is timed, and these two do the same.
LIKE_UP = {"demo", "serve"}


def invented_rows(*patterns):
    """With the fields of every data set."""
    common = {"published": "2010-03-01", "language": "en", "icd9": ["486"], "freq": 52, "counts": [1] * 400}
    return [
        row | common | {"relevant": odd, "included": odd, "spans": [0] * odd, "domain": row["tags"][0]}
        for row, odd in zip(tagged_pages(60), cycle((True, False)))
    ]


class Rehearsal(Grpc):
    """Builds each request, so that a wrong field is an error, and gives empty responses."""

    def __init__(self):
        self.services = set()

    def send(self, method, requests):
        assert [method.request_type(**request) for request in islice(requests, 3)]
        self.services.add(method.service)
        done = {"done": True} if method.response_type.DESCRIPTOR.name == "Operation" else {}
        return [method.response_type(**done)]

    def result(self, operation):
        return MagicMock()


@pytest.fixture(scope="module")
def jobs():
    """Every feature's smallest job, made with a client that only checks its methods' signatures."""
    client = create_autospec(Client, instance=True)
    client.signals.return_value = [Signal(id="signal", stories=1)]
    client.stories.return_value = iter([Story(first={"key": "key"})])
    client.export_backup.side_effect = lambda path: write_backup(path, [BackupPart(summary={})])
    with pytest.MonkeyPatch.context() as patch, closing(installations.Workshop(())) as shop, shop.passing:
        patch.setattr(data, "rows", invented_rows)
        patch.setattr(installations.Installation, "client", client)
        patch.setattr(installations.shutil, "copytree", lambda *_, **__: None)
        yield client, {name: one.make(shop, one.least) for name, one in DECLARED.items()}


def test_no_two_benchmarks_share_a_name():
    assert len(ALL) == sum(len(declared(module)) for module in modules())


def test_every_command_is_timed(jobs):
    timed = {job.command[0] for job in jobs[1].values() if job.command} | ALL.keys()
    assert set(root().list_commands(None)) - timed == LIKE_UP


@pytest.mark.parametrize("name", DECLARED)
def test_a_feature_uses_options_and_methods_that_exist(jobs, name):
    client, job = jobs[0], jobs[1][name]
    if job.command:
        command, words = root(), list(map(str, job.command))
        while words and hasattr(command, "get_command") and (below := command.get_command(None, words[0])):
            command, words = below, words[1:]
        command.make_context(name, [*words, "--json"]).close()
    if job.python:
        job.python(client)


def test_every_service_is_called_with_fields_that_exist(jobs):
    wire = Rehearsal()
    for job in jobs[1].values():
        if job.calls and isinstance(results := job.calls(wire), Iterator):
            list(results)
    assert wire.services == {method.service for method in METHODS.values()}
