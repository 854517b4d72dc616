"""The log of a task's labels or a project's decisions, which only grows and which any replica can add to."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from google.protobuf.message import Message

from tocsin_common.errors import AlreadyExists
from tocsin_common.records import Table

M = TypeVar("M", bound=Message)


class Log(Generic[M]):
    """The entries under `owner` in a table. `apply` is given each message once, in the same order in every replica."""

    def __init__(self, table: Table[list[bytes]], owner: str, kind: type[M], apply: Callable[[M], object]) -> None:
        self._table, self._owner, self._kind, self._apply = table, owner, kind, apply
        self._entries = 0

    def catch_up(self) -> None:
        """Take in what other replicas have stored."""
        for _, entry in self._table.items(f"{self._owner}/", after=self._key(self._entries)):
            self._take(list(map(self._kind.FromString, entry)))

    def append(self, messages: Sequence[M]) -> None:
        """Store messages, all or none."""
        while messages:
            try:
                self._table.create(self._key(self._entries + 1), [one.SerializeToString() for one in messages])
            except AlreadyExists:
                self.catch_up()
            else:
                self._take(messages)
                return

    def _take(self, messages: Sequence[M]) -> None:
        self._entries += 1
        for message in messages:
            self._apply(message)

    def _key(self, number: int) -> str:
        return f"{self._owner}/{number:09}"
