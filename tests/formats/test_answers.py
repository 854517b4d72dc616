"""Stored models give the answers that they gave when they were made. Those of format 2 hold invented data too.

`answers.json` has, for each data folder, the scores that the release which stored it gave to `TEXT`.
"""

import json
import tarfile

import pytest

from tests.formats.test_released import HERE
from tocsin import Client
from tocsin_common import embeddings

TEXT = "A cough, cloudy urine and quinsy this season. Patient league of comet and oven."
"""It is of no one subject, so that the scores are not all near 0 or 1."""
ANSWERS = json.loads((HERE / "answers.json").read_text("utf-8"))
ROUNDING = 0.01
"""Processors round differently, which can tip a sampler's draw or a tree's branch."""


def scores(client, model):
    kind = client.model(model).kind
    if kind == "filter":
        return {"relevant": next(client.classify(TEXT, model=model)).score}
    if kind == "topic-model":
        return {str(one.topic): one.share for one in next(client.infer_topics(TEXT, model=model)).topics}
    apply = {"tagger": client.tag, "router": client.route, "coder": client.code}[kind]
    return {one.label: one.score for one in next(apply(TEXT, model=model)).labels}


@pytest.fixture(scope="module")
def opened(request, tmp_path_factory):
    """A client on a stored data folder, and the answers that belong to it."""
    folder = tmp_path_factory.mktemp("stored")
    with tarfile.open(HERE / request.param) as archive:
        archive.extractall(folder, filter="data")
    with Client(data=folder / "data") as client:
        yield client, ANSWERS[request.param]


@pytest.mark.parametrize(
    ("opened", "model"), [(stored, model) for stored in ANSWERS for model in ANSWERS[stored]], indirect=["opened"]
)
def test_a_stored_model_answers_as_it_did(opened, model):
    client, answers = opened
    embeds = client.model(model).parameters.get("embeddings") == "true"
    if embeds and not embeddings.available():
        pytest.skip("embeddings are not installed")
    found = scores(client, model)
    # The quantised embedding model's arithmetic differs more between processors.
    expected = pytest.approx(answers[model], abs=0.1 if embeds else ROUNDING)
    assert {label: found.get(label) for label in answers[model]} == expected
