"""Which models exist, which version of each is active, and loading them."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec

from tocsin.v1.models_pb2 import Model
from tocsin_common.errors import (
    Aborted,
    AlreadyExists,
    DataLoss,
    FailedPrecondition,
    InvalidArgument,
    NotFound,
    newer_format,
)
from tocsin_common.models.files import ModelData, pack, read_manifest, unpack
from tocsin_common.names import check_name, new_id
from tocsin_common.records import Records, Table
from tocsin_common.rpc.call import current_call
from tocsin_common.store import FileStore

T = TypeVar("T")

SHIPPED = 0
_MAX_NOTE_CHARACTERS = 10_000  # so that no model makes the catalogue too large to list
_KEPT_LOADED = 8
_KEPT_HISTORY = 100


@dataclass(frozen=True)
class Loaded(Generic[T]):
    """A model ready to use. `value` is what the caller's `build` made of its data."""

    manifest: Model
    value: T

    @property
    def reference(self) -> str:
        return reference(self.manifest)


class _Line(msgspec.Struct):
    """All that changes about a name. The last of `history` is the active version."""

    kind: str = ""
    last_version: int = 0
    history: list[int] = []


class _Version(msgspec.Struct):
    manifest: bytes
    folder: str


def reference(manifest: Model) -> str:
    """NAME@VERSION."""
    return f"{manifest.name}@{manifest.version}"


class Models:
    """The catalogue lives in the records and the files in the file store. `shipped` gives shipped models' folders."""

    def __init__(self, records: Records, store: FileStore, shipped: Mapping[str, Path]) -> None:
        self._lines = Table(records, "model", _Line)
        self._versions = Table(records, "model-version", _Version)
        self._store = store
        self._shipped = {name: (folder, read_manifest(folder)) for name, folder in shipped.items()}
        self._loaded: OrderedDict[tuple[str, Any], Loaded[Any]] = OrderedDict()
        self._loading = threading.RLock()

    def check_name(self, name: str, kind: str) -> None:
        """Refuse a name that `save` would refuse. Call it before training."""
        check_name(name)
        taken = self._shipped[name][1].kind if name in self._shipped else (self._lines.find(name) or _Line()).kind
        if taken not in ("", kind):
            raise AlreadyExists(f"{name!r} is already the name of a {taken}. Choose another.", field="name")

    def save(self, manifest: Model, data: ModelData, *, activate: bool = True) -> Model:
        """Store a new version of `manifest.name`. Activating comes last, so a crash leaves the active one as it was."""
        self.check_name(manifest.name, manifest.kind)

        def reserve(line: _Line) -> None:
            line.kind, line.last_version = manifest.kind, line.last_version + 1

        call = current_call.get()
        saved = Model(format=1, creator=call.user if call else "")
        saved.MergeFrom(manifest)
        saved.data = saved.data[:_MAX_NOTE_CHARACTERS]
        saved.parameters.update({name: value[:_MAX_NOTE_CHARACTERS] for name, value in manifest.parameters.items()})
        saved.version = self._lines.update(manifest.name, reserve, default=_Line).last_version
        saved.active = saved.shipped = False
        saved.create_time.GetCurrentTime()
        self._versions.put(
            _key(saved.name, saved.version), _Version(saved.SerializeToString(), self._write(saved, data))
        )
        return self.activate(reference(saved)) if activate else saved

    def rewrite(self, model: str, change: Callable[[ModelData], ModelData | None]) -> None:
        """Replace a trained version's data, unless `change` gives None. It is only for erasing deleted text."""
        manifest = self.get(model)
        key = _key(manifest.name, manifest.version)
        version, revision = self._versions.read(key)
        if not (version and (data := change(unpack(partial(self._read, version.folder), model)))):
            return
        folder = self._write(Model.FromString(version.manifest), data)
        try:
            self._versions.put(key, _Version(version.manifest, folder), expect=revision)
        except Aborted:
            self._store.delete(folder)
            self.rewrite(model, change)
        else:
            self._store.delete(version.folder)

    def load(self, model: str, kind: str, build: Callable[[Model, ModelData], T], *, format: int = 1) -> Loaded[T]:
        """The model NAME or NAME@VERSION, built on first use and kept. Ask on every call, to follow activations."""
        manifest, folder = self._resolve(model, kind)
        if manifest.format > format:
            raise newer_format(f"The model {reference(manifest)}", manifest.format, format)
        try:
            return self._built(manifest, folder, build)
        except DataLoss:
            if self._resolve(model, kind)[1] == folder:
                raise
        return self.load(model, kind, build, format=format)  # it was rewritten meanwhile

    def get(self, model: str, kind: str = "") -> Model:
        return self._resolve(model, kind)[0]

    def active(self) -> list[Model]:
        """The active version of every model, by name."""
        names = {name for name, line in self._lines.items() if line.history} | self._shipped.keys()
        return [self.get(name) for name in sorted(names)]

    def trained(self, kind: str) -> list[Model]:
        """Every version of this kind that does not ship with Tocsin."""
        manifests = (Model.FromString(version.manifest) for version in self._versions.values())
        return [manifest for manifest in manifests if manifest.kind == kind]

    def versions(self, name: str) -> list[Model]:
        found = [self.get(f"{name}@{SHIPPED}")] if name in self._shipped else []
        found += [Model.FromString(version.manifest) for version in self._versions.values(f"{name}/")]
        if not found:
            raise self._unknown(name, "")
        active = self._active_version(name)
        for manifest in found:
            manifest.active = manifest.version == active
        return found

    def activate(self, model: str) -> Model:
        manifest = self.get(model)

        def append(line: _Line) -> None:
            if line.history[-1:] != [manifest.version]:
                line.history = [*line.history, manifest.version][-_KEPT_HISTORY:]

        self._lines.update(manifest.name, append, default=lambda: _Line(manifest.kind))
        manifest.active = True
        return manifest

    def roll_back(self, name: str) -> Model:
        manifest = self.get(name)

        def pop(line: _Line) -> None:
            if len(line.history) < (1 if manifest.name in self._shipped else 2):
                raise FailedPrecondition(
                    f"No earlier version of {manifest.name} was active.", reason="NO_EARLIER_MODEL"
                )
            line.history.pop()

        self._lines.update(manifest.name, pop, default=_Line)
        return self.get(manifest.name)

    def delete(self, model: str) -> int:
        """Delete NAME@VERSION, or all trained versions of NAME, and say how many went."""
        one = "@" in model
        chosen = [self.get(model)] if one else self.versions(model)
        name, doomed = chosen[0].name, {manifest.version for manifest in chosen} - {SHIPPED}
        if not doomed:
            raise FailedPrecondition(f"{model} ships with Tocsin and cannot be deleted.", reason="MODEL_SHIPPED")

        def forget(line: _Line) -> None:
            if one and doomed & set(line.history[-1:]):
                raise FailedPrecondition(
                    f"{model} is active. Activate another version first, or delete all of {name}.",
                    reason="MODEL_ACTIVE",
                )
            line.history = [version for version in line.history if version not in doomed]
            line.kind = line.kind if one else ""

        self._lines.update(name, forget)
        for number in doomed:
            if version := self._versions.find(_key(name, number)):
                self._versions.delete(_key(name, number))
                self._store.delete(version.folder)
        return len(doomed)

    def _active_version(self, name: str) -> int:
        line = self._lines.find(name)
        return line.history[-1] if line and line.history else SHIPPED

    def _resolve(self, model: str, kind: str) -> tuple[Model, Path | str]:
        name, at, written = model.partition("@")
        check_name(name, "model")
        if at and not (written.isascii() and written.isdigit() and len(written) < 10):
            raise InvalidArgument(f"{model[:120]!r} is neither NAME nor NAME@VERSION.", field="model")
        active = self._active_version(name)
        number = int(written) if at else active
        manifest = Model()
        folder: Path | str
        if number == SHIPPED and name in self._shipped:
            folder, original = self._shipped[name]
            manifest.CopyFrom(original)
        elif version := self._versions.find(_key(name, number)):
            folder, manifest = version.folder, Model.FromString(version.manifest)
        else:
            raise self._unknown(model, kind)
        if kind not in ("", manifest.kind):
            raise InvalidArgument(f"{name} is a {manifest.kind}, not a {kind}.", reason="WRONG_KIND", field="model")
        manifest.active = number == active
        return manifest, folder

    def _built(self, manifest: Model, folder: Path | str, build: Callable[[Model, ModelData], T]) -> Loaded[T]:
        key = (str(folder), build)
        with self._loading:
            if key not in self._loaded:
                data = unpack(lambda name: self._read(folder, name), reference(manifest))
                self._loaded[key] = Loaded(manifest, build(manifest, data))
                if len(self._loaded) > _KEPT_LOADED:
                    self._loaded.popitem(last=False)
            self._loaded.move_to_end(key)
            return self._loaded[key]

    def _write(self, manifest: Model, data: ModelData) -> str:
        folder = f"models/{new_id()}"
        try:
            for name, content in pack(manifest, data).items():
                self._store.write(f"{folder}/{name}", content)
        except OSError:
            self._store.delete(folder)
            raise
        return folder

    def _read(self, folder: Path | str, name: str) -> bytes:
        return (folder / name).read_bytes() if isinstance(folder, Path) else self._store.read(f"{folder}/{name}")

    def _unknown(self, model: str, kind: str) -> NotFound:
        known = ", ".join(reference(manifest) for manifest in self.active() if kind in ("", manifest.kind))
        others = f"In use: {known}." if known else "None has been trained yet."
        return NotFound(f"There is no {kind or 'model'} {model!r}. {others}", reason="MODEL_NOT_FOUND", field="model")


def _key(name: str, version: int) -> str:
    return f"{name}/{version:09}"
