import pytest

from tocsin_common.models.files import read_manifest, unpack
from tocsin_common.service import shipped_models
from tocsin_icd9.servicer import build_coder


@pytest.fixture(scope="session")
def matcher():
    folder = shipped_models()["matching"]
    return build_coder(read_manifest(folder), unpack(lambda name: (folder / name).read_bytes(), "matching"))
