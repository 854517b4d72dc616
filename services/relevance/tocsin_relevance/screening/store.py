"""Screening projects in the shared records.

Citations never change, and decisions go into a log that only grows. An index says how the citations form records and
queues. A change writes a new index and then points the project at it, so a crash leaves the project as it was.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby

import msgspec

from tocsin.v1 import screening_pb2 as pb
from tocsin_common.errors import Aborted, AlreadyExists
from tocsin_common.names import new_id
from tocsin_common.records import Table
from tocsin_common.runtime import Runtime
from tocsin_common.slices import slices

_WRITTEN_AT_ONCE = 1000


class Project(msgspec.Struct):
    id: str
    """Unlike the name, it is never used again."""
    message: bytes
    index: str = ""
    features: str = ""
    """The name of the file of the records' vectors."""


class Entry(msgspec.Struct, array_like=True, gc=False):
    """What is known of a citation without reading it."""

    batch: str
    record: int
    source: str
    length: int
    prior: bool
    included: bool | None


class Index(msgspec.Struct):
    entries: list[Entry] = []
    router: str = ""
    queues: dict[str, list[int]] = {}
    experts: dict[str, str] = {}
    ranker: str = "svm-1"
    """The version that made the records' vectors, which stay until more citations are added."""

    def members(self) -> list[list[int]]:
        """The citations of each record, the fullest of those from the search first."""
        entries = self.entries
        order = sorted(range(len(entries)), key=lambda n: (entries[n].record, entries[n].prior, -entries[n].length))
        return [list(group) for _, group in groupby(order, lambda n: entries[n].record)]


class Claim(msgspec.Struct):
    """The records that a screener was last given."""

    places: list[int]
    stage: int
    queue: str
    pick: str
    expires: float


class Store:
    def __init__(self, runtime: Runtime) -> None:
        records, self._files = runtime.records, runtime.store
        self.projects = Table(records, "screening-project", Project)
        self.log = Table(records, "screening-decision", list[bytes])
        self.claims = Table(records, "screening-claim", Claim)
        self._indexes = Table(records, "screening-index", Index)
        self._citations = Table(records, "screening-citation", pb.Citation)

    def check_free(self, name: str) -> None:
        if self.projects.find(name):
            raise AlreadyExists(f"There is already a screening project {name!r}. Add to it, or choose another name.")

    def index(self, project: Project) -> Index:
        if (index := self._indexes.find(f"{project.id}/{project.index}")) is None:
            raise _changed()
        return index

    def features(self, project: Project) -> bytes:
        try:
            return self._files.read(f"screening/{project.id}/{project.features}/features.npz")
        except FileNotFoundError:
            raise _changed() from None

    def citation(self, project: Project, index: Index, number: int) -> pb.Citation:
        return self._citations.get(_key(project, index.entries[number].batch, number))

    def citations(self, project: Project, index: Index) -> Iterator[pb.Citation]:
        """All of them, in the order added."""
        for batch in dict.fromkeys(entry.batch for entry in index.entries):
            yield from self._citations.values(f"{project.id}/{batch}/")

    def commit(
        self, name: str, project: Project, index: Index, added: Sequence[pb.Citation] = (), features: bytes = b""
    ) -> None:
        """Make `index` the project's, unless somebody has changed it since `project` was read.

        `added` are the citations of its last entries, which are of one batch. A project with no index is new.
        """
        new = Project(project.id, project.message, new_id(), new_id() if features else project.features)
        numbered = list(enumerate(added, len(index.entries) - len(added)))
        for part in slices(numbered, _WRITTEN_AT_ONCE):
            self._citations.put_many({_key(project, index.entries[n].batch, n): citation for n, citation in part})
        self._indexes.put(f"{project.id}/{new.index}", index)
        if features:
            self._files.write(f"screening/{project.id}/{new.features}/features.npz", features)

        def point(stored: Project) -> None:
            if stored != project:
                raise _changed()
            stored.index, stored.features = new.index, new.features

        try:
            self.projects.update(name, point) if project.index else self.projects.create(name, new)
        except (Aborted, AlreadyExists):
            self._forget(new, kept=project)
            if added:
                self._citations.delete_all(f"{project.id}/{index.entries[-1].batch}/")
            raise
        if project.index:
            self._forget(project, kept=new)

    def delete(self, name: str) -> None:
        project = self.projects.get(name)
        self.projects.delete(name)
        for table in (self._indexes, self._citations, self.log, self.claims):
            table.delete_all(f"{project.id}/")
        self._files.delete(f"screening/{project.id}")

    def _forget(self, old: Project, kept: Project) -> None:
        self._indexes.delete(f"{old.id}/{old.index}")
        if old.features != kept.features:
            self._files.delete(f"screening/{old.id}/{old.features}")


def _key(project: Project, batch: str, number: int) -> str:
    return f"{project.id}/{batch}/{number:07}"


def _changed() -> Aborted:
    return Aborted("Somebody has just changed the project's citations or router. Try again.", reason="PROJECT_CHANGED")
