from unittest.mock import Mock

from tests.support.waiting import eventually
from tocsin_common import schedule
from tocsin_common.leases import RecordLeases


def test_one_replica_works_through_failures_and_another_takes_over(runtime, monkeypatch):
    monkeypatch.setattr(schedule, "LEASE_SECONDS", 3)
    monkeypatch.setattr(schedule, "log", Mock())  # drawing each traceback would take most of the time
    runs = []

    def start(name):
        def work():
            runs.append(name)
            raise RuntimeError("a failed run must not end the task")

        # The clock stands still, so a lease ends only by being handed on.
        task = schedule.PeriodicTask("poll", 0.01, work, RecordLeases(runtime.records, lambda: 0))
        task.start()
        return task

    first = start("first")
    eventually(lambda: runs)
    second = start("second")
    eventually(lambda: len(runs) > 40)
    assert set(runs) == {"first"}
    first.stop(120)
    eventually(lambda: "second" in runs)
    second.stop(120)
