"""Files that every replica can reach: models, and the input of running operations."""

from contextlib import AbstractContextManager, suppress
from functools import cached_property
from pathlib import Path
from typing import Any, BinaryIO, Literal, overload

from tocsin_common.files import atomic_write, is_partial


class FileStore:
    """A folder, or any address that fsspec knows, such as `s3://bucket/tocsin`. Paths are relative and use "/"."""

    def __init__(self, address: str) -> None:
        self._address = address

    @overload
    def open(self, path: str, mode: Literal["rb"]) -> BinaryIO: ...

    @overload
    def open(self, path: str, mode: Literal["wb"]) -> AbstractContextManager[BinaryIO]: ...

    def open(self, path: str, mode: str) -> AbstractContextManager[BinaryIO]:
        """A file that is being written appears only once it is whole and, in a folder, on the disk."""
        if "w" in mode:
            if "file" in self._system.protocol:
                return atomic_write(Path(self._full(path)))
            self._system.makedirs(self._full(path).rpartition("/")[0], exist_ok=True)
        return self._system.open(self._full(path), mode)

    def read(self, path: str) -> bytes:
        return self._system.cat_file(self._full(path))

    def write(self, path: str, content: bytes) -> None:
        with self.open(path, "wb") as file:
            file.write(content)

    def paths(self, folder: str) -> list[str]:
        """Every file below a folder."""
        found = self._system.find(self._full(folder))
        return [path.removeprefix(self._full("")) for path in found if not is_partial(path)]

    def delete(self, folder: str) -> None:
        """Delete a folder and all below it, if it exists."""
        with suppress(FileNotFoundError):
            self._system.rm(self._full(folder), recursive=True)

    @cached_property
    def _located(self) -> tuple[Any, str]:
        import fsspec

        return fsspec.url_to_fs(self._address, use_listings_cache=False)

    @property
    def _system(self) -> Any:
        return self._located[0]

    def _full(self, path: str) -> str:
        return f"{self._located[1].rstrip('/')}/{path}"
