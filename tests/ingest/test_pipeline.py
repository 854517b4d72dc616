from tests.support.commands import write_jsonl
from tests.support.samples import CHOLERA, OFF_TOPIC
from tocsin.v1.common_pb2 import Document
from tocsin.v1.ingest_pb2 import IngestDocumentsRequest
from tocsin.v1.ingest_pb2_grpc import IngestServiceStub
from tocsin.v1.signals_pb2 import STORE_STATUS_ACCEPTED
from tocsin_common.rpc.status import from_status


def counts(report):
    return report.accepted, report.updated, report.duplicates, report.rejected


def test_each_document_gets_its_own_result_in_order(client):
    good = [Document(text=f"Item {n} of the pipeline test.", published="2020-01-01") for n in range(1200)]
    bad = [Document(text="Undated."), Document(published="2020-01-01"), Document(text="a", published="soon")]
    request = IngestDocumentsRequest(documents=[*good[:1100], *bad, *good[1100:]])
    results = list(IngestServiceStub(client.channel).IngestDocuments(request).results)
    assert [from_status(result.error).reason for result in results[1100:1103]] == [
        "MISSING_DATE",
        "EMPTY_DOCUMENT",
        "BAD_DATE",
    ]
    assert {result.status for result in results[:1100] + results[1103:]} == {STORE_STATUS_ACCEPTED}


def test_files_that_number_their_rows_alike_never_overwrite_each_other_unless_asked(client, tmp_path):
    def send(name, text, **options):
        return counts(client.ingest(write_jsonl(tmp_path / name, [OFF_TOPIC | {"id": 1, "text": text}]), **options))

    assert send("export.jsonl", "Monday's export.") == (1, 0, 0, 0)
    assert send("export.jsonl", "Tuesday's export.") == (1, 0, 0, 0)
    assert send("export.jsonl", "Monday's export.") == (0, 0, 1, 0)
    assert send("edited.jsonl", "A first draft.") == (1, 0, 0, 0)
    assert send("edited.jsonl", "The final text.", replace=True) == (0, 1, 0, 0)


def test_one_bad_item_from_python_does_not_sink_the_rest(client):
    huge = {"text": "x" * 70_000_000, "published": "2020-01-01"}
    report = client.ingest([{"txet": "typo"}, huge, CHOLERA[0] | {"source": {"name": "python"}}])
    assert counts(report) == (1, 0, 0, 2)
    assert [problem.split(":")[0] for problem in report.problems] == ["document 1", "document 2"]


def test_an_empty_id_chooses_no_document_to_delete(client):
    client.ingest(OFF_TOPIC | {"source": {"name": "spared"}})
    assert client.delete_documents("", source="spared").documents == 0
