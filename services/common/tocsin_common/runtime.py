"""All that a service or job is given to work with."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path

from tocsin_common.cluster.api import Cluster
from tocsin_common.cluster.jobs import JobWorker
from tocsin_common.cluster.leases import ClusterLeases
from tocsin_common.errors import FailedPrecondition
from tocsin_common.leases import Leases, RecordLeases
from tocsin_common.models import Models
from tocsin_common.operations import Ledger, Operations
from tocsin_common.operations.runner import ChildWorker, Worker
from tocsin_common.records import Records
from tocsin_common.records.backends import open_records
from tocsin_common.rpc.call import TOKEN_HEADER
from tocsin_common.rpc.channel import Channel
from tocsin_common.schedule import PeriodicTask
from tocsin_common.service import shipped_models
from tocsin_common.settings import Settings
from tocsin_common.store import FileStore
from tocsin_common.supervisor import ask_supervisor


class Runtime:
    """Each part opens on first use, and `close` closes them in reverse order."""

    def __init__(self, service: str, settings: Settings) -> None:
        self.service = service
        self.settings = settings
        self._closing = ExitStack()
        self._stopping = self._closing.enter_context(ExitStack())
        self._tasks: list[PeriodicTask] = []

    @cached_property
    def channel(self) -> Channel:
        """For stubs of other services. Embedded, a service is started by the first call to it."""
        channel = Channel(self._locate, metadata=[(TOKEN_HEADER, self.settings.token)], user=self.service)
        self.on_close(channel.close)
        return channel

    @cached_property
    def records(self) -> Records:
        records = open_records(self.settings)
        self.on_close(records.close)
        return records

    @cached_property
    def store(self) -> FileStore:
        return FileStore(self.settings.model_store or str(self.settings.make_data_folder() / "files"))

    @cached_property
    def models(self) -> Models:
        return Models(self.records, self.store, shipped_models())

    @cached_property
    def ledger(self) -> Ledger:
        return Ledger(self.records, self.store)

    @cached_property
    def operations(self) -> Operations:
        operations = Operations(self.service, self.ledger, self._launch)
        self.on_close(operations.stop)
        return operations

    @cached_property
    def leases(self) -> Leases:
        if self.settings.kubernetes:
            return ClusterLeases(self.cluster)
        return RecordLeases(self.records)

    @cached_property
    def cluster(self) -> Cluster:
        return Cluster(Path(self.settings.service_account_folder))

    def every(self, seconds: float, name: str, work: Callable[[], object]) -> None:
        """Once the service is ready, call `work` now and then, in one replica only. One-off commands never do."""
        if self.settings.background:
            self._tasks.append(PeriodicTask(name, seconds, work, self.leases))

    def start_tasks(self) -> None:
        for task in self._tasks:
            task.start()
            self._closing.callback(task.stop, self.settings.stop_seconds / 4)

    def before_stop(self, action: Callable[[], object]) -> None:
        """Have `action` called while the service still answers calls."""
        self._stopping.callback(action)

    def stopping(self) -> None:
        self._stopping.close()

    def on_close(self, action: Callable[[], object]) -> None:
        self._closing.callback(action)

    def close(self) -> None:
        self._closing.close()

    def _launch(self, service: str, operation: str) -> Worker:
        if self.settings.kubernetes:
            return JobWorker(self.cluster, self.settings.job_memory, service, operation)
        return ChildWorker(service, operation)

    def _locate(self, service: str) -> str:
        if address := self.settings.address_of(service):
            return address
        if self.settings.supervisor:
            return ask_supervisor(self.settings.supervisor, self.settings.token, service)
        raise FailedPrecondition(
            f"The address of the {service} service is unknown: add {service}=HOST:PORT to TOCSIN_ADDRESSES.",
            reason="NO_ADDRESS",
        )
