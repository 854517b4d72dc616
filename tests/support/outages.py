"""Taking one service of a running stack down."""

import threading
from contextlib import contextmanager
from unittest.mock import patch

import psutil

from tests.support.waiting import eventually
from tocsin import Client


def process_of(stack, name):
    return psutil.Process(stack.supervisor.process_ids()[name])


def unhealthy(client):
    return [service.name for service in client.health().services if not service.serving]


@contextmanager
def down(stack, name):
    """Kill a service, and have its restart wait until the block ends."""
    launch, released = stack.supervisor._launch, threading.Event()
    with Client(stack.gateway) as client:
        with patch.object(stack.supervisor, "_launch", lambda *arguments: released.wait() and launch(*arguments)):
            process_of(stack, name).kill()
            try:
                eventually(lambda: name in unhealthy(client), 120)
                yield
            finally:
                released.set()
        eventually(lambda: not unhealthy(client), 120)
