import sqlite3
from concurrent.futures import ThreadPoolExecutor

import msgspec
import pytest

from tocsin.v1.models_pb2 import ListModelsRequest, Model
from tocsin_common.errors import (
    Aborted,
    AlreadyExists,
    DataLoss,
    FailedPrecondition,
    InvalidArgument,
    NotFound,
    ResourceExhausted,
)
from tocsin_common.leases import RecordLeases
from tocsin_common.records import Table
from tocsin_common.sqlite import Database


class Tally(msgspec.Struct):
    count: int = 0


def test_a_stale_revision_loses(runtime):
    table = Table(runtime.records, "tally", Tally)
    first = table.create("a", Tally(1))
    table.put("a", Tally(2), expect=first)
    with pytest.raises(Aborted):
        table.put("a", Tally(3), expect=first)
    with pytest.raises(AlreadyExists):
        table.create("a", Tally(4))
    assert table.get("a") == Tally(2)
    with pytest.raises(NotFound, match="no tally 'b'"):
        table.get("b")


def test_concurrent_updates_all_count(runtime):
    table = Table(runtime.records, "tally", Tally)

    def add(tally):
        tally.count += 1

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: table.update("a", add, default=Tally), range(40)))
    assert table.get("a").count == 40


def test_pages_cover_a_prefix_once_and_tokens_belong_to_their_request(runtime):
    table = Table(runtime.records, "thing", Model)
    table.put_many({f"{group}/{n}": Model(name=f"{group}{n}") for group in "abc" for n in range(5)})
    request, names = ListModelsRequest(page_size=2), []
    while True:
        page, token = table.page(request, "b/")
        names += [model.name for model in page]
        if not token:
            break
        request.page_token = token
    assert names == [f"b{n}" for n in range(5)]
    for wrong in ({"kind": "other", "page_token": request.page_token}, {"page_token": "é"}, {"page_size": -1}):
        with pytest.raises(InvalidArgument):
            table.page(ListModelsRequest(**wrong))


def test_a_record_from_a_later_release_is_refused(runtime):
    Table(runtime.records, "tally", Tally, format=2).put("a", Tally())
    with pytest.raises(FailedPrecondition, match="Upgrade"):
        Table(runtime.records, "tally", Tally).get("a")


def test_a_lease_has_one_holder_until_it_expires_or_is_released(runtime):
    now = [0.0]
    one, other = (RecordLeases(runtime.records, lambda: now[0]) for _ in range(2))
    assert one.acquire("poll", 10) and one.acquire("poll", 10) and not other.acquire("poll", 10)
    now[0] = 11
    assert other.acquire("poll", 10)
    one.release("poll")
    assert not one.acquire("poll", 10)
    other.release("poll")
    assert one.acquire("poll", 10)


def test_a_database_migrates_forward_and_refuses_to_go_back(tmp_path):
    path, first = tmp_path / "a.sqlite", "CREATE TABLE t (a); INSERT INTO t VALUES (1)"
    Database(path, [first]).close()
    database = Database(path, [first, "ALTER TABLE t ADD b DEFAULT 2"])
    with database.read() as connection:
        assert connection.execute("SELECT * FROM t").fetchall() == [(1, 2)]
    database.close()
    with pytest.raises(FailedPrecondition, match="format 2"):
        Database(path, [first])


def test_a_full_disk_is_named_and_harms_nothing(tmp_path):
    database = Database(tmp_path / "a.sqlite", ["CREATE TABLE t (a)"], pragmas=["max_page_count = 8"])
    with pytest.raises(ResourceExhausted, match="full"), database.write() as connection:
        connection.execute("INSERT INTO t VALUES (1)")
        connection.execute("INSERT INTO t VALUES (zeroblob(1000000))")
    with database.read() as connection:
        assert connection.execute("SELECT count(*) FROM t").fetchone() == (0,)
        with pytest.raises(sqlite3.OperationalError):
            connection.execute("SELECT nonsense")


def test_a_damaged_database_is_named(tmp_path):
    (tmp_path / "a.sqlite").write_bytes(b"not a database" * 100)
    with pytest.raises(DataLoss, match="damaged"):
        Database(tmp_path / "a.sqlite", [])
