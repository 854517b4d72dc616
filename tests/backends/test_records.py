"""What the Records interface promises."""

import secrets
from concurrent.futures import ThreadPoolExecutor

import pytest

from tocsin_common.records import ABSENT, Table


@pytest.fixture
def records(shared):
    return shared.records


@pytest.fixture
def kind():
    return f"kind-{secrets.token_hex(4)}"


def test_a_record_comes_back_as_it_was_put(records, kind):
    key, value = "é/" + "long" * 500, bytes(range(256))
    revision = records.put(kind, key, value, 3)
    assert records.get(kind, key) == (key, value, 3, revision)
    assert records.scan(kind, limit=5) == [(key, value, 3, revision)]
    assert records.get(kind, "other") is None
    assert records.get("other", key) is None
    assert records.put(kind, key, b"", 1) != revision
    assert records.get(kind, key).value == b""


def test_a_write_needs_the_revision_that_it_expects(records, kind):
    first = records.put(kind, "a", b"1", 1, expect=ABSENT)
    assert records.put(kind, "a", b"2", 1, expect=ABSENT) is None
    second = records.put(kind, "a", b"2", 1, expect=first)
    for stale in (first, "nonsense", "0", "-5", "f" * 40, "100000"):
        assert records.put(kind, "a", b"3", 1, expect=stale) is None
        assert not records.delete(kind, "a", expect=stale)
    assert not records.delete(kind, "a", expect=ABSENT)
    assert records.get(kind, "a").value == b"2"
    assert records.delete(kind, "a", expect=second)
    assert not records.delete(kind, "a")
    assert records.put(kind, "a", b"4", 1, expect=second) is None
    assert records.put(kind, "a", b"4", 1, expect=ABSENT) not in (None, first, second)


def test_many_are_created_at_once_and_none_is_overwritten(records, kind):
    revision = records.put(kind, "b", b"old", 1)
    assert records.create_many(kind, dict.fromkeys("abc", b"new"), 2) == {"a", "c"}
    assert [record[:3] for record in records.scan(kind, limit=5)] == [
        ("a", b"new", 2),
        ("b", b"old", 1),
        ("c", b"new", 2),
    ]
    assert records.get(kind, "b").revision == revision
    assert records.put(kind, "a", b"newer", 2, expect=records.get(kind, "a").revision)
    assert records.create_many(kind, {}, 2) == set()


def test_keys_are_listed_by_code_point_within_a_prefix(records, kind):
    keys = ["A", "a", "a/1", "a/10", "a/2", "a/*", "a/é", "a/\uffee", "a/🦠", "b"]
    records.put_many(kind, dict.fromkeys(keys, b"x"), 1)

    def listed(**options):
        return [record.key for record in records.scan(kind, **{"limit": 100} | options)]

    assert listed() == sorted(keys)
    assert listed(prefix="a/", after="a/10", limit=3) == ["a/2", "a/é", "a/\uffee"]
    assert listed(prefix="a/*") == ["a/*"]
    assert (records.count(kind), records.count(kind, prefix="a/")) == (10, 7)
    assert kind in records.kinds()
    records.delete_all(kind, prefix="a")
    assert listed() == ["A", "b"]
    records.delete_all(kind, prefix="")
    assert kind not in records.kinds()


def test_no_concurrent_update_is_lost(records, kind):
    table = Table(records, kind, list[int])
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda number: table.update("all", lambda seen: seen.append(number), default=list), range(12)))
    assert sorted(table.get("all")) == list(range(12))
