from tests.support.waiting import eventually
from tocsin_common import schedule
from tocsin_common.leases import RecordLeases


def test_one_replica_works_through_failures_and_another_takes_over(runtime, monkeypatch):
    monkeypatch.setattr(schedule, "LEASE_SECONDS", 3)
    runs = []

    def start(name):
        def work():
            runs.append(name)
            raise RuntimeError("a failed run must not end the task")

        task = schedule.PeriodicTask("poll", 0.01, work, RecordLeases(runtime.records))
        task.start()
        return task

    first = start("first")
    eventually(lambda: runs)
    second = start("second")
    eventually(lambda: len(runs) > 40)
    assert set(runs) == {"first"}
    first.stop(5)
    eventually(lambda: "second" in runs)
    second.stop(5)
