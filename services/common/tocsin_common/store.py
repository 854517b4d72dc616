"""Files that every replica can reach: models, and the input of running operations."""

from contextlib import suppress
from functools import cached_property
from typing import Any, BinaryIO


class FileStore:
    """A folder, or any address that fsspec knows, such as `s3://bucket/tocsin`. Paths are relative and use "/"."""

    def __init__(self, address: str) -> None:
        self._address = address

    def open(self, path: str, mode: str) -> BinaryIO:
        if "w" in mode:
            self._system.makedirs(self._full(path).rpartition("/")[0], exist_ok=True)
        return self._system.open(self._full(path), mode)

    def read(self, path: str) -> bytes:
        return self._system.cat_file(self._full(path))

    def write(self, path: str, content: bytes) -> None:
        with self.open(path, "wb") as file:
            file.write(content)

    def paths(self, folder: str) -> list[str]:
        """Every file below a folder."""
        return [path.removeprefix(self._full("")) for path in self._system.find(self._full(folder))]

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
