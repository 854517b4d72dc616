"""The client's link to the services, on which its methods are built."""

import getpass
import os
import weakref
from collections.abc import Iterable, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Self, TypeVar

import msgspec
from google.longrunning import operations_proto_pb2 as longrunning
from google.longrunning.operations_pb2_grpc import OperationsStub
from google.protobuf.message import Message
from google.rpc.status_pb2 import Status

from tocsin.client.remote import gateway_channel
from tocsin.local import running_gateway
from tocsin.v1.operations_pb2 import OperationMetadata
from tocsin_common.errors import TocsinError
from tocsin_common.progress import Progress
from tocsin_common.rpc.call import TOKEN_HEADER
from tocsin_common.rpc.channel import Channel
from tocsin_common.rpc.status import from_status
from tocsin_common.settings import Settings, load_settings

M = TypeVar("M", bound=Message)


class ClientSettings(msgspec.Struct):
    server: str = ""
    user: str = ""
    key: str = ""
    ca_file: str = ""


class Connection:
    """A link to a gateway, or to services of its own that it starts on demand and stops on `close`.

    Each argument defaults to the variable TOCSIN_ of its name. With no `server` (HOST:PORT), a `tocsin up` on the
    `data` folder is used if there is one. `key` and `ca_file` are for a gateway that needs them. Where no key says
    who is calling, histories record `user`, by default the login name. `environment` holds further settings for
    services that it starts itself.
    """

    def __init__(
        self,
        server: str = "",
        *,
        data: str | Path = "",
        user: str = "",
        key: str = "",
        ca_file: str | Path = "",
        environment: Mapping[str, str] = {},
    ) -> None:
        own = load_settings(ClientSettings)
        settings = Settings(data=str(data)) if data else load_settings(Settings)
        user = user or own.user or _login_name()
        self.server = server or ("" if data else own.server)
        self._supervisor = None
        resources = ExitStack()
        if self.server:
            self.channel = gateway_channel(
                self.server, key=key or own.key, ca_file=str(ca_file or own.ca_file), user=user
            )
        elif running := running_gateway(settings.data_folder):
            self.server, token = running
            self.channel = Channel(lambda _: running[0], metadata=[(TOKEN_HEADER, token)], user=user)
        else:
            from tocsin_common.supervisor import Supervisor

            self._supervisor = Supervisor(
                {
                    "TOCSIN_DATA": str(settings.data_folder),
                    "TOCSIN_BACKGROUND": "false",
                    "TOCSIN_GRPC_PORT": "",
                    "TOCSIN_HTTP_PORT": "",
                    "TOCSIN_LOG_LEVEL": os.environ.get("TOCSIN_LOG_LEVEL", "warning"),
                    **environment,
                }
            )
            resources.callback(self._supervisor.close)
            self.channel = Channel(
                self._supervisor.locate, metadata=[(TOKEN_HEADER, self._supervisor.token)], user=user
            )
        resources.callback(self.channel.close)
        self._close = weakref.finalize(self, resources.close)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._close()

    def prepare(self, *services: str) -> None:
        """Have embedded services start side by side now, instead of one after another as calls reach them."""
        if self._supervisor:
            self._supervisor.start(services)

    def wait(self, operation: longrunning.Operation, result_type: type[M], progress: Progress | None = None) -> M:
        """An operation's result, or its error. Ctrl-C cancels the operation."""
        operations = OperationsStub(self.channel)
        request = longrunning.WaitOperationRequest(name=operation.name, timeout={"nanos": 300_000_000})
        try:
            while not operation.done:
                operation = operations.WaitOperation(request)
                if progress:
                    metadata = OperationMetadata.FromString(operation.metadata.value)
                    progress(metadata.progress, metadata.stage)
        except KeyboardInterrupt:
            with suppress(TocsinError):
                operations.CancelOperation(longrunning.CancelOperationRequest(name=operation.name), timeout=2)
            raise
        if operation.HasField("error"):
            raise from_status(operation.error)
        return result_type.FromString(operation.response.value)


def raise_first_refusal(results: Iterable[Status]) -> None:
    """Raise the first error among the results of a batch."""
    for result in results:
        if result.code:
            raise from_status(result)


def _login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return ""
