"""A channel to a gateway, with its key and TLS."""

from pathlib import Path

import grpc

from tocsin_common.errors import InvalidArgument
from tocsin_common.rpc.addresses import host_of, is_loopback
from tocsin_common.rpc.channel import Channel


def gateway_channel(server: str, *, key: str, ca_file: str, user: str) -> Channel:
    """`server` is HOST:PORT, with "https://" or "http://" before it to insist on TLS or on none.

    Otherwise TLS is used if there is a CA file, or if a key would leave this machine.
    """
    scheme, _, address = server.rstrip("/").rpartition("://")
    if scheme not in ("", "http", "https") or "/" in address:
        raise InvalidArgument(f"{server!r} is not a gateway's address, such as 127.0.0.1:8643.", reason="BAD_SETTING")
    if not (key.isascii() and key.isprintable()):
        raise InvalidArgument("The key holds characters that no key has.", reason="BAD_SETTING")
    credentials = None
    if scheme == "https" or (not scheme and (ca_file or (key and not is_loopback(host_of(address))))):
        try:
            credentials = grpc.ssl_channel_credentials(Path(ca_file).read_bytes() if ca_file else None)
        except OSError as error:
            raise InvalidArgument(
                f"Cannot read the CA file {ca_file}: {error.strerror}.", reason="BAD_SETTING"
            ) from None
    metadata = [("authorization", f"Bearer {key}")] if key else []
    return Channel(lambda _: address, metadata=metadata, user=user, credentials=credentials)
