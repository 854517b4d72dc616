"""Searching, exporting, importing and deleting from the command line."""

import gzip
from contextlib import closing

import pytest

from tests.support.archive import day, report
from tests.support.commands import Command
from tests.support.replica import open_replica
from tocsin.backups import read_backup, write_backup
from tocsin.v1.backup_pb2 import BackupPart
from tocsin_common.errors import FailedPrecondition, InvalidArgument
from tocsin_common.runtime import Runtime
from tocsin_common.settings import Settings

HEADER, END = BackupPart(header={"format": 1}), BackupPart(summary={})


@pytest.fixture
def filled(tocsin, client):
    with open_replica({}, tocsin.data, client) as replica:
        replica.store(report(0, id="a", cases=12), report(3, "ebola", "UG", id="b", source="blog", host="animal"))
        yield replica


def test_signals_and_documents_are_searched_counted_and_limited(tocsin, filled):
    (found,) = tocsin.json("signals", "Vibrio cholerae", "-haiti", "--country", "ke", "--until", day(0), "--limit", 0)
    assert (found["condition"], found["country"], found["alert_days"], found["stories"]) == (
        "cholera",
        "KE",
        [day(0)],
        1,
    )
    done = tocsin("signals", "--sort", "cases desc", "--limit", 1)
    assert "Kenya" in done.stdout and "Uganda" not in done.stdout and "--limit 0" in done.stderr
    (facet,) = tocsin.json("documents", "--where", "host=animal", "--facets", "source")
    assert [(value["value"], value["count"]) for value in facet["values"]] == [("blog", 1)]
    assert "2024-03-14" in tocsin("signals", "--since", "soon", status=2).stderr
    assert "--country" in tocsin("signals", "--contry", "KE", status=2).stderr


def test_deleting_needs_a_yes(tocsin, filled):
    assert "Delete 1 document for good?" in tocsin("delete", "--source", "blog", input="", status=2).stderr
    assert filled.find_documents().total == 2
    for unset in (("--source", "blog", "--before", ""), ("--source", "", "--before", "2999-01-01")):
        assert "It is empty" in tocsin("delete", *unset, "--yes", status=2).stderr
    assert tocsin.json("delete", "--source", "blog", "--yes") == [{"documents": 1, "changed_signals": 1}]


def test_a_backup_carries_records_and_files_of_any_kind(tocsin, filled, runtime, tmp_path):
    weights = bytes(range(256)) * 5000
    runtime.store.write("models/x/arrays", weights)
    runtime.store.write("empty", b"")
    runtime.store.write("operations/1/input", b"private")
    runtime.records.put_many("later-kind", {"": b"0", "a": b"1", "b": b"2"}, 7)
    filled.call("TriageSignal", id=filled.signals()[0].id, note="Called the ministry")
    backup, other = tmp_path / "all.backup", Command(tmp_path / "other")
    (exported,) = tocsin.json("export", backup)
    assert (exported["documents"], exported["signals"], exported["files"]) == (2, 2, 2)
    assert not backup.stat().st_mode & 0o077
    assert "--force" in tocsin("export", backup, status=1).stderr

    with closing(Runtime("test", Settings(data=str(other.data)))) as target:
        target.records.put("later-kind", "b", b"mine", 7)
        target.store.write("models/x/arrays", weights[:10])  # as an interrupted import leaves it
        (imported,) = other.json("import", backup, status=3)
        assert imported == exported | {"records": exported["records"] - 1, "kept": 1, "conflicts": ["later-kind/b"]}
        assert [target.records.get("later-kind", key)[1:3] for key in ("", "a", "b")] == [
            (b"0", 7),
            (b"1", 7),
            (b"mine", 7),
        ]
        assert (target.store.read("models/x/arrays"), target.store.paths("")) == (weights, ["empty", "models/x/arrays"])
    (signal,) = other.json("signals", "--id", filled.signals()[0].id)
    assert signal["history"][0]["note"] == "Called the ministry"


def test_a_file_that_is_no_whole_backup_is_refused(tmp_path):
    path = tmp_path / "backup"
    write_backup(path, [HEADER, END])
    whole = path.read_bytes()
    assert list(read_backup(path)) == [HEADER, END]
    write_backup(path, [HEADER])
    for content, cause in (
        (path.read_bytes(), "cut short"),
        (whole[:-5], "cut short"),
        (gzip.compress(b"{}"), "tocsin ingest"),
        (b"id,text", "tocsin ingest"),
    ):
        path.write_bytes(content)
        with pytest.raises(InvalidArgument, match=cause):
            list(read_backup(path))


def test_a_backup_cannot_write_outside_the_store_or_be_of_a_later_format(fresh_client, tmp_path):
    path = tmp_path / "backup"
    for name in ("../escaped", str(tmp_path / "escaped"), "a/../../escaped", "..\\escaped", ""):
        write_backup(path, [HEADER, BackupPart(file={"path": name, "content": b"x", "last": True}), END])
        with pytest.raises(InvalidArgument, match="out of place"):
            fresh_client.import_backup(path)
    assert not list(tmp_path.rglob("escaped"))
    write_backup(path, [BackupPart(header={"format": 2}), END])
    with pytest.raises(FailedPrecondition, match="format 2"):
        fresh_client.import_backup(path)
