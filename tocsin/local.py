"""How a command finds the `tocsin up` that is running on its data folder."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from tocsin_common.errors import FailedPrecondition
from tocsin_common.files import atomic_write

_LOCK, _ADDRESS = "up.lock", "up.address"


@contextmanager
def claim(folder: Path) -> Iterator[Callable[[str, str], None]]:
    """Be the folder's one `tocsin up`. Yields a function that publishes its gateway's address and token."""

    def publish(address: str, token: str) -> None:
        with atomic_write(folder / _ADDRESS) as file:
            Path(file.name).chmod(0o600)
            file.write(f"{address} {token}".encode())

    lock = FileLock(folder / _LOCK)
    try:
        # A command that is only looking holds the lock for an instant.
        lock.acquire(timeout=0.5)
    except Timeout:
        raise FailedPrecondition(f"Tocsin is already running on {folder}.", reason="ALREADY_RUNNING") from None
    try:
        (folder / _ADDRESS).unlink(missing_ok=True)
        yield publish
    finally:
        (folder / _ADDRESS).unlink(missing_ok=True)
        lock.release()


def running_gateway(folder: Path) -> list[str]:
    """Its gateway's address and token, if one is running. What a crash left behind is cleared."""
    if not (folder / _ADDRESS).exists():
        return []
    try:
        with FileLock(folder / _LOCK, timeout=0):
            (folder / _ADDRESS).unlink(missing_ok=True)
    except Timeout:
        with suppress(FileNotFoundError):
            return (folder / _ADDRESS).read_text().split()
    return []
