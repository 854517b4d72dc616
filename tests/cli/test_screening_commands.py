"""The commands for routers and screening."""

from tests.support.abstracts import abstracts, domain_examples
from tests.support.commands import write_jsonl

POOL = [
    one | {"included": subject == "toxicology"} for subject in ("other", "toxicology") for one in abstracts(subject, 10)
]


def test_a_router_is_trained_shown_and_used(tocsin, tmp_path):
    rows = [document | {"domain": "" if domain == "other" else domain} for document, domain in domain_examples(10)]
    (terms := tmp_path / "terms.txt").write_text("\ufeffcatalyst\r\n\r\nengine\r\ndiesel\r\nfuel\r\n", encoding="utf-8")
    train = write_jsonl(tmp_path / "train.jsonl", rows)
    tocsin("train", "router", "d", train, "--label", "domain", "--exclusion-terms", terms, "--no-embeddings")
    assert "Distinctive" in tocsin("router", "show", "d").stdout
    answers = tocsin.json("route", write_jsonl(tmp_path / "pool.jsonl", POOL), "--model", "d")
    assert [answer["labels"][0]["label"] for answer in answers] == ["background"] * 10 + ["toxicology"] * 10


def test_a_simulation_prints_the_order_read(tocsin, tmp_path):
    file = write_jsonl(tmp_path / "pool.jsonl", POOL)
    steps = tocsin.json("simulate", "screening", file, "--label", "included", "--known", "other-0-1, toxicology-0-1")
    assert {step["id"] for step in steps} == {row["id"] for row in POOL[10:]} - {"toxicology-0-1"}


def test_a_project_starts_from_an_earlier_review_and_is_screened_at_the_prompt(tocsin, tmp_path):
    new = write_jsonl(tmp_path / "new.jsonl", abstracts("other", 5, seed=1) + abstracts("toxicology", 2, seed=1))
    earlier = write_jsonl(tmp_path / "earlier.jsonl", POOL)
    assert (
        "Duplicates removed"
        in tocsin("screening", "create", "p", new, "--earlier", earlier, "--label", "included").stdout
    )
    tocsin("screening", "start", "p", input="y\nn\nb\ny\nr\nEngines\nq\n")
    tocsin("screening", "export", "p", tmp_path / "out.ris")
    notes = [line for line in (tmp_path / "out.ris").read_text().splitlines() if "Tocsin screening" in line]
    assert len(notes) == 7
    assert notes[-2:] == [f"N1  - Tocsin screening: record {number}, undecided at full-text" for number in (6, 7)]
    assert sum(note.endswith("excluded at abstract: Engines") for note in notes) == 1
