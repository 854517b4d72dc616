"""Proving that an installation works, without touching what it holds."""

import os
import secrets
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial

from tocsin.client import Client
from tocsin_common.errors import FailedPrecondition, TocsinError
from tocsin_common.runtime import Runtime
from tocsin_common.settings import Settings, load_settings

_REPORT = "This test report is invented. Cholera has killed 4 people in Lusaka, Zambia."
# These keep no documents, so the deployed ones can take part.
_BORROWED = ("ner", "relevance")


@dataclass(frozen=True)
class Finding:
    check: str
    passed: bool
    problem: str = ""


def check_installation() -> Iterator[Finding]:
    """Check the installation that this process's settings describe."""
    with closing(Runtime("check", load_settings(Settings))) as runtime:
        checks: dict[str, Callable[[], object]] = {
            "Every service is ready": _services,
            "The records can be read": lambda: runtime.records.count("model"),
            "The file store can be written": partial(_file_store, runtime),
            "A report becomes a signal, in a scratch index": partial(_main_job, runtime.settings),
        }
        if runtime.settings.kubernetes:
            checks["The service accounts have their privileges"] = partial(_privileges, runtime)
        for name, check in checks.items():
            try:
                check()
            except (TocsinError, OSError) as error:
                yield Finding(name, False, str(error))
            else:
                yield Finding(name, True)


def _services() -> None:
    with Client() as client:
        _demand_none([f"{one.name}: {one.problem}" for one in client.health().services if not one.serving])


def _file_store(runtime: Runtime) -> None:
    folder = f"operations/check-{secrets.token_hex(4)}"
    runtime.store.write(f"{folder}/probe", b"probe")
    read, listed = runtime.store.read(f"{folder}/probe"), runtime.store.paths(folder)
    runtime.store.delete(folder)
    if (read, len(listed), runtime.store.paths(folder)) != (b"probe", 1, []):
        raise FailedPrecondition("A file was not read, listed or deleted as it was written.")


def _privileges(runtime: Runtime) -> None:
    from tocsin_common.cluster.privileges import missing_privileges

    _demand_none(list(missing_privileges(runtime.cluster)))


def _main_job(settings: Settings) -> None:
    prefix = f"{os.environ.get('TOCSIN_INDEX_PREFIX') or 'tocsin'}-check-{secrets.token_hex(4)}"
    environment = {
        "TOCSIN_INDEX_PREFIX": prefix,
        "TOCSIN_ADDRESSES": ",".join(one for one in settings.addresses if one.partition("=")[0] in _BORROWED),
        "TOCSIN_TOKEN": settings.token,
    }
    try:
        with tempfile.TemporaryDirectory() as folder, Client(data=folder, environment=environment) as client:
            _demand_none(client.ingest({"text": _REPORT, "published": str(datetime.now(UTC).date())}).problems)
            signals = list(client.signals("cholera"))
            if [(signal.country, signal.deaths) for signal in signals] != [("ZM", 4)]:
                raise FailedPrecondition("The report was stored, but did not become the signal that it should.")
            client.triage(signals[0].id, status="verified")
    except TocsinError:
        with suppress(TocsinError):
            _drop_indices(settings.index, prefix)
        raise
    _drop_indices(settings.index, prefix)


def _drop_indices(url: str, prefix: str) -> None:
    from tocsin_common.search_server import SearchServer, ServerSettings

    if url:
        with closing(SearchServer(url, load_settings(ServerSettings))) as server:
            for index in server.call("GET", f"/{prefix}-*/_alias"):
                server.call("DELETE", f"/{index}")


def _demand_none(problems: list[str]) -> None:
    if problems:
        raise FailedPrecondition(" ".join(problems))
