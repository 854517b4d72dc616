import pytest

from tocsin_common.text import content_words, singular, words


def test_words_are_lower_case_runs_of_letters_and_digits():
    assert words("H5N1's spread: 12 farms_closed") == ["h5n1", "s", "spread", "12", "farms", "closed"]


def test_composed_and_decomposed_accents_give_one_word():
    assert words("Sa\u0303o Tome\u0301") == words("São Tomé") == ["são", "tomé"]


def test_content_words_leave_out_stop_words_and_numbers():
    assert content_words("There weren’t 12 cases of H5N1 in B") == ["cases", "h5n1"]


@pytest.mark.parametrize(
    ("plural", "one"),
    [("cases", "case"), ("colonies", "colony"), ("viruses", "virus"), ("rashes", "rash"), ("illnesses", "illness")],
)
def test_a_plural_and_its_singular_share_a_key(plural, one):
    assert singular(plural) == singular(one) == one
