"""The installations and files that benchmarks work on."""

import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import cached_property
from itertools import count
from pathlib import Path

import msgspec
import psutil

from benchmarks.data import Row
from benchmarks.measuring import scratch
from benchmarks.wires import Grpc, Http
from tests.support.ports import free_port
from tocsin import Client
from tocsin.stack import Stack, run_stack
from tocsin_common.supervisor import Supervisor


class Installation:
    """A data folder with a gateway, which starts with `services` when it is first needed, and does no periodic work.

    A command on the folder does not find this gateway, so it starts services of its own.
    """

    def __init__(self, folder: Path, services: Sequence[str], key: str = "") -> None:
        """With a `key`, the gateway demands it."""
        self.folder, self._services, self._opened = folder, ("gateway", *services), ExitStack()
        self._key, self._headers = key, {"authorization": f"Bearer {key}"} if key else {}

    @cached_property
    def client(self) -> Client:
        return self._opened.enter_context(Client(self._addresses["GRPC"], key=self._key))

    @cached_property
    def grpc(self) -> Grpc:
        return self._opened.enter_context(closing(Grpc(self._addresses["GRPC"], self._headers)))

    @cached_property
    def http(self) -> Http:
        return self._opened.enter_context(closing(Http(f"http://{self._addresses['HTTP']}", self._headers)))

    def processes(self) -> list[psutil.Process]:
        """The services, and their workers."""
        roots = set(self._supervisor.process_ids().values())
        return [one for one in psutil.process_iter(["ppid"]) if not roots.isdisjoint((one.pid, one.info["ppid"]))]

    def close(self) -> None:
        self._opened.close()

    @cached_property
    def _addresses(self) -> dict[str, str]:
        ports = {"GRPC": free_port(), "HTTP": free_port()}
        settings = {f"TOCSIN_{protocol}_PORT": str(port) for protocol, port in ports.items()}
        settings |= {"TOCSIN_DATA": str(self.folder), "TOCSIN_BACKGROUND": "false", "TOCSIN_ADMIN_KEY": self._key}
        supervisor = self._supervisor = self._opened.enter_context(closing(Supervisor(settings)))
        supervisor.start(self._services)
        for name in self._services:
            supervisor.locate(name)
        return {protocol: f"127.0.0.1:{port}" for protocol, port in ports.items()}


class Workshop:
    """What the features of one area share. `passing` is closed after each measurement, and the rest at the end."""

    def __init__(self, services: Sequence[str]) -> None:
        self.lasting, self.passing = ExitStack(), ExitStack()
        self._folder, self._numbers = self.lasting.enter_context(scratch()), count()
        self._services = services
        self.shared = self.installation()

    def name(self) -> str:
        """One that has not been used."""
        return f"name-{next(self._numbers)}"

    def path(self, ending: str = "") -> Path:
        return self._folder / f"{self.name()}{ending}"

    def file(self, content: Iterable[Row] | bytes, ending: str = ".jsonl") -> Path:
        path = self.path(ending)
        path.write_bytes(content if isinstance(content, bytes) else msgspec.json.Encoder().encode_lines(content))
        self.passing.callback(path.unlink)
        return path

    def installation(self, key: str = "") -> Installation:
        return self.lasting.enter_context(closing(Installation(self.path(), self._services, key)))

    def fresh(self, *services: str, copy_of: Installation | None = None) -> Installation:
        """An installation for one measurement."""
        folder = self.passing.enter_context(scratch()) / "data"
        if copy_of:
            shutil.copytree(copy_of.folder, folder, ignore=shutil.ignore_patterns("*-shm"))
        return self.passing.enter_context(closing(Installation(folder, services)))

    def close(self) -> None:
        self.lasting.close()


@contextmanager
def stack(data: Path | None = None) -> Iterator[Stack]:
    """What `tocsin up` runs, by default on an empty data folder."""
    with scratch() as folder, run_stack(data or folder) as running:
        yield running


@contextmanager
def embedded() -> Iterator[Client]:
    """A client with services of its own, on an empty data folder."""
    with scratch() as folder, Client(data=folder) as client:
        yield client
