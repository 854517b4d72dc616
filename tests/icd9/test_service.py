"""The service, through the client and the command line."""

import csv
import gzip

import pytest

from tests.icd9.cases import NAME, notes
from tests.support.commands import Command
from tocsin.v1.icd9_pb2 import SuggestCodesRequest
from tocsin.v1.icd9_pb2_grpc import Icd9ServiceStub
from tocsin_common.errors import InvalidArgument, NotFound

QUICK = {"method": "hslda", "topics": 8, "sweeps": 60, "chains": 2}


def test_an_answer_has_evidence_ancestors_and_a_result_for_each_note(client):
    note = {"id": "7", "title": "Gout", "text": "😷 Has atrial fibrillation. Denies cough."}
    coding, empty = client.code([note, {"id": "8"}])
    codes = {code.label: code for code in coding.labels if code.assigned}
    assert (coding.id, coding.model, set(codes)) == ("7", "matching@0", {"274.9", "427.31"})
    (cue,) = codes["427.31"].cues
    assert note["text"][cue.start : cue.end] == cue.text == "atrial fibrillation"
    assert [above.code for above in codes["427.31"].ancestors] == ["390-459", "420-429", "427", "427.3"]
    assert not codes["274.9"].cues[0].HasField("start")
    assert [(code.label, code.assertion) for code in coding.excluded] == [("786.2", "negated")]
    assert "neither title nor text" in empty.error.message


def test_the_tree_is_looked_up_browsed_searched_and_mapped(client):
    assert client.icd9_code("0389").code == "038.9"
    assert len(list(client.icd9_codes())) == 19
    assert len(list(client.icd9_codes("8"))) > 1000
    assert {node.code[:3] for node in client.icd9_codes("pneumonia", parent="482")} == {"482"}
    good, bad = client.map_codes(["4019", "38.9"])
    assert [one.code for one in good.equivalents] == ["I10"]
    assert "leading zeros" in bad.error.message
    with pytest.raises(NotFound):
        client.icd9_code("I10")


def test_an_audit_reports_a_bad_code_among_the_rest(client):
    (result,) = client.audit_codes([("Gout. Asthma.", ["2749", "X1", "486"])])
    verdicts = [(one.code.label, one.verdict) for one in result.codes]
    assert verdicts == [("274.9", "supported"), ("X1", "invalid"), ("486", "unsupported"), ("493.90", "missing")]


def test_hslda_is_trained_and_shows_its_topics_and_curve(client):
    trained = client.train_coder("icd9-topics", [*notes(200), ("Unknown.", ["999.999"]), ("", ["486"])], **QUICK)
    assert (trained.model.examples, len(trained.warnings)) == (200, 3)
    (coding,) = client.code("Noted cloudy urine and a urinary tract infection.", model="icd9-topics", top=1)
    assert coding.labels[0].label == "599.0"
    assert coding.labels[0].cues[0].text in ("cloudy", "urine", "urinary", "tract", "infection")
    assert {"cloudy", "urinary"} & set(client.code_topics("580-629", model="icd9-topics").topics[0].words)
    curve = client.coder_roc(notes(250, seed=1), model="icd9-topics")
    hits = [point.true_positive_rate for point in curve.points]
    assert hits == sorted(hits, reverse=True)
    at_zero = curve.points[len(hits) // 2]
    assert at_zero.true_positive_rate > 2 * at_zero.false_positive_rate
    assert curve.positives == sum(len(codes) for _, codes in notes(250, seed=1))


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"method": "svm"}, "no method"), ({"topics": 5}, "only for"), ({"method": "lda", "sigma": 0}, "sigma must")],
)
def test_bad_options_are_refused(client, options, cause):
    with pytest.raises(InvalidArgument, match=cause):
        client.train_coder("icd9-bad", notes(), **options)


def test_an_answer_too_large_to_send_is_refused_at_once(client):
    with pytest.raises(InvalidArgument, match="fewer notes"):
        Icd9ServiceStub(client.channel).SuggestCodes(SuggestCodesRequest(documents=[{"text": "gout"}] * 21, top=1000))


def test_only_topic_coders_have_topics(client):
    with pytest.raises(InvalidArgument, match="has no topics"):
        client.code_topics("486", model="matching")


def write_csv(path, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)
    return path


def test_two_files_are_joined_and_no_note_is_kept_or_logged(tmp_path):
    tocsin = Command(tmp_path / "data", TOCSIN_LOG_LEVEL="debug")
    cases, folder = notes(30), tmp_path / "input"
    folder.mkdir()
    rows = [[f"{number}.0", "Discharge summary", text] for number, (text, _) in enumerate(cases)]
    rows += [
        ["0", "Discharge summary", "Addendum: asthma."],
        ["1", "Nursing", "Epilepsy."],
        ["", "Discharge summary", "x"],
    ]
    texts = write_csv(folder / "notes.csv", [["HADM_ID", "CATEGORY", "TEXT"], *rows])
    rows = [[number, code.replace(".", ""), 9] for number, (_, codes) in enumerate(cases) for code in codes]
    codes = write_csv(folder / "codes.csv", [["hadm_id", "ICD9_CODE", "icd_version"], *rows, [0, "E8809", 10]])
    joined = (
        texts,
        "--codes",
        codes,
        "--join",
        "HADM_ID",
        "--label",
        "ICD9_CODE",
        "--where",
        "category=discharge summary",
    )

    trained = tocsin("train", "coder", "ward", *joined, "--method", "slda", "--sweeps", 4, "--absent-unobserved")
    audited = tocsin("codes", "audit", *joined)
    coded = tocsin("code", "--text", f"Mr {NAME} has gout.", "--model", "ward")
    assert "icd_version other than 9: 1" in trained.stderr
    assert "493.90" in audited.stdout
    assert "345.90" not in audited.stdout
    assert "E880.9" not in audited.stdout

    files = [path for path in tocsin.data.rglob("*") if path.is_file()]
    kept = [gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes() for path in files]
    logs = "".join(done.stderr for done in (trained, audited, coded))
    everything = (b"".join(kept) + logs.encode()).lower()
    assert "SuggestCodes" in logs
    assert b'"noted"' in everything  # the model was searched too
    assert b"quixot" not in everything
    assert b"seen on the ward" not in everything


def test_training_text_is_deleted_when_training_fails(tocsin, tmp_path):
    rows = [[text, ";".join(str(float(code)) for code in codes)] for text, codes in notes(30)]
    done = tocsin(
        "train", "coder", "x", write_csv(tmp_path / "n.csv", [["text", "dx"], *rows]), "--label", "dx", status=1
    )
    assert "lost their leading zeros" in done.stderr
    assert not any(b"Quixot" in path.read_bytes() for path in tocsin.data.rglob("*") if path.is_file())
