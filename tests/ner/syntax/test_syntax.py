import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.parsing import skip_without_parser
from tocsin_common.errors import FailedPrecondition, InvalidArgument
from tocsin_ner.syntax.parser import MAX_TOKENS, Parser, Token, shared_parser
from tocsin_ner.syntax.phrases import phrase_tree


@pytest.fixture(scope="module")
def parser():
    skip_without_parser()
    return shared_parser()


def brackets(sentence, nodes=None, at=0):
    nodes = nodes or phrase_tree(sentence)
    if nodes[at].token is not None:
        return sentence[nodes[at].token].text
    inside = [brackets(sentence, nodes, child) for child, node in enumerate(nodes) if node.parent == at]
    return f"({nodes[at].label} {' '.join(inside)})"


@st.composite
def any_tree(draw):
    """A dependency tree of any shape, crossing arcs included."""
    order = draw(st.permutations(range(draw(st.integers(1, 12)))))
    heads = {index: draw(st.sampled_from(order[:at])) if at else -1 for at, index in enumerate(order)}
    tags = st.sampled_from(["NN", "VBD", "IN", "JJ", "WP", ".", "MD"])
    relations = st.sampled_from(["nsubj", "aux", "punct", "prep", "conj", "mark", "relcl", "det", "nummod"])
    return [Token(2 * at, 2 * at + 1, "w", "w", draw(tags), draw(relations), heads[at]) for at in range(len(order))]


@given(any_tree())
def test_the_leaves_are_the_tokens_in_order_and_phrases_nest(sentence):
    nodes = phrase_tree(sentence)
    assert [node.token for node in nodes if node.token is not None] == list(range(len(sentence)))
    assert (nodes[0].parent, nodes[0].start, nodes[0].end) == (-1, 0, sentence[-1].end)
    for at, node in enumerate(nodes[1:], 1):
        assert node.parent < at
        assert nodes[node.parent].start <= node.start < node.end <= nodes[node.parent].end


def test_a_chain_as_deep_as_the_limit_needs_no_recursion():
    chain = [Token(at, at + 1, "w", "w", "NN", "conj", at - 1) for at in range(MAX_TOKENS)]
    assert sum(node.token is not None for node in phrase_tree(chain)) == MAX_TOKENS


@pytest.mark.parametrize(
    "tree",
    [
        "(S (NP Cholera) (VP has (VP spread (PP to (NP nine villages)))) .)",
        "(S (NP (NP The children) (SBAR (WHNP who) (S (VP visited (NP the farm))))) (VP fell (ADJP ill)) .)",
        "(S (NP Officials) (VP said (SBAR that (S (NP the virus) (VP may (VP spread))))) .)",
    ],
)
def test_phrases_follow_the_treebank(parser, tree):
    text = " ".join(word.rstrip(")") for word in tree.split() if not word.startswith("("))
    ((sentence,),) = parser.parse([text], one_sentence=True)
    assert brackets(sentence) == tree


@given(st.text(alphabet="ab .é\u0301😷\r\n'", max_size=40), st.booleans())
def test_tokens_slice_back_and_each_sentence_has_one_root(parser, text, one_sentence):
    (sentences,) = parser.parse([text], one_sentence=one_sentence)
    assert "".join(text[token.start : token.end] for each in sentences for token in each) == "".join(text.split())
    assert all([token.head for token in each].count(-1) == 1 for each in sentences)
    assert len(sentences) <= 1 or not one_sentence


def test_an_endless_sentence_is_cut_and_a_long_run_stays_whole(parser):
    endless, run = parser.parse(["and so " * 600, "(" * 100_000])
    assert sum(map(len, endless)) == 1200
    assert max(map(len, endless)) <= MAX_TOKENS
    assert [len(sentence) for sentence in run] == [1]


def test_a_missing_model_gives_the_command_that_installs_it():
    skip_without_parser()
    with pytest.raises(FailedPrecondition, match="python -m spacy download xx_absent"):
        Parser("xx_absent")


def test_parse_through_the_service(client):
    skip_without_parser()
    texts = ["😷 Cholera spread. Two died.", "", "word " * 1001]
    split, blank = client.parse(texts[:2])
    assert [texts[0][each.start : each.end] for each in split.sentences][-1] == "Two died."
    assert [token.relation for token in split.sentences[-1].tokens] == ["nsubj", "ROOT", "punct"]
    assert [node.token for node in split.sentences[-1].phrases if node.HasField("token")] == [0, 1, 2]
    assert not blank.sentences

    whole, _, refused = client.parse(texts, one_sentence=True)
    assert len(whole.sentences) == 1
    assert "1,001 tokens" in refused.error.message
    with pytest.raises(InvalidArgument, match="500,000"):
        list(client.parse("x" * 500_001))
