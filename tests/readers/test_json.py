import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.reading import parts, read
from tocsin.v1.common_pb2 import SOURCE_KIND_OFFICIAL

ROWS = [{"ID": 7, "Text": " Choléra\n", "date": "14 March 2024"}, {"id": "x", "text": "Measles", "published": None}]
LINES = "\n".join(map(json.dumps, ROWS))


@pytest.mark.parametrize("name", ["a.jsonl", "a.json", "stdin"])
@pytest.mark.parametrize(
    "content",
    [
        LINES,
        "\ufeff" + LINES.replace("\n", ",\r\n\r\n").replace("null", "NaN"),
        json.dumps(ROWS),
        json.dumps(ROWS, indent=2),
        json.dumps({"title": "Export", "items": ROWS}, indent=2),
        "\n".join(json.dumps(row, indent=2) for row in ROWS),
    ],
)
def test_json_in_any_arrangement(name, content):
    assert parts(name, content) == [("7", " Choléra\n", "2024-03-14"), ("x", "Measles", "")]


@given(st.lists(st.text(min_size=1).filter(str.strip), min_size=1, max_size=4), st.booleans())
def test_text_comes_back_exactly(texts, escaped):
    rows = [json.dumps({"text": text}, ensure_ascii=escaped) for text in texts]
    for name, content in (("a.jsonl", "\n".join(rows)), ("a.json", f"[{','.join(rows)}]")):
        assert [text for _, text, _ in parts(name, content)] == texts


def test_a_large_array_is_read_across_its_pieces():
    rows = [{"id": n, "text": "é" * (n % 900 + 1)} for n in range(1000)]
    _, found, rejected = read("a.json", json.dumps(rows, indent=1))
    assert ([row.fields for row in found], found[-1].line, rejected) == (rows, 2 + 4 * 999, [])


def test_each_bad_line_is_named():
    lines = [
        b'{"text": "a"',
        b"[1]",
        b'{"text": "caf\xe9"}',
        b'{"text": {"en": "a"}}',
        b'{"a":' * 100_000,
        b'{"text": "ok"}',
    ]
    documents, _, rejected = read("a.jsonl", b"\n".join(lines))
    causes = [
        "1: not valid JSON",
        "2: expected an object",
        "3: not UTF-8",
        "4: the text is nested",
        "5: the JSON is nested",
    ]
    assert all(cause in message for cause, message in zip(causes, rejected, strict=True))
    assert [document.text for document in documents] == ["ok"]


def test_an_array_cut_short_gives_what_it_has():
    documents, _, (message,) = read("a.json", '[\n{"text": "a"},\n{"text": "b')
    assert (len(documents), message.startswith("a.json, line 3: not valid JSON")) == (1, True)


def test_half_an_emoji_does_not_lose_a_post():
    assert parts("a.jsonl", r'{"text": "ill \ud83d"}') == [("", "ill ?", "")]


def test_an_oversized_document_is_rejected():
    assert "2,000,001 characters" in read("a.jsonl", json.dumps({"text": "a" * 2_000_001}))[2][0]


def test_the_source_is_the_files_name_unless_the_row_or_the_user_gives_one():
    content = '{"text": "a"}\n{"text": "b", "source": {"name": "WHO", "kind": "SOURCE_KIND_OFFICIAL"}}'
    first, second = read("folder/a.jsonl", content)[0]
    assert (first.source.name, second.source.name, second.source.kind) == ("a.jsonl", "WHO", SOURCE_KIND_OFFICIAL)
    assert {document.source.name for document in read("a.jsonl", content, source_name="mine")[0]} == {"mine"}


def test_a_saved_page_of_whos_reports():
    report = {"DonId": "2024-DON1", "Title": "Cholera", "Overview": "<p>Invented.</p>", "PublicationDate": "2024-03-14"}
    content = json.dumps({"@odata.context": "$metadata#diseaseoutbreaknews", "value": [report]})
    assert parts("a.json", content) == [("2024-DON1", "Invented.", "2024-03-14")]
