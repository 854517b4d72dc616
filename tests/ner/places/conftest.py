import pytest

from tocsin_ner.annotator import shipped_locator
from tocsin_ner.pack import Pack


@pytest.fixture(scope="session")
def locator():
    return shipped_locator(Pack.shipped()["en"])
