import zipfile

import pytest

from tests.support.commands import write_jsonl
from tests.support.waiting import eventually
from tocsin import Client
from tocsin.v1.terms_pb2 import Term
from tocsin_common.errors import InvalidArgument, NotFound

GEONAMES = "900001\tZorblavia\tZorblavia\tZorblav\t2.5\t22.5\tP\tPPL\tCD\t\t02\t\t\t\t900\t\t400\t\t2020-01-01\n"


def test_a_bad_document_does_not_sink_its_batch(client):
    documents = [
        {"id": "a", "text": " "},
        {"id": "b", "text": "Flu", "published": "soon"},
        {"id": "c", "title": "Mpox"},
    ]
    empty, undated, good = client.annotate_all(documents)
    assert (empty.annotation.id, undated.annotation.id) == ("a", "b")
    assert "neither title nor text" in empty.error.message and "ISO 8601" in undated.error.message
    assert good.annotation.title.conditions[0].name == "Mpox" and not good.HasField("error")


def test_names_are_resolved_and_completed(client):
    flu, congo = client.resolve_names("outbreaks of flu in the drc")
    assert (flu.condition.id, flu.start, flu.end, congo.country.code) == ("influenza", 13, 16, "CD")
    assert "avian-influenza" in flu.narrower_ids
    assert client.resolve_names("avian-influenza")[0].condition.name == "Avian influenza"
    assert client.resolve_names("KE")[0].country.name == "Kenya"
    assert client.resolve_names(" ") == []
    assert client.conditions("chol")[0].id == "cholera"
    assert client.conditions("bird f")[0].id == "avian-influenza"
    assert client.countries("cote")[0].code == "CI"
    assert len(client.conditions()) > 500 and len(client.countries()) > 240


@pytest.mark.parametrize(
    ("term", "cause"),
    [
        (Term(name="the", condition={}), "everyday word"),
        (Term(name="Blue\0pox", condition={}), "invisible"),
        (Term(name="123", condition={}), "needs a letter"),
        (Term(name="Blue pox", condition={"concern": "grave"}), "high, rare, common"),
        (Term(name="Blue pox", condition={"icd9": "999.999"}), "999.999"),
        (Term(name="Blue pox", condition={"parent": "green pox"}), "no condition"),
        (Term(name="flu", condition={"parent": "bird flu"}), "cannot be the parent"),
        (Term(name="Zorb", place={"country": "Atlantis"}), "country"),
        (Term(name="Zorb"), "a condition or a place"),
    ],
)
def test_a_bad_term_is_refused_with_its_cause(client, term, cause):
    assert cause in client.add_terms([term])[0].error.message


def test_terms_reach_every_replica_without_a_restart(fresh_client, tmp_path):
    text = "ZPX has killed 4 people in Quuxville. Kipindupindu cases are rising too."
    with Client(data=tmp_path / "data") as other:
        assert not other.annotate(text).events
        fresh_client.add_condition("Zorb pox", "ZPX", parent="viral infection", concern="high")
        fresh_client.add_place("Quuxville", "Kenya", latitude=1, longitude=37)
        assert fresh_client.add_condition("Vibrio cholerae", ["kipindupindu"]).id == "condition:cholera"
        pox, cholera = fresh_client.annotate(text).events
        assert (pox.condition, pox.concern, pox.country, pox.latitude, pox.deaths) == ("Zorb pox", "high", "KE", 1, 4)
        assert (cholera.condition, cholera.icd9) == ("Cholera", "001")
        eventually(lambda: other.annotate(text).events == [pox, cholera])
        assert other.conditions("zpx")[0].id == "zorb-pox"
        assert other.add_condition("zorb POX", ["zorbitis"]).synonyms == ["ZPX", "zorbitis"]
        other.remove_term("condition:zorb-pox")
        eventually(lambda: len(fresh_client.annotate(text).events) == 1)
    with pytest.raises(NotFound):
        fresh_client.remove_term("condition:zorb-pox")


def test_a_parent_may_come_in_the_same_batch(fresh_client):
    fresh_client.add_terms(
        [Term(name="Zorb pox", condition={}), Term(name="Red zorb", condition={"parent": "Zorb pox"})]
    )
    assert fresh_client.resolve_names("zorb pox")[0].narrower_ids == ["red-zorb"]


def test_a_geonames_file_is_added_whole_or_not_at_all(fresh_client, tmp_path):
    (tmp_path / "bad.txt").write_text(GEONAMES + "no columns\n", encoding="utf-8")
    with pytest.raises(InvalidArgument, match="Line 2"):
        fresh_client.add_gazetteer(tmp_path / "bad.txt")
    with pytest.raises(InvalidArgument, match="Cannot read"):
        fresh_client.add_gazetteer(tmp_path / "missing.zip")
    assert fresh_client.terms() == []
    with zipfile.ZipFile(tmp_path / "CD.zip", "w") as archive:
        archive.writestr("readme.txt", "About this file. " * 100)
        archive.writestr("CD.txt", GEONAMES)
    assert fresh_client.add_gazetteer(tmp_path / "CD.zip").gazetteer.places == 1
    event = fresh_client.annotate("Ebola has killed 2 people in Zorblavia.").events[0]
    assert (event.country, event.latitude) == ("CD", 2.5)
    fresh_client.remove_term("gazetteer:CD")
    assert not list((tmp_path / "data").rglob("geonames*"))


def test_the_commands(tocsin, tmp_path):
    table = tmp_path / "terms.csv"
    table.write_text("Name,Synonyms,Country\nZorb pox,zorbitis; ZPX,\nQuuxville,,KE\nNowhere,,XX\n", encoding="utf-8")
    added = tocsin("terms", "add", table)
    assert "condition:zorb-pox" in added.stdout and "place:ke-quuxville" in added.stdout
    assert "terms.csv" in added.stderr and "XX" in added.stderr
    file = write_jsonl(
        tmp_path / "in.jsonl", [{"id": "a", "text": "Quuxville has 61 cases of zorbitis and no deaths."}]
    )
    (line,) = tocsin.json("annotate", file)
    event = line["events"][0]
    assert (line["id"], event["condition"], event["country"], event["cases"], event["deaths"]) == (
        "a",
        "Zorb pox",
        "KE",
        61,
        0,
    )
    assert "Quuxville, Kenya" in tocsin("annotate", file).stdout
    assert "12 cases" in tocsin("annotate", "--text", "Peru has 12 cases of dengue", "--entities").stdout


def test_terms_of_one_request_are_merged_with_each_other_and_with_those_stored(fresh_client):
    fresh_client.add_condition("Zorb fever", ["zorbitis"])
    given = [("Zorb fever", ["zorbosis"]), ("Quux pox", ["quuxia"]), ("Quux pox", ["quuxosis"])]
    given.append(("Blarg rash", [f"blarg{number}" for number in range(201)]))
    results = fresh_client.add_terms(Term(name=name, synonyms=synonyms, condition={}) for name, synonyms in given)
    assert [result.HasField("error") for result in results] == [False, False, False, True]
    assert {term.name: list(term.synonyms) for term in fresh_client.terms()} == {
        "Quux pox": ["quuxia", "quuxosis"],
        "Zorb fever": ["zorbitis", "zorbosis"],
    }
