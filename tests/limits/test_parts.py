"""Limits that lie deep in a job or a pipeline, met by calling the part that holds them."""

import pytest

from tests.support.capped import words
from tocsin import TocsinError


def tree_of(nodes, *, chained):
    from tocsin_icd9.tree import LabelTree, Node

    LabelTree.checked(Node(f"w{at}", f"w{at - 1}" if chained and at else "") for at in range(nodes))


def tagger_with(tags):
    from tocsin_topics.tagging import tagger
    from tocsin_topics.tagging.pages import Page

    tagger.train([Page("", word) for word in words(20)], [tags] * 20, method="vectors-constant")


def kernel_over(sentences):
    from tocsin_relevance.filters.kernel import check_size

    check_size(sentences)


def rating_with(**fields):
    from tocsin.v1.clusters_pb2 import ClusterRating
    from tocsin_topics.clustering.ratings import check_rating

    check_rating(ClusterRating(clarity=1, **fields), set(range(200)))


def topics_for(documents, topics):
    from tocsin_topics.topic_models.training import _check_size

    _check_size(documents, topics)


# What an operation checks, called without the cost of its process.
JOBS = {
    "tree nodes": (lambda: tree_of(200_001, chained=False), "200,000"),
    "tree depth": (lambda: tree_of(51, chained=True), "50 levels"),
    "tags": (lambda: tagger_with(words(20_001)), "20,000"),
    "tag length": (lambda: tagger_with(["a" * 201, "b"]), "200 characters"),
    "tree kernel": (lambda: kernel_over(8001), "8,000"),
    "rated documents": (lambda: rating_with(fits=dict.fromkeys(range(101), 1)), "100 documents"),
    "keywords": (lambda: rating_with(keywords=words(21)), "20 keywords"),
    "keyword": (lambda: rating_with(keywords=["a" * 101]), "100 characters"),
    "remark": (lambda: rating_with(remark="a" * 2001), "2,000"),
    "labelled topics": (lambda: topics_for(10, 2001), "2,000 topics"),
    "topics times documents": (lambda: topics_for(100_001, 2000), "200,000,000"),
}


def refusal_of(job):
    with pytest.raises(TocsinError) as refusal:
        JOBS[job][0]()
    return refusal.value.message


@pytest.mark.parametrize("job", JOBS)
def test_a_job_past_a_limit_is_refused(capped, job):
    assert JOBS[job][1] in capped(refusal_of, job)
