"""A damaged model, and data from a later release, each give a clear error and harm nothing."""

import sqlite3
import tarfile
from contextlib import closing

import pytest

from tests.formats.test_released import HERE
from tests.support.samples import CHOLERA, ILL
from tocsin import Client
from tocsin_common.errors import DataLoss


@pytest.fixture
def data(tmp_path):
    with tarfile.open(HERE / "1.tar.gz") as archive:
        archive.extractall(tmp_path, filter="data")
    return tmp_path / "data"


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock"}


def test_each_kind_of_damaged_model_is_named_and_works_again_once_restored(data):
    whole = contents(data / "files")
    for path, content in whole.items():
        if path.name == "arrays.npz":
            path.write_bytes(content[: len(content) // 2])
    with Client(data=data) as client:
        uses = {"a-filter": client.classify, "a-tagger": client.tag, "a-router": client.route, "a-coder": client.code}
        for model, use in uses.items():
            with pytest.raises(DataLoss, match=f"{model}@1 are missing or damaged"):
                next(use(ILL, model=model))
        assert client.ingest(CHOLERA).rejected == 0
        for path, content in whole.items():
            path.write_bytes(content)
        assert all(next(use(ILL, model=model)) for model, use in uses.items())


@pytest.mark.parametrize("name", ["index.sqlite", "records.sqlite"])
def test_a_later_releases_database_is_refused_and_left_as_it_was(data, tocsin, name):
    with closing(sqlite3.connect(data / name)) as database:
        database.execute("PRAGMA user_version = 99")
    before = (data / name).read_bytes()
    for command in (["signals"], ["up", "--port", 0, "--grpc-port", 0]):
        assert f"{name} is in format 99" in tocsin(*command, status=1).stderr
    assert (data / name).read_bytes() == before
