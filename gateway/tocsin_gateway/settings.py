"""The gateway's settings."""

import msgspec

from tocsin_common.settings import Port


class GatewaySettings(msgspec.Struct, frozen=True):
    """The front door opens only if a port is set: a command's own gateway has none."""

    grpc_port: Port | None = None
    http_port: Port | None = None
