import csv

import pytest

from tests.support.commands import Command, write_jsonl
from tests.support.filters import labelled

ROWS = labelled(45)


@pytest.fixture
def tocsin(stack, tmp_path):
    return Command(tmp_path, TOCSIN_SERVER=stack.gateway)


def test_train_from_a_spreadsheet_then_classify(tocsin, tmp_path):
    with (tmp_path / "labels.csv").open("w", newline="") as file:
        rows = [(row["id"], row["text"], "YES" if row["relevant"] else "no") for row in ROWS]
        csv.writer(file).writerows([("id", "text", "Keep"), *rows, ("x", "Unsure", "maybe"), ("y", "Blank", "")])
    done = tocsin("train", "filter", "cli-filter", tmp_path / "labels.csv", "--label", "keep", "--no-embeddings")
    assert "line 47" in done.stderr and "'maybe' is neither yes nor no" in done.stderr and "1 row" in done.stderr
    fresh = labelled(6, seed=1)
    results = tocsin.json("classify", write_jsonl(tmp_path / "new.jsonl", fresh), "--model", "cli-filter")
    assert [(one["id"], one["relevant"]) for one in results] == [(row["id"], row["relevant"]) for row in fresh]


def test_an_unknown_label_field_lists_the_fields(tocsin, tmp_path):
    done = tocsin("train", "filter", "cli-filter", write_jsonl(tmp_path / "a.jsonl", ROWS), "--label", "keep", status=1)
    assert "No row has a field 'keep'" in done.stderr and "relevant" in done.stderr


def test_a_simulation_prints_its_steps_and_plots_its_curve(tocsin, tmp_path):
    pool, plot = write_jsonl(tmp_path / "pool.jsonl", ROWS), tmp_path / "curve.svg"
    options = ("--label", "relevant", "--known", "0-0,0-1", "--budget", 8, "--no-embeddings", "--plot", plot)
    steps = tocsin.json("simulate", "labelling", "cli-simulated", pool, *options)
    assert len(steps) == 8 and all(step["asked"] and step["id"] not in ("0-0", "0-1") for step in steps)
    assert "Labels given by people" in plot.read_text()


def test_labelling_at_the_keyboard_resumes(tocsin, tmp_path):
    tocsin("labelling", "create", "cli-pool", write_jsonl(tmp_path / "pool.jsonl", ROWS), "--no-embeddings")
    tocsin("labelling", "start", "cli-pool", input="y\nb\nn\ny\ns\nq\n")
    assert [item["relevant"] for item in tocsin.json("labelling", "export", "cli-pool")] in (
        [True, False],
        [False, True],
    )
