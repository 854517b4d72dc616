import random

from tocsin_common.phrases import Phrases, Sieve, key, lowered


def test_a_sieve_passes_every_text_that_holds_a_phrase():
    wanted = {key(phrase) for phrase in ("bird flu", "no evidence of", "H5N1", "E. coli")}
    sieve, phrases, draw = Sieve(wanted), Phrases(wanted), random.Random(0)
    words = ["Bird", "flu", "no", "evidence", "of", "h5n1", "E.", "coli", "é"]
    for _ in range(2000):
        text = "".join(draw.choice(words) + draw.choice(" -’\u00a0") for _ in range(4))
        assert sieve.passes(text) or wanted.isdisjoint(phrases.tokenise(text).words)


def test_a_sieve_needs_all_the_words_of_a_phrase():
    assert not Sieve(["bird flu"]).passes("The “early bird” offer ends")


def test_a_dash_has_the_key_that_it_has_in_a_text():
    assert key("-") in Phrases([]).tokenise("cholera - WHO").words


def test_lower_case_keeps_every_offset():
    assert lowered("İzmir") == "izmir"
