"""Trees, mappings and the reading of given codes."""

import pytest

from tocsin_common.errors import InvalidArgument, NotFound
from tocsin_icd9 import gems
from tocsin_icd9.labels import LabelReader
from tocsin_icd9.tree import LabelTree, Node, icd9_tree


def test_a_mapping_keeps_every_alternative():
    assert [target.code for target in gems.to_icd9("i10").targets] == ["401.0", "401.1", "401.9"]
    assert gems.to_icd10("0010").targets == [
        ("A00.0", "Cholera due to Vibrio cholerae 01, biovar cholerae", False, 0, 0)
    ]


def test_a_combination_says_how_its_codes_go_together():
    found = [(target.code, target.scenario, target.choice_list) for target in gems.to_icd9("A41.9").targets]
    assert found == [("038.9", 1, 1), ("995.91", 1, 2)]


def test_every_billable_code_is_in_the_forward_mapping():
    tree = icd9_tree()
    sizes = [len(gems.to_icd10(code).targets) for code, leaf in zip(tree.ids, tree.is_leaf, strict=True) if leaf]
    assert len(sizes) == 14_567
    assert 0 < sizes.count(0) < 500


def test_headings_and_unknown_codes_are_not_mapped():
    with pytest.raises(InvalidArgument, match=r"such as 250\.0"):
        gems.to_icd10("250")
    with pytest.raises(InvalidArgument, match=r"such as E11\.0"):
        gems.to_icd9("E11")
    with pytest.raises(NotFound):
        gems.to_icd9("")


@pytest.mark.parametrize(
    ("column", "where"),
    [
        (["38.9", "401.9"], "leading"),
        (["389", "4019", "4111"], "leading"),
        (["42", "4019"], "leading"),
        (["250", "401.9"], "trailing"),
    ],
)
def test_a_column_that_was_stored_as_numbers_is_refused(column, where):
    with pytest.raises(InvalidArgument, match=f"lost their {where} zeros"):
        LabelReader(icd9_tree(), column).check()


@pytest.mark.parametrize(
    "column", [["0389", "389", "4111"], ["4111", "4019"], ["250", "428.0"], ["401.9 486", "v10.3"]]
)
def test_a_sound_column_is_read(column):
    reader = LabelReader(icd9_tree(), column)
    reader.check()
    assert all(reader.read(text) in icd9_tree().index for text in reader.split(column))


def test_in_a_damaged_column_a_valid_looking_code_is_not_trusted():
    with pytest.raises(InvalidArgument, match=r"may stand for 041\.11"):
        LabelReader(icd9_tree(), ["42", "4111"]).read("4111")


def test_a_tree_is_taken_in_any_order():
    tree = LabelTree.checked([Node("wheat", "grain"), Node("oil"), Node("grain")])
    assert [tree.ids[number] for number in tree.ancestors(tree.index["wheat"])] == ["grain"]
    assert tree.is_leaf.sum() == 2


@pytest.mark.parametrize(
    ("nodes", "cause"),
    [
        ([Node("a", "b"), Node("b", "a")], "loop"),
        ([Node("a", "b")], "no row of its own"),
        ([Node("a"), Node("b"), Node("c", "a"), Node("c", "b")], "two parents"),
        ([Node("")], "no id"),
        ([Node("0"), *(Node(str(depth + 1), str(depth)) for depth in range(60))], "levels deep"),
    ],
)
def test_what_is_no_tree_is_refused(nodes, cause):
    with pytest.raises(InvalidArgument, match=cause):
        LabelTree.checked(nodes)
