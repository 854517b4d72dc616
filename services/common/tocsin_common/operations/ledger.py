"""The stored state of operations, and their staged input."""

import time
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from google.longrunning.operations_proto_pb2 import Operation
from google.protobuf import proto
from google.protobuf.message import Message

from tocsin.v1.operations_pb2 import OperationMetadata
from tocsin_common.errors import Aborted, ResourceExhausted, TocsinError
from tocsin_common.names import new_id
from tocsin_common.records import Records, Table
from tocsin_common.rpc.status import to_status
from tocsin_common.store import FileStore

M = TypeVar("M", bound=Message)

MAX_INPUT_BYTES = 8 * 2**30
SILENT_SECONDS = 60
"""An operation of which nothing is heard for this long has died with its service."""
KEPT_SECONDS = 30 * 24 * 3600
_RESERVE_BYTES = 2**17


def metadata_of(operation: Operation) -> OperationMetadata:
    return OperationMetadata.FromString(operation.metadata.value)


def interrupted(why: str) -> Aborted:
    return Aborted(f"The operation was interrupted: {why}. Start it again.", reason="OPERATION_INTERRUPTED")


class Ledger:
    """An operation's name is "operations/ID". Its input is deleted when it ends, however it ends."""

    def __init__(self, records: Records, store: FileStore) -> None:
        self._table = Table(records, "operation", Operation)
        self._store = store

    def create(self, service: str, job: str, creator: str) -> str:
        metadata = OperationMetadata(service=service, job=job, creator=creator, stage="Waiting to start")
        metadata.create_time.GetCurrentTime()
        metadata.update_time.GetCurrentTime()
        operation = Operation(name=f"operations/{new_id()}")
        operation.metadata.Pack(metadata)
        self._table.create(operation.name, operation)
        return operation.name

    def stage(self, name: str, requests: Iterable[Message]) -> None:
        # Deleted with the input, it leaves room to record the outcome even if the disk has filled meanwhile.
        self._store.write(f"{name}/reserve", bytes(_RESERVE_BYTES))
        with self._store.open(f"{name}/input", "wb") as file:
            for request in requests:
                proto.serialize_length_prefixed(request, file)  # type: ignore[arg-type]
                if file.tell() > MAX_INPUT_BYTES:
                    raise ResourceExhausted(f"The input is over {MAX_INPUT_BYTES >> 30} GB.", reason="INPUT_TOO_LARGE")

    def staged(self, name: str, kind: type[M]) -> Iterator[M]:
        with self._store.open(f"{name}/input", "rb") as file:
            while (request := proto.parse_length_prefixed(kind, file)) is not None:  # type: ignore[arg-type]
                yield request

    def read(self, name: str) -> Operation:
        return self._table.get(name)

    def get(self, name: str) -> Operation:
        """An operation as callers see it: ended, if its service has died."""
        return self._checked(self._table.get(name))

    def page(self, request: Any) -> tuple[list[Operation], str]:
        """Newest first, without their responses, which may be large."""
        operations, token = self._table.page(request)
        operations = [self._checked(operation) for operation in operations]
        for operation in operations:
            if operation.HasField("response"):
                operation.response.ClearField("value")
        return operations, token

    def note(self, name: str, **fields: Any) -> Operation:
        """Set fields of a running operation's metadata. With none, just record that it is alive."""
        return self._change(name, fields, lambda operation: None)

    def finish(self, name: str, outcome: Message | TocsinError) -> Operation:
        """Record how an operation ended, unless it already has."""

        def end(operation: Operation) -> None:
            operation.done = True
            if isinstance(outcome, TocsinError):
                operation.error.CopyFrom(to_status(outcome))
            else:
                operation.response.Pack(outcome)

        self._store.delete(name)
        return self._change(name, {} if isinstance(outcome, TocsinError) else {"progress": 1, "stage": "Done"}, end)

    def delete(self, name: str) -> None:
        self._table.delete(name)

    def sweep(self) -> None:
        """End the operations whose service died, and forget old ones."""
        for operation in map(self._checked, self._table.values()):
            if operation.done and _age(operation) > KEPT_SECONDS:
                self.delete(operation.name)

    def _checked(self, operation: Operation) -> Operation:
        if operation.done or _age(operation) < SILENT_SECONDS:
            return operation
        return self.finish(operation.name, interrupted("its service stopped answering"))

    def _change(self, name: str, fields: dict[str, Any], then: Callable[[Operation], None]) -> Operation:
        def change(operation: Operation) -> None:
            if not operation.done:
                metadata = metadata_of(operation)
                metadata.MergeFrom(OperationMetadata(**fields))
                metadata.update_time.GetCurrentTime()
                operation.metadata.Pack(metadata)
                then(operation)

        return self._table.update(name, change)


def _age(operation: Operation) -> float:
    return time.time() - metadata_of(operation).update_time.seconds
