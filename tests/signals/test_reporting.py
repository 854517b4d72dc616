import csv
import json

import openpyxl
import pytest

from tests.support.archive import report
from tests.support.commands import Command
from tests.support.samples import CHOLERA
from tocsin import Client
from tocsin.v1.search_pb2 import SignalHit
from tocsin_signals.reporting.results import signal_row
from tocsin_signals.reporting.wording import facts

FORMULA = '=HYPERLINK("http://example.org") <script> [x](javascript:y) Anthrax kills 3 people in Kenya'


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    return tmp_path_factory.mktemp("reporting")


@pytest.fixture(scope="module")
def filled(data):
    with Client(data=data, user="Duty <officer>") as client:
        unplaced = {"text": "Ebola has killed 2 people, officials said.", "published": "2024-03-04"}
        client.ingest([*CHOLERA, {"text": FORMULA, "published": "2024-03-04"}, unplaced])
        yield client


def titles(report):
    return {section.title: [entry.title for entry in section.entries] for section in report.sections}


def test_a_report_follows_the_triage_record_and_a_back_fill_is_not_todays_news(filled, data):
    assert titles(filled.daily_report()) == {}
    (cholera,) = filled.signals("cholera")
    filled.triage(cholera.id, status="verified", note="Laboratory *confirmed*.\n# Not a heading")
    today = filled.daily_report(days=2)
    assert titles(today) == {"Verified": ["Cholera in Zambia"]}
    assert "310 cases" in today.markdown and r"Duty \<officer\> set it to verified" in today.markdown
    assert r"Laboratory \*confirmed\*. \# Not a heading" in Command(data)("report", "--days", 2).stdout

    then = filled.daily_report("2024-03-04")
    assert {"Cholera in Zambia", "Anthrax in Kenya"} <= set(titles(then)["Awaiting triage"])
    assert "&lt;script&gt;" in then.html and "<script>" not in then.html
    assert r"\[x\](javascript:y)" in then.markdown


def test_every_format_holds_the_same_results_and_no_formula(filled, tmp_path):
    for ending in ("csv", "xlsx", "geojson"):
        filled.download_results(tmp_path / f"signals.{ending}", order_by="condition")
    with (tmp_path / "signals.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    heads, *cells = openpyxl.load_workbook(tmp_path / "signals.xlsx").active.rows
    sheet = [dict(zip((head.value for head in heads), row, strict=True)) for row in cells]
    features = json.loads((tmp_path / "signals.geojson").read_text())["features"]

    assert [row["deaths"] for row in rows] == ["3", "9", "2"]
    assert [row["deaths"].value for row in sheet] == [one["properties"]["deaths"] for one in features] == [3, 9, 2]
    assert rows[0]["headline"] == f"'{FORMULA}"
    assert (sheet[0]["headline"].value, sheet[0]["headline"].data_type) == (FORMULA, "s")
    assert features[1]["geometry"]["coordinates"] == pytest.approx([28, -14], abs=2)
    assert features[2]["geometry"] is None


def test_the_command_downloads_documents_and_overwrites_nothing(filled, data, tmp_path):
    file = tmp_path / "documents.csv"
    Command(data)("download", file, "zambia", "--documents")
    assert len(file.read_text("utf-8-sig").splitlines()) == 3
    assert "exists" in Command(data)("download", file, status=1).stderr


def test_a_total_in_animals_says_so_and_a_place_is_named_once(archive):
    archive.store(
        report(0, "anthrax", host="animal", deaths=20, place="Gulu"),
        report(1, "anthrax", cases=2, place="Gulu", region="Northern"),
    )
    signal = archive.signal()
    assert facts(signal).endswith(" · 2 cases · 20 deaths in animals · 2 stories since 1 January 2024 · Gulu")
    row = signal_row(SignalHit(signal=signal))
    assert (row["cases_in"], row["deaths_in"], row["places"]) == ("", "animals", "Gulu")
