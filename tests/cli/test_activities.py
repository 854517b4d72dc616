"""Activities through the command line and the client. All sentences are invented."""

import pytest

from tests.support.parsing import skip_without_parser
from tocsin_common.errors import InvalidArgument

CSV = """\
ID;Text;Bio
1;Farmers handle poultry. The nurse drew blood.;
2;I fed the calves.;Dairy farmer
3;I changed a dressing.;ICU nurse
"""


@pytest.fixture(autouse=True)
def _parser():
    skip_without_parser()


def test_a_spreadsheet_gives_each_occupations_activities(tocsin, tmp_path):
    path = tmp_path / "posts.csv"
    path.write_text(CSV, encoding="utf-8-sig")
    farmer, welder = tocsin.json("activities", path, "--occupations", "farmer, welder")
    assert {(each["verb"], each["argument"], each["evidence"][0]["source"]) for each in farmer["activities"]} == {
        ("feed", "calf", "ACTIVITY_SOURCE_AUTHOR"),
    } | {("handle", "poultry", "ACTIVITY_SOURCE_SUBJECT")}
    assert welder == {"occupation": "welder"}


def test_stored_documents_answer_the_reverse_question(tocsin, fresh_client):
    texts = ["Farmers handle poultry in Kenya.", "The nurse drew blood."]
    fresh_client.ingest([{"text": text, "published": "2024-03-14"} for text in texts])
    fresh_client.close()
    table = tocsin("activities", "--stored", "--activity", "handling poultry").stdout
    assert "farmer" in table
    assert "Farmers handle poultry in Kenya." in table
    assert "nurse" not in table


@pytest.mark.parametrize("arguments", [[], ["a.csv", "--stored"], ["--stored", "--source", "author"]])
def test_usage_is_checked(tocsin, arguments):
    assert "Usage:" in tocsin("activities", *arguments, status=2).stderr


def test_the_client_says_what_is_missing(client):
    with pytest.raises(InvalidArgument, match="`occupation` or a `profile`"):
        client.activities("I fed the calves.", "farmer", source="author")
    with pytest.raises(InvalidArgument, match="No documents"):
        client.activities([], "farmer")
    with pytest.raises(InvalidArgument, match="needs a letter"):
        client.activities("I fed the calves.", "42")
