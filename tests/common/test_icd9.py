import pytest

from tocsin_common import icd9
from tocsin_common.errors import InvalidArgument, NotFound


def test_the_tree_is_whole():
    nodes = icd9.table().values()
    assert len(nodes) == 17_726
    assert sum(node.billable for node in nodes) == 14_567
    assert len(icd9.children()) == 19


def test_every_code_is_found_with_or_without_its_dot():
    for code in icd9.table():
        assert icd9.lookup(code).code == icd9.lookup(code.replace(".", "").lower()).code == code


def test_a_code_knows_its_place():
    cholera = icd9.lookup(" 0019 ")
    assert cholera == ("001.9", "Cholera, unspecified", "001", True, "001-139", "001")
    assert [node.code for node in icd9.ancestors("001.9")] == ["001-139", "001-009", "001"]
    assert [node.code for node in icd9.children("001")] == ["001.0", "001.1", "001.9"]
    assert icd9.lookup("E8809").category == "E880"


@pytest.mark.parametrize("typed", ["38.9", "42", "8.45", "1"])
def test_stripped_zeros_are_reported(typed):
    with pytest.raises(InvalidArgument, match="leading zeros"):
        icd9.lookup(typed)


@pytest.mark.parametrize("typed", ["", "A00.0", "001.5", "4019999"])
def test_other_text_is_no_code(typed):
    with pytest.raises(NotFound):
        icd9.lookup(typed)
