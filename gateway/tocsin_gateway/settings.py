"""The gateway's settings. `docs/settings.md` describes each."""

from typing import Annotated

import msgspec

from tocsin_common.settings import Port, Positive

Secret = Annotated[str, msgspec.Meta(min_length=24)]


class GatewaySettings(msgspec.Struct, frozen=True):
    """The front door opens only if a port is set: a command's own gateway has none."""

    host: str = "127.0.0.1"
    grpc_port: Port | None = None
    http_port: Port | None = None
    allowed_hosts: tuple[str, ...] = ()
    tls_cert_file: str = ""
    tls_key_file: str = ""
    admin_key: Secret = ""
    calls_a_minute: Positive = 12_000
    proxy_secret: Secret = ""
    proxy_user_header: str = "x-forwarded-user"
    proxy_groups_header: str = "x-forwarded-groups"
    proxy_analyst_groups: tuple[str, ...] = ()
    proxy_admin_groups: tuple[str, ...] = ()
