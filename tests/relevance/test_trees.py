import itertools
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tocsin_relevance.filters.kernel import is_outdated
from tocsin_relevance.reading import Mark, Node, Reading, split_sentences
from tocsin_relevance.recipe import Recipe
from tocsin_relevance.trees.kernels import Forest, fragment_counts, tree_kernel
from tocsin_relevance.trees.shapes import Token, dependency_tree, fold_tree, generalised, phrase_tree
from tocsin_relevance.xlabel import self_train, weak_labels

tagged = st.builds(lambda tag, word: Node(tag, (Node(word),)), st.sampled_from("AB"), st.sampled_from("Axy"))
trees = st.recursive(
    tagged,
    lambda parts: st.builds(Node, st.sampled_from("AS"), st.lists(parts, min_size=1, max_size=3).map(tuple)),
    max_leaves=6,
)


def fragments(node, subsets):
    """Every fragment whose root is this node, written out, with its number of productions."""
    choices = []
    for child in node.children:
        if child.children:
            choices.append(fragments(child, subsets) + ([(f"({child.label})", 0)] if subsets else []))
        else:
            choices.append([(child.label, 0)])
    return [
        (f"({node.label} {' '.join(text for text, _ in parts)})", 1 + sum(size for _, size in parts))
        for parts in itertools.product(*choices)
    ]


def all_fragments(node, subsets):
    inner = (all_fragments(child, subsets) for child in node.children if child.children)
    return sum(inner, Counter(fragments(node, subsets)))


def written(tree):
    return fold_tree(tree, lambda node, parts: f"({node.label} {' '.join(parts)})" if parts else node.label)


@given(
    st.lists(trees, min_size=1, max_size=3),
    st.lists(trees, min_size=1, max_size=3),
    st.booleans(),
    st.sampled_from([1, 0.4]),
)
def test_kernels_agree_with_counting_fragments_by_brute_force(rows, columns, subsets, decay):
    def shared(one, other):
        first, second = all_fragments(one, subsets), all_fragments(other, subsets)
        return sum(count * second[fragment] * decay ** fragment[1] for fragment, count in first.items())

    expected = np.array([[shared(row, column) for column in columns] for row in rows])
    assert fragment_counts(Forest.of(rows), Forest.of(columns), subsets=subsets, decay=float(decay)) == pytest.approx(
        expected
    )


@given(st.lists(trees, min_size=2, max_size=6), st.booleans())
def test_the_normalised_kernel_is_a_kernel(found, subsets):
    gram = tree_kernel(Forest.of(found), Forest.of(found), subsets=subsets)
    assert gram == pytest.approx(gram.T) and np.diag(gram) == pytest.approx(1)
    assert np.linalg.eigvalsh(gram).min() > -1e-9


def test_a_very_deep_tree_is_compared():
    tree = Node("NN", (Node("word"),))
    for _ in range(2000):
        tree = Node("NP", (tree,))
    assert tree_kernel(Forest.of([tree]), Forest.of([tree]), subsets=True) == pytest.approx(1)


TEXT = "Today bird flu hit Peru hard"
WORDS = [Node(word.lower(), (), TEXT.index(word), TEXT.index(word) + len(word)) for word in TEXT.split()]
PHRASES = phrase_tree(
    [
        ("S", -1, None),
        ("RB", 0, WORDS[0]),
        ("NP", 0, None),
        ("NN", 2, WORDS[1]),
        ("NN", 2, WORDS[2]),
        ("VP", 0, None),
        ("VBD", 5, WORDS[3]),
        ("NNP", 5, WORDS[4]),
        ("RB", 5, WORDS[5]),
    ]
)


def test_both_trees_keep_the_order_of_the_words():
    assert written(PHRASES) == "(S (RB today) (NP (NN bird) (NN flu)) (VP (VBD hit) (NNP peru) (RB hard)))"
    tokens = [
        Token(WORDS[1], "NN", "compound", 1),
        Token(WORDS[2], "NN", "nsubj", 2),
        Token(WORDS[3], "VBD", "ROOT", -1),
    ]
    assert written(dependency_tree(tokens)) == "(ROOT (nsubj (compound (NN bird)) (NN flu)) (VBD hit))"


def test_recall_boosting_keeps_only_what_encloses_the_typed_entities():
    condition, place = Mark(6, 14, "condition"), Mark(19, 23, "location")
    assert (
        written(generalised(PHRASES, [condition, place])) == "(S (NP (NN <condition>)) (VP (VBD hit) (NNP <location>)))"
    )
    assert written(generalised(PHRASES, [condition])) == "(NN <condition>)"


def report(number):
    sentences = [
        f"{word} sentence of report {number}." for word in ("Flu Peru", "Flu alone", "Middle", "Flu again", "Closing")
    ]
    starts = list(itertools.accumulate((len(one) + 1 for one in sentences), initial=0))
    marks = [Mark(starts[place], starts[place] + 3, "condition") for place in (0, 1, 3)] + [Mark(4, 8, "location")]
    return Reading(" ".join(sentences), [(start, end - 1) for start, end in itertools.pairwise(starts)], marks)


@pytest.mark.parametrize(("method", "irrelevant"), [("xlabel-precision", "Closing s"), ("xlabel-recall", "Flu again")])
def test_weak_labels_follow_position_and_entities(method, irrelevant):
    found = weak_labels(list(map(report, range(8))), Recipe(method=method))
    assert [{one.text[:9] for one in part} for part in found[:2]] == [{"Flu Peru "}, {irrelevant}]
    assert len(found.relevant) == len(found.irrelevant) == 8


def test_self_training_adds_the_most_confident_of_each_class():
    points = np.array([1, -1, 3, 0.1, -0.2, -4.0])
    labels, weights, bias = self_train(np.outer(points, points), np.array([1, -1, 0, 0, 0, 0]), rounds=1)
    assert labels.tolist() == [1, -1, 1, 0, 0, -1]
    assert (np.outer([2, -2], points) @ weights + bias > 0).tolist() == [True, False]


def test_the_temporal_filter_needs_every_date_to_be_old():
    marks = [Mark(0, 4, "time", "old"), Mark(6, 10, "time", "old"), Mark(11, 14, "time", "day")]
    sentences = split_sentences(Reading("1918. 1918 now. none", [(0, 5), (6, 15), (16, 20)], marks))
    assert list(map(is_outdated, sentences)) == [True, False, False]
