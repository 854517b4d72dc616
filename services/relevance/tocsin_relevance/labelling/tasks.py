"""Labelling tasks in the shared records.

A task's items are stored in batches, which change only when a document is deleted, and its labels in a log that only
grows. A batch counts once the task lists it, so a crash while adding leaves the task as it was. Everything else is
rebuilt from those two, in any replica.
"""

import io
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import accumulate
from typing import TYPE_CHECKING

import msgspec
import numpy as np
from numpy.typing import NDArray

from tocsin.v1 import labelling_pb2 as pb
from tocsin.v1.common_pb2 import Document
from tocsin_common.errors import AlreadyExists, InvalidArgument
from tocsin_common.names import new_id
from tocsin_common.records import Table
from tocsin_common.runtime import Runtime
from tocsin_common.slices import slices
from tocsin_relevance.labelling.options import Options
from tocsin_relevance.labelling.votes import Answer, Ballots, wilson_interval
from tocsin_relevance.log import Log
from tocsin_relevance.messages import plain_reading

if TYPE_CHECKING:
    from tocsin_relevance.labelling.session import Session

MAX_ITEMS = 200_000
IMPORT, RESOLUTION = "import", "resolution"

_CLAIM_SECONDS = 600
_KEPT_OPEN = 4
_WRITTEN_AT_ONCE = 1000


class _Batch(msgspec.Struct):
    id: str
    size: int
    languages: list[str]


class _Task(msgspec.Struct):
    id: str
    """Unlike the name, it is never used again."""
    message: bytes
    batches: list[_Batch] = []
    erased: list[int] = []
    """The places of the items whose documents have been deleted. Their labels count for nothing."""


class _Imported(msgspec.Struct):
    """The labels that came with a batch. Their items count from the batch's start."""

    labels: list[bytes]
    gold: list[int]


class _Claim(msgspec.Struct):
    items: list[int]
    expires: float


def options_of(message: pb.LabellingOptions) -> Options:
    return Options(**{field.name: value for field, value in message.ListFields() if field.name != "embeddings"})


class Tasks:
    def __init__(self, runtime: Runtime) -> None:
        self.runtime = runtime
        records = runtime.records
        self.tasks = Table(records, "labelling-task", _Task)
        self.documents = Table(records, "labelling-item", Document)
        self.imported = Table(records, "labelling-import", _Imported)
        self.log = Table(records, "labelling-answer", list[bytes])
        self.claims = Table(records, "labelling-claim", _Claim)
        self._open: OrderedDict[str, OpenTask] = OrderedDict()
        self._opening = threading.Lock()

    def check_free(self, name: str) -> None:
        if self.tasks.find(name):
            raise AlreadyExists(f"There is already a labelling task {name!r}. Add to it, or choose another name.")

    def create(self, task: pb.LabellingTask, items: "NewItems") -> None:
        stored = _Task(new_id(), task.SerializeToString())
        stored.batches.append(self._write(stored.id, items))
        try:
            self.tasks.create(task.name, stored)
        except AlreadyExists:
            self._erase(stored.id)
            raise

    def add(self, name: str, items: "NewItems") -> None:
        task_id = self.tasks.get(name).id
        batch = self._write(task_id, items)

        def append(task: _Task) -> None:
            if task.id != task_id:
                raise InvalidArgument(f"The task {name!r} was deleted while the items were being added.")
            task.batches.append(batch)

        self.tasks.update(name, append)

    def delete(self, name: str) -> None:
        task = self.tasks.get(name)
        self.tasks.delete(name)
        self._erase(task.id)
        with self._opening:
            self._open.pop(task.id, None)

    def erase_items(self, name: str, is_deleted: Callable[[Document], bool]) -> None:
        """Empty the items whose documents are deleted. The others keep their numbers."""
        stored, start = self.tasks.get(name), 0
        for batch in stored.batches:
            documents = self.documents.values(f"{stored.id}/{batch.id}/")
            if rows := [row for row, document in enumerate(documents) if is_deleted(document)]:
                self._mark_erased(name, {start + row for row in rows})
                if pb.LabellingTask.FromString(stored.message).options.embeddings:
                    embeddings = self.read_embeddings(stored.id, batch)
                    embeddings[rows] = 0
                    self._write_embeddings(stored.id, batch, embeddings)
                # Last, so that after a crash they are found again.
                self.documents.put_many({_item_key(stored.id, batch, row + 1): Document() for row in rows})
            start += batch.size

    @contextmanager
    def open(self, name: str, *, keep: bool = True) -> Iterator["OpenTask"]:
        """A task, up to date and for this thread alone. Without `keep` it pushes no other out of memory."""
        stored = self.tasks.get(name)
        with self._opening:
            task = self._open.get(stored.id)
            if task is None or task.stored != stored:
                task = OpenTask(self, stored)
            if keep:
                self._open[stored.id] = task
                self._open.move_to_end(stored.id)
                if len(self._open) > _KEPT_OPEN:
                    self._open.popitem(last=False)
        with task.lock:
            task.log.catch_up()
            yield task

    def names(self) -> list[str]:
        return [name for name, _ in self.tasks.items()]

    def read_embeddings(self, task_id: str, batch: _Batch) -> NDArray[np.float16]:
        return np.load(io.BytesIO(self.runtime.store.read(_embeddings_path(task_id, batch))))

    def _write(self, task_id: str, new: "NewItems") -> _Batch:
        batch = _Batch(new_id(), len(new.items), sorted(new.languages))
        numbered = list(enumerate(new.items, 1))
        for part in slices(numbered, _WRITTEN_AT_ONCE):
            self.documents.put_many({_item_key(task_id, batch, number): item.document for number, item in part})
        label = pb.Label(origin=IMPORT, labeller=new.user)
        label.create_time.GetCurrentTime()
        labels = []
        for number, item in numbered:
            if item.HasField("relevant"):
                label.item, label.relevant, label.document_id = number, item.relevant, item.document.id
                labels.append(label.SerializeToString())
        gold = [number for number, item in numbered if item.gold]
        self.imported.put(f"{task_id}/{batch.id}", _Imported(labels, gold))
        if new.embeddings is not None:
            self._write_embeddings(task_id, batch, new.embeddings)
        return batch

    def _mark_erased(self, name: str, places: set[int]) -> None:
        self.tasks.update(name, lambda task: task.erased.extend(places.difference(task.erased)))

    def _write_embeddings(self, task_id: str, batch: _Batch, embeddings: NDArray) -> None:
        file = io.BytesIO()
        np.save(file, embeddings.astype(np.float16))
        self.runtime.store.write(_embeddings_path(task_id, batch), file.getvalue())

    def _erase(self, task_id: str) -> None:
        for table in (self.documents, self.imported, self.log, self.claims):
            table.delete_all(f"{task_id}/")
        self.runtime.store.delete(f"labelling/{task_id}")


class NewItems(msgspec.Struct):
    items: Sequence[pb.LabellingItem]
    embeddings: NDArray[np.float32] | None
    languages: set[str]
    user: str


class OpenTask:
    """A task in memory. An item's place counts from 0, and its number in the contract from 1."""

    def __init__(self, tasks: Tasks, stored: _Task) -> None:
        self._tasks, self.stored, self._id = tasks, stored, stored.id
        self.message = pb.LabellingTask.FromString(stored.message)
        self.options = options_of(self.message.options)
        self.lock = threading.Lock()
        *self._starts, self.size = accumulate((batch.size for batch in stored.batches), initial=0)
        self.labels: list[pb.Label] = []
        self.erased = frozenset(stored.erased)
        self.log = Log(tasks.log, self._id, pb.Label, self._apply)
        gold = {}
        for start, batch in zip(self._starts, stored.batches, strict=True):
            imported = tasks.imported.get(f"{self._id}/{batch.id}")
            golden = set(imported.gold)
            for label in map(pb.Label.FromString, imported.labels):
                if label.item in golden and start + label.item - 1 not in self.erased:
                    gold[start + label.item - 1] = label.relevant
                label.item += start
                self.labels.append(label)
        self.ballots = Ballots(gold, votes=self.options.votes, min_trust=self.options.min_trust)
        for label in self.labels:
            self._count(label)

    @property
    def languages(self) -> set[str]:
        return {language for batch in self.stored.batches for language in batch.languages}

    @cached_property
    def session(self) -> "Session":
        from tocsin_relevance.labelling.session import Session

        embeddings = None
        if self.message.options.embeddings:
            parts = [self._tasks.read_embeddings(self._id, batch) for batch in self.stored.batches]
            embeddings = np.concatenate(parts, dtype=np.float32)
        texts = [plain_reading(document).text for document in self.documents()]
        return Session(texts, embeddings, self.options, self.ballots, self.erased)

    def embedding_width(self) -> int:
        """That of the items' embeddings, or 0 if they have none."""
        if not self.message.options.embeddings:
            return 0
        return self._tasks.read_embeddings(self._id, self.stored.batches[0]).shape[1]

    def document(self, place: int) -> Document:
        which = int(np.searchsorted(self._starts, place, "right")) - 1
        return self._tasks.documents.get(
            _item_key(self._id, self.stored.batches[which], place - self._starts[which] + 1)
        )

    def documents(self) -> Iterator[Document]:
        for batch in self.stored.batches:
            yield from self._tasks.documents.values(f"{self._id}/{batch.id}/")

    def record(self, labels: list[pb.Label]) -> None:
        """Store labels, all or none."""
        settled = len(self.ballots.tally().labels)
        for label in labels:
            label.document_id, label.trained_on = self.document(label.item - 1).id, settled
            label.create_time.GetCurrentTime()
        self.log.append(labels)

    def next_items(self, labeller: str, count: int) -> list[int]:
        """The places of the items to ask, which are now this person's for a while."""
        own, now = f"{self._id}/{labeller}", time.time()
        claims = self._tasks.claims.items(f"{self._id}/")
        taken = {item for key, claim in claims if key != own and claim.expires > now for item in claim.items}
        items, resolved = self.session.next_items(labeller, count, {item for item in taken if item < self.size})
        self.record([pb.Label(item=one.item + 1, relevant=one.relevant, origin=RESOLUTION) for one in resolved])
        self._tasks.claims.put(own, _Claim(items, now + _CLAIM_SECONDS))
        return items

    def described(self) -> pb.LabellingTask:
        task = pb.LabellingTask(progress=self.progress())
        task.MergeFrom(self.message)
        return task

    def progress(self) -> pb.LabellingProgress:
        tally, records = self.ballots.tally(), self.ballots.records
        relevant = sum(tally.labels.values())
        progress = pb.LabellingProgress(
            items=self.size - len(self.erased),
            relevant=relevant,
            irrelevant=len(tally.labels) - relevant,
            answers=sum(record.answers for record in records.values()),
            resolved=len(tally.resolved),
            conflicts=len(tally.conflicts),
            agreement=tally.agreement,
            alpha=tally.alpha,
            labellers=[
                pb.Labeller(name=name, trust=self.ballots.trust(name), **vars(records[name]))
                for name in sorted(records)
            ],
        )
        if (dropped := self.message.dropped_documents) and (drawn := len(tally.labels)):
            # What has been read is known, so only the rest is uncertain.
            dropped -= len(self.erased)
            shares = (relevant / drawn, *wilson_interval(relevant, drawn))
            likeliest, low, high = (relevant + round(share * (dropped - drawn)) for share in shares)
            progress.missed.CopyFrom(pb.MissEstimate(documents=likeliest, low=low, high=high))
        return progress

    def _apply(self, label: pb.Label) -> None:
        if label.item <= self.size:  # or else its batch was added a moment ago, and the next call will see it
            self.labels.append(label)
            self._count(label)

    def _count(self, label: pb.Label) -> None:
        if label.item - 1 not in self.erased:
            self.ballots.add(_answer(label))


def _answer(label: pb.Label) -> Answer:
    relevant = label.relevant if label.HasField("relevant") else None
    return Answer(label.item - 1, relevant, label.labeller, label.overrule, known=label.origin == IMPORT)


def _item_key(task_id: str, batch: _Batch, number: int) -> str:
    return f"{task_id}/{batch.id}/{number:07}"


def _embeddings_path(task_id: str, batch: _Batch) -> str:
    return f"labelling/{task_id}/{batch.id}.npy"
