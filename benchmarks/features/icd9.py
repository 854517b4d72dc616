"""ICD-9-CM: coding and auditing notes, training coders, and the code tree."""

from functools import cache, partial
from itertools import cycle, islice
from typing import Any

from benchmarks import data
from benchmarks.driver import GRPC, Job, Measured, feature, fields
from benchmarks.figures import report
from benchmarks.installations import Workshop

SERVICES = ("icd9",)
_WORDS = 500
_NOTES_A_REQUEST = 200
_HSLDA = {"method": "hslda", "sweeps": 20}


def _cases(size: int) -> list[data.Row]:
    return data.sample([row for row in data.rows("codiesp/*") if row["icd9"]], size, "icd9")


def _notes(size: int) -> list[data.Row]:
    """Of 500 words each."""
    words = cycle(" ".join(row["text"] for row in _cases(2 * size + 5)).split(" "))
    return [{"id": str(number), "text": " ".join(islice(words, _WORDS))} for number in range(size)]


def _coding(shop: Workshop, size: int, model: str) -> Job:
    notes = _notes(size)
    return Job(
        ["code", shop.file(notes), "--model", model],
        lambda client: client.code(notes, model=model),
        lambda wire: wire.each("SuggestCodes", "documents", notes, most=_NOTES_A_REQUEST, model=model),
    )


@feature(50, "notes")
def code(shop: Workshop, size: int) -> Job:
    return _coding(shop, size, "matching")


@cache
def _coder(shop: Workshop, **options: Any) -> str:
    name = shop.name()
    shop.shared.client.train_coder(name, data.pairs(_cases(data.scaled(100, 20))), **options)
    return name


@feature(50, "notes")
def code_stack(shop: Workshop, size: int) -> Job:
    return _coding(shop, size, _coder(shop))


@feature(50, "notes")
def code_hslda(shop: Workshop, size: int) -> Job:
    return _coding(shop, size, _coder(shop, **_HSLDA))


def _quick_enough(coder: str, measured: Measured) -> None:
    report(f"code a note of {_WORDS} words by {coder}: gRPC", 1000 * measured.usages[0][GRPC].seconds, "ms", at_most=50)


code.targets(partial(_quick_enough, "matching"))
code_stack.targets(partial(_quick_enough, "the stack"))
code_hslda.targets(partial(_quick_enough, "HSLDA"))


@feature(50, "notes")
def codes_audit(shop: Workshop, size: int) -> Job:
    rows = _cases(size)
    pairs, examples = data.pairs(rows), data.examples(rows)
    return Job(
        ["codes", "audit", shop.file(rows), "--label", "label"],
        lambda client: client.audit_codes(pairs),
        lambda wire: wire.each("AuditCodes", "examples", examples, most=_NOTES_A_REQUEST),
    )


@feature(2000, "codes")
def codes_map(shop: Workshop, size: int) -> Job:
    codes = [code for row in _cases(size) for code in row["label"]][:size]
    return Job(
        ["codes", "map", *codes],
        lambda client: client.map_codes(codes),
        lambda wire: wire.each("MapCodes", "codes", codes),
    )


@feature(1000, "results")
def codes_search(shop: Workshop, size: int) -> Job:
    return Job(
        ["codes", "search", "other", "--limit", size],
        lambda client: client.icd9_codes("other", limit=size),
        lambda wire: wire.field(wire.call("ListCodes", query="other", page_size=size), "codes"),
    )


@feature(300, "notes", least=15, repeatable=False, slow=True)
def train_coder(shop: Workshop, size: int) -> Job:
    name, rows = shop.name(), _cases(size)
    pairs, examples = data.pairs(rows), data.examples(rows)
    return Job(
        ["train", "coder", name, shop.file(rows), "--label", "label"],
        lambda client: client.train_coder(name, pairs).model,
        lambda wire: wire.field(wire.operate("TrainCoder", {"options": {"name": name}}, examples=examples), "model"),
        fields("method", "examples", "scores"),
    )
