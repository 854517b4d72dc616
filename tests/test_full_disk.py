"""A disk that really fills: each write is kept or refused with a clear error, and work resumes with room.

Each test runs this file in a mount namespace of its own, on a small disk in memory that nothing else can see.
"""

import os
import random
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from tests.support.samples import CHOLERA, ILL, ILLNESS_EXAMPLES
from tests.support.waiting import eventually
from tocsin import Client
from tocsin.stack import run_stack
from tocsin.v1.models_pb2 import Model
from tocsin.v1.relevance_pb2 import TrainFilterRequest
from tocsin.v1.relevance_pb2_grpc import RelevanceServiceStub
from tocsin_common.errors import ResourceExhausted

ON_A_SMALL_DISK = ["unshare", "--user", "--map-root-user", "--mount", "sh", "-c"]
MOUNT_AND_RUN = 'mount -t tmpfs -o size=64m tmpfs "$0" && exec "$@"'


@contextmanager
def full(disk, *, but=0):
    """Leave only so many bytes free."""
    with tempfile.TemporaryFile(buffering=0, dir=disk) as filler:
        with suppress(OSError):
            while True:
                filler.write(bytes(2**12))
        filler.truncate(filler.tell() - but)
        yield


def accepted(action, *arguments, **options):
    """Whether an action is acknowledged. If not, the error must blame the disk."""
    try:
        action(*arguments, **options)
    except ResourceExhausted as refusal:
        assert refusal.reason == "DISK_FULL" and "is full" in str(refusal)
        return False
    return True


def reports(count):
    draw = random.Random(0)
    return [
        {"id": str(n), "text": f"Anthrax has infected 3 people in Peru. {draw.randbytes(200).hex(' ', 4)}"}
        | {"published": "2024-03-04"}
        for n in range(count)
    ]


def backup_before_a_refusal(client, backup):
    """The earlier backup, if a new one was refused. It is so small that any room which is freed meanwhile will do."""
    earlier = backup.read_bytes()
    with full(backup.parent):
        return not accepted(client.export_backup, backup) and earlier


def running(disk):
    os.dup2(os.open(disk / "log", os.O_WRONLY | os.O_CREAT), 2)
    sys.stderr = sys.stdout
    with run_stack(disk / "data") as stack, Client(stack.gateway) as client:
        client.ingest(CHOLERA)
        signal = next(client.signals())
        client.train_filter("sturdy", ILLNESS_EXAMPLES, embeddings=False)
        client.export_backup(backup := disk / "backup")
        processes = stack.supervisor.process_ids()
        files = set((disk / "data" / "files").rglob("*.*"))

        # No one small write is sure to be refused, since a file may have room left in it. Each is refused or kept.
        with full(disk, but=2**18):
            notes = [note for note in map(str, range(100)) if accepted(client.triage, signal.id, note=note)]
        assert 0 < len(notes) < 50  # so many are refused that the log, too, needs room
        good_backup = eventually(lambda: backup_before_a_refusal(client, backup))
        with full(disk):
            assert not accepted(client.ingest, reports(1000))
            assert not accepted(client.train_filter, "sturdy", ILLNESS_EXAMPLES, embeddings=False)
            assert [found.id for found in client.signals("cholera")] == [signal.id]
            assert next(client.classify(ILL, model="sturdy")).relevant
        request = TrainFilterRequest(name="sturdy", examples=ILLNESS_EXAMPLES, options={"embeddings": False})
        with full(disk, but=2**20):  # so that the rest fills long before the job can have started
            started = RelevanceServiceStub(client.channel).TrainFilter(iter([request]))
            with full(disk):
                assert not accepted(client.wait, started, Model)
        with full(disk, but=2**20):
            assert not accepted(client.ingest, reports(1000))

        assert backup.read_bytes() == good_backup and not list(disk.glob(".backup*"))
        assert set((disk / "data" / "files").rglob("*.*")) == files and client.model("sturdy").version == 1
        client.ingest(reports(1000))
        assert sorted(found.documents for found in client.signals()) == [2, 1000]
        assert [entry.note for entry in client.triage(signal.id, note="Kept").history] == [*notes, "Kept"]
        assert client.train_filter("sturdy", ILLNESS_EXAMPLES, embeddings=False).version > 1
        eventually(lambda: all(operation.done for operation in client.operations()))
        assert stack.supervisor.process_ids() == processes
    assert "Traceback" not in (log := (disk / "log").read_text()), log


def restoring(disk):
    with Client(data=disk / "old") as client:
        client.ingest(CHOLERA + reports(500))
        client.export_backup(disk / "backup")
    with Client(data=disk / "new") as client:
        with full(disk):
            assert not accepted(client.status)  # its service cannot even start
        assert client.status().documents == 0
        with full(disk, but=2**18):
            assert not accepted(client.import_backup, disk / "backup")
        client.import_backup(disk / "backup")
        assert sorted(found.documents for found in client.signals()) == [2, 500]


@pytest.mark.parametrize("scene", [running, restoring])
def test_a_full_disk_harms_nothing(tmp_path, scene):
    command = [*ON_A_SMALL_DISK, MOUNT_AND_RUN, tmp_path]
    if not shutil.which("unshare") or subprocess.run([*command, "true"]).returncode:
        pytest.skip("needs a mount namespace")
    command += [sys.executable, "-m", "tests.test_full_disk", scene.__name__, tmp_path]
    done = subprocess.run(command, cwd=Path(__file__).parents[1], stdout=subprocess.PIPE, text=True)
    assert done.returncode == 0, done.stdout


if __name__ == "__main__":
    globals()[sys.argv[1]](Path(sys.argv[2]))
