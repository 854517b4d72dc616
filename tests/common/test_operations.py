import os
from unittest.mock import Mock

import pytest

from tests.support.waiting import eventually
from tocsin.v1.common_pb2 import Document
from tocsin_common.errors import InvalidArgument, ResourceExhausted, disk_full
from tocsin_common.operations import Operations, ledger, runner
from tocsin_common.operations.ledger import metadata_of
from tocsin_common.processes import start_child
from tocsin_common.rpc.status import from_status

NOTES = [Document(text="private"), Document(), Document(text="note")]


@pytest.fixture
def operations(runtime, tmp_path, monkeypatch, request):
    installed = tmp_path / "site" / "toy-1.dist-info"
    installed.mkdir(parents=True)
    (installed / "METADATA").write_text("Name: toy\nVersion: 1\n")
    (installed / "entry_points.txt").write_text("[tocsin.services]\ntoy = tests.support.toy_service:SERVICE\n")
    monkeypatch.setenv("PYTHONPATH", f"{installed.parent}{os.pathsep}{request.config.rootpath}")
    monkeypatch.setenv("TOCSIN_DATA", runtime.settings.data)
    opened = Operations("toy", runtime.ledger)
    yield opened
    opened.stop()
    assert runtime.store.paths("operations") == [], "staged input outlived its operation"


def ended(runtime, operation):
    eventually(lambda: runtime.ledger.get(operation.name).done)
    return runtime.ledger.get(operation.name)


def hanging(runtime, operations):
    operation = operations.start("hang", NOTES)
    eventually(lambda: metadata_of(runtime.ledger.get(operation.name)).stage == "Hanging")
    return operation


def test_a_job_reads_its_stream_and_returns_a_message(runtime, operations):
    operation = ended(runtime, operations.start("join", NOTES))
    assert Document.FromString(operation.response.value).text == "private  note"
    assert metadata_of(operation).progress == 1


@pytest.mark.parametrize(
    ("job", "reason"), [("refuse", "ONE_CLASS"), ("fault", "INTERNAL"), ("die", "OPERATION_INTERRUPTED")]
)
def test_every_failure_ends_the_operation_and_logs_no_private_text(runtime, operations, capfd, job, reason):
    error = from_status(ended(runtime, operations.start(job, NOTES)).error)
    assert error.reason == reason
    assert "private" not in capfd.readouterr().err + error.message


def test_cancelling_ends_a_job_that_never_looks_up(runtime, operations):
    operation = hanging(runtime, operations)
    runtime.ledger.note(operation.name, cancel_requested=True)
    assert from_status(ended(runtime, operation).error).code == "CANCELLED"


def test_stopping_the_service_ends_its_operations(runtime, operations):
    operation = hanging(runtime, operations)
    operations.stop()
    assert from_status(runtime.ledger.get(operation.name).error).code == "ABORTED"


def test_half_a_stream_starts_nothing(runtime, operations):
    def broken():
        yield NOTES[0]
        raise InvalidArgument("Line 2 is broken.")

    with pytest.raises(InvalidArgument):
        operations.start("join", broken())


def test_no_job_starts_without_its_input_even_if_that_cannot_be_recorded(runtime, monkeypatch):
    def full(*_):
        raise disk_full()

    launch = Mock()
    operations = Operations("toy", runtime.ledger, launch)
    monkeypatch.setattr(runtime.ledger, "stage", full)
    monkeypatch.setattr(runtime.ledger, "finish", full)
    with pytest.raises(ResourceExhausted):
        operations.start("join", NOTES)
    operations.stop()
    assert not launch.called


def test_a_job_that_loses_its_input_as_its_service_dies_counts_as_interrupted(runtime, operations):
    name = runtime.ledger.create("toy", "outrun", "tester")
    runtime.ledger.stage(name, NOTES)
    with start_child("tocsin_common.work", "toy", name) as job:
        eventually(lambda: metadata_of(runtime.ledger.get(name)).stage == "Reading")
        job.stdin.close()
    assert from_status(runtime.ledger.get(name).error).reason == "OPERATION_INTERRUPTED"


def test_an_operation_whose_service_vanished_is_ended_and_cleaned(runtime, monkeypatch):
    name = runtime.ledger.create("toy", "join", "tester")
    runtime.ledger.stage(name, NOTES)
    monkeypatch.setattr(ledger, "SILENT_SECONDS", 0)
    runtime.ledger.sweep()
    assert runtime.ledger.read(name).done
    assert runtime.store.paths("operations") == []


def test_a_third_operation_waits_and_one_past_the_limit_is_refused(runtime, operations, monkeypatch):
    monkeypatch.setattr(runner, "MAX_OPEN", 3)
    first, _ = hanging(runtime, operations), hanging(runtime, operations)
    third = operations.start("join", NOTES)
    with pytest.raises(ResourceExhausted, match="3 operations"):
        operations.start("join", NOTES)
    assert metadata_of(runtime.ledger.get(third.name)).stage == "Waiting to start"
    runtime.ledger.note(first.name, cancel_requested=True)
    assert ended(runtime, third).HasField("response")
