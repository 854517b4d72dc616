"""Clusterings as they are kept: a record each, and the files of its present run."""

import gzip
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache

import msgspec
from numpy.typing import NDArray

from tocsin.v1 import clusters_pb2 as pb
from tocsin.v1.models_pb2 import Model
from tocsin_common.errors import Aborted, AlreadyExists, DataLoss, NotFound
from tocsin_common.models.files import pack, unpack
from tocsin_common.names import check_name, new_id
from tocsin_common.records import Table
from tocsin_common.runtime import Runtime
from tocsin_topics.clustering import fitting
from tocsin_topics.clustering.growth import Growth
from tocsin_topics.clustering.surrogates import Edits, Surrogate
from tocsin_topics.saving import from_data, to_data

EMERGING = "emerging"
_DOCUMENTS = "documents.msgpack.gz"
_TEMPORARY_SECONDS = 86_400


@dataclass(frozen=True)
class Outcome:
    fit: fitting.Fit
    names: list[str]
    growth: list[Growth]
    """Empty unless the clustering is `EMERGING`."""


@dataclass(frozen=True)
class Run:
    documents: list[Surrogate]
    """As they were read, before any edit."""
    outcome: Outcome

    @cached_property
    def members(self) -> list[NDArray]:
        return self.outcome.fit.members()

    @cached_property
    def clusters(self) -> list[int]:
        """Those that have not lost all their documents to deletion."""
        return [cluster for cluster, rows in enumerate(self.members) if len(rows)]

    def summarise(self, clustering: pb.Clustering) -> None:
        fit, placed = self.outcome.fit, sum(map(len, self.members))
        clustering.documents, clustering.clusters = len(self.documents), len(self.clusters)
        clustering.unassigned = len(self.documents) - placed
        clustering.cohesion = fit.cosines.sum() / max(placed, 1)
        clustering.silhouette = fit.silhouettes.sum() / max(placed, 1)
        clustering.log_likelihoods[:] = fit.log_likelihoods


class Entry(msgspec.Struct):
    encoded: bytes = b""
    folder: str = ""
    fitted_with: bytes = b""
    """The settings of the run in `folder`."""

    @property
    def clustering(self) -> pb.Clustering:
        clustering = pb.Clustering.FromString(self.encoded)
        fitted = self.fitted_settings
        fitted.pruning = clustering.settings.pruning
        clustering.needs_rerun = fitted != clustering.settings
        return clustering

    @property
    def fitted_settings(self) -> pb.ClusterSettings:
        return pb.ClusterSettings.FromString(self.fitted_with)


def edits_of(settings: pb.ClusterSettings) -> Edits:
    return Edits(settings.removed_terms, dict(sorted(settings.merged_terms.items())))


class Clusterings:
    def __init__(self, runtime: Runtime) -> None:
        self._files = runtime.store
        self._entries = Table(runtime.records, "clustering", Entry)
        self.ratings = Table(runtime.records, "cluster-rating", pb.ClusterRating)
        self._loading = threading.Lock()
        self._load = lru_cache(maxsize=3)(self._read_run)

    def find(self, name: str) -> Entry | None:
        return self._entries.find(check_name(name))

    def get(self, name: str) -> Entry:
        return self._entries.get(check_name(name))

    def listed(self) -> Iterator[pb.Clustering]:
        return (entry.clustering for entry in self._entries.values())

    def check_free(self, name: str) -> None:
        if name == EMERGING or self.find(name):
            raise AlreadyExists(f"The name {name!r} is taken by a clustering. Choose another.", field="name")

    def open(self, name: str) -> tuple[Entry, Run]:
        """A clustering with its run, which is kept in memory."""
        entry = self.get(name)
        try:
            with self._loading:
                return entry, self._load(entry.folder)
        except (OSError, EOFError, DataLoss):
            if self.get(name).folder != entry.folder:  # another run ended meanwhile, and took these files away
                return self.open(name)
            raise DataLoss(f"The files of the clustering {name!r} are missing or damaged. Delete it.") from None

    def change(self, name: str, edit: Callable[[pb.ClusterSettings], object], etag: str = "") -> pb.Clustering:
        def change(entry: Entry) -> None:
            clustering = entry.clustering
            if etag not in ("", clustering.etag):
                raise Aborted(f"Somebody else has changed the clustering {name!r}. Read it again.", reason="STALE_ETAG")
            edit(clustering.settings)
            clustering.etag = new_id()
            entry.encoded = clustering.SerializeToString()

        return self._entries.update(check_name(name), change).clustering

    def save(self, clustering: pb.Clustering, run: Run) -> pb.Clustering:
        """Make this the present run. `clustering` is as it was read, or new; settings that changed since then stay."""

        def describe(entry: Entry) -> pb.Clustering:
            saved, present = pb.Clustering(), entry.clustering
            if present.run and not clustering.run and clustering.name != EMERGING:
                self.check_free(clustering.name)
            saved.CopyFrom(clustering)
            if present.run:
                saved.settings.CopyFrom(present.settings)
            saved.run, saved.etag = present.run + 1, present.etag or new_id()
            saved.run_time.GetCurrentTime()
            entry.fitted_with = clustering.settings.SerializeToString()
            return saved

        return self._store(clustering.name, run, describe, is_new=not clustering.run)

    def rewrite(self, name: str, change: Callable[[Run, Edits], Run | None]) -> None:
        """Replace the present run under its own number, unless `change` gives None. Its ratings follow its names."""
        read, present = self.open(name)
        if not (run := change(present, edits_of(read.fitted_settings))):
            return

        def describe(entry: Entry) -> pb.Clustering:
            if entry.folder != read.folder:
                raise Aborted(f"The clustering {name!r} has just been run again.", reason="STALE_RUN")
            return entry.clustering

        for key, rating in list(self.ratings.items(f"{name}/{read.clustering.run:09}/")):
            if rating.cluster_name != (renamed := run.outcome.names[int(rating.cluster) - 1]):
                rating.cluster_name = renamed
                self.ratings.put(key, rating)
        try:
            self._store(name, run, describe, is_new=False)
        except Aborted:
            self.rewrite(name, change)

    def delete(self, name: str) -> None:
        entry = self.get(name)
        self._entries.delete(name)
        self.ratings.delete_all(f"{name}/")
        self._files.delete(entry.folder)

    def sweep(self) -> None:
        """Delete the temporary clusterings that their callers left behind."""
        for clustering in list(self.listed()):
            if clustering.temporary and clustering.run_time.seconds < time.time() - _TEMPORARY_SECONDS:
                with suppress(NotFound):  # another call is sweeping too
                    self.delete(clustering.name)

    def _store(self, name: str, run: Run, describe: Callable[[Entry], pb.Clustering], *, is_new: bool) -> pb.Clustering:
        """Write a run's files, and then point the record at them. `describe` gives the message to keep there."""
        folder, replaced = f"clusterings/{new_id()}", ""

        def change(entry: Entry) -> None:
            nonlocal replaced
            clustering, replaced = describe(entry), entry.folder
            run.summarise(clustering)
            entry.encoded, entry.folder = clustering.SerializeToString(), folder

        try:
            files = pack(Model(), to_data(run.outcome))
            files[_DOCUMENTS] = gzip.compress(msgspec.msgpack.encode(run.documents), compresslevel=1)
            for file, content in files.items():
                self._files.write(f"{folder}/{file}", content)
            entry = self._entries.update(name, change, default=Entry if is_new else None)
        except (Aborted, AlreadyExists, NotFound, OSError):
            self._files.delete(folder)
            raise
        if replaced:
            self._files.delete(replaced)
        return entry.clustering

    def _read_run(self, folder: str) -> Run:
        data = unpack(lambda name: self._files.read(f"{folder}/{name}"), folder)
        packed = gzip.decompress(self._files.read(f"{folder}/{_DOCUMENTS}"))
        outcome = from_data(data, (Outcome, Growth, *fitting.SAVED_CLASSES))
        return Run(msgspec.msgpack.decode(packed, type=list[Surrogate]), outcome)
