"""The front door's one rule for who may call what, and forwarding by service name."""

from collections.abc import Mapping

from tocsin.v1.options_pb2 import ROLE_UNSPECIFIED
from tocsin_common.errors import PermissionDenied
from tocsin_common.rpc.call import Call
from tocsin_common.rpc.channel import Channel
from tocsin_common.rpc.contract import Method, methods
from tocsin_common.rpc.server import Handler

LOOPBACK = "127.0.0.1"


def admit(method: Method, headers: Mapping[str, str], call: Call) -> None:
    if method.role == ROLE_UNSPECIFIED:
        raise PermissionDenied(f"{method.name} is not open to callers.", reason="METHOD_CLOSED")


def forwarders(channel: Channel) -> dict[str, Handler]:
    """A handler for every method of the contract, which passes its bytes on to the process that serves it."""

    def forwarder(path: str) -> Handler:
        send = channel.method(path)
        return lambda request, call: send(request)

    return {path: forwarder(path) for path in methods()}
