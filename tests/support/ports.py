"""Ports for servers that must be told theirs in advance."""

import socket
from contextlib import suppress

# Below those that the system hands out unasked, and those that `run_stack` chooses from.
_PORTS = range(12_000, 20_000)
_claims = []


def free_port():
    """A TCP port that nothing else will be given while this process lives.

    Test processes claim one by holding the UDP port of the same number.
    """
    for port in _PORTS:
        with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as claim:
            claim.bind(("127.0.0.1", port))
            socket.create_server(("127.0.0.1", port)).close()
            _claims.append(claim.dup())
            return port
    raise AssertionError("no port is free")
