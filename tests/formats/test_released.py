"""What a release stored opens whole. The files beside this hold invented data, and are never made again."""

import tarfile
from pathlib import Path

import pytest

from tocsin import Client

HERE = Path(__file__).parent
TEXT = "fever cough clinic patient ill"


@pytest.mark.parametrize("stored", ["1.tar.gz", "1.backup"])
def test_the_first_formats_open_whole(tmp_path, stored):
    if stored.endswith(".tar.gz"):
        with tarfile.open(HERE / stored) as archive:
            archive.extractall(tmp_path, filter="data")
    with Client(data=tmp_path / "data") as client:
        if stored.endswith(".backup"):
            client.import_backup(HERE / stored)

        assert client.status().documents == 4
        assert {signal.title for signal in client.signals()} == {"Cholera in Zambia", "Anthrax in Uganda"}
        cholera = client.signal(next(client.signals("cholera")).id)
        assert (cholera.cases, [entry.note for entry in cholera.history]) == (310, ["An invented note."])
        assert len(list(client.stories(cholera.id))) == 2
        assert client.alert_policy().sensitivity == 6
        (event,) = client.annotate("Madeupitis has infected 3 people in Inventedville.").events
        assert (event.condition, event.country) == ("Invented fever", "ZM")

        kept = (client.api_keys(), client.sources(), client.saved_searches(), client.clusterings())
        assert [[item.name for item in items] for items in kept] == [["former"], ["local"], ["cholera"], ["clusters"]]
        assert sum(cluster.documents for cluster in client.clusters("clusters", pruning="none")) > 0
        assert client.labelling_task("task").progress.answers == 2 and client.next_items("task")
        assert len(list(client.screening_decisions("review"))) == 2 and client.next_records("review")

        assert next(client.classify(TEXT, model="a-filter")).relevant
        for apply, model, best in (
            (client.tag, "a-tagger", "health"),
            (client.route, "a-router", "health"),
            (client.code, "a-coder", "780.60"),
            (client.code, "an-hslda", "780.60"),
        ):
            assert next(apply(TEXT, model=model)).labels[0].label == best
        assert len(list(client.topics("topics"))) == 2
