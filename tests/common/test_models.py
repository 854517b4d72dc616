from contextlib import suppress
from itertools import product

import numpy as np
import pytest

from tocsin.v1.models_pb2 import Model
from tocsin_common.errors import AlreadyExists, DataLoss, FailedPrecondition, InvalidArgument, NotFound
from tocsin_common.models import ModelData, Models, write_shipped
from tocsin_common.models.files import ARRAYS, VALUES, pack, unpack


def weight(_manifest, data):
    return float(data.arrays["weights"][0])


def data(value):
    return ModelData({"weights": np.array([value])}, {"terms": ["fièvre"]})


def save(models, name, value, **options):
    return models.save(Model(name=name, kind="filter"), data(value), **options)


@pytest.fixture
def replicas(runtime, tmp_path):
    write_shipped(tmp_path / "stock", Model(kind="filter"), data(0))
    return [Models(runtime.records, runtime.store, {"stock": tmp_path / "stock"}) for _ in range(2)]


def test_every_replica_follows_saving_activating_and_rolling_back(replicas):
    one, other = replicas

    def in_use():
        return other.load("stock", "filter", weight).value

    assert in_use() == 0
    save(one, "stock", 1)
    save(one, "stock", 2, activate=False)
    assert in_use() == 1
    one.activate("stock@2")
    assert in_use() == 2
    assert [(model.version, model.active) for model in other.versions("stock")] == [(0, False), (1, False), (2, True)]
    assert [one.roll_back("stock").version, one.roll_back("stock").version, in_use()] == [1, 0, 0]
    with pytest.raises(FailedPrecondition, match="No earlier"):
        one.roll_back("stock")


def test_deleting_spares_the_active_and_shipped_and_never_reuses_a_number(replicas, runtime):
    models = replicas[0]
    save(models, "mine", 1)
    save(models, "mine", 2)
    for protected in ("mine@2", "stock"):
        with pytest.raises(FailedPrecondition):
            models.delete(protected)
    assert [models.delete("mine@1"), models.delete("mine")] == [1, 1]
    assert runtime.store.paths("models") == []
    with pytest.raises(NotFound, match="stock@0"):
        models.load("mine", "filter", weight)
    assert save(models, "mine", 3).version == 3


def test_a_failure_while_saving_leaves_the_active_model(replicas):
    models = replicas[0]
    save(models, "mine", 1)
    with pytest.raises(ValueError, match="allow_pickle"):
        models.save(Model(name="mine", kind="filter"), ModelData({"weights": np.array([object()])}))
    assert models.load("mine", "filter", weight).value == 1


def test_names_and_kinds_are_checked(replicas):
    models = replicas[0]
    with pytest.raises(AlreadyExists, match="filter"):
        models.check_name("stock", "tagger")
    for wrong in ("../up", "", "stock@x"):
        with pytest.raises(InvalidArgument):
            models.get(wrong)
    with pytest.raises(InvalidArgument, match="is a filter, not a coder"):
        models.load("stock", "coder", weight)


def test_damaged_and_later_models_are_explained(replicas, runtime):
    models = replicas[0]
    save(models, "mine", 1)
    (arrays,) = [path for path in runtime.store.paths("models") if path.endswith(".npz")]
    runtime.store.write(arrays, runtime.store.read(arrays)[:40])
    with pytest.raises(DataLoss, match="mine@1"):
        models.load("mine", "filter", weight)
    models.save(Model(name="later", kind="filter", format=2), data(1))
    with pytest.raises(FailedPrecondition, match="Upgrade"):
        models.load("later", "filter", weight)


def test_long_notes_on_a_model_are_cut(runtime):
    long = "a" * 10_001
    saved = runtime.models.save(Model(name="a", kind="filter", data=long, parameters={"tags": long}), data(1))
    assert saved.data == saved.parameters["tags"] == long[:-1]


def test_a_flipped_byte_anywhere_is_either_harmless_or_named():
    files = pack(Model(), ModelData({"weights": np.arange(9.0)}, {"words": ["a", "b"]}))
    for name in (ARRAYS, VALUES):
        for at, bit in product(range(len(files[name])), (1, 128)):
            damaged = bytearray(files[name])
            damaged[at] ^= bit
            with suppress(DataLoss):
                data = unpack((files | {name: bytes(damaged)}).get, "a")
                assert (list(data.arrays["weights"]), data.values) == (list(range(9)), {"words": ["a", "b"]})


def test_a_model_that_is_rewritten_as_it_loads_does_not_pass_for_damaged(replicas, monkeypatch):
    one, other = replicas
    save(one, "mine", 1)

    def overtaken(*file):
        monkeypatch.undo()
        other.rewrite("mine", lambda _: data(2))
        return one._read(*file)

    monkeypatch.setattr(one, "_read", overtaken)
    assert one.load("mine", "filter", weight).value == 2
