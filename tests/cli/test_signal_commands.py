"""An analyst's commands through real processes, on invented news."""

import subprocess

import pytest

from tests.support.commands import COMMAND, Command, write_jsonl
from tests.support.samples import CHOLERA

SICKENED = "Cholera has sickened 40 people in Kisumu, Kenya, the health ministry said."
NEWS = [
    {"id": "1", "published": "2024-03-01", "title": "Cholera outbreak in Kenya", "text": SICKENED},
    {"id": "2", "published": "2024-03-02", "title": "UPDATE 1-Cholera outbreak in Kenya", "text": SICKENED},
    {"id": "3", "published": "2024-03-05", "text": "Cholera outbreak kills 6 in Kenya"},
    {"id": "4", "published": "2024-03-06", "text": "Ebola outbreak kills 3 in Uganda"},
    {"id": "5", "published": "2024-03-14", "text": "Shares rose in early trade"},
]


@pytest.fixture(scope="module")
def tocsin(tmp_path_factory):
    folder = tmp_path_factory.mktemp("analyst")
    command = Command(folder / "data", TOCSIN_USER="amina")
    command("ingest", write_jsonl(folder / "news.jsonl", NEWS))
    return command


@pytest.fixture(scope="module")
def cholera(tocsin):
    return tocsin.json("why", "1")[0]["signals"][0]["signal_id"]


def test_a_signal_is_shown_with_the_sentences_behind_it(tocsin, cholera):
    shown = " ".join(tocsin("signals", "--id", cholera).stdout.split())
    for words in ("Cholera in Kenya", "2, in 3 documents", "first report of a death", "cases: 40", SICKENED):
        assert words in shown
    (signal,) = tocsin.json("signals", "--id", cholera)
    assert (signal["alert_days"], signal["deaths"]) == (["2024-03-01", "2024-03-05"], 6)
    assert [story["documents"] for story in signal["evidence"]] == [1, 2]


def test_why_explains_copies_and_dropped_documents(tocsin):
    assert "It is a copy of" in tocsin("why", "2").stdout
    assert "names no condition" in tocsin("why", "5").stdout
    assert "never sent" in tocsin("why", "6", status=1).stderr


def test_triage_is_recorded_and_reaches_a_watcher(tocsin, cholera):
    cursor = tocsin("watch", "--once").stderr.split()[-1]
    watcher = subprocess.Popen(
        [*COMMAND, "watch", "--cursor", cursor], env=tocsin.environment, stdout=subprocess.PIPE, text=True
    )
    with watcher:
        try:
            assert "needs a reason" in tocsin("triage", cholera, "dismissed", status=1).stderr
            assert "amina" in tocsin("triage", cholera, "watching", "--note", "Asked the county.").stdout
            assert watcher.stdout.readline().startswith(f"{cholera}  Cholera in Kenya: watching")
        finally:
            watcher.terminate()


def test_a_story_is_corrected_and_restored(tocsin):
    assert "Ebola virus disease in Rwanda" in tocsin("correct", "4", "--place", "Rwanda").stdout
    assert "Ebola virus disease in Uganda" in tocsin("correct", "4", "--restore").stdout


def test_a_backtest_reads_a_spreadsheet_of_known_outbreaks(tocsin, tmp_path):
    known = tmp_path / "known.csv"
    known.write_text(
        "Disease;Country;Date\r\ncholera;Kenya;28/02/2024\r\nmeasles;KE;01/03/2024\r\n", encoding="utf-8-sig"
    )
    (result,) = tocsin.json("backtest", known)
    assert (result["alerts_a_week"], result["caught"]) == (1.5, 1)
    assert [each["outbreak"]["day"] for each in result["outbreaks"]] == ["2024-02-28", "2024-03-01"]
    assert "1 of 2" in tocsin("backtest", known, "--weeks").stdout


def test_a_budget_is_fitted_and_applied(tocsin):
    assert "5/day" in tocsin("backtest", "--budget", "few", status=2).stderr
    (result,) = tocsin.json("backtest", "--budget", "one alert a week", "--apply")
    assert result["alerts_a_week"] <= 1
    assert tocsin.json("policy")[0].get("sensitivity") == result["policy"]["sensitivity"] < 5
    assert tocsin.json("policy", "--sensitivity", 5, "--mute", "flu")[0]["muted_conditions"] == {"names": ["influenza"]}


def test_python_reads_a_signals_words_remembers_a_visit_and_tags_its_documents(fresh_client):
    fresh_client.ingest(CHOLERA[:1])
    (signal,) = fresh_client.signals("cholera")
    assert "Lusaka" in [entity.text for entity in fresh_client.signal_terms(signal.id).entities]
    fresh_client.mark_seen(signal.id)
    fresh_client.ingest(CHOLERA[1:])
    assert fresh_client.mark_seen(signal.id).new_stories == 1
    key = next(fresh_client.stories(signal.id)).first.key
    fresh_client.tag_documents({key: ["checked"]})
    assert [hit.key for hit in fresh_client.search_documents("tag:checked").hits] == [key]
